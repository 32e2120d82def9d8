"""The loopback Discord with what only `setup` and `doctor --online` ask for, and the command line on it."""

import asyncio
import contextlib

from discord.http import Route
from typer.testing import CliRunner

from bot.cli import app
from tests.support.loopback import payloads
from tests.support.loopback.server import loopback_discord


class Portal:
    def __init__(self, server):
        self.server, self.world = server, server.world
        self.guild = server.guilds[0]
        self.owner = self.guild.users[0]
        self.application = {"owner": payloads.user(self.world, self.owner)}
        self.permissions = payloads.BOT_PERMISSIONS
        self.denied = {}  # permission bits, by channel name
        self.hidden = set()  # the names of channels that the bot cannot view
        self.joined = list(server.guilds)
        self.calls = []
        self._answer, server.rest.answer = server.rest.answer, self.answer

    async def spasmager(self, *arguments, stdin=None):
        """The exit status and the output, which never holds the token."""
        result = await asyncio.to_thread(
            CliRunner().invoke, app, list(map(str, arguments)), input=stdin, catch_exceptions=False
        )
        assert self.server.token not in result.output
        return result.exit_code, result.output

    def answer(self, method, path, query, body, files):
        self.calls.append((method, path, body))
        match method, *path.strip("/").split("/"):
            case "GET", *_, "applications", "@me":
                return payloads.application(self.world) | self.application
            case "GET", "users", "@me", "guilds":
                listed = self.joined[: int(query["limit"])]
                return [{"id": str(guild.id), "name": guild.name} for guild in listed]
            case "GET", "guilds", guild_id:
                guild = self._guild(guild_id)
                everyone = {"id": guild_id, "name": "@everyone", "permissions": str(self.permissions)}
                return {"id": guild_id, "name": guild.name, "roles": [everyone]}
            case "GET", "guilds", guild_id, "channels":
                listed = [one for one in self._guild(guild_id).channels if one.name not in self.hidden]
                return [self._channel(channel) for channel in listed]
            case "GET", "guilds", _, "members", user_id if int(user_id) == self.world.bot.id:
                return payloads.member(self.world, self.world.bot)
            case "DELETE", "channels", channel_id:
                return payloads.channel(self.world, self.world.channels[int(channel_id)])
        return self._answer(method, path, query, body, files)

    def _guild(self, guild_id):
        return next(guild for guild in self.server.guilds if guild.id == int(guild_id))

    def _channel(self, channel):
        denied = self.denied.get(channel.name, 0)
        overwrite = {"id": str(channel.guild.id), "type": 0, "allow": "0", "deny": str(denied)}
        return payloads.channel(self.world, channel) | {"permission_overwrites": [overwrite]}


@contextlib.asynccontextmanager
async def loopback_portal(monkeypatch, **sizes):
    async with loopback_discord(**sizes) as server:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        yield Portal(server)
