"""The requests to Discord that count towards its limit: each one paced, and none waited on for ever."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from typing import Any, Self, TypeVar

import discord
from discord.ui import LayoutView
from discord.utils import snowflake_time, time_snowflake

from bot.client import DiscordFailure, Spasmager, calling_discord
from bot.storage.records import MessageRef, StoredGame
from bot.table.state import ChannelFault
from cogs.discord_api.drawing import DrawingThreads
from cogs.discord_api.pacing import Limiter, NotNow, Pacer
from cogs.messages.layout import Message

T = TypeVar("T")
_FAULTS: dict[int, ChannelFault] = {10003: "deleted", 10004: "removed", 160005: "locked", 50083: "locked"}
UNKNOWN_MESSAGE, ARCHIVED = 10008, 50083
_UNKNOWN_MEMBER, _HAS_THREAD, _TOO_MANY_OLD_EDITS = 10007, 160004, 30046
_UPLOADS_LIMITED = 400001
_MOST_HISTORY, _RECENT_HISTORY = 500, 50
# Discord caps the edits of messages from this age.
_OLD = timedelta(hours=1)
_WHOLE_BOT = 0


class ServerUnavailable(DiscordFailure):
    """Discord has not sent this server yet, or it has an outage. Nothing may be concluded about it."""

    def __init__(self) -> None:
        super().__init__(self)


def available(guild: discord.Guild) -> discord.Guild:
    """Return a server whose roles are known. discord.py's stub of one gives everyone no permissions."""
    if guild.unavailable:
        raise ServerUnavailable
    return guild


def is_refusal(error: BaseException) -> bool:
    """Whether Discord itself said no, so that asking again is no use. Its proxies give no code."""
    return (
        isinstance(error, DiscordFailure | discord.HTTPException)
        and error.status in (400, 403, 404, 413)
        and error.code not in (0, _TOO_MANY_OLD_EDITS)
    )


@contextmanager
def unless_refused() -> Iterator[None]:
    """Leaves the block if Discord says no. A failure that may pass is raised, to be tried again."""
    try:
        yield
    except DiscordFailure as error:
        if not is_refusal(error):
            raise


def uploads_are_limited(error: DiscordFailure) -> bool:
    """Whether Discord takes no files in this server, though it takes messages."""
    return error.code == _UPLOADS_LIMITED


def channel_fault(error: BaseException) -> ChannelFault | None:
    if (
        not (isinstance(error, DiscordFailure | discord.HTTPException) and is_refusal(error))
        or error.code == _UPLOADS_LIMITED
    ):
        return None
    return _FAULTS.get(error.code, "no-access" if error.status in (403, 404) else None)


class HeardDeletes:
    """Which messages the bot would have heard of a Delete of: those since it connected, or found since."""

    def __init__(self, now: datetime) -> None:
        self.connected(now)

    def connected(self, now: datetime) -> None:
        self._first_id, self.standing = time_snowflake(now), set[int]()

    def may_have_missed(self, message_id: int) -> bool:
        return message_id < self._first_id and message_id not in self.standing


class DiscordApi:
    """The bot's own requests to Discord, paced.

    One that fails raises `DiscordFailure`. An edit, a rename or a new DM that must wait raises `NotNow`.
    """

    def __init__(self, bot: Spasmager, drawing_threads: DrawingThreads) -> None:
        self._bot, self._drawing_threads = bot, drawing_threads
        # The limit is the whole bot's, so a process takes its shards' share.
        rate, share = bot.settings.requests_per_second, len(bot.shard_ids or ()) / (bot.shard_count or 1)
        self._pacer = Pacer(rate and max(1, int(rate * share)))
        # Shorter than the lease, so that a sender has given up before another may take over.
        self._patience = bot.settings.lease_seconds * 0.75
        self._under_way: set[asyncio.Future[Any]] = set()
        self._may_be_urgent = True
        self.heard = HeardDeletes(bot.games.now())
        self._old_edits = Limiter(3, timedelta(seconds=7))
        self._renames = Limiter(2, timedelta(minutes=11))
        self._unhurried_dms = Limiter(5, timedelta(minutes=1))
        self._warnings_about_dms = Limiter(1, timedelta(minutes=15))

    def never_urgent(self) -> Self:
        """The same API under the same limit, for work that nobody waits for: all its requests give way."""
        patient = copy(self)
        patient._may_be_urgent = False  # noqa: SLF001
        return patient

    async def send(self, channel_id: int, message: Message, nonce: str, *, urgent: bool = False) -> int:
        """Post a message, and return its id. `urgent` is for one that someone is waiting to see."""
        pinged = [discord.Object(user_id) for user_id in message.pings]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=pinged or False, replied_user=False
        )
        send = partial(
            self._bot.get_partial_messageable(channel_id).send,
            **message.body(self._bot.slash_id),
            nonce=nonce,
            silent=message.silent,
            allowed_mentions=mentions,
        )
        async with self._drawing_threads.files(message.uploads) as files:
            return (await self._request(lambda: send(files=files), urgent=urgent)).id

    async def edit(self, ref: MessageRef, message: Message, *, keep_files: bool) -> None:
        if self._bot.games.now() - snowflake_time(ref.message_id) >= _OLD:
            self._old_edits.take(ref.channel_id, self._bot.games.now())
        async with self._drawing_threads.edit_of(message, self._bot.slash_id, keep_files=keep_files) as edit:
            await self._request(lambda: self._message(ref).edit(**edit))

    async def read_if_v2(self, ref: MessageRef) -> Message | None:
        """Read a message of Components V2 back. If it may not be read, it is taken to be classic."""
        with unless_refused():
            sent = await self._request(self._message(ref).fetch)
            if sent.flags.components_v2:
                return Message(list(LayoutView.from_message(sent).children))
        return None

    async def rename_own_thread(self, thread_id: int, name: str) -> None:
        """Rename a thread that the bot has made. One of somebody else's keeps its name."""
        thread = await self.channel(thread_id)
        is_ours = (
            isinstance(thread, discord.Thread) and self._bot.user and thread.owner_id == self._bot.user.id
        )
        if isinstance(thread, discord.Thread) and is_ours and thread.name != name:
            self._renames.take(thread_id, self._bot.games.now())
            await self._request(lambda: thread.edit(name=name))

    async def delete(self, ref: MessageRef) -> None:
        await self._request(self._message(ref).delete)

    async def picture_in(self, ref: MessageRef) -> bytes | None:
        """Download the picture of a message, if it has one."""
        sent = await self._request(self._message(ref).fetch)
        return await self._request(sent.attachments[0].read) if sent.attachments else None

    async def reopen(self, thread_id: int) -> bool:
        """Open an archived thread. False if it is locked, or gone."""
        with unless_refused():
            thread = await self.channel(thread_id)
            if isinstance(thread, discord.Thread):
                await self._request(lambda: thread.edit(archived=False))
            return True
        return False

    async def is_in_thread(self, thread: discord.Thread, user_id: int) -> bool:
        try:
            await self._request(lambda: thread.fetch_member(user_id), urgent=True)
        except DiscordFailure as error:
            if error.code != _UNKNOWN_MEMBER:
                raise
            return False
        return True

    def stop_opening_dms(self) -> None:
        """Open no DM for a while, since Discord has objected to them."""
        with suppress(NotNow):
            self._warnings_about_dms.take(_WHOLE_BOT, self._bot.games.now())

    async def open_dm(self, user_id: int) -> int:
        """Open a person's DM channel. Those that nobody waits for are opened slowly, and hold up no other."""
        self._warnings_about_dms.require_free(_WHOLE_BOT, self._bot.games.now())
        if not self._may_be_urgent:
            self._unhurried_dms.take(_WHOLE_BOT, self._bot.games.now())
        return (await self._request(lambda: self._bot.create_dm(discord.Object(user_id)), urgent=True)).id

    async def open_thread(self, stored: StoredGame, name: str) -> int:
        """Make the game's public thread, and return its id; or the lobby's channel's, if that fails."""
        with unless_refused():
            channel = await self.channel(stored.channel_id)
            if not isinstance(channel, discord.TextChannel):
                return stored.channel_id
            start = partial(channel.create_thread, name=name, auto_archive_duration=10080)
            if stored.lobby_message_id and await self._thread_under(stored.lobby_message_id, start):
                return stored.lobby_message_id
            return (await self._request(lambda: start(type=discord.ChannelType.public_thread))).id
        return stored.channel_id

    async def channel(self, channel_id: int, guild: discord.Guild | None = None) -> object:
        """Get a channel from the cache, or else from Discord: an archived thread, or another process's.

        Only a channel that is fetched through its `guild` can work out permissions.
        """
        fetch = guild.fetch_channel if guild else self._bot.fetch_channel
        return self._bot.get_channel(channel_id) or await self._request(
            lambda: fetch(channel_id), urgent=True
        )

    async def guild(self, guild_id: int) -> discord.Guild:
        guild = self._bot.get_guild(guild_id)
        return available(guild or await self._request(lambda: self._bot.fetch_guild(guild_id), urgent=True))

    async def member(self, guild_id: int, user_id: int) -> discord.Member | None:
        """Ask for a member. None if they have left the server, or were removed from it."""
        guild = await self.guild(guild_id)
        try:
            return await self._request(lambda: guild.fetch_member(user_id), urgent=True)
        except DiscordFailure as error:
            if error.code != _UNKNOWN_MEMBER:
                raise
            return None

    async def latest_by(self, user_id: int, channel_id: int, after: int) -> int | None:
        """A person's newest message since another one. Its content is not ours to read."""

        async def newest() -> int | None:
            since = self._bot.get_partial_messageable(channel_id).history(
                after=discord.Object(after), limit=_MOST_HISTORY
            )
            return max(
                [sent.id async for sent in since if sent.author.id == user_id and not sent.is_system()],
                default=None,
            )

        return await self._request(newest, urgent=True)

    async def was_deleted_unheard(self, ref: MessageRef) -> bool:
        """Whether a message was deleted while the bot was not connected. One in a lost channel was not.

        It is looked for once after each new connection. A Delete that is found is told as an event.
        """
        if not self.heard.may_have_missed(ref.message_id):
            return False
        try:
            await self._request(self._message(ref).fetch, urgent=True)
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            if error.code == UNKNOWN_MESSAGE:
                self._bot.dispatch("missed_delete", ref.message_id)
                return True
        self.heard.standing.add(ref.message_id)
        return False

    async def copies_of(self, message: Message, channel_id: int, since: datetime) -> list[int]:
        """The bot's recent messages in a channel that were sent since then, and begin as this one does."""

        async def own_messages() -> list[discord.Message]:
            recent = self._bot.get_partial_messageable(channel_id).history(limit=_RECENT_HISTORY)
            return [
                sent
                async for sent in recent
                if sent.author == self._bot.user and not sent.interaction_metadata
            ]

        body = message.body(self._bot.slash_id)
        wanted = _first_lines(body.get("content", ""), body.get("embeds", ()), body["view"].walk_children())
        with unless_refused():
            return [
                sent.id
                for sent in await self._request(own_messages)
                if sent.id >= time_snowflake(since)
                and _first_lines(sent.content, sent.embeds, LayoutView.from_message(sent).walk_children())
                == wanted
            ]
        return []

    async def _thread_under(self, message_id: int, start: Callable[..., Awaitable[object]]) -> bool:
        """Start a thread under a message. It gets that message's id, so that asking twice makes only one."""
        try:
            await self._request(lambda: start(message=discord.Object(message_id)))
        except DiscordFailure as error:
            if error.code == UNKNOWN_MESSAGE:
                return False
            if error.code != _HAS_THREAD:
                raise
        return True

    def _message(self, ref: MessageRef) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(ref.channel_id).get_partial_message(ref.message_id)

    async def _request(self, request: Callable[[], Awaitable[T]], *, urgent: bool = False) -> T:
        with calling_discord():
            async with asyncio.timeout(self._patience):
                await self._pacer.wait(urgent=urgent and self._may_be_urgent)
                # Never cancelled: if discord.py's sleep after a global 429 is cut short, it sends no more.
                under_way = asyncio.ensure_future(request())
                self._under_way.add(under_way)
                under_way.add_done_callback(self._finished)
                await asyncio.wait([under_way])
            return under_way.result()

    def _finished(self, request: asyncio.Future[Any]) -> None:
        self._under_way.discard(request)
        if not request.cancelled():
            # Read, or asyncio would log the failure of a request that nobody waits for any more.
            request.exception()


def _first_lines(content: str, embeds: Sequence[discord.Embed], parts: Iterable[object]) -> list[str]:
    """How a message's text and its first card begin, which is what changes least as its game goes on."""
    displayed = (part.content for part in parts if isinstance(part, discord.ui.TextDisplay))
    texts = content, *(embed.description or "" for embed in embeds[:1]), *islice(displayed, 1)
    return [text.partition("\n")[0] for text in texts]
