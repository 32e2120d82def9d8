"""Sensible play, for stand-ins, computer players and simulations."""

from functools import lru_cache

from bot.engine import moves
from bot.engine.board import GOAL, START, Board, Place
from bot.engine.game import Game
from bot.engine.moves import Move

_ROUNDS_TO_SETTLE = 120


def best_move(game: Game) -> Move:
    """The legal move that leaves the fewest expected turns."""
    turns = expected_turns(game.board, game.player)
    return min(game.options.moves, key=lambda move: turns[move.to] - turns[move.origin])


@lru_cache(maxsize=32)
def expected_turns(board: Board, colour: str) -> dict[Place, float]:
    """Turns to the goal for a lone piece, by the die alone: what grades do depends on deck and judge."""
    places: list[Place] = [START, *board.fields]
    targets = {place: [_lone_move(board, colour, place, roll) for roll in range(1, 7)] for place in places}
    turns: dict[Place, float] = dict.fromkeys([*places, GOAL], 0.0)
    for _ in range(_ROUNDS_TO_SETTLE):
        for place in reversed(places):
            turns[place] = 1 + sum(map(turns.__getitem__, targets[place])) / 6
    return turns


def _lone_move(board: Board, colour: str, place: Place, roll: int) -> Place:
    legal = moves.options(board, {colour: (place,)}, colour, roll).moves
    return legal[0].to if legal else place
