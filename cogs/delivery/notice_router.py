"""Sending one row of an outbox: to whom, and where it goes instead if it cannot go there."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.client import DiscordFailure, Spasmager
from bot.storage.outbox_store import Receipt
from bot.storage.records import OutboxRow, StoredGame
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
from cogs.delivery.lease_keeper import LeaseKeeper
from cogs.delivery.message_sender import MessageSender, NoDm, is_the_messages_fault, log_rejection
from cogs.delivery.rendering import (
    for_reader,
    render_context,
    with_posted_picture,
    withdraw_unshown,
    without_barred,
)
from cogs.discord_api.access import Access
from cogs.discord_api.api import DiscordApi, is_refusal, unless_refused
from cogs.messages import notices
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message
from cogs.messages.lobby import lobby
from cogs.messages.prompt import controls
from cogs.messages.results import posts_quotable
from cogs.messages.text import clip

log = logging.getLogger(__name__)


class NowhereToPost(Exception):
    """An ending has reached nobody, and stays owed."""


class NoticeRouter:
    def __init__(
        self,
        bot: Spasmager,
        api: DiscordApi,
        lease_keeper: LeaseKeeper,
        owed: OutboxRow,
        *,
        checked: int | None = None,
        urgent: bool = False,
    ) -> None:
        """`checked` is a user who has just been found to be allowed to write in the game."""
        self._bot, self._stores, self._api, self._lease_keeper, self._owed = (
            bot,
            bot.stores,
            api,
            lease_keeper,
            owed,
        )
        # A story answers a tap; and a game's first tap waits until the hands have gone out.
        urgent = urgent or isinstance(owed.notice, Story | Hand)
        self._checked, self._message_sender = (
            checked,
            MessageSender(bot, api, lease_keeper, owed, urgent=urgent),
        )

    async def deliver(self, stored: StoredGame) -> Receipt | None:
        """Returns the receipt of the row's last message, if it had any. The caller marks the row."""
        notice = self._owed.notice
        if isinstance(notice, Story | Ask) and is_late(
            stored.table, self._owed.queued_at, self._bot.games.now()
        ):
            stored = await self._bot.games.act(stored.id, Delivering(notice.prompt, self._owed.queued_at))
        events = await self._stores.games.events(stored.id) if notices.needs_events(notice) else []
        render = await self._render_without_barred(stored, events)
        match notice:
            case AddToThread():
                await self._add_to_thread(stored)
            case Recount():
                if stored.table.asks(notice.prompt):
                    await self._recount(render)
            case Lobby(edit=True) if await self._lobby_edited(render):
                pass
            case Announcement():
                await self._announce(render)
            case RematchCall(of):
                return await self._call_to_rematch(render, of)
            case HostNote():
                await self._tell_of_lost_channel(render, notice)
            case Results() if stored.table.unreachable:
                await self._end_elsewhere(render, events)
            case _:
                return await self._by_dm_or_in_channel(render, events)
        return None

    async def _render_without_barred(self, stored: StoredGame, events: Sequence[Event]) -> RenderContext:
        notice = self._owed.notice
        needed = notices.posts_needed(stored.table, notice, events)
        render = await render_context(self._bot, stored, needed)
        if isinstance(notice, Results):
            return await without_barred(self._api, render, posts_quotable(render, events), self._checked)
        allowed = await without_barred(self._api, render, needed, self._checked)
        due_now = needed if isinstance(notice, Story) else notices.secret_on_the_table(stored.table)
        return await withdraw_unshown(self._bot, render, allowed, due_now)

    async def _by_dm_or_in_channel(self, render: RenderContext, events: Sequence[Event]) -> Receipt | None:
        notice, demo = self._owed.notice, self._bot.settings.demo
        try:
            if not demo and (to := notices.dm_recipient(render.table, notice)):
                with suppress(NoDm):
                    return await self._dm(render, to, events)
            messages, way, skip = notices.in_channel(render, notice, events, demo=demo), "t", None
        except Exception as error:
            if not is_the_messages_fault(error):
                raise
            log_rejection(render.stored.id, error)
            messages, way, skip = notices.bare(render, notice), "b", 0
        return await self._message_sender.to_channel(render, await self._channel(render), messages, way, skip)

    async def _dm(self, render: RenderContext, to: int, events: Sequence[Event]) -> Receipt | None:
        notice, user_id = self._owed.notice, render.stored.user_of(to)
        shows_the_game = isinstance(notice, Ask) or notices.needs_events(notice)
        if shows_the_game and not (user_id and (await Access(self._api).rights(render.stored, user_id)).sees):
            if render.table.unreachable:
                raise NoDm
            await self._bot.games.act(render.stored.id, Gone(to))
            return None
        render = await with_posted_picture(for_reader(render, to), self._api)
        return await self._message_sender.to_person(render, to, notices.in_dm(render, notice, to, events))

    async def _tell_of_lost_channel(self, render: RenderContext, note: HostNote) -> None:
        """The host; or else the first player whose DMs are open; or else the channel above the thread."""
        table = render.table
        if not table.unreachable:
            return
        for seat in sorted(table.humans, key=lambda seat: seat.holder != table.host):
            with suppress(NoDm):
                await self._dm(render, seat.holder, ())
                return
        await self._in_parent(render, [notices.host_note(render, note, None)])

    async def _end_elsewhere(self, render: RenderContext, events: Sequence[Event]) -> None:
        """In the thread if it has opened again, or else the channel above it, or else everyone's DMs."""
        stored, messages = render.stored, notices.in_channel(render, self._owed.notice, events, demo=False)
        reached = await self._try_channel(
            render, stored.home_channel_id, messages, "t"
        ) or await self._in_parent(render, messages)
        for seat in () if reached else render.table.humans:
            with suppress(NoDm):
                await self._dm(render, seat.holder, events)
                reached = True
        if not reached and render.table.humans:
            raise NowhereToPost
        await self._stores.submissions.drop_pictures(stored.id)

    async def _announce(self, render: RenderContext) -> None:
        # Loaded again, for the link to the results that have just been posted.
        render = replace(render, stored=await self._stores.games.load(render.stored.id))
        await self._in_parent(render, notices.in_channel(render, self._owed.notice, (), demo=False))

    async def _in_parent(self, render: RenderContext, messages: Sequence[Message]) -> bool:
        """In the channel that the game's thread lies under, if there is one and it takes them."""
        stored, parent_id = render.stored, None
        if stored.home_channel_id != stored.channel_id:
            parent_id = stored.channel_id
        elif stored.is_rematch and (thread := await self._thread(stored)):
            parent_id = None if thread.is_private() else thread.parent_id
        return parent_id is not None and await self._try_channel(render, parent_id, messages, "p")

    async def _try_channel(
        self, render: RenderContext, channel_id: int, messages: Sequence[Message], way: str
    ) -> bool:
        try:
            receipt = await self._message_sender.to_channel(render, channel_id, messages, way, skip=0)
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            log_rejection(render.stored.id, error)
            return False
        if receipt and receipt.results:
            await self._lease_keeper.mark(self._owed.number, receipt)
        return True

    async def _call_to_rematch(self, render: RenderContext, earlier_id: int) -> Receipt | None:
        earlier, host = (
            await render_context(self._bot, await self._stores.games.load(earlier_id)),
            render.table.host,
        )
        messages = notices.rematch_call(earlier, render.short_name(host), render.stored.user_of(host))
        return await self._message_sender.to_channel(render, render.stored.home_channel_id, messages, "t")

    async def _thread(self, stored: StoredGame) -> discord.Thread | None:
        with unless_refused():
            channel = await self._api.channel(stored.home_channel_id)
            return channel if isinstance(channel, discord.Thread) else None
        return None

    async def _add_to_thread(self, stored: StoredGame) -> None:
        """So that it shows in their channel list. The game goes on without anyone who cannot be added."""
        if not (thread := await self._thread(stored)):
            return
        for user_id in filter(None, (stored.user_of(seat.holder) for seat in stored.table.humans)):
            try:
                await self._api.add_to_thread(thread, user_id)
            except DiscordFailure as error:
                if not is_refusal(error):
                    raise
                log_rejection(stored.id, error)
            await self._lease_keeper.renew()

    async def _recount(self, render: RenderContext) -> None:
        stored = render.stored
        for copy in await self._stores.outbox.copies_of_live_prompt(stored, stored.home_channel_id):
            try:
                if await self._api.is_prompt(copy):
                    await self._api.edit_buttons(copy, controls(render))
            except DiscordFailure as error:
                log.info("Message %s keeps its old count: %s", copy.message_id, error)

    async def _lobby_edited(self, render: RenderContext) -> bool:
        """False if no posted lobby could be brought up to date, so that a new one is needed."""
        edited = render.table.status != "lobby"
        for copy in [] if render.table.game else await self._stores.outbox.copies(render.stored.id):
            try:
                await self._api.edit(copy, lobby(render))
                edited = True
            except DiscordFailure as error:
                if not is_refusal(error):
                    raise
                await self._stores.outbox.drop_copy(render.stored.id, copy)
        # Start takes the lobby's copy away, and may have come since the game was loaded.
        return edited or (await self._stores.games.load(render.stored.id)).table.status != "lobby"

    async def _channel(self, render: RenderContext) -> int:
        stored = render.stored
        if stored.table_channel_id or not stored.table.game or stored.table.unreachable:
            return stored.home_channel_id
        channel_id = await self._api.open_thread(stored, clip(f"🎲 {render.title()}: {render.names()}", 100))
        await self._stores.games.set_table_channel(stored.id, channel_id)
        await self._lease_keeper.renew()
        return channel_id
