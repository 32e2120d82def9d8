"""Rendering something of a game for the caller alone, with only the words that they may read here."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.storage.records import Post, StoredGame
from cogs.delivery.renderer import Renderer
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import is_age_restricted
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message

T = TypeVar("T")


async def rendered(
    ctx: InteractionContext,
    stored: StoredGame,
    make: Callable[[RenderContext], T],
    *,
    looks_back: bool = False,
) -> T:
    """Call `make` with what people wrote, and with the game's events if it `looks_back`."""
    renderer = await Renderer.load(ctx.bot, ctx.services.api, stored, ctx.known_rights)
    if looks_back:
        await renderer.load_events()
    return await _filtered(ctx, renderer, make)


async def rendered_with_picture(
    ctx: InteractionContext,
    stored: StoredGame,
    make: Callable[[RenderContext], Message],
    *,
    looks_back: bool = False,
) -> Message:
    """As `rendered`, for a message that may show an answer's picture."""
    renderer = await Renderer.load(ctx.bot, ctx.services.api, stored, ctx.known_rights)
    if looks_back:
        await renderer.load_events()
    return await renderer.with_pictures(await _filtered(ctx, renderer, make))


async def may_quote(ctx: InteractionContext, stored: StoredGame, channel_id: int) -> bool:
    """Whether words that belong in a channel may be shown where the caller is, as far as its age limit goes.

    In a DM they may, to someone who has taken part or follows, and so has been let in.
    """
    user_id = ctx.person.user_id
    if is_age_restricted(ctx) or ctx.interaction.channel_id == channel_id:
        return True
    if ctx.interaction.guild_id is None and (
        stored.number_of(user_id) or await ctx.stores.subscriptions.follows(stored.id, user_id)
    ):
        return True
    restricted = await ctx.services.access.is_age_restricted(channel_id)
    return not (stored.table.setup.age_restricted if restricted is None else restricted)


async def require_let_in(ctx: InteractionContext, stored: StoredGame) -> None:
    """Refuse to let the caller into an age-restricted game from outside, since its words go to their DMs."""
    if not await may_quote(ctx, stored, stored.home_channel_id):
        raise UserError("join-age-restricted", link=(await ctx.names(stored)).link)


async def _filtered(ctx: InteractionContext, renderer: Renderer, make: Callable[[RenderContext], T]) -> T:
    stored, channels = renderer.stored, dict[int, bool]()

    async def may_show(_: int, post: Post) -> bool:
        if stored.user_of(post.author) == ctx.person.user_id:
            return True
        channel_id = post.channel_id or stored.home_channel_id
        if channel_id not in channels:
            channels[channel_id] = await may_quote(ctx, stored, channel_id) and await _sees(
                ctx, stored, channel_id
            )
        # What was posted was checked then.
        return channels[channel_id] and (post.posted or await renderer.author_may_write(post))

    made, _ = await renderer.filtered(lambda context: make(replace(context, texts=ctx.texts)), may_show)
    return made


async def _sees(ctx: InteractionContext, stored: StoredGame, channel_id: int) -> bool:
    """Whether the caller, who sees the game, may also read a channel that it has moved from."""
    member = ctx.interaction.user
    if channel_id == stored.home_channel_id:
        return True
    rights = (
        await ctx.services.access.rights_in(channel_id, member)
        if isinstance(member, discord.Member)
        else None
    )
    return rights.sees if rights else stored.number_of(member.id) is not None
