"""Loading games, and the one versioned write that changes one."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from bot.storage import codec
from bot.storage.database import Database, upsert
from bot.storage.message_store import mark_stale, record_thread_name
from bot.storage.models import (
    events,
    games,
    heartbeat,
    outbox,
    participants,
    people,
    posts,
    seen_cards,
)
from bot.storage.record_query import STORED_GAMES, stored_game_of
from bot.storage.records import Claim, OutboxRow, Post, StoredGame
from bot.storage.server_store import touch_server
from bot.storage.subscription_store import (
    carry_followers_over,
    subscribe_channel,
    subscribe_players,
    tell_followers_of_end,
)
from bot.table.decide import Decision
from bot.table.events import Event
from bot.table.notices import RematchCall, Returned
from bot.table.refusals import Refusal, Refused
from bot.table.subjects import ThreadName

log = logging.getLogger(__name__)

# Built once: on the way of every tap, building a statement costs as much as running it.
_ONE_GAME = STORED_GAMES.where(games.c.id == bindparam("game"))
_SAVE = (
    update(games)
    .where(games.c.id == bindparam("game"), games.c.version == bindparam("seen_version"))
    .values(changes=games.c.changes + 1)
)
_SAVE_AND_QUEUE = _SAVE.values(send_at=func.coalesce(games.c.send_at, bindparam("now")))
_THESE_POSTS = posts.c.game_id == bindparam("game"), posts.c.number.in_(bindparam("numbers", expanding=True))
_DROP_POSTS = delete(posts).where(*_THESE_POSTS)
_HIDE_POSTS = update(posts).where(*_THESE_POSTS).values(hidden=True)
# What has been posted stays where it is.
_RETURN_POSTS = update(posts).where(*_THESE_POSTS, posts.c.channel_id.is_(None)).values(returned=True)
_GIVEN_OF_A_POST = (
    "author",
    "text",
    "channel_id",
    "message_id",
    "filename",
    "picture",
    "description",
    "secret",
    "returned",
)
_ADD_EVENTS, _QUEUE = insert(events), insert(outbox)


@dataclass(frozen=True)
class Change:
    """A decision, and what is stored beside it."""

    decision: Decision
    now: datetime
    # Participants who are new or have a new name, by number: their user id and name.
    names: Mapping[int, tuple[int, str]] = field(default_factory=dict)
    posts: Mapping[int, Post] = field(default_factory=dict)
    seen: Sequence[str] = ()
    # The lobby's channel and the table's, if the game moves.
    channels: tuple[int, int | None] | None = None
    # What its messages' nonces begin with. No two changes with notices may share one.
    nonce: str = ""
    # By user id, where it is news.
    languages: Mapping[int, str] = field(default_factory=dict)
    # The deck that a lobby has from now on.
    card_set: str | None = None
    # Whether the channel that it opens in, or moves to, is a thread. One holds one open game.
    in_thread: bool = False

    def owed(self, queued: int) -> list[OutboxRow]:
        """Its rows in an outbox whose last row had the number `queued`."""
        notices = enumerate(self.decision.notices, 1)
        return [OutboxRow(queued + n, f"{self.nonce}{n:02}", self.now, 0, notice) for n, notice in notices]


class RematchExists(Exception):
    def __init__(self, game_id: int) -> None:
        super().__init__(game_id)
        self.game_id = game_id


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, game_id: int) -> StoredGame:
        rows = await self._database.rows(_ONE_GAME, {"game": game_id})
        if not rows:
            raise Refused(Refusal.NO_GAME)
        return stored_game_of(rows)

    async def open_in_server(self, guild_id: int) -> list[StoredGame]:
        return await self._load_all(games.c.guild_id == guild_id, games.c.open)

    async def latest_at(self, channel_id: int, guild_id: int) -> StoredGame | None:
        """The newest game that was played in a channel or begun under it, be it over or not."""
        under = (games.c.channel_id == channel_id) & games.c.table_channel_id.is_not(None)
        return await self._newest(
            games.c.guild_id == guild_id, (games.c.table_channel_id == channel_id) | under
        )

    async def latest_of_series(self, series: int, before: int | None = None) -> StoredGame | None:
        """A series' newest game, or the newest with a number under `before`."""
        return await self._newest(games.c.series == series, *([games.c.number < before] if before else []))

    async def _newest(self, *conditions: ColumnElement[bool]) -> StoredGame | None:
        newest = select(games.c.id).where(*conditions).order_by(games.c.number.desc()).limit(1)
        rows = await self._database.rows(newest)
        return await self.load(rows[0].id) if rows else None

    async def changed_after(self, moment: datetime) -> list[int]:
        """Open games whose last change lies in the future."""
        rows = await self._database.rows(select(games.c.id).where(games.c.changed_at > moment.timestamp()))
        return [row.id for row in rows]

    async def with_something_due(self) -> list[int]:
        """The games that have a time ahead, among them all whose clock is running."""
        rows = await self._database.rows(select(games.c.id).where(games.c.due_at.is_not(None)))
        return [row.id for row in rows]

    async def last_up(self) -> datetime | None:
        rows = await self._database.rows(select(heartbeat.c.at))
        return datetime.fromtimestamp(rows[0].at, UTC) if rows else None

    async def note_up(self, now: datetime) -> None:
        beat = {"id": 1, "at": now.timestamp()}
        await self._database.transaction(lambda connection: upsert(connection, heartbeat, [beat]))

    async def open_with_user(self, user_id: int) -> list[StoredGame]:
        """The open games in which this person has a seat."""
        mine = participants.alias()
        stored_games = await self._load_all(
            games.c.id.in_(select(mine.c.game_id).where(mine.c.user_id == user_id)), games.c.open
        )
        return [stored for stored in stored_games if stored.table.seat_of(stored.number_of(user_id))]

    async def create(
        self,
        game_id: int,
        guild_id: int,
        card_set: str,
        change: Change,
        limits: tuple[int, int],
        earlier: StoredGame | None,
    ) -> None:
        """Store a new game. `limits` are the most open games of a server and a host.

        `earlier` is the game that it is a rematch of.
        """
        assert change.channels
        thread_id, _ = change.channels
        host_id, _ = change.names[change.decision.table.host]
        rematch_of, series = (earlier.id, earlier.series) if earlier else (None, game_id)

        def write(connection: Connection) -> None:
            # Its lock keeps two new games from both taking the last place.
            touch_server(connection, guild_id)
            repeated = rematch_of is not None and _clear_earlier_rematch(connection, rematch_of)
            _check_thread_free(connection, game_id, change)
            _check_limits(connection, guild_id, host_id, *limits)
            # The players are called to a game's rematch once, however often its lobby is opened.
            notices = (
                notice
                for notice in change.decision.notices
                if not (repeated and isinstance(notice, RematchCall))
            )
            opening = replace(change, decision=replace(change.decision, notices=tuple(notices)))
            highest = connection.scalar(select(func.max(games.c.number)).where(games.c.guild_id == guild_id))
            now = change.now.timestamp()
            fixed = {"id": game_id, "guild_id": guild_id, "card_set": card_set, "rematch_of": rematch_of}
            values = _game_values(opening, version=1, queued=0) | {"created_at": now, "send_at": now}
            followed = connection.scalar(
                select(games.c.id).filter_by(series=series).order_by(games.c.number.desc()).limit(1)
            )
            connection.execute(
                insert(games), fixed | values | {"number": (highest or 0) + 1, "series": series}
            )
            _append(connection, game_id, 1, 0, opening)
            if change.in_thread:
                record_thread_name(connection, game_id, thread_id, ThreadName())
            if followed:
                carry_followers_over(connection, followed, game_id, change.now, tell=not repeated)

        await self._database.transaction(write)

    async def save(self, stored: StoredGame, change: Change, claim: Claim | None = None) -> bool:
        """Store a change, unless the game has moved on since `stored` was loaded."""
        version, statement = stored.version + 1, _SAVE
        values = _game_values(change, version, stored.queued) | {
            "game": stored.id,
            "seen_version": stored.version,
        }
        if claim:
            values |= {"sender": claim.lease.token, "send_at": claim.until.timestamp()}
        elif change.decision.notices:
            values["now"], statement = change.now.timestamp(), _SAVE_AND_QUEUE

        def write(connection: Connection) -> bool:
            if not connection.execute(statement, values).rowcount:
                return False
            _check_thread_free(connection, stored.id, change)
            if change.channels:
                left_behind = update(posts).filter_by(
                    game_id=stored.id, channel_id=stored.home_channel_id, readers_of=None
                )
                connection.execute(left_behind.values(readers_of=stored.channel_id))
            _append(connection, stored.id, version, stored.queued, change)
            mark_stale(connection, stored.id, change.decision.outdates, change.now)
            if change.decision.table.ending and not stored.table.ending:
                tell_followers_of_end(connection, stored.id, change.now)
            elif newcomers := _new_players(stored, change):
                subscribe_players(connection, stored.id, newcomers, change.now)
                subscribe_channel(connection, stored.id, change.now)
            if change.seen:
                seen = {"guild_id": stored.guild_id, "seen_at": stored.created_at}
                upsert(
                    connection,
                    seen_cards,
                    [seen | {"fingerprint": mark} for mark in sorted(set(change.seen))],
                )
            return True

        return await self._database.transaction(write)

    async def set_table_channel(self, game_id: int, channel_id: int, name: ThreadName | None = None) -> None:
        """Note where a game is played, unless it has a place. `name` is that of a thread made for it."""

        def write(connection: Connection) -> None:
            unset = update(games).where(games.c.id == game_id, games.c.table_channel_id.is_(None))
            if connection.execute(unset.values(table_channel_id=channel_id)).rowcount and name:
                record_thread_name(connection, game_id, channel_id, name)

        await self._database.transaction(write)

    async def last_seen(self, guild_id: int) -> dict[str, float]:
        query = select(*seen_cards.c["fingerprint", "seen_at"]).where(seen_cards.c.guild_id == guild_id)
        return {row.fingerprint: row.seen_at for row in await self._database.rows(query)}

    async def events(self, game_id: int, up_to_version: int | None = None) -> list[Event]:
        query = select(events.c.events).where(events.c.game_id == game_id).order_by(events.c.version)
        if up_to_version is not None:
            query = query.where(events.c.version <= up_to_version)
        return [event for [batch] in await self._database.rows(query) for event in codec.EVENTS.load(batch)]

    async def _load_all(self, *conditions: ColumnElement[bool]) -> list[StoredGame]:
        rows = await self._database.rows(
            STORED_GAMES.where(*conditions).order_by(games.c.created_at, games.c.id)
        )
        stored_games = []
        for game_id, own_rows in groupby(rows, key=lambda row: row.id):
            try:
                stored_games.append(stored_game_of(list(own_rows)))
            except (ValueError, codec.UnknownFormat):
                log.exception("Game %s cannot be read, and is left out of a list", game_id)
        return stored_games


def _game_values(change: Change, version: int, queued: int) -> dict[str, Any]:
    table = change.decision.table
    values = {
        "version": version,
        "state": codec.TABLE.dump(table),
        "open": table.status != "over",
        "host": table.host,
        "changed_at": None if table.ending else change.now.timestamp(),
        "due_at": table.due_at.timestamp() if table.due_at else None,
        "queued": queued + len(change.decision.notices),
    }
    if change.channels:
        values["channel_id"], values["table_channel_id"] = change.channels
    if change.card_set:
        values["card_set"] = change.card_set
    return values


def _new_players(stored: StoredGame, change: Change) -> list[int]:
    """The user ids of those whom a change seats in a game that has begun."""
    before, after = (
        set(table.holders.values()) if table.game else set()
        for table in (stored.table, change.decision.table)
    )
    user_ids = (
        change.names[who][0] if who in change.names else stored.user_of(who) for who in after - before
    )
    return list(filter(None, user_ids))


def _append(connection: Connection, game_id: int, version: int, queued: int, change: Change) -> None:
    game, now, decision = {"game_id": game_id}, change.now.timestamp(), change.decision
    if decision.events:
        batch = {"version": version, "at": now, "events": codec.EVENTS.dump(decision.events)}
        connection.execute(_ADD_EVENTS, game | batch)
    if decision.notices:
        owed = [
            game
            | {
                "number": row.number,
                "nonce": row.nonce,
                "queued_at": now,
                "notice": codec.NOTICE.dump(row.notice),
            }
            for row in change.owed(queued)
        ]
        connection.execute(_QUEUE, owed)
    for number, (user_id, name) in change.names.items():
        upsert(connection, participants, [game | {"number": number, "user_id": user_id, "name": name}])
    for number, post in change.posts.items():
        given = {name: getattr(post, name) for name in _GIVEN_OF_A_POST}
        upsert(connection, posts, [game | {"number": number} | given])
    for user_id, language in change.languages.items():
        upsert(connection, people, [{"user_id": user_id, "language": language}])
    if decision.dropped_posts:
        connection.execute(_DROP_POSTS, {"game": game_id, "numbers": list(decision.dropped_posts)})
    if decision.hidden_posts:
        connection.execute(_HIDE_POSTS, {"game": game_id, "numbers": list(decision.hidden_posts)})
    if returned := [
        post for notice in decision.notices if isinstance(notice, Returned) for post in notice.posts
    ]:
        connection.execute(_RETURN_POSTS, {"game": game_id, "numbers": returned})


def _check_thread_free(connection: Connection, game_id: int, change: Change) -> None:
    if change.channels and change.in_thread:
        here = games.c.table_channel_id == change.channels[0], games.c.open, games.c.id != game_id
        if number := connection.scalar(select(games.c.number).where(*here).limit(1)):
            raise Refused(Refusal.THREAD_TAKEN, number=number)


def _clear_earlier_rematch(connection: Connection, game_id: int) -> bool:
    """Make way for a game's rematch, and return whether it had one. Raises if that is still open."""
    earlier = connection.execute(select(*games.c["id", "open"]).where(games.c.rematch_of == game_id)).first()
    if earlier is None:
        return False
    if earlier.open:
        raise RematchExists(earlier.id)
    # Negative, so that it is still known as a rematch.
    connection.execute(update(games).where(games.c.id == earlier.id).values(rematch_of=-earlier.id))
    return True


def _check_limits(
    connection: Connection, guild_id: int, host_id: int, server_limit: int, host_limit: int
) -> None:
    open_games = select(func.count()).select_from(games).where(games.c.open)
    if (connection.scalar(open_games.where(games.c.guild_id == guild_id)) or 0) >= server_limit:
        raise Refused(Refusal.SERVER_FULL, limit=server_limit)
    # A host can open games in two servers at once. SQLite's one writer needs no such lock.
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(host_id)))
    hosted = open_games.join(
        participants, (participants.c.game_id == games.c.id) & (participants.c.number == games.c.host)
    ).where(participants.c.user_id == host_id)
    if (connection.scalar(hosted) or 0) >= host_limit:
        raise Refused(Refusal.HOSTING_TOO_MANY, limit=host_limit)
