"""From a position to the scene that the renderer draws."""

from functools import cache

from board_renderer.scene import Layout, Route, Scene, Team
from bot.engine.board import Board
from bot.table.position import Position


@cache
def layout_of(board: Board) -> Layout:
    arrows = tuple((number, field.arrow) for number, field in board.fields.items() if field.arrow)
    return Layout(board.rings, board.lane, arrows)


def scene_of(board: Board, position: Position, teams: dict[str, tuple[str, str]]) -> Scene:
    """Describe a position for the renderer.

    `teams` has each colour's player's name, and the colour's own name.
    """
    return Scene(
        layout_of(board),
        tuple(Team(colour, places, *teams[colour]) for colour, places in position.pieces.items()),
        position.turn,
        position.die,
        tuple(Route(colour, move.piece, move.path) for colour, move in position.trail),
        tuple(Route(position.turn or "", move.piece, move.path) for move in position.choices),
        position.winner,
    )
