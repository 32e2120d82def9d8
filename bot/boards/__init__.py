"""The boards in `assets/boards`."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from bot.engine.board import Board

BOARDS = ("short", "long")


@cache
def _data(name: str) -> Any:
    return json.loads((files("assets") / "boards" / f"{name}.json").read_text(encoding="utf-8"))


def load_board(name: str) -> Board:
    data = _data(name)
    return Board(name, tuple(data["rings"]), data["lane"])


def typical_taps(board: str, players: int, variant: int, pace: str) -> int:
    """About how many taps a game takes in all, from the medians in the board's file, to the nearest five."""
    median = _data(board)["medians"][str(players)]
    rolls = median["turns"] if pace == "live" else 0
    judgements = median["activities"] if variant == 2 else 0
    return int(5 * round((rolls + median["choices"] + median["activities"] + judgements) / 5))
