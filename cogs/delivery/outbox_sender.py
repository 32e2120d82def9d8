"""Emptying a game's outbox, in order, under a lease; then tidying away answered buttons."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from bot.client import DiscordFailure, Spasmager
from bot.storage.engines import DatabaseError
from bot.storage.records import Lease, MessageRef, OutboxRow, StoredGame
from bot.table.actions import LoseChannel
from bot.table.notices import Hand, HostNote, Results
from cogs.delivery.lease_keeper import LeaseKeeper, LeaseLost, lease_end
from cogs.delivery.notice_router import NoticeRouter, NowhereToPost
from cogs.discord_api.api import DiscordApi, channel_fault

log = logging.getLogger(__name__)
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=2), timedelta(minutes=4)
_RETRY_OF_AN_ENDING = timedelta(hours=6)


class OutboxSender:
    def __init__(self, bot: Spasmager, api: DiscordApi) -> None:
        self._bot, self._api, self._outbox = bot, api, bot.stores.outbox

    async def deliver(self, game_id: int) -> None:
        await self.tidy(await self.send(game_id))

    async def send(
        self, game_id: int, changed: StoredGame | None = None, checked: int | None = None
    ) -> list[MessageRef]:
        """Send all that is owed, unless someone else is at it. Returns the messages to tidy.

        `checked` is a user who has just been found to be allowed to write in the game.
        """
        if changed and changed.claim:
            return await self._attempt(changed.claim.lease, changed, checked)
        lease = await self._outbox.claim(game_id, self._bot.games.now(), lease_end(self._bot))
        return await self._attempt(lease, None, checked) if lease else []

    async def tidy(self, copies: Iterable[MessageRef]) -> None:
        """Once, and best effort: an old button only gets a private note."""
        for copy in copies:
            try:
                await self._api.remove_buttons(copy)
            except DiscordFailure as error:
                log.info("Message %s keeps its old buttons: %s", copy.message_id, error)

    async def _attempt(
        self, lease: Lease, claimed: StoredGame | None, checked: int | None
    ) -> list[MessageRef]:
        wait, first = min(_FIRST_RETRY * 2 ** min(lease.failures, 10), _LONGEST_RETRY), True
        try:
            while (
                copies := await self._round(LeaseKeeper(self._bot, lease), claimed, checked, first)
            ) is None:
                claimed, first = None, False
            return copies
        except LeaseLost:
            return []
        except DiscordFailure as error:
            log.warning("Game %s: a send failed, and will be tried again: %s", lease.game_id, error)
        except NowhereToPost:
            log.warning("Game %s: its ending has reached nobody, and is kept for later", lease.game_id)
            wait = _RETRY_OF_AN_ENDING
        except DatabaseError as error:
            # Nothing can be noted now. The lease runs out, and the sweep takes over.
            log.warning("Game %s: the database failed a send: %s", lease.game_id, error)
            self._bot.dispatch("work_due", lease_end(self._bot))
            return []
        except Exception:
            log.exception("Game %s: its messages could not be sent", lease.game_id)
        retry_at = self._bot.games.now() + wait
        await self._outbox.back_off(lease, retry_at)
        self._bot.dispatch("work_due", retry_at)
        return []

    async def _round(
        self, lease_keeper: LeaseKeeper, claimed: StoredGame | None, checked: int | None, first: bool
    ) -> list[MessageRef] | None:
        """Send a tap's own rows, or one row of a backlog. Returns None if there is more to do."""
        stored = claimed or await self._bot.stores.games.load(lease_keeper.lease.game_id)
        rows = stored.claim.rows if stored.claim else await self._backlog(lease_keeper, stored)
        batch, sent = rows if stored.claim else rows[:1], None
        try:
            for owed in batch:
                if sent:
                    await lease_keeper.mark(*sent)
                router = NoticeRouter(
                    self._bot, self._api, lease_keeper, owed, checked=checked, urgent=first and not sent
                )
                sent = owed.number, await router.deliver(stored)
        except DiscordFailure as error:
            if not (fault := channel_fault(error)):
                raise
            log.warning("Game %s: its channel is lost (%s)", stored.id, fault)
            await self._bot.games.act(stored.id, LoseChannel(fault))
            return None
        if sent and len(batch) < len(rows):
            await lease_keeper.mark(*sent)
            return None
        copies = await self._outbox.release(lease_keeper.lease, stored, sent)
        if copies is None:
            await lease_keeper.renew()
            return None
        self._bot.dispatch("outbox_emptied", stored.id)
        if stored.table.due_at:
            self._bot.dispatch("work_due", stored.table.due_at)
        return [] if copies and stored.table.unreachable else copies

    async def _backlog(self, lease_keeper: LeaseKeeper, stored: StoredGame) -> list[OutboxRow]:
        rows = [owed for owed in await self._outbox.owed(stored.id) if owed.number <= stored.queued]
        if not stored.table.unreachable:
            return rows
        # These find their own way. The rest waits for the game to resume elsewhere, unless it is over.
        able = [owed for owed in rows if isinstance(owed.notice, Hand | HostNote | Results)]
        for owed in rows:
            if stored.table.ending and owed not in able:
                await lease_keeper.mark(owed.number, None)
        return able
