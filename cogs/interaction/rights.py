"""What the caller of an interaction may do in a game, wherever they call from."""

from typing import Literal

import discord

from bot.storage.records import StoredGame
from cogs.discord_api.access import Rights
from cogs.interaction.context import InteractionContext, UserError


async def rights_of(ctx: InteractionContext, stored: StoredGame) -> Rights:
    """What the caller may do in a game. Outside its own channel, Discord may have to be asked."""
    interaction, user = ctx.interaction, ctx.interaction.user
    if not (isinstance(user, discord.Member) and interaction.guild_id == stored.guild_id):
        return await ctx.known_rights.of(stored, user.id)
    if interaction.channel_id == stored.home_channel_id:
        in_thread = isinstance(interaction.channel, discord.Thread)
        ctx.known_rights.note(stored, user.id, Rights.of(user, interaction.permissions, in_thread=in_thread))
    return await ctx.known_rights.of(stored, user)


async def require(
    ctx: InteractionContext, stored: StoredGame, right: Literal["sees", "acts", "writes"]
) -> None:
    rights = await rights_of(ctx, stored)
    if not getattr(rights, right):
        raise UserError("may-not-write" if rights.sees else "may-not-see")


async def load_game(ctx: InteractionContext, game_id: int) -> StoredGame:
    """Load a game, if the caller may see it."""
    stored = await ctx.load(game_id)
    await require(ctx, stored, "sees")
    return stored


async def load_for_a_form(ctx: InteractionContext, game_id: int) -> StoredGame:
    """Load a game to open a form. Outside its channel rights can cost a request, and wait for the submit."""
    stored = await ctx.load(game_id)
    if ctx.interaction.channel_id == stored.home_channel_id:
        await require(ctx, stored, "writes")
    return stored


def is_age_restricted(ctx: InteractionContext) -> bool:
    """Whether the caller is in an age-restricted channel."""
    channel = ctx.interaction.channel
    return (
        isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread) and channel.is_nsfw()
    )
