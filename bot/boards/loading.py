"""The boards: one file each in `assets/boards`."""

from functools import cache
from importlib.resources import files
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from bot.engine.board import Board
from bot.engine.variant import Variant
from bot.errors import SetupError

DEFAULT_BOARD = "short"
# From the benchmark's scripted people, nights included: see docs/rules.md.
_HOURS_A_HAND_OVER = 3
_SECONDS_TO_ROLL, _SECONDS_TO_CHOOSE, _SECONDS_TO_PERFORM, _SECONDS_TO_JUDGE = 8, 10, 60, 20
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


def typical_minutes(board: str, players: int, people: int, variant: Variant, pace: str) -> int:
    """About how long a game takes in one sitting, to the nearest five; 0 if the board's file does not say."""
    if not (median := _medians(board, players)):
        return 0
    seconds = median.choices * _SECONDS_TO_CHOOSE + median.turns * _SECONDS_TO_ROLL * (pace == "live")
    seconds += median.activities * (_SECONDS_TO_PERFORM + _SECONDS_TO_JUDGE * variant.has_hands)
    return 5 * max(1, round(seconds * people / players / 300))


def typical_days(board: str, people: int, variant: Variant) -> int:
    """About how long a game over days takes; 0 if the board's file does not say. Computers take no time."""
    median = _medians(board, people)
    return round(median.hand_overs.get(variant, 0) * _HOURS_A_HAND_OVER / 24) if median else 0
