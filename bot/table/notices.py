"""The messages a game can owe, as plain data. They are stored, so the field names are a format.

None of them holds a secret: a hand is read from the game when its message is sent.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.table.events import Event, Offered
from bot.table.position import Position

Alert = Literal["ping", "silent", "none"]
# Why a prompt is put again. fresh: it has a new window after downtime.
Occasion = Literal["turn", "reminder", "fresh", "board"]


@dataclass(frozen=True)
class Lobby:
    """Post the lobby, or with `edit` bring the posted ones up to date."""

    edit: bool = False
    kind: Literal["lobby"] = "lobby"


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


@dataclass(frozen=True)
class Ask:
    """A prompt by itself. One sent by DM goes to the channel if the DM is refused."""

    prompt: int
    occasion: Occasion
    by_dm: bool = False
    kind: Literal["ask"] = "ask"


@dataclass(frozen=True)
class Hand:
    to: int
    kind: Literal["hand"] = "hand"


@dataclass(frozen=True)
class Invitation:
    offer: Offered
    kind: Literal["invitation"] = "invitation"


@dataclass(frozen=True)
class Results:
    kind: Literal["results"] = "results"


@dataclass(frozen=True)
class HostNote:
    """Tell the host that the game's channel cannot be written in."""

    kind: Literal["host-note"] = "host-note"


Notice = Lobby | Story | Ask | Hand | Invitation | Results | HostNote
