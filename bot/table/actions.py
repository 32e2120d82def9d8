"""What people and the passing of time can ask of a game."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.table.state import ChannelFault


class Action:
    pass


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


class Start(Action):
    pass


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


class Comment(Reply):
    pass


@dataclass(frozen=True)
class Grade(Reply):
    card: str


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


class Accept(Action):
    pass


class Decline(Action):
    pass


class GoAway(Action):
    pass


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
    """Something may have fallen due. `gone` is a participant who is no longer on the server."""

    gone: int | None = None


@dataclass(frozen=True)
class Delivering(Reply):
    """A prompt that has been owed since `queued_at` is about to go out."""

    queued_at: datetime


@dataclass(frozen=True)
class LoseChannel(Action):
    fault: ChannelFault


# A player's answers to the prompt that waits for them.
TurnAction = Roll | MovePiece | Swap | Perform | Comment | Grade
AnyAction = (
    TurnAction
    | Join
    | ClaimYoungest
    | AddComputer
    | RemoveComputer
    | Start
    | Show
    | Leave
    | Remove
    | Offer
    | Accept
    | Decline
    | GoAway
    | ComeBack
    | Pause
    | Resume
    | Stop
    | Tick
    | Delivering
    | LoseChannel
)
