"""What the stores hand out."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from bot.table.notices import Notice
from bot.table.preferences import Preferences
from bot.table.state import Table


@dataclass(frozen=True)
class Participant:
    """Someone a game has named. A forgotten person has neither id nor name."""

    user_id: int | None
    name: str | None
    preferences: Preferences
    dm_channel_id: int | None
    language: str | None = None
    # At their answers in this game: in all, and when they were last told.
    laughs: int = 0
    laughs_heard: int = 0

    @property
    def new_laughs(self) -> int:
        return max(0, self.laughs - self.laughs_heard)


@dataclass(frozen=True)
class StoredGame:
    """A game as it is stored."""

    id: int
    guild_id: int
    channel_id: int
    table_channel_id: int | None
    lobby_message_id: int | None
    card_set: str
    is_rematch: bool
    created_at: float
    version: int
    queued: int
    owes_messages: bool
    table: Table
    participants: Mapping[int, Participant]
    # Set on a game that has just been changed by someone who took its outbox in the same write.
    claim: "Claim | None" = None
    # Set on a game that has just been changed, if a posted answer no longer shows how things stand.
    has_stale_posts: bool = False
    # What players know it by, counted in its server.
    number: int = 0
    results_channel_id: int | None = None
    results_message_id: int | None = None
    onlookers_answer: bool = True
    server_zone: str | None = None

    @property
    def home_channel_id(self) -> int:
        """Where its messages go now."""
        return self.table_channel_id or self.channel_id

    def number_of(self, user_id: int) -> int | None:
        return next(
            (number for number, person in self.participants.items() if person.user_id == user_id), None
        )

    def user_of(self, number: int) -> int | None:
        return self.participants[number].user_id if number in self.participants else None


@dataclass(frozen=True)
class Submission:
    """An answer or a comment, and the message in which a performance can be seen."""

    author: int = 0
    text: str = ""
    channel_id: int | None = None
    message_id: int | None = None
    filename: str | None = None
    picture: bytes | None = None
    # The bot's message with its laugh button.
    shown_in: int | None = None
    withdrawn: bool = False
    laughs: int = 0

    @property
    def has_words(self) -> bool:
        """Whether it holds something that its author sent by a form."""
        return bool(self.text or self.filename)


@dataclass(frozen=True)
class OutboxRow:
    """A row of a game's outbox."""

    number: int
    nonce: str
    queued_at: datetime
    messages_sent: int
    notice: Notice


@dataclass(frozen=True)
class MessageRef:
    """A message with the buttons of a prompt."""

    channel_id: int
    message_id: int
    prompt: int


@dataclass(frozen=True)
class Lease:
    """One sender's hold on a game's outbox."""

    game_id: int
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    failures: int = 0

    @property
    def keys(self) -> dict[str, object]:
        return {"game": self.game_id, "token": self.token}


@dataclass(frozen=True)
class Claim:
    """A lease, and all the rows that are owed under it."""

    lease: Lease
    until: datetime
    rows: list[OutboxRow]
