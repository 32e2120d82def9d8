"""Talking to Discord by requests alone. With no gateway connection, a bot that runs is not disturbed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.client import DISCORD_ERRORS
from bot.errors import SetupError
from bot.setup.tokens import WHERE_TO_FIND_IT, WrongToken

SECONDS_FOR_AN_ANSWER = 30


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[discord.Client]:
    nobody = discord.AllowedMentions.none()
    async with discord.Client(intents=discord.Intents(guilds=True), allowed_mentions=nobody) as client:
        try:
            async with asyncio.timeout(SECONDS_FOR_AN_ANSWER):
                await client.login(token)
        except discord.LoginFailure:
            raise WrongToken(
                f"Discord refused the token. Only the newest one works, copied whole. {WHERE_TO_FIND_IT}"
            ) from None
        except DISCORD_ERRORS as error:
            raise SetupError(
                f"Cannot reach Discord: {describe(error)}. Check the network, and try again."
            ) from None
        yield client


def describe(error: BaseException) -> str:
    """A failed request in one line, without its headers, which hold the token."""
    if isinstance(error, discord.HTTPException):
        # Without a code, the text may be a proxy's whole web page, with the host's IP address in it.
        detail = f", code {error.code}: {' '.join(error.text.split())}" if error.code else ""
        return f"HTTP {error.status}{detail}"
    if isinstance(error, TimeoutError):
        return "no answer in time"
    return f"{type(error).__name__}: {error}"
