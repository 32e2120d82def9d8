"""The messages a game can owe, as plain data. They are stored, so the field names are a format.

None of them holds a secret: a hand is read from the game when its message is sent.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.table.events import Event, Offered, Revealed
from bot.table.position import Position
from bot.table.series import Series

Alert = Literal["ping", "silent", "none"]
# Why a prompt is put again.
Occasion = Literal["turn", "reminder", "board"]
# barred: its author may not post. refused: Discord said no. unused: the game went on without it.
ReturnReason = Literal["barred", "refused", "card-gone", "unused"]


@dataclass(frozen=True)
class Lobby:
    kind: Literal["lobby"] = "lobby"
    # Filled in when its message is planned.
    series: Series | None = None


@dataclass(frozen=True)
class Story:
    """Events in the game's channel, from one position to another, ending in a prompt."""

    events: tuple[Event, ...]
    holders: Mapping[str, int]
    before: Position
    after: Position
    prompt: int
    alert: Alert
    kind: Literal["story"] = "story"
    # The judge is called by a DM that follows.
    judge_by_dm: bool = False
    # As `Table.thread_copy` was when it was queued.
    copy: int = 0

    @property
    def has_late_answer(self) -> bool:
        return isinstance(first := self.events[0], Revealed) and first.extras[0].late


@dataclass(frozen=True)
class Ask:
    """A prompt by itself. One sent by DM goes to the channel if the DM is refused."""

    prompt: int
    occasion: Occasion
    by_dm: bool = False
    kind: Literal["ask"] = "ask"
    # As `Table.dm_copy` or `Table.thread_copy` was when it was queued.
    copy: int = 0
    # Of one by DM: who was waited for, and whether as the judge.
    to: int = 0
    judging: bool = False


@dataclass(frozen=True)
class Hand:
    to: int
    kind: Literal["hand"] = "hand"


@dataclass(frozen=True)
class Invitation:
    offer: Offered
    kind: Literal["invitation"] = "invitation"
    silent: bool = False


@dataclass(frozen=True)
class Results:
    kind: Literal["results"] = "results"


@dataclass(frozen=True)
class HostNote:
    """Tell the host, or failing that another player, that the game's channel cannot be written in."""

    kind: Literal["host-note"] = "host-note"
    silent: bool = False


@dataclass(frozen=True)
class Nudge:
    """Tell the host that their lobby could start."""

    kind: Literal["nudge"] = "nudge"


@dataclass(frozen=True)
class RematchCall:
    """Tell the players of the game before this one."""

    kind: Literal["rematch-call"] = "rematch-call"


@dataclass(frozen=True)
class Announcement:
    """The result, for the channel that the game's thread lies under."""

    kind: Literal["announcement"] = "announcement"


@dataclass(frozen=True)
class AddToThread:
    """Mention the players silently, which puts the thread in their channel list."""

    kind: Literal["add-to-thread"] = "add-to-thread"


@dataclass(frozen=True)
class Returned:
    """Give someone back what they wrote, since it cannot be posted."""

    to: int
    posts: tuple[int, ...]
    reason: ReturnReason
    kind: Literal["returned"] = "returned"


@dataclass(frozen=True)
class Told:
    """Tell someone of what concerns them, though nothing is asked of them: by DM, or else in the thread."""

    to: int
    # waits: they are the only one left. stuck: they have waited so long that they can end the wait.
    news: Literal["away", "paused", "removed", "host", "waits", "stuck"]
    silent: bool = False
    kind: Literal["told"] = "told"
    # The prompt that a game is stuck at.
    prompt: int = 0


Notice = (
    Lobby
    | Story
    | Ask
    | Hand
    | Invitation
    | Results
    | HostNote
    | Nudge
    | RematchCall
    | Announcement
    | AddToThread
    | Returned
    | Told
)
