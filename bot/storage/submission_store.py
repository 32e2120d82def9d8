"""Laughs and withdrawals. They change no game, so they do not wait for one another as its actions do."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    bindparam,
    case,
    delete,
    func,
    insert,
    select,
    update,
)

from bot.storage.database import Database
from bot.storage.models import games, laughs, participants, posts, quotes
from bot.storage.records import MessageRef

_BY_AUTHOR = (participants.c.game_id == posts.c.game_id) & (participants.c.number == posts.c.author)
# What the first release posted has only a link.
_SHOWN = posts.c.shown_in.is_not(None) | posts.c.message_id.is_not(None)
_MOST_LISTED = 200
# It differs from the last one, even for two changes at the same instant.
NEW_STALE_MARK = func.coalesce(posts.c.stale_at + 0.001, bindparam("now", type_=Double))


@dataclass(frozen=True)
class Answer:
    game_id: int
    game_number: int
    post: int
    name: str | None
    text: str
    channel_id: int | None


class SubmissionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def laugh(self, game_id: int, post: int, user_id: int, now: datetime) -> bool | None:
        """Add a laugh, or take it back. Returns whether it stands; None if the answer is gone."""

        def write(connection: Connection) -> bool | None:
            # Its lock on the post makes two taps by one person take turns.
            outdate = update(posts).where(*_post(game_id, post), posts.c.withdrawn.is_(None))
            author = connection.scalar(
                outdate.values(stale_at=NEW_STALE_MARK).returning(posts.c.author), {"now": now.timestamp()}
            )
            if author is None:
                return None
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

    async def withdraw(self, game_id: int, post: int, now: datetime) -> None:
        def write(connection: Connection) -> None:
            erased = {"text": "", "filename": None, "picture": None, "withdrawn": True}
            connection.execute(
                update(posts).where(*_post(game_id, post)).values(**erased, stale_at=NEW_STALE_MARK),
                {"now": now.timestamp()},
            )
            connection.execute(delete(laughs).filter_by(game_id=game_id, post=post))

        await self._database.transaction(write)
        await self._database.purge_erased()

    async def drop_pictures(self, game_id: int) -> None:
        """For a game that has nowhere left to post them."""
        await self._database.change(update(posts).where(posts.c.game_id == game_id).values(picture=None))

    async def stale(self, game_id: int) -> dict[int, float]:
        """The posts whose messages are out of date, each with the mark to give to `refreshed`."""
        query = select(*posts.c["number", "stale_at"]).where(
            posts.c.game_id == game_id, posts.c.stale_at.is_not(None)
        )
        return {row.number: row.stale_at for row in await self._database.rows(query)}

    async def refreshed(self, game_id: int, post: int, mark: float) -> None:
        """If it has changed meanwhile it stays out of date, or is so again: our edit may have come last."""
        await self._database.change(
            update(posts)
            .where(*_post(game_id, post))
            .values(
                stale_at=case((posts.c.stale_at == mark, None), else_=func.coalesce(posts.c.stale_at, mark))
            )
        )

    async def refresh_later(self, game_id: int, post: int, moment: datetime) -> None:
        await self._database.change(
            update(posts).where(*_post(game_id, post)).values(stale_at=moment.timestamp())
        )

    async def games_stale_since(self, moment: datetime) -> list[int]:
        rows = await self._database.rows(
            select(posts.c.game_id).where(posts.c.stale_at <= moment.timestamp())
        )
        return list({row.game_id for row in rows})

    async def games_stale_in(self, channel_id: int) -> set[int]:
        quoted = select(quotes).filter_by(game_id=posts.c.game_id, post=posts.c.number, channel_id=channel_id)
        here = posts.c.stale_at.is_not(None), (posts.c.channel_id == channel_id) | quoted.exists()
        return {row.game_id for row in await self._database.rows(select(posts.c.game_id).where(*here))}

    async def prompts_quoting(self, game_id: int, post: int) -> list[MessageRef]:
        query = select(*quotes.c["channel_id", "message_id", "prompt"]).filter_by(game_id=game_id, post=post)
        return [MessageRef(*row) for row in await self._database.rows(query)]

    async def most_laughed(self, guild_id: int) -> list[tuple[int, int, int]]:
        """A server's answers as game, post and channel, the best first, and of equals the newest."""
        rows = await self._database.rows(
            select(*laughs.c["game_id", "post"], posts.c.channel_id)
            .select_from(laughs.join(posts))
            .join(games, games.c.id == laughs.c.game_id)
            .where(games.c.guild_id == guild_id, posts.c.channel_id.is_not(None))
            .group_by(*laughs.c["game_id", "post"], posts.c.channel_id, games.c.number)
            .order_by(func.count().desc(), games.c.number.desc(), laughs.c.post)
            .limit(_MOST_LISTED)
        )
        return [(row.game_id, row.post, row.channel_id) for row in rows]

    async def by_user(self, user_id: int) -> list[Answer]:
        """Their answers, sealed ones and rehearsals too, the newest game's first."""
        return await self._list(participants.c.user_id == user_id, _SHOWN | (posts.c.number < 0))

    async def shown_in_server(self, guild_id: int, *, first: int | None) -> list[Answer]:
        """Those in the channel `first` come first."""
        return await self._list(games.c.guild_id == guild_id, _SHOWN, first=first)

    async def _list(self, *conditions: ColumnElement[bool], first: int | None = None) -> list[Answer]:
        rows = await self._database.rows(
            select(
                games.c.id,
                games.c.number,
                posts.c.number,
                participants.c.name,
                posts.c.text,
                posts.c.channel_id,
            )
            .join(games, games.c.id == posts.c.game_id)
            .outerjoin(participants, _BY_AUTHOR)
            .select_from(posts)
            .where(*conditions, posts.c.withdrawn.is_(None))
            .order_by(
                case((posts.c.channel_id == (first or 0), 0), else_=1),
                games.c.created_at.desc(),
                posts.c.shown_in.desc().nulls_first(),
            )
            .limit(_MOST_LISTED)
        )
        return [Answer(*row) for row in rows]


def _post(game_id: int, number: int) -> tuple[ColumnElement[bool], ...]:
    return posts.c.game_id == game_id, posts.c.number == number
