"""The sweep's hourly chores: erasing what has been kept long enough, and mending times from a wrong clock."""

from datetime import datetime, timedelta

from bot.storage.stores import Stores
from bot.table.clock import LATE


async def keep_house(stores: Stores, now: datetime) -> list[int]:
    """Do the chores. Returns the games that were changed while the machine's clock was ahead."""
    await stores.decks.erase_old_drafts(now)
    if await stores.servers.erase_removed(now):
        await stores.people.erase_unused()
    await stores.outbox.bring_forward(now + timedelta(days=1), now)
    await stores.subscriptions.bring_forward(now + timedelta(days=3), now)
    return await stores.games.changed_after(now + LATE)
