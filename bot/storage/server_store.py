"""Servers: their default settings, and the end of their data."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database, upsert
from bot.storage.models import games, servers
from bot.table.preferences import Preferences

KEPT_AFTER_REMOVAL = timedelta(days=30)


async def touch_server(connection: AsyncConnection, guild_id: int) -> None:
    """Make sure of the server's row, and lock it for the rest of the transaction."""
    await upsert(connection, servers, [{"guild_id": guild_id, "removed_at": None}])


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, guild_id: int) -> Preferences:
        query = select(*servers.c["zone", "quiet", "reminders"]).where(servers.c.guild_id == guild_id)
        async with self._database.read() as connection:
            return Preferences(*(await connection.execute(query)).first() or ())

    async def set_preferences(self, guild_id: int, preferences: Preferences) -> None:
        async with self._database.write() as connection:
            await upsert(connection, servers, [{"guild_id": guild_id} | asdict(preferences)])

    async def known(self) -> dict[int, bool]:
        """Every server with data here, and whether the bot has been removed from it."""
        async with self._database.read() as connection:
            rows = await connection.execute(select(*servers.c["guild_id", "removed_at"]))
            return {row.guild_id: row.removed_at is not None for row in rows}

    async def set_removed(self, guild_ids: Collection[int], when: datetime | None) -> None:
        async with self._database.write() as connection:
            for guild_id in guild_ids:
                removed = update(servers).values(removed_at=when.timestamp() if when else None)
                await connection.execute(removed.where(servers.c.guild_id == guild_id))

    async def erase_removed(self, now: datetime) -> int:
        """Returns how many servers were due."""
        overdue = servers.c.removed_at <= (now - KEPT_AFTER_REMOVAL).timestamp()
        async with self._database.read() as connection:
            guild_ids = (await connection.scalars(select(servers.c.guild_id).where(overdue))).all()
        for guild_id in guild_ids:
            async with self._database.write() as connection:
                this_one = servers.c.guild_id == guild_id, overdue
                # Games first, since they hold on to the server's card sets.
                await connection.execute(
                    delete(games).where(games.c.guild_id.in_(select(servers.c.guild_id).where(*this_one)))
                )
                await connection.execute(delete(servers).where(*this_one))
        return len(guild_ids)
