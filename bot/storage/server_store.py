"""Servers: their default settings, and the end of their data."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Connection, delete, select, update

from bot.storage.database import Database, upsert
from bot.storage.models import PREFERENCES, games, servers
from bot.table.preferences import Preferences
from bot.table.state import Pace

KEPT_AFTER_REMOVAL = timedelta(days=30)


@dataclass(frozen=True)
class GameDefaults:
    """What a server has chosen for `/spasmager new`. None leaves it to the bot."""

    deck: str | None = None
    board: str | None = None
    variant: int | None = None
    pace: Pace | None = None


def touch_server(connection: Connection, guild_id: int) -> None:
    """Make sure of the server's row, and lock it for the rest of the transaction."""
    upsert(connection, servers, [{"guild_id": guild_id, "removed_at": None}])


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, guild_id: int) -> Preferences:
        rows = await self._database.rows(
            select(*servers.c[PREFERENCES]).where(servers.c.guild_id == guild_id)
        )
        return Preferences(*rows[0]) if rows else Preferences()

    async def set_preferences(self, guild_id: int, preferences: Preferences) -> None:
        await self._set(guild_id, **{name: getattr(preferences, name) for name in PREFERENCES})

    async def audience(self, guild_id: int) -> str:
        """Who may answer too: "everyone" or "players"."""
        rows = await self._database.rows(select(servers.c.audience).where(servers.c.guild_id == guild_id))
        return (rows[0].audience if rows else None) or "everyone"

    async def set_audience(self, guild_id: int, audience: str) -> None:
        await self._set(guild_id, audience=audience)

    async def game_defaults(self, guild_id: int) -> GameDefaults:
        columns = (servers.c[field.name] for field in fields(GameDefaults))
        rows = await self._database.rows(select(*columns).where(servers.c.guild_id == guild_id))
        return GameDefaults(*rows[0]) if rows else GameDefaults()

    async def set_game_defaults(self, guild_id: int, defaults: GameDefaults) -> None:
        await self._set(guild_id, **asdict(defaults))

    async def _set(self, guild_id: int, **values: object) -> None:
        await self._database.transaction(
            lambda connection: upsert(connection, servers, [{"guild_id": guild_id, **values}])
        )

    async def add(self, guild_id: int) -> bool:
        """Note a server. Returns whether it is new here."""

        def write(connection: Connection) -> bool:
            is_new = connection.scalar(select(servers.c.guild_id).filter_by(guild_id=guild_id)) is None
            touch_server(connection, guild_id)
            return is_new

        return await self._database.transaction(write)

    async def known(self) -> dict[int, bool]:
        """Every server with data here, and whether the bot has been removed from it."""
        rows = await self._database.rows(select(*servers.c["guild_id", "removed_at"]))
        return {row.guild_id: row.removed_at is not None for row in rows}

    async def set_removed(self, guild_ids: Collection[int], when: datetime | None) -> None:
        removed = update(servers).values(removed_at=when.timestamp() if when else None)
        for guild_id in guild_ids:
            await self._database.change(removed.where(servers.c.guild_id == guild_id))

    async def erase_removed(self, now: datetime) -> int:
        """Erase the data of servers that removed the bot long enough ago. Returns how many were due."""
        overdue = servers.c.removed_at <= (now - KEPT_AFTER_REMOVAL).timestamp()

        def erase(guild_id: int, connection: Connection) -> None:
            this_one = servers.c.guild_id == guild_id, overdue
            # Games first, since they hold on to the server's card sets.
            connection.execute(
                delete(games).where(games.c.guild_id.in_(select(servers.c.guild_id).where(*this_one)))
            )
            connection.execute(delete(servers).where(*this_one))

        due = await self._database.rows(select(servers.c.guild_id).where(overdue))
        for [guild_id] in due:
            await self._database.transaction(partial(erase, guild_id))
        if due:
            await self._database.purge_erased()
        return len(due)
