"""What Discord tells of unasked: lost channels, deleted messages, and servers that come or go."""

import logging
from collections.abc import Collection
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import DiscordFailure, Spasmager
from bot.storage.connecting.engines import DatabaseError
from cogs.delivery import findings
from cogs.delivery.services import Services

log = logging.getLogger(__name__)


class ServerEvents(commands.Cog):
    """Acts on what Discord says of servers, channels and messages.

    A lost channel that it misses, the sweep finds before it takes a deadline.
    """

    def __init__(self, bot: Spasmager) -> None:
        self._bot, self._services = bot, Services.of(bot)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._check(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._check(event.guild_id, event.thread_id)
        else:
            await self._take_up_edits(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._check(channel.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            await self._check(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._report_deleted([event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._report_deleted(event.message_ids)

    @commands.Cog.listener()
    async def on_missed_delete(self, message_id: int) -> None:
        await self._report_deleted([message_id])

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._check(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._removed_from(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._bot.stores.servers.set_removed([guild.id], None)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up on the servers that removed the bot, or took it back, while it was down."""
        self._services.api.heard.connected(self._bot.games.now())
        present, shard_count = {guild.id for guild in self._bot.guilds}, self._bot.shard_count or 1
        known = await self._bot.stores.servers.known()
        ours = {guild: removed for guild, removed in known.items() if (guild >> 22) % shard_count == shard_id}
        await self._bot.stores.servers.set_removed(
            [guild for guild in ours if ours[guild] and guild in present], None
        )
        for guild_id, removed in ours.items():
            if not removed and guild_id not in present:
                await self._removed_from(guild_id)

    async def _removed_from(self, guild_id: int) -> None:
        await self._bot.stores.servers.set_removed([guild_id], self._bot.games.now())
        for stored in await self._bot.stores.games.open_in_server(guild_id):
            await findings.report_lost_channel(self._bot, stored.id, "removed")

    async def _report_deleted(self, message_ids: Collection[int]) -> None:
        changed: set[int] = set()
        try:
            with self._bot.working():
                for message_id in sorted(message_ids):
                    changed |= await findings.report_deleted(self._bot, message_id)
                for game_id in sorted(changed):
                    await self._services.publish(game_id)
        except DatabaseError as error:
            log.warning("A deleted message could not be looked up: %s", error)

    async def _take_up_edits(self, thread_id: int) -> None:
        """Make the edits that were put off while a thread was locked."""
        with suppress(DatabaseError):
            for game_id in await self._bot.stores.messages.take_up(thread_id, self._bot.games.now()):
                await self._services.publish(game_id)

    async def _check(self, guild_id: int, thread_id: int | None = None) -> None:
        """Pause the game in a thread that is closed to the bot; or with no thread, any such on the server."""
        try:
            for stored in await self._bot.stores.games.open_in_server(guild_id):
                if stored.table.unreachable or thread_id not in (None, stored.home_channel_id):
                    continue
                if fault := await self._services.access.fault(stored.home_channel_id):
                    with self._bot.working():
                        await findings.report_lost_channel(self._bot, stored.id, fault)
                        await self._services.publish(stored.id)
        except (DatabaseError, DiscordFailure) as error:
            log.warning("Server %s changed, and its games could not be looked at: %r", guild_id, error)


async def setup(bot: Spasmager) -> None:
    await bot.add_cog(ServerEvents(bot))
