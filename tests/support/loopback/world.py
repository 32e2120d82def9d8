"""What the loopback Discord remembers. Every time in it is a `time.perf_counter()` reading."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

TEXT, DM, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 11, 12
EPHEMERAL, LOADING, SILENT, V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
PATIENCE = 20
_DISCORD_EPOCH_MS = 1420070400000


class Refusal(Exception):
    def __init__(self, status, code, message, **details):
        self.status = status
        self.body = {"code": code, "message": message, **details}


class Changes:
    """Lets a test wait for a condition without polling."""

    def __init__(self):
        self._waiting = set()

    def notify(self):
        for event in self._waiting:
            event.set()

    async def until(self, condition, within=PATIENCE):
        """Return the first true result of `condition()`, or raise TimeoutError."""
        changed = asyncio.Event()
        self._waiting.add(changed)
        try:
            async with asyncio.timeout(within):
                while not (result := condition()):
                    await changed.wait()
                    changed.clear()
                return result
        finally:
            self._waiting.discard(changed)


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("accessory", "component") if key in component)


def media_in(components, embeds):
    for component in walk(components):
        for holder in (component, *component.get("items", ())):
            if media := holder.get("media") or holder.get("file"):
                yield media
    yield from (embed[key] for embed in embeds for key in ("image", "thumbnail") if key in embed)


def _texts_of(embed):
    yield from (embed.get("author", {}).get("name"), embed.get("title"), embed.get("description"))
    yield from (part[key] for part in embed.get("fields", ()) for key in ("name", "value"))
    yield embed.get("footer", {}).get("text")


def _mentions_in(text):
    return [int(user_id) for user_id in re.findall(r"<@!?(\d+)>", text)]


class File(NamedTuple):
    id: int
    name: str
    size: int
    url: str


class Edit(NamedTuple):
    at: float
    content_before: str
    components_before: list


@dataclass(eq=False)
class User:
    id: int
    name: str
    locale: str = "en-US"
    manager: bool = False
    dms_open: bool = True
    roles: list = field(default_factory=list)  # ids
    timed_out_until: datetime | None = None
    dm: "Channel | None" = field(default=None, repr=False)


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    channels: list = field(default_factory=list, repr=False)
    threads: list = field(default_factory=list, repr=False)
    users: list = field(default_factory=list, repr=False)
    roles: dict = field(default_factory=dict, repr=False)  # permissions by id, besides @everyone


@dataclass(eq=False)
class Channel:
    id: int
    type: int
    name: str
    guild: Guild | None = field(default=None, repr=False)
    parent: "Channel | None" = field(default=None, repr=False)
    recipient: User | None = field(default=None, repr=False)
    members: set = field(default_factory=set, repr=False)  # of a thread
    messages: list = field(default_factory=list, repr=False)  # oldest first, without private replies
    changes: Changes = field(default_factory=Changes, repr=False)

    async def next_message(self, where=None, *, after=None, within=PATIENCE):
        """The first message newer than `after` that `where` accepts, even if it is already here.

        `after` is a message or an interaction; without it, the whole channel is searched.
        """

        def first_match():
            start = len(self.messages) if after else 0
            while start and self.messages[start - 1].id > after.id:
                start -= 1
            return next(filter(where, self.messages[start:]), None)

        return await self.changes.until(first_match, within)


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    author: User = field(repr=False)
    content: str = ""
    components: list = field(default_factory=list, repr=False)
    embeds: list = field(default_factory=list, repr=False)
    files: list = field(default_factory=list)
    flags: int = 0
    allowed_mentions: dict | None = None  # as first sent, because an edit notifies nobody
    nonce: str | None = None
    arrived_at: float = field(default_factory=time.perf_counter)
    edits: list = field(default_factory=list, repr=False)

    @property
    def text(self):
        """All of it from the top, whether the message is an ordinary one or of Components V2."""
        embedded = (text for embed in self.embeds for text in _texts_of(embed))
        return "\n".join(filter(None, [self.content, *embedded, *self._displays]))

    @property
    def _displays(self):
        return [part["content"] for part in walk(self.components) if part["type"] == 10]

    @property
    def custom_ids(self):
        """The buttons and selects that can be used now."""
        return [c["custom_id"] for c in walk(self.components) if "custom_id" in c and not c.get("disabled")]

    @property
    def pinged_ids(self):
        """Those who are both mentioned and allowed to be, in the text's order. An embed pings nobody."""
        mentioned = _mentions_in("\n".join([self.content, *self._displays]))
        allowed = {"parse": ["users"]} if self.allowed_mentions is None else self.allowed_mentions
        named = {int(user_id) for user_id in allowed.get("users", ())}
        return [user_id for user_id in mentioned if user_id in named or "users" in allowed.get("parse", ())]

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def silent(self):
        return bool(self.flags & SILENT)


@dataclass(eq=False)
class Interaction:
    id: int
    type: int
    user: User
    channel: Channel
    source: Message | None = field(default=None, repr=False)
    sent_at: float = field(default_factory=time.perf_counter)
    shard_id: int | None = None  # None: no process had the shard, so it was lost
    acknowledged_at: float | None = None
    callback_type: int | None = None
    original: Message | None = None  # the reply, or the tapped message if that is what the bot updates
    responses: list = field(default_factory=list, repr=False)  # bodies: the first answer, then its edits
    followups: list = field(default_factory=list)
    modal: dict | None = None
    changes: Changes = field(default_factory=Changes, repr=False)

    async def acknowledged(self, within=PATIENCE):
        await self.changes.until(lambda: self.acknowledged_at, within)
        return self

    async def reply(self, within=PATIENCE):
        """The first new message that answers this, once it is no longer "thinking"."""

        def first_reply():
            if self.original not in (None, self.source) and not self.original.flags & LOADING:
                return self.original
            return next(iter(self.followups), None)

        return await self.changes.until(first_reply, within)


class World:
    def __init__(self, shard_count):
        self.shard_count = shard_count
        self.url = None
        self.guilds = []
        self.users = {}
        self.channels = {}
        self.messages = {}
        self.interactions = {}
        self.commands = []
        self.application = {}  # what the developer portal has set, such as interactions_endpoint_url
        self.uploads = {}  # what people attach, by id; of the bot's files only the size is kept
        self.subscribers = []
        self._last_id = 0
        self.bot = User(self.new_id(), "Spasmager")

    def new_id(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def new_file(self, name, size):
        file_id = self.new_id()
        return File(file_id, name, size, f"{self.url}/attachments/{file_id}")

    def add_guild(self, channels, users):
        # The shard is read from the id's upper bits: guild n lands on shard n % shard_count.
        number = len(self.guilds)
        guild = Guild((self.shard_count * 10**9 + number) << 22, f"Guild {number}")
        guild.channels += [self.add_channel(TEXT, f"room-{n}", guild=guild) for n in range(channels)]
        guild.users += [self.add_user(f"Player {n + 1}", manager=n == 0) for n in range(users)]
        self.guilds.append(guild)

    def add_user(self, name, **details):
        user = User(self.new_id(), name, **details)
        user.dm = self.add_channel(DM, name, recipient=user)
        self.users[user.id] = user
        return user

    def add_channel(self, type, name, id=None, **details):
        channel = Channel(id or self.new_id(), type, name, **details)
        self.channels[channel.id] = channel
        return channel

    def add_message(self, message):
        self.messages[message.id] = message
        if not message.ephemeral:
            message.channel.messages.append(message)
            message.channel.changes.notify()
        for subscriber in self.subscribers:
            subscriber(message)
        return message
