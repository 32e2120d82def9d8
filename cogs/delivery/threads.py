"""A game's thread: making it, and what lies above it."""

import discord

from bot.table.subjects import ThreadName
from cogs.delivery.lease_keeper import LeaseKeeper
from cogs.delivery.renderer import Renderer
from cogs.discord_api.api import unless_refused
from cogs.messages.by_subject import thread_name


async def channel_to_play_in(renderer: Renderer, lease_keeper: LeaseKeeper) -> int:
    """Where a game's messages go now. The first after Start makes its thread."""
    stored = renderer.stored
    if stored.table_channel_id or not stored.table.game:
        return stored.home_channel_id
    name = ThreadName(tuple(seat.holder for seat in stored.table.seats))
    channel_id = await renderer.api.open_thread(stored, thread_name(renderer.context, name))
    is_thread = channel_id != stored.channel_id
    await renderer.bot.stores.games.set_table_channel(stored.id, channel_id, name if is_thread else None)
    await lease_keeper.renew()
    return channel_id


async def thread_of(renderer: Renderer) -> discord.Thread | None:
    with unless_refused():
        channel = await renderer.api.channel(renderer.stored.home_channel_id)
        return channel if isinstance(channel, discord.Thread) else None
    return None


async def channel_above(renderer: Renderer) -> int | None:
    """The channel that a game was opened in, or that the public thread of a rematch lies under."""
    stored = renderer.stored
    if stored.home_channel_id != stored.channel_id:
        return stored.channel_id
    thread = await thread_of(renderer) if stored.is_rematch else None
    return thread.parent_id if thread and not thread.is_private() else None


async def text_channel_above(renderer: Renderer) -> int | None:
    """The text channel under which a game is played in a public thread, if it is."""
    thread = await thread_of(renderer)
    with unless_refused():
        if thread and not thread.is_private():
            return (
                thread.parent_id
                if isinstance(await renderer.api.channel(thread.parent_id), discord.TextChannel)
                else None
            )
    return None
