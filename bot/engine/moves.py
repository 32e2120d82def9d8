"""Where pieces may go: by the die, and by a grade."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.board import GOAL, START, Board, Place
from bot.engine.cards import BACK_TO_START

# Each colour's pieces. Piece number n stands at index n - 1.
Pieces = Mapping[str, tuple[Place, ...]]


@dataclass(frozen=True)
class Move:
    """The way of one piece, from where it stands to where it stops."""

    piece: int
    path: tuple[Place, ...]

    @property
    def origin(self) -> Place:
        return self.path[0]

    @property
    def to(self) -> Place:
        return self.path[-1]


class Obstacle(StrEnum):
    OWN_PIECE = "own-piece"
    OCCUPIED = "occupied"
    OVERSHOOT = "overshoot"
    ARROW_FIRST = "arrow-first"


@dataclass(frozen=True)
class Options:
    """The legal moves, and why each other piece stays. Pieces on the start count as one."""

    moves: tuple[Move, ...]
    obstacles: tuple[tuple[int, Obstacle], ...]


def options(board: Board, pieces: Pieces, colour: str, roll: int) -> Options:
    """The one source of legal moves."""
    own = pieces[colour]
    tried = {
        piece: _try_move(board, pieces, colour, piece, roll)
        for piece, place in enumerate(own, 1)
        if place != GOAL and place not in own[: piece - 1]
    }
    moves = [move for move in tried.values() if isinstance(move, Move)]
    if from_arrows := [move for move in moves if board.arrow(move.origin)]:
        tried |= {move.piece: Obstacle.ARROW_FIRST for move in moves if move not in from_arrows}
        moves = from_arrows
    obstacles = tuple((piece, why) for piece, why in tried.items() if isinstance(why, Obstacle))
    return Options(tuple(moves), obstacles)


def _try_move(board: Board, pieces: Pieces, colour: str, piece: int, roll: int) -> Move | Obstacle:
    path = [pieces[colour][piece - 1]]
    for step in range(roll):
        if path[-1] == GOAL:
            return Obstacle.OVERSHOOT
        path.append(board.step(colour, path[-1], follow_arrow=step == 0))
        if _holds(pieces[colour], path[-1]):
            return Obstacle.OWN_PIECE
    return Obstacle.OCCUPIED if _occupied(pieces, path[-1]) else Move(piece, tuple(path))


def grade_move(board: Board, pieces: Pieces, colour: str, piece: int, effect: str) -> Move:
    """What a grade's effect does to a piece on a field."""
    path = [pieces[colour][piece - 1]]
    if effect == BACK_TO_START:
        return Move(piece, (path[0], START))
    steps = int(effect)
    for _ in range(abs(steps)):
        here = path[-1]
        if not isinstance(here, int):
            break
        there = board.step(colour, here, follow_arrow=True) if steps > 0 else board.fields[here].behind
        if _holds(pieces[colour], there):
            break
        path.append(there)
    while len(path) > 1 and _occupied(pieces, path[-1]):
        path.pop()
    return Move(piece, tuple(path))


def after(pieces: Pieces, colour: str, move: Move) -> Pieces:
    own = tuple(move.to if piece == move.piece else place for piece, place in enumerate(pieces[colour], 1))
    return {**pieces, colour: own}


def _holds(places: tuple[Place, ...], place: Place) -> bool:
    # Starts and the goal hold any number and block nobody.
    return isinstance(place, int) and place in places


def _occupied(pieces: Pieces, place: Place) -> bool:
    return any(_holds(places, place) for places in pieces.values())
