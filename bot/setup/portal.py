"""Settings in the Developer Portal that get in the bot's way."""

from collections.abc import Iterator

import discord

from bot.client import PERMISSIONS


def invite_link(application: discord.AppInfo) -> str:
    return discord.utils.oauth_url(application.id, permissions=PERMISSIONS)


def portal_problems(application: discord.AppInfo) -> Iterator[str]:
    """Each setting that keeps the bot from working, and how to change it."""
    if application.interactions_endpoint_url:
        yield (
            "An Interactions Endpoint URL is set, so no command or tap reaches the bot. "
            "Empty it under General Information, and save."
        )
    if application.bot_require_code_grant:
        yield (
            "Requires OAuth2 Code Grant is on, so the invitation link fails. Turn it off under Bot, and save."
        )
    if application.user_integration_config and not application.guild_integration_config:
        yield "Guild Install is off, so the bot cannot join a server. Tick it under Installation, and save."
