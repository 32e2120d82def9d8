"""What a person may do in a game right now, and whether the bot can post in it: the server decides."""

from dataclasses import dataclass

import discord

from bot.client import DiscordFailure
from bot.storage.records import StoredGame
from bot.table.state import ChannelFault
from cogs.discord_api.api import DiscordApi, channel_fault, unless_refused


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
        """A member is as an interaction on the game's server gave them. For a user id, Discord is asked."""
        member = None
        with unless_refused():
            member = await self._api.member(stored.guild_id, person) if isinstance(person, int) else person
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
        """None if the channel is gone, or closed to the bot."""
        with unless_refused():
            channel = await self._api.channel(channel_id, member.guild)
            if isinstance(channel, discord.Thread):
                rights = await self.rights_in(channel.parent_id, member, in_thread=True)
                outside = channel.is_private() and rights and not rights.moderates
                return (
                    Rights() if outside and not await self._api.is_in_thread(channel, member.id) else rights
                )
            assert isinstance(channel, discord.abc.GuildChannel)
            return Rights.of(member, channel.permissions_for(member), in_thread=in_thread)
        return None

    async def fault(self, channel_id: int) -> ChannelFault | None:
        """Why the bot cannot post in a channel, found out without posting."""
        try:
            channel = await self._api.channel(channel_id)
        except DiscordFailure as error:
            if fault := channel_fault(error):
                return fault
            raise
        in_thread = isinstance(channel, discord.Thread)
        if isinstance(channel, discord.Thread):
            if channel.locked:
                return "locked"
            channel = channel.parent
        # Of another process's server, only that the channel can be fetched is known.
        if isinstance(channel, discord.abc.GuildChannel) and (me := channel.guild.me):
            return (
                None
                if Rights.of(me, channel.permissions_for(me), in_thread=in_thread).writes
                else "no-access"
            )
        return None
