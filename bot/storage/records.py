"""What the stores hand out."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

from pydantic import Field

from bot.table.notices import Notice
from bot.table.preferences import Preferences
from bot.table.state import Table
from bot.table.subjects import Subject, Watch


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
    # What players know it by, counted in its server.
    number: int = 0
    # How often anything has happened that can outdate a message.
    changes: int = 0
    onlookers_answer: bool = True
    server_zone: str | None = None
    # When the sweep looks at it next. An earlier release may have planned that for a reason that is gone.
    due_at: float | None = None
    series: int = 0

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
class Post:
    """Something that a person wrote, and the message in which it was first posted."""

    author: int = 0
    text: str = ""
    channel_id: int | None = None
    message_id: int | None = None
    filename: str | None = None
    # Given when it is stored. It is loaded by itself, when a message needs it.
    picture: bytes | None = None
    # The picture in words.
    description: str = ""
    secret: bool = False
    returned: bool = False
    laughs: int = 0
    hidden: bool = False
    digested: bool = False
    readers_of: int | None = None

    @property
    def has_words(self) -> bool:
        """Whether it holds something that its author sent by a form."""
        return bool(self.text or self.filename)

    @property
    def posted(self) -> bool:
        return self.channel_id is not None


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
    channel_id: int
    message_id: int


@dataclass(frozen=True)
class Omission:
    """What a message goes without, since Discord refused it whole."""

    pictures: bool = False
    words: tuple[int, ...] = ()
    text: bool = False


@dataclass(frozen=True)
class Contents:
    """What it takes to render a sent message again, and what it shows now. It is stored as it stands."""

    subject: Annotated[Subject, Field(discriminator="kind")]
    # The posts whose words it shows, and the fingerprints of its files.
    words: tuple[int, ...] = ()
    files: tuple[str, ...] = ()
    # By participant: how many new laughs it told them of.
    new_laughs: Mapping[int, int] = field(default_factory=dict)
    omission: Omission = Omission()


@dataclass(frozen=True)
class SentMessage:
    """A message as it was last sent or edited. `changes` is its game's count when it was rendered."""

    ref: MessageRef
    contents: Contents
    fingerprint: str = ""
    watches: Watch = Watch.NOTHING
    # The posts whose laughs it counts.
    counts: tuple[int, ...] = ()
    changes: int = 0

    @property
    def can_change(self) -> bool:
        return bool(self.watches or self.contents.words or self.counts)


@dataclass(frozen=True)
class Lease:
    """One sender's hold on a game's outbox."""

    game_id: int
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    # Earlier tries that failed or died. The first message may then have reached Discord already.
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
