"""Sending one row of an outbox: to whom, and where it goes instead if it cannot go there."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.client import DiscordFailure, Spasmager
from bot.storage.outbox_store import Receipt
from bot.storage.records import Owed, Record
from bot.table.actions import Delivering, Gone
from bot.table.events import Event
from bot.table.notices import (
    AddToThread,
    Announcement,
    Ask,
    Hand,
    HostNote,
    Lobby,
    Recount,
    RematchCall,
    Results,
    Story,
)
from bot.table.timekeeping import is_late
from cogs.delivery.lease_keeper import Hold
from cogs.delivery.message_sender import NoDm, Posting, is_the_messages_fault, log_rejection
from cogs.delivery.rendering import (
    for_reader,
    voice_of,
    with_posted_picture,
    withdraw_unshown,
    without_barred,
)
from cogs.discord_api.access import Access
from cogs.discord_api.api import Line, is_refusal, unless_refused
from cogs.messages import notices
from cogs.messages.context import Voice
from cogs.messages.layout import Message
from cogs.messages.lobby import lobby
from cogs.messages.prompt import controls
from cogs.messages.results import posts_quotable
from cogs.messages.text import clip

log = logging.getLogger(__name__)


class NowhereToPost(Exception):
    """An ending has reached nobody, and stays owed."""


class Courier:
    def __init__(
        self,
        bot: Spasmager,
        line: Line,
        hold: Hold,
        owed: Owed,
        *,
        checked: int | None = None,
        urgent: bool = False,
    ) -> None:
        """`checked` is a user who has just been found to be allowed to write in the game."""
        self._bot, self._stores, self._line, self._hold, self._owed = bot, bot.stores, line, hold, owed
        # A story answers a tap; and a game's first tap waits until the hands have gone out.
        urgent = urgent or isinstance(owed.notice, Story | Hand)
        self._checked, self._posting = checked, Posting(bot, line, hold, owed, urgent=urgent)

    async def deliver(self, record: Record) -> Receipt | None:
        """Returns the receipt of the row's last message, if it had any. The caller marks the row."""
        notice = self._owed.notice
        if isinstance(notice, Story | Ask) and is_late(
            record.table, self._owed.queued_at, self._bot.games.now()
        ):
            record = await self._bot.games.act(record.id, Delivering(notice.prompt, self._owed.queued_at))
        events = await self._stores.games.events(record.id) if notices.needs_events(notice) else []
        voice = await self._voice_without_barred(record, events)
        match notice:
            case AddToThread():
                await self._add_to_thread(record)
            case Recount():
                if record.table.asks(notice.prompt):
                    await self._recount(voice)
            case Lobby(edit=True) if await self._lobby_edited(voice):
                pass
            case Announcement():
                await self._announce(voice)
            case RematchCall(of):
                return await self._call_to_rematch(voice, of)
            case HostNote():
                await self._tell_of_lost_channel(voice, notice)
            case Results() if record.table.unreachable:
                await self._end_elsewhere(voice, events)
            case _:
                return await self._by_dm_or_in_channel(voice, events)
        return None

    async def _voice_without_barred(self, record: Record, events: Sequence[Event]) -> Voice:
        notice = self._owed.notice
        needed = notices.posts_needed(record.table, notice, events)
        voice = await voice_of(self._bot, record, needed)
        if isinstance(notice, Results):
            return await without_barred(self._line, voice, posts_quotable(voice, events), self._checked)
        allowed = await without_barred(self._line, voice, needed, self._checked)
        due_now = needed if isinstance(notice, Story) else notices.secret_on_the_table(record.table)
        return await withdraw_unshown(self._bot, voice, allowed, due_now)

    async def _by_dm_or_in_channel(self, voice: Voice, events: Sequence[Event]) -> Receipt | None:
        notice, demo = self._owed.notice, self._bot.settings.demo
        try:
            if not demo and (to := notices.dm_recipient(voice.table, notice)):
                with suppress(NoDm):
                    return await self._dm(voice, to, events)
            messages, way, skip = notices.in_channel(voice, notice, events, demo=demo), "t", None
        except Exception as error:
            if not is_the_messages_fault(error):
                raise
            log_rejection(voice.record.id, error)
            messages, way, skip = notices.bare(voice, notice), "b", 0
        return await self._posting.to_channel(voice, await self._channel(voice), messages, way, skip)

    async def _dm(self, voice: Voice, to: int, events: Sequence[Event]) -> Receipt | None:
        notice, user_id = self._owed.notice, voice.record.user_of(to)
        shows_the_game = isinstance(notice, Ask) or notices.needs_events(notice)
        if shows_the_game and not (user_id and (await Access(self._line).rights(voice.record, user_id)).sees):
            if voice.table.unreachable:
                raise NoDm
            await self._bot.games.act(voice.record.id, Gone(to))
            return None
        voice = await with_posted_picture(for_reader(voice, to), self._line)
        return await self._posting.to_person(voice, to, notices.in_dm(voice, notice, to, events))

    async def _tell_of_lost_channel(self, voice: Voice, note: HostNote) -> None:
        """The host; or else the first player whose DMs are open; or else the channel above the thread."""
        table = voice.table
        if not table.unreachable:
            return
        for seat in sorted(table.humans, key=lambda seat: seat.holder != table.host):
            with suppress(NoDm):
                await self._dm(voice, seat.holder, ())
                return
        await self._in_parent(voice, [notices.host_note(voice, note, None)])

    async def _end_elsewhere(self, voice: Voice, events: Sequence[Event]) -> None:
        """In the thread if it has opened again, or else the channel above it, or else everyone's DMs."""
        record, messages = voice.record, notices.in_channel(voice, self._owed.notice, events, demo=False)
        reached = await self._try_channel(
            voice, record.home_channel_id, messages, "t"
        ) or await self._in_parent(voice, messages)
        for seat in () if reached else voice.table.humans:
            with suppress(NoDm):
                await self._dm(voice, seat.holder, events)
                reached = True
        if not reached and voice.table.humans:
            raise NowhereToPost
        await self._stores.answers.drop_pictures(record.id)

    async def _announce(self, voice: Voice) -> None:
        # Loaded again, for the link to the results that have just been posted.
        voice = replace(voice, record=await self._stores.games.load(voice.record.id))
        await self._in_parent(voice, notices.in_channel(voice, self._owed.notice, (), demo=False))

    async def _in_parent(self, voice: Voice, messages: Sequence[Message]) -> bool:
        """In the channel that the game's thread lies under, if there is one and it takes them."""
        record, parent_id = voice.record, None
        if record.home_channel_id != record.channel_id:
            parent_id = record.channel_id
        elif record.is_rematch and (thread := await self._thread(record)):
            parent_id = None if thread.is_private() else thread.parent_id
        return parent_id is not None and await self._try_channel(voice, parent_id, messages, "p")

    async def _try_channel(
        self, voice: Voice, channel_id: int, messages: Sequence[Message], way: str
    ) -> bool:
        try:
            receipt = await self._posting.to_channel(voice, channel_id, messages, way, skip=0)
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            log_rejection(voice.record.id, error)
            return False
        if receipt and receipt.results:
            await self._hold.mark(self._owed.number, receipt)
        return True

    async def _call_to_rematch(self, voice: Voice, earlier_id: int) -> Receipt | None:
        earlier, host = await voice_of(self._bot, await self._stores.games.load(earlier_id)), voice.table.host
        messages = notices.rematch_call(earlier, voice.short_name(host), voice.record.user_of(host))
        return await self._posting.to_channel(voice, voice.record.home_channel_id, messages, "t")

    async def _thread(self, record: Record) -> discord.Thread | None:
        with unless_refused():
            channel = await self._line.channel(record.home_channel_id)
            return channel if isinstance(channel, discord.Thread) else None
        return None

    async def _add_to_thread(self, record: Record) -> None:
        """So that it shows in their channel list. The game goes on without anyone who cannot be added."""
        if not (thread := await self._thread(record)):
            return
        for user_id in filter(None, (record.user_of(seat.holder) for seat in record.table.humans)):
            try:
                await self._line.add_to_thread(thread, user_id)
            except DiscordFailure as error:
                if not is_refusal(error):
                    raise
                log_rejection(record.id, error)
            await self._hold.renew()

    async def _recount(self, voice: Voice) -> None:
        record = voice.record
        for copy in await self._stores.outbox.copies_of_live_prompt(record, record.home_channel_id):
            try:
                if await self._line.is_prompt(copy):
                    await self._line.edit_buttons(copy, controls(voice))
            except DiscordFailure as error:
                log.info("Message %s keeps its old count: %s", copy.message_id, error)

    async def _lobby_edited(self, voice: Voice) -> bool:
        """False if no posted lobby could be brought up to date, so that a new one is needed."""
        edited = voice.table.status != "lobby"
        for copy in [] if voice.table.game else await self._stores.outbox.copies(voice.record.id):
            try:
                await self._line.edit(copy, lobby(voice))
                edited = True
            except DiscordFailure as error:
                if not is_refusal(error):
                    raise
                await self._stores.outbox.drop_copy(voice.record.id, copy)
        # Start takes the lobby's copy away, and may have come since the game was loaded.
        return edited or (await self._stores.games.load(voice.record.id)).table.status != "lobby"

    async def _channel(self, voice: Voice) -> int:
        record = voice.record
        if record.table_channel_id or not record.table.game or record.table.unreachable:
            return record.home_channel_id
        channel_id = await self._line.open_thread(record, clip(f"🎲 {voice.title()}: {voice.names()}", 100))
        await self._stores.games.set_table_channel(record.id, channel_id)
        await self._hold.renew()
        return channel_id
