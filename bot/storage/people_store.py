"""People: their settings, their DM channel, and forgetting them."""

from dataclasses import asdict

from sqlalchemy import Connection, delete, select, tuple_, update

from bot.storage.database import Database, upsert
from bot.storage.models import PREFERENCES, games, participants, people, posts
from bot.table.preferences import Preferences


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        rows = await self._database.rows(select(*people.c[PREFERENCES]).where(people.c.user_id == user_id))
        return Preferences(*rows[0]) if rows else Preferences()

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._set(user_id, **asdict(preferences))

    async def set_dm_channel(self, user_id: int, channel_id: int | None) -> None:
        await self._set(user_id, dm_channel_id=channel_id)

    async def erase(self, user_id: int) -> None:
        theirs = participants.c.user_id == user_id

        def write(connection: Connection) -> None:
            # A change that was decided before this must not write the name back.
            their_games = games.c.id.in_(select(participants.c.game_id).where(theirs))
            connection.execute(update(games).where(their_games).values(version=games.c.version + 1))
            authored = select(*participants.c["game_id", "number"]).where(theirs)
            connection.execute(delete(posts).where(tuple_(posts.c.game_id, posts.c.author).in_(authored)))
            connection.execute(update(participants).where(theirs).values(user_id=None, name=None))
            connection.execute(delete(people).where(people.c.user_id == user_id))

        await self._database.transaction(write)

    async def erase_unused(self) -> None:
        """Drop rows that hold only the DM channel of someone whose games are all gone."""
        unset = [column.is_(None) for column in people.c[PREFERENCES]]
        plays = select(participants.c.user_id).where(participants.c.user_id == people.c.user_id).exists()
        await self._database.change(delete(people).where(*unset, ~plays))

    async def _set(self, user_id: int, **values: object) -> None:
        await self._database.transaction(
            lambda connection: upsert(connection, people, [{"user_id": user_id, **values}])
        )
