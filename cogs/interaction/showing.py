"""Rendering something of a game for the caller alone, with only the words that they may read here."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, cast

import discord

from bot.storage.records import StoredGame
from cogs.delivery.renderer import Renderer
from cogs.delivery.viewers import Viewer, is_past_age_limit
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import is_age_restricted
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message
from cogs.messages.post_reader import PostReader

T = TypeVar("T")


async def rendered(
    ctx: InteractionContext,
    stored: StoredGame,
    make: Callable[[RenderContext], T],
    *,
    looks_back: bool = False,
) -> T:
    """Call `make` with what people wrote, and with the game's events if it `looks_back`.

    If that gives a message with an answer's picture, the picture is loaded too.
    """
    renderer = await Renderer.load(ctx.bot, ctx.services.api, stored, ctx.known_rights)
    if looks_back:
        await renderer.load_events()
    renderer.context = replace(renderer.context, texts=ctx.texts)
    made, _ = await renderer.filtered(make, await _viewer(ctx, stored), is_reply=True)
    return cast(T, await renderer.with_pictures(made)) if isinstance(made, Message) else made


async def for_a_form(ctx: InteractionContext, stored: StoredGame) -> RenderContext:
    """What a form may show: the caller's own words, and the card that stood beside its button.

    Nothing is checked, since a form must open at once, before any request to Discord.
    """
    return replace(await ctx.names(stored), posts=PostReader(await ctx.stores.posts.of_game(stored.id)))


async def may_quote(ctx: InteractionContext, stored: StoredGame, channel_id: int) -> bool:
    """Whether a channel's words may be shown where the caller is, as far as its age limit goes."""
    viewer = await _viewer(ctx, stored)
    return viewer.channel_id == channel_id or await is_past_age_limit(
        ctx.known_rights, stored, viewer, channel_id
    )


async def require_let_in(ctx: InteractionContext, stored: StoredGame) -> None:
    """Refuse to let the caller into an age-restricted game from outside, since its words go to their DMs."""
    if not await may_quote(ctx, stored, stored.home_channel_id):
        raise UserError("join-age-restricted", link=(await ctx.names(stored)).link)


async def _viewer(ctx: InteractionContext, stored: StoredGame) -> Viewer:
    """The caller. In a DM they are past a game's age limit if they have taken part or follow it."""
    user = ctx.interaction.user
    if isinstance(user, discord.Member):
        person = user if user.guild.id == stored.guild_id else user.id
        return Viewer(ctx.interaction.channel_id, person, is_age_restricted(ctx))
    is_let_in = stored.number_of(user.id) or await ctx.stores.subscriptions.follows(stored.id, user.id)
    return Viewer(None, user.id, bool(is_let_in))
