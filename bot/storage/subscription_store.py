"""Who gets a game's digest, and when each is next due: its players, its followers and the channel above."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    case,
    delete,
    func,
    insert,
    literal,
    select,
    true,
    update,
)

from bot.reports.digest_times import A_DAY
from bot.storage.database import Database, upsert
from bot.storage.models import PERSONAL, PREFERENCES, channel_digests, games, people, servers, subscriptions
from bot.table.preferences import Preferences

# The `user_id` under which a game's channel subscribes.
CHANNEL = 0
_BEFORE_THE_CHANNELS_FIRST = timedelta(hours=3)
_WITH_SETTINGS = (
    select(
        subscriptions,
        *people.c[(*PREFERENCES, *PERSONAL, "dm_channel_id", "language")],
        *(column.label(f"server_{column.name}") for column in servers.c[PREFERENCES]),
    )
    .join(games, games.c.id == subscriptions.c.game_id)
    .join(servers, servers.c.guild_id == games.c.guild_id)
    .outerjoin(people, people.c.user_id == subscriptions.c.user_id)
)


@dataclass(frozen=True)
class Subscription:
    game_id: int
    user_id: int
    # When they tapped Follow. A player has not.
    followed_at: datetime | None
    news: Literal["first", "day", "rematch"]
    due_at: float | None
    # Their latest digest's message, and the latest card that they have been told of.
    last_message: int
    last_activity: int
    # Earlier tries at the present DM. After one, it may have reached Discord already.
    tries: int
    preferences: Preferences
    dm_channel_id: int | None
    language: str | None


def subscribe_players(connection: Connection, game_id: int, user_ids: Collection[int], now: datetime) -> None:
    """Give people who have taken a seat their first digest in a day. They follow the game no longer."""
    first = {"game_id": game_id, "followed_at": None, "news": "day", "due_at": (now + A_DAY).timestamp()}
    upsert(connection, subscriptions, [first | {"user_id": user_id} for user_id in user_ids])


def subscribe_channel(connection: Connection, game_id: int, now: datetime) -> None:
    due_at = (now + _BEFORE_THE_CHANNELS_FIRST).timestamp()
    upsert(connection, subscriptions, [{"game_id": game_id, "user_id": CHANNEL, "due_at": due_at}])


def close_channels_day(connection: Connection, channel_id: int) -> None:
    """Note that a channel's digest has arrived, so that no later try passes for a retry of it."""
    connection.execute(update(channel_digests).filter_by(channel_id=channel_id).values(game_id=0))


def put_off_digest(connection: Connection, game_id: int, user_id: int, until: datetime) -> None:
    """One that is being sent is left alone, or its sender could not plan the next for tomorrow."""
    theirs = update(subscriptions).filter_by(game_id=game_id, user_id=user_id, tries=0)
    connection.execute(
        theirs.where(subscriptions.c.due_at < until.timestamp()).values(due_at=until.timestamp())
    )


def tell_followers_of_end(connection: Connection, game_id: int, now: datetime) -> None:
    """Make the followers' last DM due. The players hear of the end at the table."""
    here = subscriptions.c.game_id == game_id
    connection.execute(delete(subscriptions).where(here, subscriptions.c.followed_at.is_(None)))
    waiting = update(subscriptions).where(here, subscriptions.c.due_at.is_not(None))
    connection.execute(waiting.values(due_at=now.timestamp()))


def carry_followers_over(
    connection: Connection, earlier_id: int, game_id: int, now: datetime, *, tell: bool
) -> None:
    """Let those who followed a game follow its rematch too, and with `tell` get a DM about that."""
    followers = select(
        literal(game_id, subscriptions.c.game_id.type),
        *subscriptions.c["user_id", "followed_at"],
        literal("rematch" if tell else "day"),
        literal(now.timestamp()),
    ).where(subscriptions.c.game_id == earlier_id, subscriptions.c.followed_at.is_not(None))
    columns = "game_id", "user_id", "followed_at", "news", "due_at"
    connection.execute(insert(subscriptions).from_select(columns, followers))


def plan_next(
    connection: Connection, claimed: Subscription, due_at: datetime | None, *, told_of_end: bool = False
) -> None:
    """Note what a person has been told, and when their next DM is due, if ever.

    A time that was set since the claim stays, as the game has ended or they have tapped Follow again.
    It does not stay once they have been told of the end, which they would otherwise hear twice.
    """
    theirs, may_change = _this_one(claimed), true() if told_of_end else _is_unchanged(claimed)
    told = {"last_message": claimed.last_message, "last_activity": claimed.last_activity, "tries": 0}
    connection.execute(update(subscriptions).where(*theirs).values(told))
    next_dm = {"due_at": due_at and due_at.timestamp(), "news": claimed.news}
    connection.execute(update(subscriptions).where(*theirs, may_change).values(next_dm))


class SubscriptionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def follow(self, game_id: int, user_id: int, language: str, now: datetime) -> None:
        def write(connection: Connection) -> None:
            row = {"game_id": game_id, "user_id": user_id, "followed_at": now.timestamp(), "news": "first"}
            upsert(connection, subscriptions, [row | {"due_at": now.timestamp()}])
            upsert(connection, people, [{"user_id": user_id, "language": language}])

        await self._database.transaction(write)

    async def follows(self, game_id: int, user_id: int) -> bool:
        query = select(subscriptions.c.followed_at).filter_by(game_id=game_id, user_id=user_id)
        return any(row.followed_at for row in await self._database.rows(query))

    async def unfollow(self, series: int, user_id: int) -> None:
        """Stop following every game of a series."""
        of_series = subscriptions.c.game_id.in_(select(games.c.id).filter_by(series=series))
        followed = subscriptions.c.user_id == user_id, subscriptions.c.followed_at.is_not(None), of_series
        await self._database.change(delete(subscriptions).where(*followed))

    async def of_person(self, game_id: int, user_id: int) -> Subscription | None:
        theirs = subscriptions.c.game_id == game_id, subscriptions.c.user_id == user_id
        return next(map(_subscription, await self._database.rows(_WITH_SETTINGS.where(*theirs))), None)

    async def take_channel(
        self, claimed: Subscription, guild_id: int, channel_id: int, now: datetime
    ) -> datetime:
        """Take a channel's digest of the day, and return `now`; or else when the next can be taken."""

        def write(connection: Connection) -> datetime:
            # Its lock makes two games take turns.
            connection.execute(update(servers).filter_by(guild_id=guild_id).values(zone=servers.c.zone))
            last = connection.execute(select(channel_digests).filter_by(channel_id=channel_id)).first()
            free_at = datetime.fromtimestamp(last.sent_at, UTC) + A_DAY if last else now
            is_retry = last and last.game_id == claimed.game_id and claimed.tries
            # More than a day off means that the machine's clock was ahead.
            if now < free_at <= now + A_DAY and not is_retry:
                return free_at
            taken = {"guild_id": guild_id, "game_id": claimed.game_id, "sent_at": now.timestamp()}
            upsert(connection, channel_digests, [taken | {"channel_id": channel_id}])
            return now

        return await self._database.transaction(write)

    async def remove(self, game_id: int, user_id: int) -> None:
        await self._database.change(delete(subscriptions).filter_by(game_id=game_id, user_id=user_id))

    async def due(self, now: datetime, limit: int) -> list[Subscription]:
        """The longest overdue first. Of the games that wait for one channel, the least lately heard from."""
        in_channel = subscriptions.c.user_id == CHANNEL
        last_heard = case((in_channel, subscriptions.c.last_message), else_=0)
        # A person hears of a series' games in their order.
        order = subscriptions.c.due_at, last_heard, games.c.number, *subscriptions.c["game_id", "user_id"]
        query = _WITH_SETTINGS.where(subscriptions.c.due_at <= now.timestamp()).order_by(*order)
        return [_subscription(row) for row in await self._database.rows(query.limit(limit))]

    async def next_due(self) -> datetime | None:
        [[moment]] = await self._database.rows(
            select(func.min(subscriptions.c.due_at)).where(subscriptions.c.due_at.is_not(None))
        )
        return None if moment is None else datetime.fromtimestamp(moment, UTC)

    async def claim(self, subscription: Subscription, until: datetime) -> Subscription | None:
        """Take a DM that is due, unless another has. If nothing more is noted, it is due again at `until`."""
        claim = update(subscriptions).where(*_this_one(subscription), _is_unchanged(subscription))
        values = {"due_at": until.timestamp(), "tries": subscription.tries + 1}
        is_taken = await self._database.change(claim.values(values))
        return replace(subscription, due_at=until.timestamp()) if is_taken else None

    async def reschedule(self, claimed: Subscription, due_at: datetime | None) -> None:
        await self._database.transaction(lambda connection: plan_next(connection, claimed, due_at))

    async def bring_forward(self, later_than: datetime, now: datetime) -> None:
        """Make the DMs that lie this far off due. They were planned while the machine's clock was ahead."""
        far_off = update(subscriptions).where(subscriptions.c.due_at > later_than.timestamp())
        await self._database.change(far_off.values(due_at=now.timestamp()))


def _this_one(subscription: Subscription) -> tuple[ColumnElement[bool], ...]:
    return subscriptions.c.game_id == subscription.game_id, subscriptions.c.user_id == subscription.user_id


def _is_unchanged(subscription: Subscription) -> ColumnElement[bool]:
    return subscriptions.c.due_at == subscription.due_at


def _subscription(row: Row[Any]) -> Subscription:
    own = Preferences(row.zone, row.quiet, row.reminders, row.moves, row.digest)
    return Subscription(
        row.game_id,
        row.user_id,
        row.followed_at and datetime.fromtimestamp(row.followed_at, UTC),
        row.news,
        row.due_at,
        row.last_message,
        row.last_activity,
        row.tries,
        own.over(Preferences(row.server_zone, row.server_quiet, row.server_reminders)),
        row.dm_channel_id,
        row.language,
    )
