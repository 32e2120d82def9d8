"""`spasmager setup`: from no Discord application to a bot that has joined a server."""

import asyncio
import getpass
import os
from contextlib import suppress
from pathlib import Path

import discord

from bot.client import DISCORD_ERRORS
from bot.errors import SetupError
from bot.i18n import DEFAULT_LANGUAGE, Texts, in_every_language
from bot.settings import load_settings
from bot.setup.connection import SECONDS_FOR_AN_ANSWER, describe, logged_in
from bot.setup.env_file import save_token
from bot.setup.portal import invite_link, portal_problems
from bot.setup.tokens import WrongToken, token_in

_SECONDS_BETWEEN_LOOKS = 3.0
_SERVERS_NAMED = 5
_IN_THE_PORTAL = """
Make the bot on Discord:

  1. Open https://discord.com/developers/applications and log in.
  2. Click New Application, name it Spasmager, and click Create.
  3. Click Bot on the left, then Reset Token, then Copy.

Whoever has the token controls the bot, so show it to nobody.
"""


def run_setup(pasted: str | None, *, interactive: bool, wait: float) -> None:
    """Get a token, check and save it, and help to invite the bot.

    `pasted` is a token from a script. Without one, the settings' is tried, or a person is asked.
    """
    stored = load_settings().token
    current = stored.get_secret_value() if stored else None
    if interactive and pasted is None:
        token, application = _ask(current)
    elif (given := current if pasted is None else pasted) is not None:
        token, application = _check(given)
    else:
        raise SetupError("There is no terminal to ask for the token in. Use --token-stdin or DISCORD_TOKEN.")
    _save(token)
    problems = list(portal_problems(application))
    for problem in problems:
        _say(f"\nFix this: {problem}")
    if problems:
        raise SetupError("\nDo that at https://discord.com/developers/applications, and run setup again.")
    _say(f"\nOpen this link, and pick a server that you own or manage:\n\n  {invite_link(application)}\n")
    if servers := asyncio.run(_servers(token, wait)):
        _say(f"The bot has joined {', '.join(servers)}.")
    elif wait:
        raise SetupError("The bot has joined no server yet. The token is saved, so just run setup again.")
    _say(_what_comes_next())


def _say(text: str) -> None:
    print(text, flush=True)


def _ask(current: str | None) -> tuple[str, discord.AppInfo]:
    working = None
    if current:
        _say("Checking the token that is already set ...")
        working = _tried(current)
    if working:
        question = "Press Enter to keep it, or paste another (it stays hidden): "
    else:
        _say(_IN_THE_PORTAL)
        question = "Paste the token (it stays hidden), and press Enter: "
    while True:
        pasted = getpass.getpass(question)
        if chosen := working if working and not pasted.strip() else _tried(pasted):
            return chosen


def _tried(pasted: str) -> tuple[str, discord.AppInfo] | None:
    try:
        return _check(pasted)
    except WrongToken as error:
        _say(str(error))
        return None


def _check(pasted: str) -> tuple[str, discord.AppInfo]:
    async def application_of(token: str) -> discord.AppInfo:
        async with logged_in(token) as client:
            assert client.application
            return client.application

    token = token_in(pasted)
    application = asyncio.run(application_of(token))
    _say(f"The token works, and belongs to {application.name}.")
    return token, application


def _save(token: str) -> None:
    file = Path(".env")
    save_token(file, token)
    _say(f"It is saved in {file.resolve()}.")
    if os.environ.get("DISCORD_TOKEN", "").strip() not in ("", token):
        _say("\nNote: the environment has another DISCORD_TOKEN, which wins over the file. Unset it.")


async def _servers(token: str, wait: float) -> list[str]:
    """Some of the bot's servers, as soon as it has one, or none once the wait is over."""
    async with logged_in(token) as client:
        if (names := await _server_names(client)) or not wait:
            return names
        _say("Waiting for the bot to join. Ctrl+C stops waiting, and loses nothing ...")
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                while not names:
                    await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
                    names = await _server_names(client)
        return names


async def _server_names(client: discord.Client) -> list[str]:
    try:
        async with asyncio.timeout(SECONDS_FOR_AN_ANSWER):
            return [guild.name async for guild in client.fetch_guilds(limit=_SERVERS_NAMED)]
    except DISCORD_ERRORS as error:
        if isinstance(error, discord.HTTPException) and 400 <= error.status < 500:
            raise SetupError(f"Discord refused to list the bot's servers: {describe(error)}.") from None
        # An outage may be over at the next look.
        return []


def _what_comes_next() -> str:
    # Set by whatever wraps the command: launch.py, the server's script or Compose.
    start = os.environ.get("SPASMAGER_START_COMMAND", "spasmager run")
    usual = Texts(DEFAULT_LANGUAGE)("command-new")
    others = sorted(set(in_every_language("command-new")) - {usual})
    translated = f"\n     (or /spasmager {' or '.join(others)}, if Discord is in another language)"
    return (
        f"\nTo play:\n\n  1. Start the bot, and leave it running:  {start}\n"
        f"  2. In a channel on the server, type:     /spasmager {usual}{translated if others else ''}"
    )
