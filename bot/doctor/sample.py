"""A picture like those of a game."""

from board_renderer.board import draw_board
from bot.boards.loading import load_board
from bot.boards.scenes import scene_of
from bot.engine.board import COLOURS
from bot.engine.game import starting_pieces
from bot.table.position import Position


def sample_board(name: str) -> bytes:
    position = Position(starting_pieces(COLOURS), COLOURS[0], die=6)
    return draw_board(scene_of(load_board(name), position, dict.fromkeys(COLOURS, ("Søren", ""))))
