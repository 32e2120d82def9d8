"""Whether a game can be played where a command was typed."""

import discord
from discord.abc import Snowflake

from bot.games import Venue
from cogs.discord_api.access import Rights
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import is_age_restricted

_FOR_PLAYING = ("view_channel", "embed_links", "attach_files", "read_message_history")
_FOR_THREADS = ("create_public_threads", "send_messages_in_threads")


def venue_here(ctx: InteractionContext) -> Venue:
    return _venue(ctx, ctx.interaction.channel, ctx.interaction.app_permissions)


def venue_above(ctx: InteractionContext) -> Venue:
    """The text channel above the caller's thread, if they could open a game there. Otherwise it is here."""
    here, member = ctx.interaction.channel, ctx.interaction.user
    above = here.parent if isinstance(here, discord.Thread) and not here.is_private() else None
    if (
        isinstance(above, discord.TextChannel)
        and isinstance(member, discord.Member)
        and may_open(member, above.permissions_for(member), in_thread=False)
    ):
        return _venue(ctx, above, above.permissions_for(above.guild.me))
    return venue_here(ctx)


def may_open(member: discord.Member, granted: discord.Permissions, *, in_thread: bool) -> bool:
    """Whether someone could have typed `/spasmager new` in a channel, and may post there."""
    return granted.use_application_commands and Rights.of(member, granted, in_thread=in_thread).writes


def thread_advice(ctx: InteractionContext) -> list[str]:
    takes_threads = isinstance(ctx.interaction.channel, discord.TextChannel)
    missing = takes_threads and _missing(ctx, ctx.interaction.app_permissions, _FOR_THREADS)
    return [ctx.texts("missing-thread-permissions", names=missing)] if missing else []


def _venue(ctx: InteractionContext, channel: Snowflake | None, granted: discord.Permissions) -> Venue:
    guild_id, is_thread = ctx.guild_id, isinstance(channel, discord.Thread)
    assert channel
    if missing := _missing(
        ctx, granted, (*_FOR_PLAYING, "send_messages_in_threads" if is_thread else "send_messages")
    ):
        raise UserError("missing-permissions", names=missing)
    threads = isinstance(channel, discord.TextChannel) and not _missing(ctx, granted, _FOR_THREADS)
    return Venue(guild_id, channel.id, threads, is_thread, is_age_restricted(ctx))


def _missing(ctx: InteractionContext, granted: discord.Permissions, needed: tuple[str, ...]) -> str:
    lacking = [] if granted.administrator else [name for name in needed if not getattr(granted, name)]
    return ", ".join(f"**{ctx.texts('permission-' + name.replace('_', '-'))}**" for name in lacking)
