"""Saying hello to a server that has just added the bot."""

import logging
from dataclasses import replace
from datetime import timedelta

import discord
from discord.ext import commands

from bot.client import DiscordFailure, Spasmager
from bot.i18n import Texts, language_of
from bot.storage.connecting.engines import DatabaseError
from cogs.delivery.services import Services
from cogs.messages.buttons import new_game_button
from cogs.messages.layout import classic, row, say

log = logging.getLogger(__name__)

_NEW_FOR = timedelta(days=7)


class Greeting(commands.Cog):
    def __init__(self, bot: Spasmager) -> None:
        self._bot, self._api = bot, Services.of(bot).api

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def greet(self, guild: discord.Guild) -> None:
        """Greet a new server, also one that added the bot while it was off, as the first one always has."""
        channel, texts = guild.system_channel, Texts(language_of(guild.preferred_locale))
        if not (channel and channel.permissions_for(guild.me).send_messages):
            return
        if not guild.me.joined_at or self._bot.games.now() - guild.me.joined_at > _NEW_FOR:
            return
        hello = replace(classic(say(texts("hello")) + row(new_game_button(texts))), silent=True)
        try:
            with self._bot.working():
                if await self._bot.stores.servers.add(guild.id):
                    await self._api.send(channel.id, hello, f"hi{guild.id}")
        except (DatabaseError, DiscordFailure) as error:
            log.warning("Server %s could not be greeted: %s", guild.id, error)


async def setup(bot: Spasmager) -> None:
    await bot.add_cog(Greeting(bot))
