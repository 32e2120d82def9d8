"""What a game's events add up to: marks, standings and honours."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.engine.events import Dealt, Graded
from bot.engine.strategy import expected_turns
from bot.table.events import Event, Performed, Started, StoodIn, TookSeat
from bot.table.state import Seat, Table


@dataclass(frozen=True)
class Mark:
    """One grade. `judge` is None where a stand-in chose it, or nobody did."""

    performance: Performed
    judge: int | None
    grade: str
    # The ids of the cards that the judge chose among: none where the top card was read out.
    held: tuple[str, ...] = ()

    @property
    def value(self) -> int:
        return int(self.grade)


@dataclass(frozen=True)
class Standing:
    rank: int
    seat: Seat
    home: int
    average: float | None


def marks(events: Iterable[Event]) -> list[Mark]:
    found = []
    holders: dict[str, int] = {}
    hands: defaultdict[str, list[str]] = defaultdict(list)
    performance: Performed | None = None
    previous: Event | None = None
    for event in events:
        match event:
            case Started(seats):
                holders = dict(seats)
            case TookSeat(who, colour):
                holders[colour] = who
            case Dealt(colour, cards):
                hands[colour] += cards
            case Performed():
                performance = event
            case Graded(_, judge, card) if performance:
                chose = hands[judge] and not (event.top_card or isinstance(previous, StoodIn))
                chooser = holders[judge] if chose else None
                found.append(Mark(performance, chooser, card.grade, tuple(hands[judge])))
                hands[judge] = [other for other in hands[judge] if event.top_card or other != card.id]
        previous = event
    return found


def average(given: Sequence[Mark]) -> float | None:
    return fmean(mark.value for mark in given) if given else None


def received_by(given: Iterable[Mark], participant: int) -> list[Mark]:
    """Someone's grades. In older games, one for an activity that they never came to does not count."""
    return [
        mark for mark in given if mark.performance.who == participant and mark.performance.how != "missed"
    ]


def standings(table: Table, given: Sequence[Mark]) -> list[Standing]:
    """Rank the players: the winner, then by pieces home, then by how few turns the rest would need."""
    position = table.position

    def merit(seat: Seat) -> tuple[bool, int, float]:
        turns = expected_turns(table.setup.board, seat.colour)
        to_go = round(sum(turns[place] for place in position.pieces[seat.colour]), 3)
        return seat.colour != position.winner, -position.home(seat.colour), to_go

    seats = sorted(table.seats, key=merit)
    merits = [merit(seat) for seat in seats]
    return [
        Standing(
            merits.index(own) + 1, seat, position.home(seat.colour), average(received_by(given, seat.holder))
        )
        for seat, own in zip(seats, merits, strict=True)
    ]


def judges_by_choice(given: Iterable[Mark], grades: Mapping[str, str]) -> list[tuple[int, float]]:
    """Each person with how far above the average of their hand they chose, the harshest first.

    `grades` has each card's grade by its id.
    """
    values = defaultdict(list)
    for mark in given:
        if mark.judge is not None and mark.judge > 0:
            values[mark.judge].append(mark.value - fmean(int(grades[card]) for card in mark.held))
    return sorted(((judge, fmean(own)) for judge, own in values.items()), key=lambda entry: entry[1])


def top_of_the_class(given: Sequence[Mark]) -> list[tuple[int, float]]:
    """The people with the best average: several, if they tie. It takes two performances, if any has two."""
    performances = Counter(mark.performance.who for mark in given if mark.performance.by_person)
    needed = min(2, max(performances.values(), default=0))
    candidates = (who for who, count in performances.items() if count >= needed)
    averages = {who: fmean(mark.value for mark in received_by(given, who)) for who in candidates}
    return [(who, own) for who, own in averages.items() if own == max(averages.values())]


def best_performance(given: Iterable[Mark]) -> Mark | None:
    """The highest grade for something that a person really performed."""
    real = [mark for mark in given if mark.performance.by_person]
    return max(real, key=lambda mark: mark.value, default=None)
