"""Emptying a game's outbox, in order and under a lease."""

import logging
from datetime import timedelta

from bot.client import DiscordFailure, Spasmager
from bot.storage.connecting.engines import DatabaseError
from bot.storage.outbox_store import Receipt
from bot.storage.records import Claim, Lease, OutboxRow, StoredGame
from bot.table.notices import Hand, Story
from cogs.delivery import findings
from cogs.delivery.lease_keeper import LeaseKeeper, LeaseLost, lease_end
from cogs.delivery.message_sender import MessageSender
from cogs.delivery.notice_sender import NoticeSender, NowhereToPost
from cogs.delivery.renderer import Renderer
from cogs.discord_api.access import RightsInGame
from cogs.discord_api.api import DiscordApi, channel_fault
from cogs.messages.destinations import needs_the_channel

log = logging.getLogger(__name__)
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=2), timedelta(minutes=4)
_RETRY_OF_AN_ENDING = timedelta(hours=6)


class OutboxSender:
    def __init__(self, bot: Spasmager, api: DiscordApi) -> None:
        self._bot, self._api, self._outbox = bot, api, bot.stores.outbox

    async def send(
        self, game_id: int, rights: RightsInGame, claimed: tuple[StoredGame, Claim] | None = None
    ) -> None:
        """Send all that a game owes, unless someone else is at it. A failure is left to the sweep.

        `claimed` is a game that has just been changed by a write which also took its outbox.
        """
        now = self._bot.games.now()
        lease = claimed[1].lease if claimed else await self._outbox.claim(game_id, now, lease_end(self._bot))
        if lease is None:
            return
        wait, first = min(_FIRST_RETRY * 2 ** min(lease.failures, 10), _LONGEST_RETRY), True
        try:
            while not await self._round(lease, rights, claimed, first=first):
                claimed, first = None, False
            return
        except LeaseLost:
            return
        except DiscordFailure as error:
            log.warning("Game %s: a send failed, and will be tried again: %s", game_id, error)
        except NowhereToPost:
            log.warning("Game %s: its ending has reached nobody, and is kept for later", game_id)
            wait = _RETRY_OF_AN_ENDING
        except DatabaseError as error:
            # Nothing can be noted now. The lease runs out, and the sweep takes over.
            log.warning("Game %s: the database failed a send: %s", game_id, error)
            self._bot.dispatch("work_due", lease_end(self._bot))
            return
        except Exception:
            log.exception("Game %s: its messages could not be sent", game_id)
        retry_at = self._bot.games.now() + wait
        await self._outbox.back_off(lease, retry_at)
        self._bot.dispatch("work_due", retry_at)

    async def _round(
        self, lease: Lease, rights: RightsInGame, claimed: tuple[StoredGame, Claim] | None, *, first: bool
    ) -> bool:
        """Send a tap's own rows, or one row of a backlog. Returns whether that emptied the outbox."""
        keeper = LeaseKeeper(self._bot, lease)
        stored = claimed[0] if claimed else await self._bot.stores.games.load(lease.game_id)
        rows = claimed[1].rows if claimed else await self._backlog(keeper, stored)
        batch, sent = rows if claimed else rows[:1], None
        try:
            for row in batch:
                if sent:
                    await keeper.mark(*sent)
                is_first = first and not sent
                # A story answers a tap, and a game's first tap waits until the hands have gone out.
                urgent = is_first or isinstance(row.notice, Story | Hand)
                sender = MessageSender(
                    urgent, row.queued_at if is_first and lease.failures else None, keeper.renew
                )
                sent = row.number, await self._deliver(stored, rights, sender, keeper, row)
        except DiscordFailure as error:
            if not (fault := channel_fault(error)):
                raise
            log.warning("Game %s: its channel is lost (%s)", stored.id, fault)
            await findings.report_lost_channel(self._bot, stored.id, fault)
            return False
        if sent and len(batch) < len(rows):
            await keeper.mark(*sent)
            return False
        if not await self._outbox.release(lease, stored.queued, sent):
            await keeper.renew()
            return False
        if stored.table.due_at:
            self._bot.dispatch("work_due", stored.table.due_at)
        return True

    async def _deliver(
        self,
        stored: StoredGame,
        rights: RightsInGame,
        sender: MessageSender,
        keeper: LeaseKeeper,
        row: OutboxRow,
    ) -> Receipt | None:
        stored = await findings.report_late_prompt(self._bot, stored, row)
        renderer = await Renderer.load(self._bot, self._api, stored, rights)
        if await findings.replace_barred_card(renderer, row):
            renderer = await Renderer.load(
                self._bot, self._api, await self._bot.stores.games.load(stored.id), rights
            )
        notice_sender = NoticeSender(renderer, sender, keeper, row)
        try:
            return await notice_sender.send()
        finally:
            # Also after a failure, since the next try skips the messages that were sent.
            await findings.hand_back(renderer, sender.left_out)
            await findings.report_gone(self._bot, stored.id, notice_sender.gone)

    async def _backlog(self, keeper: LeaseKeeper, stored: StoredGame) -> list[OutboxRow]:
        rows = [row for row in await self._outbox.owed(stored.id) if row.number <= stored.queued]
        if not stored.table.unreachable:
            return rows
        able = [row for row in rows if not needs_the_channel(stored.table, row.notice)]
        if stored.table.ending:
            await findings.hand_back_unposted(self._bot, stored.id)
            for row in rows:
                if row not in able:
                    await keeper.mark(row.number, None)
        return able
