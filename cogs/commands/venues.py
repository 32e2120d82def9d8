"""Whether a game can be played where a command was typed."""

import discord

from bot.games import Venue
from cogs.interaction.context import Call, Mistake

_FOR_PLAYING = ("view_channel", "embed_links", "attach_files", "read_message_history")
_FOR_THREADS = ("create_public_threads", "send_messages_in_threads")


def venue_here(call: Call) -> Venue:
    guild_id, channel = call.guild_id, call.interaction.channel
    assert channel
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    if missing := _missing(call, (*_FOR_PLAYING, sending)):
        raise Mistake("missing-permissions", names=missing)
    return Venue(guild_id, channel.id, _takes_threads(call) and not _missing(call, _FOR_THREADS))


def thread_advice(call: Call) -> list[str]:
    missing = _takes_threads(call) and _missing(call, _FOR_THREADS)
    return [call.words("missing-thread-permissions", names=missing)] if missing else []


def _takes_threads(call: Call) -> bool:
    return isinstance(call.interaction.channel, discord.TextChannel) and not call.bot.settings.demo


def _missing(call: Call, needed: tuple[str, ...]) -> str:
    granted = call.interaction.app_permissions
    lacking = [] if granted.administrator else [name for name in needed if not getattr(granted, name)]
    return ", ".join(f"**{call.words('permission-' + name.replace('_', '-'))}**" for name in lacking)
