"""Pausing a game as soon as Discord says that its channel was deleted, locked or closed to the bot."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import DiscordFailure, Spasmager
from bot.storage.engines import DatabaseError
from bot.table.actions import LoseChannel
from cogs.delivery.services import Services

log = logging.getLogger(__name__)


class Channels(commands.Cog):
    """What this misses, the sweep finds before it takes a deadline."""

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
            await self._finish_withdrawals(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._check(channel.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            await self._check(after.guild.id)

    async def _finish_withdrawals(self, thread_id: int) -> None:
        """The thread may have been locked until now."""
        with suppress(DatabaseError):
            for game_id in await self._bot.stores.submissions.games_stale_in(thread_id):
                await self._services.refresher.refresh(game_id)

    async def _check(self, guild_id: int, thread_id: int | None = None) -> None:
        """A channel's change reaches the threads under it, so then every game on the server is looked at."""
        try:
            for stored in await self._bot.stores.games.open_in_server(guild_id):
                if stored.table.unreachable or thread_id not in (None, stored.home_channel_id):
                    continue
                if fault := await self._services.access.fault(stored.home_channel_id):
                    with self._bot.working():
                        await self._bot.games.act(stored.id, LoseChannel(fault))
                        await self._services.sender.deliver(stored.id)
        except (DatabaseError, DiscordFailure) as error:
            log.warning("Server %s changed, and its games could not be looked at: %r", guild_id, error)


async def setup(bot: Spasmager) -> None:
    await bot.add_cog(Channels(bot))
