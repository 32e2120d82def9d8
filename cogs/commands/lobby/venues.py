"""Whether a game can be played where a command was typed."""

import discord

from bot.games import Venue
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import is_age_restricted

_FOR_PLAYING = ("view_channel", "embed_links", "attach_files", "read_message_history")
_FOR_THREADS = ("create_public_threads", "send_messages_in_threads")


def venue_here(ctx: InteractionContext) -> Venue:
    guild_id, channel = ctx.guild_id, ctx.interaction.channel
    assert channel
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    if missing := _missing(ctx, (*_FOR_PLAYING, sending)):
        raise UserError("missing-permissions", names=missing)
    return Venue(
        guild_id,
        channel.id,
        _takes_threads(ctx) and not _missing(ctx, _FOR_THREADS),
        isinstance(channel, discord.Thread),
        is_age_restricted(ctx),
    )


def thread_advice(ctx: InteractionContext) -> list[str]:
    missing = _takes_threads(ctx) and _missing(ctx, _FOR_THREADS)
    return [ctx.texts("missing-thread-permissions", names=missing)] if missing else []


def _takes_threads(ctx: InteractionContext) -> bool:
    return isinstance(ctx.interaction.channel, discord.TextChannel)


def _missing(ctx: InteractionContext, needed: tuple[str, ...]) -> str:
    granted = ctx.interaction.app_permissions
    lacking = [] if granted.administrator else [name for name in needed if not getattr(granted, name)]
    return ", ".join(f"**{ctx.texts('permission-' + name.replace('_', '-'))}**" for name in lacking)
