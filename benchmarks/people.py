"""How a game over days goes for scripted people: how long it takes, and what each kind has to do in it."""

import asyncio
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median

from benchmarks.figures import Figure, Target
from benchmarks.scripted_game import Played, play
from benchmarks.scripts import ABSENT, FOLLOWER, KEEN, NOTIFIED, Habits, Tally, day_of

_DAY = timedelta(days=1)
_KINDS = {
    KEEN: "a keen player",
    NOTIFIED: "a player led by notifications",
    ABSENT: "the player who goes silent",
    FOLLOWER: "a follower",
}
_WAITED_FOR = {
    "silent": "the silent player",
    ABSENT.name: "the same player before that",
    NOTIFIED.name: "the two led by notifications",
    KEEN.name: "the two keen players",
}


async def measure(folder: Path, quick: bool) -> list[Figure]:
    with ProcessPoolExecutor(len(os.sched_getaffinity(0)), get_context("spawn")) as pool:
        games = await asyncio.to_thread(list, pool.map(partial(play, folder), range(2 if quick else 20)))
    return figures_of(games)


def figures_of(games: Sequence[Played]) -> list[Figure]:
    stretches = [_longest_stretch(game) for game in games]
    return [
        _median(f"to the end, median of {len(games)} games", [*map(_days, games)], "days", ("≤", 5)),
        *(
            _median(f"  waiting for {whom}", [game.waited[key] / 3600 for game in games], "hours")
            for key, whom in _WAITED_FOR.items()
        ),
        _median("longest stretch with no new answer", stretches, "days"),
        Figure("  in the worst game", max(stretches), "days", "", ("≤", 2), is_aim=True),
        *(figure for habits in _KINDS for figure in _of_kind(games, habits)),
    ]


def _of_kind(games: Sequence[Played], habits: Habits) -> Iterator[Figure]:
    people = [(game, tally) for game in games for tally in game.tallies if tally.habits == habits]
    tallies, has_aims = [tally for _, tally in people], habits == NOTIFIED
    answers = [tally.answers for tally in tallies]
    yield _median(f"{_KINDS[habits]}: answers", answers, "", ("≥", 6) if has_aims else None)
    yield _median("  laughs", [tally.laughs for tally in tallies])
    yield _median("  notifications", [tally.notifications.total() for tally in tallies])
    days, kinds = sum(_days(game) for game, _ in people), sum((t.notifications for t in tallies), Counter())
    each = ", ".join(f"{kind} {number / days:.2f}" for kind, number in kinds.most_common())
    yield Figure("  notifications a day, mean", kinds.total() / days, "", each, ("≤", 3), is_aim=True)
    yield Figure("    with a sound", sum(tally.with_sound for tally in tallies) / days, "")
    if habits in (NOTIFIED, FOLLOWER):
        idle = [_idle_days(game, tally) for game, tally in people]
        details = f"a game, mean; {sum(map(bool, idle))} of {len(idle)} people had such a day"
        aim = ("≤", 0) if has_aims else None
        yield Figure(
            "  days with nothing to write or laugh at", mean(idle), "days", details, aim, is_aim=True
        )


def _median(name: str, values: Sequence[float], unit: str = "", aim: Target | None = None) -> Figure:
    spread = f"from {min(values):.3g} to {max(values):.3g}"
    return Figure(name, median(values), unit, spread, aim, is_aim=True)


def _days(game: Played) -> float:
    return (game.ended - game.began) / _DAY


def _longest_stretch(game: Played) -> float:
    return (
        max(later - earlier for earlier, later in pairwise([game.began, *game.answered_at, game.ended]))
        / _DAY
    )


def _idle_days(game: Played, tally: Tally) -> int:
    """Count whole days only, since a game's first and last may be minutes long."""
    first, last = day_of(game.began), day_of(game.ended)
    return sum(
        first + _DAY * number not in tally.days_with_offers for number in range(1, (last - first).days)
    )
