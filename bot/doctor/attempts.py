"""Trying one thing against Discord, and reporting a failure with what to do about it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord

from bot.client import DISCORD_ERRORS
from bot.doctor.diagnosis import Diagnosis, Level
from bot.errors import SetupError
from bot.setup.connection import SECONDS_FOR_AN_ANSWER, describe

Report = Callable[[Diagnosis], None]
REPORT_IT = "Please send this report to whoever maintains Spasmager."
_CLOSED_DMS = (
    "Allow Direct Messages in the server's Privacy Settings, or name another member with --user ID. "
    "Games work without, since a judge can also open the hand in the thread."
)
_ADVICE = {
    10003: "Check the channel's id.",
    10007: "Name a member of the server with --user ID.",
    10013: "Name a member of the server with --user ID.",
    20016: "Turn off the channel's slowmode.",
    20026: "Discord has quarantined the bot as spam. Appeal to Discord's developer support.",
    40003: "Wait some minutes, and try again.",
    40005: "The server refuses files of this size.",
    50001: "Under Edit Channel > Permissions, let the bot, and whoever --user names, view the channel.",
    50007: _CLOSED_DMS,
    50013: "Under Edit Channel > Permissions, give the bot what it lacks there.",
    50278: _CLOSED_DMS,
    160006: "The server has too many active threads. Close some.",
    200000: "Let the bot's role past the server's AutoMod rules.",
    200001: "Let the bot's role past the server's AutoMod rules.",
    400001: "Discord has limited this server's uploads, so its games go without pictures.",
}


@asynccontextmanager
async def attempt(report: Report, topic: str, passed: str | None = "passed") -> AsyncIterator[None]:
    """Run a block as one check, and report how it went.

    A failure ends only the block, so that other checks still run. With no `passed`, success is silent.
    """
    try:
        async with asyncio.timeout(SECONDS_FOR_AN_ANSWER):
            yield
    except SetupError as error:
        report(Diagnosis(Level.FAIL, topic, str(error)))
    except Exception as error:
        advice = _advice(error)
        level = Level.WARN if advice == _CLOSED_DMS else Level.FAIL
        report(Diagnosis(level, topic, f"{describe(error).rstrip('.')}. {advice}"))
    else:
        if passed:
            report(Diagnosis(Level.OK, topic, passed))


def _advice(error: Exception) -> str:
    if isinstance(error, discord.HTTPException) and error.code and error.status < 500:
        return _ADVICE.get(error.code, REPORT_IT)
    if isinstance(error, DISCORD_ERRORS):
        return "Check the network and discordstatus.com, and try again."
    return REPORT_IT
