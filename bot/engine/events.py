"""What can happen under the rules. Events are stored, so `kind` and the field names are a format."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.cards import GradeCard
from bot.engine.moves import Move


@dataclass(frozen=True)
class Dealt:
    """Cards that went into a hand: the only event that is a secret."""

    player: str
    cards: tuple[str, ...]
    kind: Literal["dealt"] = "dealt"


@dataclass(frozen=True)
class Rolled:
    player: str
    roll: int
    kind: Literal["rolled"] = "rolled"


@dataclass(frozen=True)
class Passed:
    player: str
    roll: int
    kind: Literal["passed"] = "passed"


@dataclass(frozen=True)
class Moved:
    player: str
    move: Move
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True)
class ActivityDrawn:
    player: str
    card: str
    kind: Literal["activity"] = "activity"


@dataclass(frozen=True)
class Graded:
    player: str
    judge: str
    card: GradeCard
    move: Move
    kind: Literal["graded"] = "graded"
    # The id of the text that was read out, where it is not the card's own.
    wording: str | None = None
    # The activity's card, if a player wrote it for this game.
    secret: str | None = None
    # In older games only: nobody was there to judge, so nobody chose it.
    top_card: bool = False


@dataclass(frozen=True)
class Won:
    player: str
    kind: Literal["won"] = "won"


RuleEvent = Dealt | Rolled | Passed | Moved | ActivityDrawn | Graded | Won
