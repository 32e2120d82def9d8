"""What can happen around the rules. People are participants' numbers, never Discord ids or names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.engine.events import RuleEvent

# answered: in the form, or by a computer. done: in the thread, or aloud.
# missed and computer, which have no answer, and the pause unwatched, are in older games only.
How = Literal["answered", "done", "skipped", "missed", "computer"]
PauseReason = Literal["dispute", "all-away", "unwatched", "channel"]
EndReason = Literal["won", "walkover", "abandoned", "stopped", "expired"]
AwayReason = Literal["asked", "missed", "passed-over", "gone"]


@dataclass(frozen=True)
class Started:
    """The game has begun. `seats` is in turn order, and `claims` how many said that they were youngest."""

    seats: Mapping[str, int]
    first: int
    claims: int
    kind: Literal["started"] = "started"
    # Nobody tapped Start, since everyone had come back for a rematch.
    by_itself: bool = False
    # The lobby's deck had been deleted, so the built-in cards are dealt.
    deck_lost: bool = False


@dataclass(frozen=True)
class Performed:
    """An activity is over. `post` is the number under which the answer and the link to it are kept.

    `activity` is the number of the prompt that first showed the card.
    """

    who: int
    card: str
    how: How
    post: int
    kind: Literal["performed"] = "performed"
    activity: int = 0

    @property
    def has_post(self) -> bool:
        return self.how in ("answered", "done")

    @property
    def by_person(self) -> bool:
        return self.has_post and self.who > 0

    @property
    def rehearsed(self) -> bool:
        return self.post < 0


@dataclass(frozen=True)
class Extra:
    """Someone else's answer to a performer's card. Its size settles which message will show it."""

    who: int
    post: int
    length: int
    picture: bool
    # Sent after the grade, so that it is shown away from its card.
    late: bool = False


@dataclass(frozen=True)
class Revealed:
    """Extra answers to the card that the player of `colour` drew."""

    activity: int
    card: str
    colour: str
    extras: tuple[Extra, ...]
    kind: Literal["revealed"] = "revealed"
    # It is that player's own rehearsal, which was left over at the win.
    encore: bool = False


@dataclass(frozen=True)
class CardReplaced:
    """The card that was to be performed has been withdrawn, so another is drawn."""

    kind: Literal["card-replaced"] = "card-replaced"


@dataclass(frozen=True)
class AutoMoved:
    """The bot chooses the next move, for a player who has asked it to."""

    who: int
    kind: Literal["auto-moved"] = "auto-moved"


@dataclass(frozen=True)
class Swapped:
    who: int
    kind: Literal["swapped"] = "swapped"


@dataclass(frozen=True)
class Commented:
    who: int
    post: int
    kind: Literal["commented"] = "commented"


@dataclass(frozen=True)
class StoodIn:
    """A stand-in takes the next step."""

    who: int
    kind: Literal["stood-in"] = "stood-in"


@dataclass(frozen=True)
class PassedOver:
    """A performer turned out not to be there, so their turn ends with no performance and no grade."""

    who: int
    card: str
    kind: Literal["passed-over"] = "passed-over"


@dataclass(frozen=True)
class WentAway:
    who: int
    reason: AwayReason
    kind: Literal["away"] = "away"
    # Who chose to go on without them.
    by: int | None = None


@dataclass(frozen=True)
class CameBack:
    who: int
    kind: Literal["back"] = "back"


@dataclass(frozen=True)
class Left:
    who: int
    colour: str
    by: int
    kind: Literal["left"] = "left"


@dataclass(frozen=True)
class NewHost:
    who: int
    kind: Literal["host"] = "host"


@dataclass(frozen=True)
class Offered:
    who: int
    colour: str
    holder: int
    by: int
    kind: Literal["offered"] = "offered"


@dataclass(frozen=True)
class Declined:
    who: int
    kind: Literal["declined"] = "declined"


@dataclass(frozen=True)
class TookSeat:
    who: int
    colour: str
    holder: int
    kind: Literal["took-seat"] = "took-seat"


@dataclass(frozen=True)
class Paused:
    reason: PauseReason
    by: int | None = None
    kind: Literal["paused"] = "paused"


@dataclass(frozen=True)
class Resumed:
    by: int
    kind: Literal["resumed"] = "resumed"


@dataclass(frozen=True)
class Ended:
    reason: EndReason
    winner: str | None = None
    by: int | None = None
    kind: Literal["ended"] = "ended"


# These change nothing on the board.
OffBoardEvent = (
    Performed
    | Revealed
    | CardReplaced
    | AutoMoved
    | Swapped
    | Commented
    | StoodIn
    | PassedOver
    | WentAway
    | CameBack
    | NewHost
    | Offered
    | Declined
    | TookSeat
    | Paused
    | Resumed
)
TableEvent = Started | Left | Ended | OffBoardEvent
Event = RuleEvent | TableEvent
