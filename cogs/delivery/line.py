"""The requests to Discord that count towards its limit: each one paced, and none waited on for ever."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeVar

import discord
from discord.http import handle_message_parameters
from discord.utils import MISSING

from bot.client import Spasmager
from bot.storage.records import Copy, Record
from bot.table.state import ChannelFault
from cogs.delivery.pacing import Pacer
from cogs.delivery.painter import Painter
from cogs.messages.layout import Message, without_buttons

T = TypeVar("T")
_FAULTS: dict[int, ChannelFault] = {10003: "deleted", 10004: "removed", 160005: "locked", 50083: "locked"}
_UNKNOWN_MEMBER, _UNKNOWN_MESSAGE, _HAS_THREAD = 10007, 10008, 160004
_THREAD_MINUTES = 10080
_MOST_HISTORY = 100
_PUBLIC_THREAD: Final = 11


def is_refusal(error: BaseException) -> bool:
    """Whether Discord itself said no, so that asking again is no use. Its proxies give no code."""
    return (
        isinstance(error, discord.HTTPException) and error.status in (400, 403, 404, 413) and error.code != 0
    )


def channel_fault(error: BaseException) -> ChannelFault | None:
    if not (isinstance(error, discord.HTTPException) and is_refusal(error)):
        return None
    return _FAULTS.get(error.code, "no-access" if error.status in (403, 404) else None)


class Line:
    def __init__(self, bot: Spasmager, painter: Painter) -> None:
        self._bot, self._painter = bot, painter
        # The limit is the whole bot's, so a process takes its shards' share.
        rate, share = bot.settings.requests_per_second, len(bot.shard_ids or ()) / (bot.shard_count or 1)
        self._pacer = Pacer(rate and max(1, int(rate * share)))
        # Shorter than the lease, so that a request has ended before another sender may take over.
        self._patience = bot.settings.lease_seconds * 0.75

    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        pinged = [discord.Object(message.ping)] if message.ping else False
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=pinged, replied_user=False)
        view = message.view(self._bot.slash_id)
        flags = discord.MessageFlags(suppress_notifications=message.silent)
        async with self._painter.files(message.uploads) as files:
            # Below `Messageable.send`, which would build a whole message object where only the id is needed.
            parameters = handle_message_parameters(
                view=view, files=files or MISSING, nonce=nonce, flags=flags, allowed_mentions=mentions
            )
            sent = await self._request(lambda: self._bot.http.send_message(channel_id, params=parameters))
        return int(sent["id"])

    async def edit(self, copy: Copy, message: Message) -> None:
        await self._edit(copy, message.view(self._bot.slash_id))

    async def remove_buttons(self, copy: Copy) -> None:
        sent = await self._request(self._message(copy).fetch)
        if view := without_buttons(sent):
            await self._edit(copy, view)

    async def open_dm(self, user_id: int) -> int:
        return (await self._request(lambda: self._bot.create_dm(discord.Object(user_id)))).id

    async def open_thread(self, record: Record, name: str) -> int:
        """The game's public thread; or its lobby's channel, where none can be made."""
        options: dict[str, Any] = {"name": name, "auto_archive_duration": _THREAD_MINUTES}
        try:
            return await self._thread_under_lobby(record, options) or await self._thread_by_itself(
                record, options
            )
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            return record.channel_id

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        try:
            await self._request(lambda: self._bot.http.get_member(guild_id, user_id))
        except discord.NotFound as error:
            return error.code == _UNKNOWN_MEMBER
        return False

    async def latest_by(self, user_id: int, channel_id: int, after: int) -> int | None:
        """A person's newest message since another one. Its content is not ours to read."""
        history = await self._request(
            lambda: self._bot.http.logs_from(channel_id, _MOST_HISTORY, after=after)
        )
        theirs = (int(message["id"]) for message in history if int(message["author"]["id"]) == user_id)
        return max(theirs, default=None)

    async def _thread_under_lobby(self, record: Record, options: dict[str, Any]) -> int | None:
        """Such a thread has its message's id, so that asking twice makes only one."""
        lobby, start = record.lobby_message_id, self._bot.http.start_thread_with_message
        try:
            if lobby:
                await self._request(lambda: start(record.channel_id, lobby, **options))
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_MESSAGE:
                return None
            if error.code != _HAS_THREAD:
                raise
        return lobby

    async def _thread_by_itself(self, record: Record, options: dict[str, Any]) -> int:
        start = self._bot.http.start_thread_without_message
        return int(
            (await self._request(lambda: start(record.channel_id, type=_PUBLIC_THREAD, **options)))["id"]
        )

    async def _edit(self, copy: Copy, view: discord.ui.LayoutView) -> None:
        nobody = discord.AllowedMentions.none()
        await self._request(lambda: self._message(copy).edit(view=view, allowed_mentions=nobody))

    def _message(self, copy: Copy) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(copy.channel_id).get_partial_message(copy.message_id)

    async def _request(self, request: Callable[[], Awaitable[T]]) -> T:
        async with asyncio.timeout(self._patience):
            await self._pacer.wait()
            return await request()
