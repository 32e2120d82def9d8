"""Statistics, series and the leaderboard, as sums over each game's scores.

A game's scores are worked out when a sum needs them, if the game has changed since they last were.
"""

import logging
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import takewhile

from sqlalchemy import ColumnElement, Connection, case, delete, func, insert, select, update

from bot.reports.tally import COUNTS, tally
from bot.storage import codec
from bot.storage.database import Database
from bot.storage.models import events, games, laughs, participants, posts, scores
from bot.storage.records import StoredGame
from bot.table.series import Series, SeriesScore

log = logging.getLogger(__name__)

_LONGEST_STREAK = 100
_WINS, _LAUGHS = func.sum(scores.c.fair_wins), func.sum(scores.c.laughs)


@dataclass(frozen=True)
class MonthScore:
    user_id: int
    wins: int
    laughs: int


class ScoreStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_person(self, guild_id: int, user_id: int) -> Counter[str]:
        """A person's `COUNTS` in a server."""
        await self._count_changed(games.c.guild_id == guild_id)
        sums = select(*(func.coalesce(func.sum(column), 0) for column in scores.c[COUNTS]))
        [row] = await self._database.rows(sums.filter_by(user_id=user_id, guild_id=guild_id))
        return Counter(dict(zip(COUNTS, row, strict=True)))

    async def of_month(self, guild_id: int, month: int) -> list[MonthScore]:
        """Everyone with a laugh or a win in a server's month, by their laughs and then their wins."""
        await self._count_changed(games.c.guild_id == guild_id)
        query = select(scores.c.user_id, _WINS, _LAUGHS).filter_by(guild_id=guild_id, month=month)
        ranked = query.group_by(scores.c.user_id).order_by(_LAUGHS.desc(), _WINS.desc(), scores.c.user_id)
        return [MonthScore(*row) for row in await self._database.rows(ranked.having(_WINS + _LAUGHS > 0))]

    async def name_of(self, guild_id: int, user_id: int) -> str:
        """A person's name in their latest game in a server."""
        query = select(scores.c.name).filter_by(user_id=user_id, guild_id=guild_id)
        rows = await self._database.rows(query.order_by(scores.c.number.desc()).limit(1))
        return rows[0].name if rows else ""

    async def of_series(self, stored: StoredGame) -> Series:
        """The score of a game's series so far, for the people whom that game knows."""
        await self._count_changed(games.c.guild_id == stored.guild_id, games.c.series == stored.series)
        sums = (
            select(scores.c.user_id, _WINS, _LAUGHS)
            .filter_by(series=stored.series)
            .group_by(scores.c.user_id)
        )
        known = [
            SeriesScore(who, wins, laughed)
            for user_id, wins, laughed in await self._database.rows(sums)
            if (who := stored.number_of(user_id))
        ]
        winner = select(func.max(case((scores.c.fair_wins > 0, scores.c.user_id)))).filter_by(
            series=stored.series, games=1
        )
        latest = winner.group_by(scores.c.number).order_by(scores.c.number.desc()).limit(_LONGEST_STREAK)
        winners = [user_id for [user_id] in await self._database.rows(latest)]
        streak = list(takewhile(lambda user_id: user_id and user_id == winners[0], winners))
        return Series(tuple(known), stored.number_of(streak[0]) if streak else None, len(streak))

    async def _count_changed(self, *which: ColumnElement[bool]) -> None:
        """Work out the scores that are out of date, a game at a time, so that taps get in between."""
        changed = select(games.c.id).where(*which, games.c.counted != games.c.changes)
        for [game_id] in await self._database.rows(changed):
            try:
                await self._database.transaction(partial(_count, game_id))
            except (ValueError, codec.UnknownFormat):
                log.exception("Game %s cannot be read, and is left out of a sum", game_id)


def _count(game_id: int, connection: Connection) -> None:
    # Its lock keeps out a change, or an erasure, until the scores are written.
    counted = update(games).filter_by(id=game_id).values(counted=games.c.changes)
    game = connection.execute(counted.returning(*games.c["state", "guild_id", "series", "number"])).first()
    if game is None:
        return
    batches = connection.execute(select(events).filter_by(game_id=game_id).order_by(events.c.version))
    dated = [
        (datetime.fromtimestamp(row.at, UTC), event)
        for row in batches
        for event in codec.EVENTS.load(row.events)
    ]
    standing = (
        select(posts.c.number, func.count(laughs.c.user_id).label("laughs"))
        .select_from(posts.outerjoin(laughs))
        .where(posts.c.game_id == game_id, ~posts.c.hidden, ~posts.c.returned)
        .group_by(posts.c.number)
    )
    counts = tally(
        codec.TABLE.load(game.state), dated, {row.number: row.laughs for row in connection.execute(standing)}
    )
    known = select(participants).where(participants.c.game_id == game_id, participants.c.user_id.is_not(None))
    people = {row.number: {"user_id": row.user_id, "name": row.name} for row in connection.execute(known)}
    of_game = {"game_id": game_id, "guild_id": game.guild_id, "series": game.series, "number": game.number}
    rows = [
        of_game | people[who] | {"month": month} | {name: own[name] for name in COUNTS}
        for (who, month), own in counts.items()
        if who in people
    ]
    connection.execute(delete(scores).filter_by(game_id=game_id))
    if rows:
        connection.execute(insert(scores), rows)
