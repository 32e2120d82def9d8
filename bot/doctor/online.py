"""`spasmager doctor --online`: the checks that call Discord. They leave a running bot and its games alone."""

import platform

import discord
from discord import app_commands

from bot.doctor.attempts import Report, attempt
from bot.doctor.diagnosis import Diagnosis, Level
from bot.doctor.probes import Probes
from bot.doctor.servers import Server, fetch_server, find_channel
from bot.errors import SetupError
from bot.settings import load_settings
from bot.setup.connection import logged_in
from bot.setup.portal import invite_link, portal_problems
from bot.setup.tokens import token_in

_MOST_SERVERS = 10


async def examine_online(channel: str | None, user_id: int | None, report: Report) -> None:
    system = f"{platform.system()} {platform.release()}"
    versions = f"Python {platform.python_version()}, discord.py {discord.__version__}, {system}"
    report(Diagnosis(Level.OK, "versions", versions))
    try:
        async with logged_in(_token()) as client:
            await examine_application(client, channel, user_id, report)
    except (SetupError, OSError) as error:
        report(Diagnosis(Level.FAIL, "login", str(error)))


def _token() -> str:
    secret = load_settings().token
    if secret is None:
        raise SetupError("There is no token. `spasmager setup` saves one.")
    token = secret.get_secret_value()
    if token_in(token) != token:
        raise SetupError("DISCORD_TOKEN has quotes or the like around it. `spasmager setup` mends that.")
    return token


async def examine_application(
    client: discord.Client, channel: str | None, user_id: int | None, report: Report
) -> None:
    application = client.application
    assert application
    report(Diagnosis(Level.OK, "login", f"the token belongs to {application.name}"))
    problems = list(portal_problems(application))
    for problem in problems:
        report(Diagnosis(Level.FAIL, "Developer Portal", problem))
    if not problems:
        report(Diagnosis(Level.OK, "Developer Portal", "no setting is in the way"))
    await _commands(client, report)
    servers = await _servers(client, application, report)
    if channel is None:
        report(Diagnosis(Level.WARN, "test messages", "not tried. Give them a channel with --channel NAME"))
        return
    found = None
    async with attempt(report, "channel", passed=None):
        found = await find_channel(client, servers, channel)
    if found:
        await _test_messages(*found, user_id or _owner_id(application), report)


async def _commands(client: discord.Client, report: Report) -> None:
    async with attempt(report, "commands", passed="/spasmager is registered"):
        registered = await app_commands.CommandTree(client).fetch_commands()
        if "spasmager" not in (command.name for command in registered):
            raise SetupError("/spasmager is not registered. Start the bot, which registers it.")


async def _servers(client: discord.Client, application: discord.AppInfo, report: Report) -> list[Server]:
    guilds, servers = [], []
    async with attempt(report, "servers", passed=None):
        guilds = [guild async for guild in client.fetch_guilds(limit=_MOST_SERVERS + 1, with_counts=False)]
        if not guilds:
            raise SetupError(f"The bot is in none. Invite it: {invite_link(application)}")
    for guild in guilds[:_MOST_SERVERS]:
        async with attempt(report, f"permissions in {guild.name}", passed=None):
            servers.append(await fetch_server(client, guild.id))
            report(servers[-1].permissions())
    if guilds[_MOST_SERVERS:]:
        text = f"only the first {_MOST_SERVERS} are listed. For a channel in another, give --channel its link"
        report(Diagnosis(Level.OK, "servers", text))
    return servers


def _owner_id(application: discord.AppInfo) -> int:
    """The person who owns an application. For a team's, Discord's own `owner` is a made-up user."""
    return (application.team and application.team.owner_id) or application.owner.id


async def _test_messages(server: Server, channel: discord.TextChannel, user_id: int, report: Report) -> None:
    where = f"#{channel.name} in {channel.guild.name}"
    if lacking := server.lacking(channel):
        text = f"{where} is missing {lacking}. Give that to the bot under Edit Channel > Permissions."
        report(Diagnosis(Level.FAIL, "channel", text))
    else:
        report(Diagnosis(Level.OK, "channel", where))
    await Probes(channel, server.me, report).run(user_id)
