"""What everyone can see on the board, and how events change it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from bot.engine import moves
from bot.engine.board import GOAL
from bot.engine.events import ActivityDrawn, Dealt, Graded, Moved, Passed, Rolled, Won
from bot.engine.game import starting_pieces
from bot.engine.moves import Move, Pieces
from bot.table.events import Ended, Event, Left, OffBoardEvent, PassedOver, Started

# The last turn's moves, each with its colour.
Trail = tuple[tuple[str, Move], ...]


@dataclass(frozen=True)
class Position:
    pieces: Pieces
    turn: str | None = None
    die: int | None = None
    trail: Trail = ()
    choices: tuple[Move, ...] = ()
    winner: str | None = None

    def home(self, colour: str) -> int:
        return self.pieces[colour].count(GOAL)

    def after(self, event: Event) -> "Position":
        match event:
            case Started(seats):
                return Position(starting_pieces(list(seats)))
            case Rolled(player, roll):
                return replace(self, turn=player, die=roll, choices=())
            case Moved(player, move) | Graded(player, _, _, move):
                earlier = self.trail if isinstance(event, Graded) else ()
                pieces = moves.after(self.pieces, player, move)
                return Position(pieces, player, self.die, (*earlier, (player, move)))
            case Left(_, colour):
                pieces = {other: places for other, places in self.pieces.items() if other != colour}
                trail = tuple(step for step in self.trail if step[0] != colour)
                return replace(self, pieces=pieces, trail=trail)
            case Ended(_, winner):
                return Position(self.pieces, trail=self.trail, winner=winner)
        if isinstance(event, Dealt | Passed | ActivityDrawn | Won | OffBoardEvent):
            return self
        assert_never(event)


def walk(position: Position, events: Sequence[Event]) -> Iterator[tuple[Event, Position, bool]]:
    """Each event, the position after it, and whether it ends a turn."""
    for event, following in zip(events, [*events[1:], None], strict=False):
        position = position.after(event)
        plain_move = isinstance(event, Moved) and not isinstance(following, ActivityDrawn)
        yield event, position, plain_move or isinstance(event, Passed | PassedOver | Graded)
