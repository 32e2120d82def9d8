"""What each message is about, as plain data. A message is rendered from its subject and the game as it is.

Subjects are stored with the messages that can change, so the field names are a format. They name people
by their number in the game, and what people wrote by its number.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import Literal

from bot.engine.events import Graded
from bot.table.events import Event, Extra, Performed
from bot.table.notices import (
    AddToThread,
    Alert,
    Hand,
    HostNote,
    Invitation,
    Lobby,
    Nudge,
    Occasion,
    Returned,
    Told,
)
from bot.table.position import Position
from bot.table.series import Series


class Watch(IntEnum):
    """The smallest change of a game that can outdate a message. Each includes those before it."""

    NOTHING = 0
    # Words or a name are taken back, or a name gets a colour.
    ERASURE = 1
    # The game begins, ends, pauses or loses its channel, or someone comes or goes.
    STATUS = 2
    EVERYTHING = 3


@dataclass(frozen=True)
class Grade:
    """A grade card as it was read out. With `pings`, it is also the performer's notification."""

    graded: Graded
    who: int
    judge: int
    comment: int | None = None
    pings: bool = False
    kind: Literal["grade"] = "grade"


@dataclass(frozen=True)
class Prompt:
    """What the game waited for. Of the messages that put it, only the one with the latest `copy` is live."""

    number: int
    copy: int
    alert: Alert
    occasion: Occasion | None = None
    # The judge is called by DM, so the thread only says who that is.
    judge_by_dm: bool = False
    # It stands in the thread because its DM was refused.
    instead_of_dm: bool = False
    # The grade that the same player has just got.
    grade: Grade | None = None


@dataclass(frozen=True)
class Step:
    """A few events, and the board that they left if they changed it or ended a turn."""

    events: tuple[Event, ...]
    board: Position | None = None
    # The board only shows the position again, so it goes with the prompt that it stands over.
    repeats: bool = False


@dataclass(frozen=True)
class Turns:
    """A run of turns, and the prompt that they led to. `holders` is who had which colour then."""

    steps: tuple[Step, ...]
    holders: Mapping[str, int]
    prompt: Prompt | None = None
    kind: Literal["turns"] = "turns"


@dataclass(frozen=True)
class DirectPrompt:
    """A prompt by DM: the judge's cards, or a reminder."""

    to: int
    number: int
    copy: int
    reminder: bool
    judging: bool
    kind: Literal["direct-prompt"] = "direct-prompt"


@dataclass(frozen=True)
class Performance:
    performed: Performed
    colour: str
    kind: Literal["performance"] = "performance"


@dataclass(frozen=True)
class Extras:
    """Others' answers to a card: several in words, or one with a picture."""

    card: str
    colour: str
    extras: tuple[Extra, ...]
    # Whether the card stands over them, since no performance is right above.
    with_card: bool = False
    # The card's number, and its further answers, which a button leads to.
    activity: int = 0
    others: tuple[int, ...] = ()
    kind: Literal["extras"] = "extras"


@dataclass(frozen=True)
class LateAnswers:
    """All the answers that a card has got after its grade. A further one is added to the same message."""

    activity: int
    card: str
    colour: str
    extras: tuple[Extra, ...]
    kind: Literal["late-answers"] = "late-answers"


@dataclass(frozen=True)
class Authorship:
    """Who wrote a secret card."""

    card: str
    colour: str
    kind: Literal["authorship"] = "authorship"


@dataclass(frozen=True)
class Digest:
    """A person's or a channel's digest, or a follower's news of the end or of a rematch.

    `to` is their number in the game, which a follower has only once they have answered a card.
    """

    to: int | None
    language: str
    following: bool
    news: Literal["first", "day", "channel", "end", "rematch"] = "day"
    # The answers to laugh at, the best first, and the card to answer.
    posts: tuple[int, ...] = ()
    activity: int | None = None
    offers_rehearsal: bool = False
    # A prompt whose player they may go on without.
    overdue: int | None = None
    # The race as it was then: each holder's pieces in the goal, the leader first.
    race: tuple[tuple[int, int], ...] = ()
    kind: Literal["digest"] = "digest"
    # What its reader had done when they last tapped it.
    laughed: tuple[int, ...] = ()
    answered: bool = False


@dataclass(frozen=True)
class Ending:
    """The result. `laughs` are each answer's at that moment, so that later ones change no honour."""

    at: datetime
    laughs: Mapping[int, int] = field(default_factory=dict)
    mentions: tuple[int, ...] = ()
    # False for the line that goes ahead to those who are asleep.
    whole: bool = True
    # Whose DM it is, if the game's channel is lost.
    to: int | None = None
    kind: Literal["ending"] = "ending"
    series: Series | None = None
    # The diploma is taller than a phone's screen, so in a channel it stands above the rest, by itself.
    part: Literal["both", "diploma", "rest"] = "both"


@dataclass(frozen=True)
class Victory:
    """The result for the rest of the server, with a link to the ending."""

    ending_id: int | None
    kind: Literal["victory"] = "victory"


@dataclass(frozen=True)
class Rematch:
    """A call to the players of the game before, from whoever opened this one."""

    by: int
    mentions: tuple[int, ...]
    kind: Literal["rematch"] = "rematch"


@dataclass(frozen=True)
class Erased:
    """A DM to someone who has been forgotten. It is deleted, so that its row can go."""

    kind: Literal["erased"] = "erased"


@dataclass(frozen=True)
class ThreadName:
    """The name of the game's thread, which is kept true as a message is."""

    players: tuple[int, ...] = ()
    kind: Literal["thread-name"] = "thread-name"


@dataclass(frozen=True)
class OlderMessage:
    """A message of an earlier release, of which only this is known: its prompt, and whose words it has."""

    prompt: int | None = None
    posts: tuple[int, ...] = ()
    kind: Literal["older"] = "older"


@dataclass(frozen=True)
class Personal:
    """A notice for one person: in their DM, or else in the channel, where it shows nothing private."""

    notice: Hand | HostNote | Nudge | Returned | Told
    to: int
    in_dm: bool = True
    kind: Literal["personal"] = "personal"


Subject = (
    Lobby
    | AddToThread
    | Invitation
    | Turns
    | DirectPrompt
    | Performance
    | Extras
    | Grade
    | Authorship
    | Digest
    | Ending
    | Victory
    | Rematch
    | Erased
    | LateAnswers
    | ThreadName
    | OlderMessage
    | Personal
)
