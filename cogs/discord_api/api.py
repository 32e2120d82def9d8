"""The requests to Discord that count towards its limit: each one paced, and none waited on for ever."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import discord

from bot.client import DiscordFailure, Spasmager, calling_discord
from bot.storage.records import MessageRef, StoredGame
from bot.table.state import ChannelFault
from cogs.discord_api.drawing import DrawingThreads
from cogs.discord_api.pacing import Pacer
from cogs.messages.layout import Message, classic
from cogs.messages.tidying import Edit, as_answered

T = TypeVar("T")
_FAULTS: dict[int, ChannelFault] = {10003: "deleted", 10004: "removed", 160005: "locked", 50083: "locked"}
_UNKNOWN_MEMBER, _UNKNOWN_MESSAGE, _HAS_THREAD = 10007, 10008, 160004
_MOST_HISTORY = 500


def is_refusal(error: BaseException) -> bool:
    """Whether Discord itself said no, so that asking again is no use. Its proxies give no code."""
    return (
        isinstance(error, DiscordFailure | discord.HTTPException)
        and error.status in (400, 403, 404, 413)
        and error.code != 0
    )


@contextmanager
def unless_refused() -> Iterator[None]:
    """Leaves the block if Discord says no. A failure that may pass is raised, to be tried again."""
    try:
        yield
    except DiscordFailure as error:
        if not is_refusal(error):
            raise


def channel_fault(error: BaseException) -> ChannelFault | None:
    if not (isinstance(error, DiscordFailure | discord.HTTPException) and is_refusal(error)):
        return None
    return _FAULTS.get(error.code, "no-access" if error.status in (403, 404) else None)


class DiscordApi:
    """A request that fails raises `DiscordFailure`."""

    def __init__(self, bot: Spasmager, drawing_threads: DrawingThreads) -> None:
        self._bot, self._drawing_threads = bot, drawing_threads
        # The limit is the whole bot's, so a process takes its shards' share.
        rate, share = bot.settings.requests_per_second, len(bot.shard_ids or ()) / (bot.shard_count or 1)
        self._pacer = Pacer(rate and max(1, int(rate * share)))
        # Shorter than the lease, so that a sender has given up before another may take over.
        self._patience = bot.settings.lease_seconds * 0.75
        self._under_way: set[asyncio.Future[Any]] = set()

    async def send(self, channel_id: int, message: Message, nonce: str, *, urgent: bool = False) -> int:
        """`urgent` is for the first answer to a tap, which someone is looking at the screen for."""
        pinged = [discord.Object(user_id) for user_id in message.pinged]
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

    async def edit(self, copy: MessageRef, message: Message, *, replace_files: bool = False) -> None:
        """An ordinary message keeps the files that it has, unless they are to be replaced."""
        async with self._drawing_threads.files(message.uploads if replace_files else ()) as files:
            await self._edit(
                copy, message.body(self._bot.slash_id) | ({"attachments": files} if replace_files else {})
            )

    async def edit_buttons(self, copy: MessageRef, message: Message) -> None:
        await self._edit(copy, {"view": classic(message).body(self._bot.slash_id)["view"]})

    async def remove_buttons(self, copy: MessageRef) -> None:
        if edit := as_answered(await self._request(self._message(copy).fetch)):
            await self._edit(copy, edit)

    async def is_prompt(self, copy: MessageRef) -> bool:
        """A V2 message with a prompt's number is another's, such as a pause's. False too if it is gone."""
        with unless_refused():
            return not (await self._request(self._message(copy).fetch)).flags.components_v2
        return False

    async def delete(self, copy: MessageRef) -> None:
        await self._request(self._message(copy).delete)

    async def picture_in(self, copy: MessageRef) -> bytes | None:
        """An answer's picture is stored only until it is posted, so later it is read back from there."""
        sent = await self._request(self._message(copy).fetch)
        return await self._request(sent.attachments[0].read) if sent.attachments else None

    async def add_to_thread(self, thread: discord.Thread, user_id: int) -> None:
        await self._request(lambda: thread.add_user(discord.Object(user_id)), urgent=True)

    async def reopen(self, thread_id: int) -> bool:
        """False if the thread is locked, or gone."""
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

    async def open_dm(self, user_id: int) -> int:
        return (await self._request(lambda: self._bot.create_dm(discord.Object(user_id)), urgent=True)).id

    async def open_thread(self, stored: StoredGame, name: str) -> int:
        """The game's public thread; or its lobby's channel, where none can be made."""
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
        """An archived thread is not in the cache, and nor is anything of another process's shards.

        Only a channel that is fetched through its `guild` can work out permissions.
        """
        fetch = guild.fetch_channel if guild else self._bot.fetch_channel
        return self._bot.get_channel(channel_id) or await self._request(
            lambda: fetch(channel_id), urgent=True
        )

    async def guild(self, guild_id: int) -> discord.Guild:
        return self._bot.get_guild(guild_id) or await self._request(
            lambda: self._bot.fetch_guild(guild_id), urgent=True
        )

    async def member(self, guild_id: int, user_id: int) -> discord.Member | None:
        """None if they have left the server, or were removed from it."""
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

    async def _thread_under(self, message_id: int, start: Callable[..., Awaitable[object]]) -> bool:
        """Such a thread has its message's id, so that asking twice makes only one."""
        try:
            await self._request(lambda: start(message=discord.Object(message_id)))
        except DiscordFailure as error:
            if error.code == _UNKNOWN_MESSAGE:
                return False
            if error.code != _HAS_THREAD:
                raise
        return True

    async def _edit(self, copy: MessageRef, edit: Edit) -> None:
        nobody = discord.AllowedMentions.none()
        await self._request(lambda: self._message(copy).edit(**edit, allowed_mentions=nobody))

    def _message(self, copy: MessageRef) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(copy.channel_id).get_partial_message(copy.message_id)

    async def _request(self, request: Callable[[], Awaitable[T]], *, urgent: bool = False) -> T:
        with calling_discord():
            async with asyncio.timeout(self._patience):
                await self._pacer.wait(urgent=urgent)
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
