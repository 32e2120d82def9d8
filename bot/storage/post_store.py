"""What people wrote, and the laughs at it. A laugh changes no game, so a crowd of them holds up no turn."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, func, insert, select, update

from bot.decks.names import loosely
from bot.storage.database import Database
from bot.storage.message_store import mark_counting, mark_stale
from bot.storage.models import games, laughs, participants, posts
from bot.storage.records import Post
from bot.table.subjects import Watch

_BY_AUTHOR = (participants.c.game_id == posts.c.game_id) & (participants.c.number == posts.c.author)
_MOST_LISTED = 200
_LAUGHS = select(func.count()).where(laughs.c.game_id == posts.c.game_id, laughs.c.post == posts.c.number)
_OF_GAME = select(
    *(column for column in posts.c if column.name not in ("game_id", "picture")),
    _LAUGHS.scalar_subquery().label("laughs"),
).where(posts.c.game_id == bindparam("game"))


@dataclass(frozen=True)
class Listed:
    """A post in a list to pick from. A secret card comes without its author's name."""

    game_id: int
    game_number: int
    post: int
    name: str | None
    text: str
    channel_id: int | None

    def has_all(self, loose_words: Sequence[str]) -> bool:
        searched = loosely(f"{self.name or ''} {self.text}")
        return all(word in searched for word in loose_words)


class PostStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_game(self, game_id: int) -> dict[int, Post]:
        """All of a game's posts by number, without their pictures."""
        rows = [row._asdict() for row in await self._database.rows(_OF_GAME, {"game": game_id})]
        return {row.pop("number"): Post(**row) for row in rows}

    async def picture(self, game_id: int, post: int) -> bytes | None:
        """An answer's picture, which is stored only until a message in the server holds it."""
        rows = await self._database.rows(select(posts.c.picture).filter_by(game_id=game_id, number=post))
        return rows[0].picture if rows else None

    async def posted_in(self, message_id: int) -> list[tuple[int, int]]:
        """The game and number of each post that was first posted in this message."""
        query = select(*posts.c["game_id", "number"]).filter_by(message_id=message_id, hidden=False)
        return [(row.game_id, row.number) for row in await self._database.rows(query)]

    async def detach(self, game_id: int, message_id: int, numbers: Collection[int], now: datetime) -> None:
        """Let posts stay in their channel without the message that led to them, or any link to that."""
        led_to = update(posts).filter_by(game_id=game_id, message_id=message_id)
        detached = led_to.where(posts.c.number.in_(sorted(numbers))).values(message_id=None)

        def write(connection: Connection) -> None:
            connection.execute(update(games).filter_by(id=game_id).values(changes=games.c.changes + 1))
            connection.execute(detached)
            mark_stale(connection, game_id, Watch.ERASURE, now)

        await self._database.transaction(write)

    async def laugh(self, game_id: int, post: int, user_id: int, now: datetime) -> bool | None:
        """Add a laugh, or take it back. Returns whether it stands; None if the answer is gone."""

        def write(connection: Connection) -> bool | None:
            # Its lock makes two taps by one person take turns.
            connection.execute(update(games).filter_by(id=game_id).values(changes=games.c.changes + 1))
            author = connection.scalar(
                select(posts.c.author).filter_by(game_id=game_id, number=post, returned=False, hidden=False)
            )
            if author is None:
                return None
            mark_counting(connection, game_id, post, now)
            laugh = {"game_id": game_id, "post": post, "user_id": user_id}
            if connection.execute(delete(laughs).filter_by(**laugh)).rowcount:
                return False
            # Laughs that they were told of may have gone since, and this one must still be news.
            so_far = (
                select(func.count())
                .select_from(laughs)
                .filter_by(game_id=game_id, author=author)
                .scalar_subquery()
            )
            told = update(participants).filter_by(game_id=game_id, number=author)
            connection.execute(told.where(participants.c.laughs_heard > so_far).values(laughs_heard=so_far))
            connection.execute(insert(laughs), laugh | {"author": author})
            return True

        return await self._database.transaction(write)

    async def laughed_at_by(self, game_id: int, user_id: int) -> set[int]:
        query = select(laughs.c.post).filter_by(game_id=game_id, user_id=user_id)
        return {row.post for row in await self._database.rows(query)}

    async def most_laughed(self, guild_id: int) -> list[tuple[int, int, int]]:
        """A server's answers as game, number and channel, the best first, and of equals the newest."""
        rows = await self._database.rows(
            select(*laughs.c["game_id", "post"], posts.c.channel_id)
            .select_from(laughs.join(posts))
            .join(games, games.c.id == laughs.c.game_id)
            .where(
                games.c.guild_id == guild_id,
                posts.c.channel_id.is_not(None),
                posts.c.author > 0,
                ~posts.c.hidden,
            )
            .group_by(*laughs.c["game_id", "post"], *posts.c["channel_id", "message_id"])
            .order_by(func.count().desc(), posts.c.message_id.desc().nulls_last(), laughs.c.post)
            .limit(_MOST_LISTED)
        )
        return [(row.game_id, row.post, row.channel_id) for row in rows]

    async def by_user(self, user_id: int, words: Sequence[str]) -> list[Listed]:
        """What a person wrote with all these words in it, posted or not, the newest game's first."""
        return await self._list(words, participants.c.user_id == user_id)

    async def posted_in_server(self, guild_id: int, words: Sequence[str], first: int | None) -> list[Listed]:
        """What has been posted in a server with all these words in it, beginning with the channel `first`."""
        return await self._list(
            words, games.c.guild_id == guild_id, posts.c.channel_id.is_not(None), first=first
        )

    async def _list(
        self, words: Sequence[str], *conditions: ColumnElement[bool], first: int | None = None
    ) -> list[Listed]:
        name = case((posts.c.secret, None), else_=participants.c.name)
        searched = func.coalesce(name, "") + " " + posts.c.text
        # Databases fold only ASCII letters alike, so any other sign matches anything until it is sifted.
        patterns = [f"%{re.sub(r'[^a-zA-Z0-9]+', '%', word)}%" for word in words]
        rows = await self._database.rows(
            select(games.c.id, games.c.number, posts.c.number, name, posts.c.text, posts.c.channel_id)
            .join(games, games.c.id == posts.c.game_id)
            .outerjoin(participants, _BY_AUTHOR)
            .select_from(posts)
            .where(*conditions, posts.c.author > 0, *map(searched.ilike, patterns))
            .order_by(
                case((posts.c.channel_id == (first or 0), 0), else_=1),
                games.c.created_at.desc(),
                posts.c.message_id.desc().nulls_first(),
            )
            .limit(None if words else _MOST_LISTED)
        )
        wanted, listed = list(map(loosely, words)), (Listed(*row) for row in rows)
        return list(islice((entry for entry in listed if entry.has_all(wanted)), _MOST_LISTED))
