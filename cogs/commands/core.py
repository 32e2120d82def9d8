"""Sets up what the other extensions build on."""

import logging

import discord
from discord import app_commands

from bot.client import Spasmager
from bot.i18n import Texts, language_of
from cogs.commands.asset_check import check_assets
from cogs.delivery.services import Services
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.handling import handle
from cogs.interaction.routing import Router, add_taps

log = logging.getLogger(__name__)


async def cancel(ctx: InteractionContext, language: str) -> None:
    await ctx.acknowledge()
    await ctx.rewrite(Texts(language_of(language))("cancelled"))


async def on_command_error(
    interaction: discord.Interaction[Spasmager], error: app_commands.AppCommandError
) -> None:
    """Answer what fails before a handler runs, such as a command from another version."""

    async def explain(_: InteractionContext) -> None:
        raise UserError("unknown-command")

    log.warning("A command could not be started: %r", error)
    if interaction.type is discord.InteractionType.application_command:
        await handle(interaction, explain)


async def setup(bot: Spasmager) -> None:
    check_assets()
    await bot.add_cog(Services(bot))
    await bot.add_cog(Router())
    bot.tree.error(on_command_error)
    add_taps(bot, cancel=cancel)
