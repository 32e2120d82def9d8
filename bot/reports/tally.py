"""What one game adds to each person's statistics, to their series and to the month's leaderboard."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

from bot.engine.cards import GRADES
from bot.reports.recap import best_performance, marks, received_by
from bot.table.events import Ended, Event, Performed, Revealed
from bot.table.state import Table

# By grade: the count of the times that someone has got it, and chosen it.
RECEIVED = {grade: f"received_{number}" for number, grade in enumerate(GRADES)}
GIVEN = {grade: f"given_{number}" for number, grade in enumerate(GRADES)}
# `fair_wins` came on the board while another person was there.
COUNTS = ("games", "wins", "fair_wins", "answers", "laughs", *RECEIVED.values(), *GIVEN.values())


def month_of(moment: datetime) -> int:
    """Number a moment's month, in UTC, so that the month before has the number before."""
    return 12 * moment.year + moment.month - 1


def tally(
    table: Table, dated: Sequence[tuple[datetime, Event]], laughs: Mapping[int, int]
) -> dict[tuple[int, int], Counter[str]]:
    """The `COUNTS` by participant and month. `laughs` has those of every post that still stands.

    An answer and its laughs belong to the month in which it was shown, and the rest to that of the end.
    """
    counts = defaultdict[tuple[int, int], Counter[str]](Counter)
    for moment, event in dated:
        performed = [event] if isinstance(event, Performed) and event.has_post else []
        for answer in event.extras if isinstance(event, Revealed) else performed:
            if answer.post in laughs:
                counts[answer.who, month_of(moment)].update(answers=1, laughs=laughs[answer.post])
        if isinstance(event, Ended):
            for who, result in _results(table, event, [each for _, each in dated]).items():
                counts[who, month_of(moment)].update(result)
    return counts


def _results(table: Table, ending: Ended, events: Sequence[Event]) -> dict[int, Counter[str]]:
    """What a game with a winner adds for everyone who has had a seat in it."""
    all_marks = marks(events)
    # A walkover before anyone had performed was no game.
    if not (ending.winner and (ending.reason == "won" or best_performance(all_marks))):
        return {}
    results = {}
    for who in (*table.holders.values(), *table.former):
        has_won = table.holders[ending.winner] == who
        had_a_rival = any(seat.holder != who and not seat.away for seat in table.humans)
        result = Counter(
            games=1, wins=int(has_won), fair_wins=int(has_won and had_a_rival and ending.reason == "won")
        )
        result.update(RECEIVED[mark.grade] for mark in received_by(all_marks, who))
        result.update(GIVEN[mark.grade] for mark in all_marks if mark.judge == who)
        results[who] = result
    return results
