"""Sending one row of an outbox: to whom, as which messages, and what to do when Discord says no."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus

from bot.client import DiscordFailure, Spasmager
from bot.storage.engines import DatabaseError
from bot.storage.outbox_store import Receipt
from bot.storage.records import Owed, Record
from bot.table.actions import Delivering
from bot.table.notices import Ask, Lobby, Results, Story
from bot.table.timekeeping import is_late
from cogs.delivery.hold import Hold, LeaseLost
from cogs.delivery.line import Line, channel_fault, is_refusal
from cogs.delivery.voices import voice_of
from cogs.messages import notices
from cogs.messages.layout import Message
from cogs.messages.lobby import lobby
from cogs.messages.text import clip
from cogs.messages.voice import Voice

log = logging.getLogger(__name__)
_INVALID_FORM = 50035


class _NoDm(Exception):
    """The person cannot be reached by DM."""


class Courier:
    def __init__(self, bot: Spasmager, line: Line, hold: Hold, owed: Owed) -> None:
        self._bot, self._stores, self._line, self._hold, self._owed = bot, bot.stores, line, hold, owed

    async def deliver(self, record: Record) -> Receipt | None:
        """Returns the receipt of the row's last message, if it had any. The caller marks the row."""
        notice, demo = self._owed.notice, self._bot.settings.demo
        if isinstance(notice, Story | Ask) and is_late(
            record.table, self._owed.queued_at, self._bot.games.now()
        ):
            record = await self._bot.games.act(record.id, Delivering(notice.prompt, self._owed.queued_at))
        events = await self._stores.games.events(record.id) if isinstance(notice, Results) else []
        voice = await voice_of(self._bot, record, notices.posts_needed(record.table, notice, events))
        recipient = None if demo else notices.dm_recipient(record.table, notice)
        if recipient is not None:
            with suppress(_NoDm):
                return await self._send_dm(voice, recipient)
        if notice == Lobby(edit=True) and await self._lobby_edited(voice):
            return None
        channel_id = await self._channel(voice)
        try:
            return await self._send(channel_id, notices.in_channel(voice, notice, events, demo=demo), "c")
        except Exception as error:
            if not _is_the_messages_fault(error):
                raise
            _log_rejection(record.id, error)
            return await self._send(channel_id, notices.bare(voice, notice), "b", skip=0)

    async def _send_dm(self, voice: Voice, to: int) -> Receipt | None:
        person = voice.record.participants[to]
        if person.user_id is None:
            raise _NoDm
        channel_id = person.dm_channel_id
        try:
            if channel_id is None:
                channel_id = await self._line.open_dm(person.user_id)
                await self._stores.people.set_dm_channel(person.user_id, channel_id)
                await self._hold.renew()
            return await self._send(channel_id, notices.in_dm(voice, self._owed.notice, to), "d")
        except Exception as error:
            if not (is_refusal(error) or _is_the_messages_fault(error)):
                raise
            if isinstance(error, DiscordFailure) and error.status == HTTPStatus.NOT_FOUND:
                await self._stores.people.set_dm_channel(person.user_id, None)
            _log_rejection(voice.record.id, error)
            await self._hold.renew()
            raise _NoDm from error

    async def _lobby_edited(self, voice: Voice) -> bool:
        """False if no posted lobby could be brought up to date, so that a new one is needed."""
        edited = voice.table.status != "lobby"
        for copy in [] if edited else await self._stores.outbox.copies(voice.record.id):
            try:
                await self._line.edit(copy, lobby(voice))
                edited = True
            except DiscordFailure as error:
                if not is_refusal(error):
                    raise
                await self._stores.outbox.drop_copy(voice.record.id, copy)
        return edited

    async def _channel(self, voice: Voice) -> int:
        record = voice.record
        if record.table_channel_id or not record.table.game or record.table.unreachable:
            return record.home_channel_id
        channel_id = await self._line.open_thread(record, clip(f"🎲 Spasmager: {voice.names()}", 100))
        await self._stores.games.set_table_channel(record.id, channel_id)
        await self._hold.renew()
        return channel_id

    async def _send(
        self, channel_id: int, messages: Sequence[Message], way: str, skip: int | None = None
    ) -> Receipt | None:
        """`way` keeps the nonces of a row's different attempts apart."""
        skip = self._owed.messages_sent if skip is None else skip
        receipt = None
        for number, message in enumerate(messages[skip:], skip + 1):
            message_id = await self._line.send(channel_id, message, f"{self._owed.nonce}{way}{number}")
            receipt = Receipt(channel_id, message_id, message.prompt, message.posts)
            if number < len(messages):
                await self._hold.mark(self._owed.number, receipt, number)
        return receipt


def _is_the_messages_fault(error: Exception) -> bool:
    """As opposed to the channel's, the connection's or the database's: sending it again would fail again."""
    if isinstance(error, DiscordFailure):
        return is_refusal(error) and channel_fault(error) is None
    return not isinstance(error, DatabaseError | LeaseLost)


def _log_rejection(game_id: int, error: Exception) -> None:
    if isinstance(error, DiscordFailure) and error.code != _INVALID_FORM:
        log.warning("Game %s: Discord refused a message (code %s)", game_id, error.code)
    else:
        log.error("Game %s: a message could not be made", game_id, exc_info=error)
