"""How games over days go for scripted people: how long they take, and what each kind has to do in them."""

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
from benchmarks.scripts import ABSENT, FOLLOWER, KEEN, NOTIFIED, READER, Habits, Tally, day_of

_DAY, _HOUR, _MINUTE = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)
_KINDS = {
    KEEN: "a keen player",
    NOTIFIED: "a player led by notifications",
    ABSENT: "the player who goes silent",
    FOLLOWER: "a follower",
    READER: "a reader of the channel",
}
_WAITED_FOR = {
    "silent": "the silent player",
    ABSENT.name: "the same player before that",
    NOTIFIED.name: "the two led by notifications",
    KEEN.name: "the two keen players",
}
# Ten, and a moment for the sweep.
_MINUTES_TO_START_BY_ITSELF = 10.5
_MOST_SOUNDS_A_DAY = {KEEN: 2.3, NOTIFIED: 2.6, ABSENT: 1.3}


async def measure(folder: Path, quick: bool) -> list[Figure]:
    with ProcessPoolExecutor(len(os.sched_getaffinity(0)), get_context("spawn")) as pool:
        series = await asyncio.to_thread(list, pool.map(partial(play, folder), range(2 if quick else 20)))
    return figures_of(series)


def figures_of(series: Sequence[Sequence[Played]]) -> list[Figure]:
    games = [game for each in series for game in each]
    # The silent player is in no rematch.
    firsts, rematches = [each[0] for each in series], [game for game in games if game.is_rematch]
    stretches = [_longest_stretch(game) for game in games]
    return [
        _median(f"to the end, median of {len(games)} games", [*map(_days, games)], "days", ("≤", 4)),
        _median("  a rematch", [*map(_days, rematches)], "days"),
        _median("  a first game", [*map(_days, firsts)], "days"),
        *(
            _median(f"    waiting for {whom}", [game.waited[key] / 3600 for game in firsts], "hours")
            for key, whom in _WAITED_FOR.items()
        ),
        _median("longest stretch with no new answer", stretches, "days"),
        Figure("  in the worst game", max(stretches), "days", "", ("≤", 2), is_aim=True),
        *_between_games(series, rematches),
        *(_of_digests(games, to) for to in ("player", "follower", "channel")),
        *(figure for habits in _KINDS for figure in _of_kind(firsts if habits == ABSENT else games, habits)),
    ]


def _between_games(series: Sequence[Sequence[Played]], rematches: Sequence[Played]) -> Iterator[Figure]:
    gaps = [(later.began - earlier.ended) / _HOUR for each in series for earlier, later in pairwise(each)]
    yield _median("from an ending to the rematch's start", gaps, "hours")
    if waits := [(game.began - game.all_back) / _MINUTE for game in rematches if game.all_back]:
        yield _median("  of that, after everyone was back", waits, "min")
    waited = sum(wait > _MINUTES_TO_START_BY_ITSELF for wait in waits)
    details = f"of {len(waits)} in which everyone came back"
    yield Figure("  rematches that waited for their host", waited, "", details, ("≤", 0), is_aim=True)
    yield Figure(
        "  rematches started without someone", len(rematches) - len(waits), "", f"of {len(rematches)}"
    )
    yield _median("  players in a rematch", [game.players for game in rematches])


def _of_digests(games: Sequence[Played], to: str) -> Figure:
    digests = [digest for game in games for digest in game.digests if digest.to == to]
    sizes = Counter(digest.answers for digest in digests)
    each = ", ".join(f"{sizes[answers]} with {answers}" for answers in sorted(sizes))
    details = f"{each}; {sum(digest.offers_a_card for digest in digests)} of {len(digests)} offer a card"
    return Figure(
        f"answers in a {to}'s digest, mean", mean(digest.answers for digest in digests), "", details
    )


def _of_kind(games: Sequence[Played], habits: Habits) -> Iterator[Figure]:
    people = [(game, tally) for game in games for tally in game.tallies if tally.habits == habits]
    tallies = [tally for _, tally in people]
    answers = [tally.answers for tally in tallies]
    yield _median(f"{_KINDS[habits]}: answers", answers, "", ("≥", 6) if habits == NOTIFIED else None)
    yield _median("  laughs", [tally.laughs for tally in tallies])
    if habits != READER:
        yield from _notifications(people, habits)
    if habits in (NOTIFIED, FOLLOWER, READER):
        idle = [_idle_days(game, tally) for game, tally in people]
        details = f"a game, mean; {sum(map(bool, idle))} of {len(idle)} had such a day in their game"
        aim = None if habits == FOLLOWER else ("≤", 0)
        yield Figure(
            "  days with nothing to write or laugh at", mean(idle), "days", details, aim, is_aim=True
        )


def _notifications(people: Sequence[tuple[Played, Tally]], habits: Habits) -> Iterator[Figure]:
    """A rematch's call and its lobby's hours count with the rematch."""
    tallies = [tally for _, tally in people]
    days = sum((game.ended - game.opened) / _DAY for game, _ in people)
    kinds = sum((tally.notifications for tally in tallies), Counter())
    each = ", ".join(f"{kind} {number / days:.2f}" for kind, number in kinds.most_common())
    yield _median("  notifications", [tally.notifications.total() for tally in tallies])
    yield Figure("  notifications a day, mean", kinds.total() / days, "", each, ("≤", 3), is_aim=True)
    sounds, most = sum(tally.with_sound for tally in tallies), _MOST_SOUNDS_A_DAY.get(habits)
    details = f"{sounds / len(tallies):.1f} a game"
    yield Figure("    with a sound", sounds / days, "", details, most and ("≤", most), is_aim=True)


def _median(name: str, values: Sequence[float], unit: str = "", aim: Target | None = None) -> Figure:
    spread = f"from {min(values):.3g} to {max(values):.3g}"
    return Figure(name, median(values), unit, spread, aim, is_aim=True)


def _days(game: Played) -> float:
    return (game.ended - game.began) / _DAY


def _longest_stretch(game: Played) -> float:
    answered = (moment for moment in game.answered_at.values() if moment < game.ended)
    return max(later - earlier for earlier, later in pairwise([game.began, *answered, game.ended])) / _DAY


def _idle_days(game: Played, tally: Tally) -> int:
    """Count whole days only, since a game's first and last may be minutes long."""
    first, last = day_of(game.began), day_of(game.ended)
    return sum(
        first + _DAY * number not in tally.days_with_offers for number in range(1, (last - first).days)
    )
