"""How the stored games are doing: what they wait for, and whether the bot keeps up with them."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Row, func, select

from bot.storage import codec
from bot.storage.database import Database
from bot.storage.models import games, outbox
from bot.table.clock import LATE
from bot.table.state import Status

_OWED = (
    select(
        outbox.c.game_id,
        func.count().label("owed"),
        func.min(outbox.c.queued_at).label("oldest"),
        func.max(outbox.c.queued_at).label("newest"),
    )
    .group_by(outbox.c.game_id)
    .subquery()
)
_UNSETTLED = (
    select(*games.c["id", "state", "due_at", "send_at", "failures"], *_OWED.c["owed", "oldest", "newest"])
    .outerjoin(_OWED, _OWED.c.game_id == games.c.id)
    .where(games.c.open | _OWED.c.owed.is_not(None))
    .execution_options(yield_per=500)
)


@dataclass
class Health:
    games: Counter[Status] = field(default_factory=Counter)
    unreadable: list[int] = field(default_factory=list)
    overdue_deadlines: int = 0
    # Messages: held up, only just queued, and kept until a game that lost its channel resumes.
    late: int = 0
    on_their_way: int = 0
    parked: int = 0


async def health_of(database: Database, now: datetime) -> Health:
    health, long_ago = Health(), (now - LATE).timestamp()
    async with database.read() as connection, connection.stream(_UNSETTLED) as result:
        async for rows in result.partitions():
            for row in rows:
                _count(health, row, long_ago)
    return health


def _count(health: Health, game: Row[Any], long_ago: float) -> None:
    try:
        table = codec.TABLE.load(game.state)
    except (ValueError, codec.UnknownFormat):
        health.unreadable.append(game.id)
        return
    health.games[table.status] += 1
    # Nothing falls due while a message is undelivered.
    if game.send_at is None and game.due_at is not None and game.due_at < long_ago:
        health.overdue_deadlines += 1
    if not game.owed:
        return
    if table.unreachable and game.send_at is None:
        health.parked += game.owed
    # Old rows alone prove nothing: a game that has just resumed still has those that were parked.
    elif (game.oldest if game.failures else game.newest) < long_ago:
        health.late += game.owed
    else:
        health.on_their_way += game.owed
