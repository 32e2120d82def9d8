"""What a person may do in a game right now, and whether the bot can post in it: the server decides.

Each question has three answers. Yes and no are returned. While Discord cannot say, `DiscordFailure` is
raised, so that the work waits and no caller can take not knowing for a no.
"""

from dataclasses import dataclass
from typing import Any

import discord

from bot.client import DiscordFailure
from bot.storage.records import StoredGame
from bot.table.state import ChannelFault
from cogs.discord_api.api import DiscordApi, available, channel_fault, is_refusal, unless_refused


@dataclass(frozen=True)
class Rights:
    sees: bool = False
    # Tapping a button that changes something; and having one's own words posted.
    acts: bool = False
    writes: bool = False
    moderates: bool = False

    @classmethod
    def of(cls, member: discord.Member, granted: discord.Permissions, *, in_thread: bool) -> "Rights":
        if granted.administrator:
            return cls(True, True, True, True)
        acts = granted.view_channel and not member.is_timed_out()
        writes = granted.send_messages_in_threads if in_thread else granted.send_messages
        return cls(
            granted.view_channel,
            acts,
            acts and writes,
            acts and (granted.manage_messages or granted.manage_guild),
        )


class Access:
    def __init__(self, api: DiscordApi) -> None:
        self._api = api

    async def rights(self, stored: StoredGame, person: discord.Member | int) -> Rights:
        """A person's rights in a game. A user id costs a request, and an interaction's member none."""
        try:
            member = await self._api.member(stored.guild_id, person) if isinstance(person, int) else person
        except DiscordFailure as error:
            # Only once the game knows that the bot is shut out is that a no for everyone.
            if is_refusal(error) and (stored.table.unreachable or stored.table.ending):
                return Rights()
            raise
        if member is None:
            return Rights()
        # The game's own thread is public, so the channel above it decides.
        in_thread = stored.table_channel_id != stored.channel_id
        if rights := await self.rights_in(stored.channel_id, member, in_thread=in_thread):
            return rights
        # With its channel gone, a game belongs to those who can move it elsewhere.
        involved = stored.number_of(member.id) is not None or member.guild_permissions.manage_guild
        return Rights.of(member, member.guild_permissions, in_thread=False) if involved else Rights()

    async def rights_in(
        self, channel_id: int, member: discord.Member, *, in_thread: bool = False
    ) -> Rights | None:
        """A member's rights in a channel. None if it is gone, or closed to the bot."""
        with unless_refused():
            channel = await self._api.channel(channel_id, available(member.guild))
            if isinstance(channel, discord.Thread):
                rights = await self.rights_in(channel.parent_id, member, in_thread=True)
                outside = channel.is_private() and rights and not rights.moderates
                return (
                    Rights() if outside and not await self._api.is_in_thread(channel, member.id) else rights
                )
            assert isinstance(channel, discord.abc.GuildChannel)
            if not _is_hidden(channel):
                return Rights.of(member, channel.permissions_for(member), in_thread=in_thread)
        return None

    async def is_age_restricted(self, channel_id: int) -> bool | None:
        """Whether a channel, or the one above a thread, is age-restricted. None if it is gone or hidden."""
        with unless_refused():
            channel = await self._api.channel(channel_id)
            if isinstance(channel, discord.Thread):
                return await self.is_age_restricted(channel.parent_id)
            if isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.ForumChannel):
                return None if _is_hidden(channel) else channel.is_nsfw()
        return None

    async def shares_readers(self, guild_id: int, source_id: int, channel_id: int) -> bool:
        """Whether whoever reads a channel may read another, the `source`. False if that is not known."""
        with unless_refused():
            guild = await self._api.guild(guild_id)
            source, channel = [await self._with_same_readers(each, guild) for each in (source_id, channel_id)]
            return source.id == channel.id or _is_open_to_everyone(source)
        return False

    async def _with_same_readers(self, channel_id: int, guild: discord.Guild) -> Any:
        """A channel, or the one above it if it is a public thread."""
        channel = await self._api.channel(channel_id, guild)
        if isinstance(channel, discord.Thread) and not channel.is_private():
            return await self._api.channel(channel.parent_id, guild)
        return channel

    async def fault(self, channel_id: int) -> ChannelFault | None:
        """Why the bot cannot post in a channel, found out without posting."""
        try:
            channel = await self._api.channel(channel_id)
        except DiscordFailure as error:
            if fault := channel_fault(error):
                return fault
            raise
        thread = channel if isinstance(channel, discord.Thread) else None
        if thread and thread.locked:
            return "locked"
        channel = thread.parent if thread else channel
        # Of another process's server, only that the channel can be fetched is known.
        if isinstance(channel, discord.abc.GuildChannel) and (me := channel.guild.me):
            available(channel.guild)
            if not Rights.of(me, channel.permissions_for(me), in_thread=thread is not None).writes:
                return "no-access"
            if not (thread or channel).permissions_for(me).embed_links:
                return "no-embeds"
        return None


class RightsInGame:
    """Remembers the rights that one piece of work has asked for, so that each costs one request."""

    def __init__(self, access: Access) -> None:
        self.access = access
        self._known: dict[tuple[int, int], Rights] = {}

    async def of(self, stored: StoredGame, person: discord.Member | int) -> Rights:
        key = stored.id, person if isinstance(person, int) else person.id
        if key not in self._known:
            self._known[key] = await self.access.rights(stored, person)
        return self._known[key]

    def note(self, stored: StoredGame, user_id: int, rights: Rights) -> None:
        self._known[stored.id, user_id] = rights


def _is_open_to_everyone(channel: object) -> bool:
    if not isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.ForumChannel):
        return False
    shuts_someone_out = any(overwrite.view_channel is False for overwrite in channel.overwrites.values())
    return channel.permissions_for(channel.guild.default_role).view_channel and not (
        shuts_someone_out or channel.is_nsfw()
    )


def _is_hidden(channel: discord.abc.GuildChannel) -> bool:
    """Whether the bot may not view a channel. Discord then gives it made-up overwrites."""
    me = channel.guild.me
    return me is not None and not channel.permissions_for(me).view_channel
