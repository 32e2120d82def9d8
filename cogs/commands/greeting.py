"""Saying hello to a server that has just added the bot."""

import logging
from dataclasses import replace

import discord
from discord.ext import commands

from bot.client import DiscordFailure, Spasmager
from bot.i18n import Texts, language_of
from cogs.delivery.services import Services
from cogs.messages.buttons import new_game_button
from cogs.messages.layout import classic, row, say

log = logging.getLogger(__name__)


class Greeting(commands.Cog):
    def __init__(self, bot: Spasmager) -> None:
        self._api = Services.of(bot).api

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channel, texts = guild.system_channel, Texts(language_of(guild.preferred_locale))
        if not (channel and channel.permissions_for(guild.me).send_messages):
            return
        hello = replace(classic(say(texts("hello")) + row(new_game_button(texts))), silent=True)
        try:
            await self._api.send(channel.id, hello, f"hi{guild.id}")
        except DiscordFailure as error:
            log.warning("Server %s could not be greeted: %s", guild.id, error)


async def setup(bot: Spasmager) -> None:
    await bot.add_cog(Greeting(bot))
