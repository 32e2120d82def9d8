"""The boards: one file each in `assets/boards`."""

from functools import cache
from importlib.resources import files
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from bot.engine.board import Board
from bot.engine.variant import Variant
from bot.errors import SetupError

DEFAULT_BOARD = "short"
# How long a friend is reckoned to take to get round to a turn, nights included.
_HOURS_A_HAND_OVER = 7
_FOLDER = files("assets") / "boards"
BOARDS = tuple(
    sorted(
        (file.name.removesuffix(".json") for file in _FOLDER.iterdir() if file.name.endswith(".json")),
        key=lambda name: (name != DEFAULT_BOARD, name),
    )
)


class _Medians(BaseModel):
    """The length of a typical game, as `spasmager simulate` prints it."""

    turns: float
    choices: float
    activities: float
    # By variant.
    hand_overs: dict[int, float] = {}


class _BoardFile(BaseModel):
    # One arrow in each sixth of a ring leads inward.
    rings: list[Annotated[str, Field(pattern=r"^[.A]*>[.A]*$")]] = Field(min_length=1)
    lane: str = Field(pattern=r"^[.A]+$")
    # By the number of players. Without them, the lobby does not say how long a game takes.
    medians: dict[int, _Medians] = {}


@cache
def _read(name: str) -> _BoardFile:
    try:
        return _BoardFile.model_validate_json((_FOLDER / f"{name}.json").read_text(encoding="utf-8-sig"))
    except ValidationError as error:
        first = error.errors()[0]
        fault = ": ".join((*map(str, first["loc"]), first["msg"]))
    except UnicodeDecodeError:
        fault = "it is not UTF-8 text"
    raise SetupError(f"assets/boards/{name}.json: {fault}")


def load_board(name: str) -> Board:
    data = _read(name)
    return Board(name, tuple(data.rings), data.lane)


def _medians(board: str, players: int) -> _Medians | None:
    # A stored game keeps its board after the file has gone.
    return _read(board).medians.get(players) if board in BOARDS else None


def typical_taps(board: str, players: int, variant: int, pace: str) -> int:
    """About how many taps a game takes in all, to the nearest five; 0 if the board's file does not say."""
    if not (median := _medians(board, players)):
        return 0
    rolls = median.turns if pace == "live" else 0
    judgements = median.activities if Variant(variant).has_hands else 0
    return 5 * round((rolls + median.choices + median.activities + judgements) / 5)


def typical_days(board: str, players: int, variant: int) -> int:
    """About how long a slow game takes when nobody plays ahead; 0 if the board's file does not say."""
    median = _medians(board, players)
    return round(median.hand_overs.get(variant, 0) * _HOURS_A_HAND_OVER / 24) if median else 0
