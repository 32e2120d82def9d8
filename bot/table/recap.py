"""What a game's events add up to: marks, standings, honours and a person's statistics."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.engine.events import Graded
from bot.engine.strategy import expected_turns
from bot.table.events import Event, Performed, Started, StoodIn, TookSeat
from bot.table.state import Seat, Table


@dataclass(frozen=True)
class Mark:
    """One grade. `judge` is None where a stand-in chose it."""

    performance: Performed
    judge: int | None
    grade: str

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
    performance: Performed | None = None
    previous: Event | None = None
    for event in events:
        match event:
            case Started(seats):
                holders = dict(seats)
            case TookSeat(who, colour):
                holders[colour] = who
            case Performed():
                performance = event
            case Graded(_, judge, card) if performance:
                chooser = None if isinstance(previous, StoodIn) else holders[judge]
                found.append(Mark(performance, chooser, card.grade))
        previous = event
    return found


def average(given: Sequence[Mark]) -> float | None:
    return fmean(mark.value for mark in given) if given else None


def received_by(given: Iterable[Mark], participant: int) -> list[Mark]:
    return [mark for mark in given if mark.performance.who == participant]


def standings(table: Table, given: Sequence[Mark]) -> list[Standing]:
    """The winner, then by pieces home, then by how few turns the rest would have needed."""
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


def judges_by_kindness(given: Iterable[Mark]) -> list[tuple[int, float]]:
    """Each judge with the average of the grades they gave, the harshest first."""
    values = defaultdict(list)
    for mark in given:
        if mark.judge is not None:
            values[mark.judge].append(mark.value)
    return sorted(((judge, fmean(own)) for judge, own in values.items()), key=lambda entry: entry[1])


def best_performance(given: Iterable[Mark]) -> Mark | None:
    """Only something that a person really performed can be the best."""
    real = [mark for mark in given if mark.performance.by_person]
    return max(real, key=lambda mark: mark.value, default=None)


@dataclass(frozen=True)
class Statistics:
    games: int
    wins: int
    received: tuple[Mark, ...]
    given: tuple[Mark, ...]


def statistics(finished: Iterable[tuple[Table, Sequence[Event], int]]) -> Statistics:
    """Add up finished games, each with the person's participant number in it."""
    games = wins = 0
    received: list[Mark] = []
    given: list[Mark] = []
    for table, events, participant in finished:
        played = table.seat_of(participant) or participant in table.former
        if not (table.ending and table.ending.winner and played):
            continue
        games += 1
        wins += table.holders[table.ending.winner] == participant
        all_marks = marks(events)
        received += received_by(all_marks, participant)
        if table.setup.variant.has_hands:
            given += [mark for mark in all_marks if mark.judge == participant]
    return Statistics(games, wins, tuple(received), tuple(given))
