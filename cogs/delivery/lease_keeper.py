"""Keeping the lease on a game's outbox while its messages go out."""

from datetime import datetime, timedelta

from bot.client import Spasmager
from bot.storage.outbox_store import Receipt
from bot.storage.records import Lease


class LeaseLost(Exception):
    """Another sender has taken the outbox over."""


def lease_end(bot: Spasmager) -> datetime:
    return bot.games.now() + timedelta(seconds=bot.settings.lease_seconds)


class LeaseKeeper:
    """Renews a lease with every message that is noted, or raises `LeaseLost`."""

    def __init__(self, bot: Spasmager, lease: Lease) -> None:
        self._bot, self._outbox, self.lease = bot, bot.stores.outbox, lease

    async def renew(self) -> None:
        if not await self._outbox.renew(self.lease, lease_end(self._bot)):
            raise LeaseLost

    async def mark(self, row: int, receipt: Receipt | None, messages_sent: int | None = None) -> None:
        """Note a row as done, or as `messages_sent` messages along."""
        if not await self._outbox.mark(self.lease, lease_end(self._bot), row, receipt, messages_sent):
            raise LeaseLost
