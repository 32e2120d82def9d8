"""Emptying a game's outbox, in order, under a lease; then tidying away answered buttons."""

import logging
from datetime import timedelta

from bot.client import DISCORD_ERRORS, Spasmager
from bot.storage.outbox_store import Lease
from bot.storage.records import Owed, Record
from bot.table.actions import LoseChannel
from bot.table.notices import Hand, HostNote
from cogs.delivery.courier import Courier, LeaseLost, lease_end
from cogs.delivery.line import Line, channel_fault

log = logging.getLogger(__name__)
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=2), timedelta(minutes=4)


class Sender:
    def __init__(self, bot: Spasmager, line: Line) -> None:
        self._bot, self._line, self._outbox = bot, line, bot.stores.outbox

    async def deliver(self, game_id: int) -> None:
        await self.tidy(await self.send(game_id))

    async def send(self, game_id: int) -> Record | None:
        """Send all that is owed. Returns the game if that was done, here and now."""
        lease = await self._outbox.claim(game_id, self._bot.games.now(), lease_end(self._bot))
        if lease is None:
            return None
        try:
            record = await self._empty(lease)
            if record.table.due_at:
                self._bot.dispatch("work_due", record.table.due_at)
            return record
        except LeaseLost:
            return None
        except DISCORD_ERRORS as error:
            log.warning("Game %s: a send failed, and will be tried again: %r", game_id, error)
        except Exception:
            log.exception("Game %s: its messages could not be sent", game_id)
        wait = min(_FIRST_RETRY * 2 ** min(lease.failures, 10), _LONGEST_RETRY)
        retry_at = self._bot.games.now() + wait
        await self._outbox.back_off(lease, retry_at)
        self._bot.dispatch("work_due", retry_at)
        return None

    async def tidy(self, record: Record | None, already_done: int | None = None) -> None:
        """Once, and best effort: an old button only gets a private note."""
        if record is None or record.table.unreachable:
            return
        for copy in await self._outbox.take_answered_copies(record.id, record.table.prompt):
            if copy.message_id != already_done:
                try:
                    await self._line.remove_buttons(copy)
                except DISCORD_ERRORS as error:
                    log.info("Game %s: old buttons stay: %r", record.id, error)

    async def _empty(self, lease: Lease) -> Record:
        while True:
            record = await self._bot.stores.games.load(lease.game_id)
            rows = [owed for owed in await self._outbox.owed(record.id) if owed.number <= record.queued]
            if record.table.unreachable:
                rows = await self._without_channel(lease, record, rows)
            if rows:
                await self._send_row(lease, record, rows[0])
            if len(rows) > 1:
                continue
            if await self._outbox.release(lease, record.queued):
                return record
            if not await self._outbox.renew(lease, lease_end(self._bot)):
                raise LeaseLost

    async def _without_channel(self, lease: Lease, record: Record, rows: list[Owed]) -> list[Owed]:
        """Only DMs can go. The rest waits for the game to resume elsewhere, unless it is over."""
        dms = [owed for owed in rows if isinstance(owed.notice, Hand | HostNote)]
        if record.table.ending:
            for owed in rows:
                if owed not in dms:
                    await self._outbox.mark(lease, lease_end(self._bot), owed.number, None)
        return dms

    async def _send_row(self, lease: Lease, record: Record, owed: Owed) -> None:
        try:
            await Courier(self._bot, self._line, lease, owed).deliver(record)
        except DISCORD_ERRORS as error:
            fault = channel_fault(error)
            if fault is None:
                raise
            log.warning("Game %s: its channel is lost (%s)", record.id, fault)
            await self._bot.games.act(record.id, LoseChannel(fault))
