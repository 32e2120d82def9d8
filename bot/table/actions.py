"""What people and the passing of time can ask of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.table.notices import ReturnReason
from bot.table.preferences import Preferences
from bot.table.state import ChannelFault, Setup


class Action:
    """Something that is asked of a game."""


@dataclass(frozen=True)
class Join(Action):
    """Take a seat in the lobby, or change its colour."""

    colour: str | None = None


class ClaimYoungest(Action):
    pass


class AddComputer(Action):
    pass


class RemoveComputer(Action):
    pass


@dataclass(frozen=True)
class SlipCards(Action):
    """Replace one's secret cards with this many."""

    count: int


@dataclass(frozen=True)
class AllowSecrets(Action):
    allowed: bool


@dataclass(frozen=True)
class ChangeSetup(Action):
    setup: Setup


@dataclass(frozen=True)
class Start(Action):
    """Begin the game. `deck` is the name of the deck that is dealt, if it is no longer the lobby's."""

    deck: str | None = None


@dataclass(frozen=True)
class StartAlone(Action):
    """Seat two computers beside the host, and begin with the deck of this name."""

    deck: str


@dataclass(frozen=True)
class AllowChannelDigest(Action):
    allowed: bool


@dataclass(frozen=True)
class Reply(Action):
    """An answer to a prompt."""

    prompt: int


class Roll(Reply):
    pass


@dataclass(frozen=True)
class MovePiece(Reply):
    piece: int


class Swap(Reply):
    pass


@dataclass(frozen=True)
class Perform(Reply):
    how: Literal["answered", "done", "skipped"]


@dataclass(frozen=True)
class Comment(Reply):
    take_back: bool = False


@dataclass(frozen=True)
class GiveGrade(Reply):
    card: str
    # Where the judge was told that the card would take the piece.
    shown: str | None = None


@dataclass(frozen=True)
class AnswerToo(Action):
    """Answer another player's activity."""

    activity: int
    length: int = 0
    picture: bool = False


@dataclass(frozen=True)
class Withdraw(Action):
    """Erase answers, comments, rehearsals or secret cards, for their author or a moderator."""

    posts: tuple[int, ...]


@dataclass(frozen=True)
class Hide(Action):
    """The message that first showed these posts has been deleted. They stay their authors'."""

    posts: tuple[int, ...]


class ButtonsDeleted(Action):
    """The message with the buttons that the game waits on has been deleted."""


@dataclass(frozen=True)
class HandBack(Action):
    """Delivery has found that these cannot be posted. `authors` is by their number."""

    authors: Mapping[int, int]
    reason: ReturnReason


@dataclass(frozen=True)
class Forget(Action):
    """Withdraw all that a participant wrote, which is `posts`, and give up their seat."""

    who: int
    posts: tuple[int, ...]


class UseReplay(Action):
    """The replay has been posted for everyone, which happens once."""


class DrawAhead(Action):
    pass


@dataclass(frozen=True)
class Rehearse(Action):
    """Answer the card that was drawn ahead. With `encore`, the form said that a win can make it public."""

    card: str
    encore: bool = False


@dataclass(frozen=True)
class DropRehearsal(Action):
    post: int


class Show(Action):
    """Post the position and the live buttons again."""


@dataclass(frozen=True)
class Leave(Action):
    # The lobby's button asks no confirmation, so it must not reach a game that has begun.
    lobby_only: bool = False


@dataclass(frozen=True)
class Remove(Action):
    holder: int


@dataclass(frozen=True)
class Offer(Action):
    holder: int
    # Set by `Games.act`, which gives a newcomer their number.
    to: int = 0


@dataclass(frozen=True)
class Accept(Action):
    """Take a seat on offer. `colour` is the one that the invitation named: empty, if it is too old to."""

    colour: str | None = None


@dataclass(frozen=True)
class WithdrawOffer(Action):
    to: int
    colour: str


@dataclass(frozen=True)
class Decline(Action):
    """Turn down a seat on offer. `colour` is as for `Accept`."""

    colour: str | None = None


@dataclass(frozen=True)
class GoAway(Action):
    """Leave one's seat to a stand-in. `posted` is as for `Tick`."""

    posted: int | None = None


@dataclass(frozen=True)
class GoOnWithout(Action):
    """Stop waiting for whoever this prompt asks. `posted` is as for `Tick`."""

    prompt: int
    posted: int | None = None


@dataclass(frozen=True)
class TakeMoreTime(Action):
    """Put off a live prompt's deadline."""

    prompt: int


class ComeBack(Action):
    pass


class Pause(Action):
    pass


class Resume(Action):
    pass


class Stop(Action):
    pass


@dataclass(frozen=True)
class Tick(Action):
    """Something may have fallen due. `posted` is a prompt whose performer has posted without tapping Done."""

    posted: int | None = None


@dataclass(frozen=True)
class Gone(Action):
    """A participant turns out to be unable to see the game."""

    who: int


@dataclass(frozen=True)
class SettingsChanged(Action):
    """Somebody's quiet hours may have changed. `earlier` is what held for each participant until now."""

    earlier: Mapping[int, Preferences]


@dataclass(frozen=True)
class HeldUp(Action):
    """The player could not act from `since` until now: the bot was down, or their prompt had not gone out."""

    since: datetime


@dataclass(frozen=True)
class LoseChannel(Action):
    fault: ChannelFault
    # Nobody needs telling of a game that is resumed elsewhere at once.
    tell: bool = True


# A player's answers to the prompt that waits for them.
TurnAction = Roll | MovePiece | Swap | Perform | Comment | GiveGrade
AnyAction = (
    TurnAction
    | Join
    | ClaimYoungest
    | AddComputer
    | RemoveComputer
    | SlipCards
    | AllowSecrets
    | Start
    | StartAlone
    | AllowChannelDigest
    | Show
    | Leave
    | Remove
    | Offer
    | Accept
    | Decline
    | GoAway
    | GoOnWithout
    | TakeMoreTime
    | ChangeSetup
    | ComeBack
    | Pause
    | Resume
    | Stop
    | WithdrawOffer
    | AnswerToo
    | Withdraw
    | Hide
    | ButtonsDeleted
    | HandBack
    | Forget
    | UseReplay
    | DrawAhead
    | Rehearse
    | DropRehearsal
    | SettingsChanged
    | Gone
    | Tick
    | HeldUp
    | LoseChannel
)
