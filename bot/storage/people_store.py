"""People: their settings, their DM channel, and forgetting them."""

from dataclasses import asdict

from sqlalchemy import delete, select, tuple_, update

from bot.storage.database import Database, upsert
from bot.storage.models import games, participants, people, posts
from bot.table.preferences import Preferences


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        query = select(*people.c["zone", "quiet", "reminders"]).where(people.c.user_id == user_id)
        async with self._database.read() as connection:
            return Preferences(*(await connection.execute(query)).first() or ())

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        async with self._database.write() as connection:
            await upsert(connection, people, [{"user_id": user_id} | asdict(preferences)])

    async def set_dm_channel(self, user_id: int, channel_id: int | None) -> None:
        async with self._database.write() as connection:
            await upsert(connection, people, [{"user_id": user_id, "dm_channel_id": channel_id}])

    async def erase(self, user_id: int) -> None:
        theirs = participants.c.user_id == user_id
        async with self._database.write() as connection:
            # A change that was decided before this must not write the name back.
            their_games = games.c.id.in_(select(participants.c.game_id).where(theirs))
            await connection.execute(update(games).where(their_games).values(version=games.c.version + 1))
            authored = select(*participants.c["game_id", "number"]).where(theirs)
            await connection.execute(
                delete(posts).where(tuple_(posts.c.game_id, posts.c.author).in_(authored))
            )
            await connection.execute(update(participants).where(theirs).values(user_id=None, name=None))
            await connection.execute(delete(people).where(people.c.user_id == user_id))

    async def erase_unused(self) -> None:
        """Drop rows that hold only the DM channel of someone whose games are all gone."""
        unset = [column.is_(None) for column in people.c["zone", "quiet", "reminders"]]
        plays = select(participants.c.user_id).where(participants.c.user_id == people.c.user_id).exists()
        async with self._database.write() as connection:
            await connection.execute(delete(people).where(*unset, ~plays))
