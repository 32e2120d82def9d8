"""A small Discord on 127.0.0.1, for a real bot process to log in to.

async with loopback_discord() as server, spawn(server, tmp_path, "run") as bot:
    await bot.ready()
    guild = server.guilds[0]
    lobby = await server.slash(guild.users[0], guild.channels[0], "new").reply()
"""

import contextlib
import socket

from aiohttp import web

from tests.support.loopback.gateway import Gateway
from tests.support.loopback.people import People
from tests.support.loopback.rest import Rest
from tests.support.loopback.traffic import Traffic
from tests.support.loopback.world import World

TOKEN = "loopback.test.token"


class Server:
    """Joins the parts, and offers what tests use most under short names."""

    def __init__(self, port, world, global_limit, deduplicate, answer_within, latency):
        self.port = port
        self.token = TOKEN
        self.world = world
        self.world.url = f"http://127.0.0.1:{port}"
        self.gateway = Gateway(self.world, TOKEN)
        self.rest = Rest(self.world, self.gateway, deduplicate, answer_within)
        self.traffic = Traffic(self.rest, TOKEN, global_limit, latency)
        self.errors = []

        people = People(self.world, self.gateway)
        self.slash, self.click, self.post = people.slash, people.click, people.post
        self.submit_modal = people.submit_modal
        self.fail, self.heal = self.traffic.fail, self.traffic.heal
        self.guilds, self.requests = self.world.guilds, self.traffic.requests
        self.until = self.traffic.changes.until  # looks again after every request

    def subscribe(self, callback):
        """Call back with every new message, private replies too, before the bot gets its answer."""
        self.world.subscribers.append(callback)

    async def serve(self, request):
        try:
            if request.path.startswith("/gateway"):
                return await self.gateway.serve(request)
            if request.path.startswith("/attachments/"):
                content = self.world.uploads.get(int(request.url.name))
                return web.Response(status=404 if content is None else 200, body=content)
            return await self.traffic.serve(request)
        except ConnectionError:
            return web.Response(status=400)  # the bot was killed; nobody reads this
        except Exception as error:
            # The bot would take a gap in this server for an outage, and hide it by retrying.
            self.errors.append(error)
            return web.Response(status=501)


@contextlib.asynccontextmanager
async def loopback_discord(
    guilds=1,
    channels=1,
    users=3,
    *,
    shard_count=1,
    global_limit=None,
    deduplicate=True,
    answer_within=3.0,
    latency=0.0,
    world=None,
):
    """Serve so many guilds, each with its own channels and users. The first user manages the guild.

    With a `world`, it goes on from where an earlier server left off.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        server = Server(port, world or World(shard_count), global_limit, deduplicate, answer_within, latency)
        for _ in range(guilds):
            server.world.add_guild(channels, users)
        runner = web.ServerRunner(web.Server(server.serve, access_log=None), shutdown_timeout=0.1)
        await runner.setup()
        await web.SockSite(runner, listener, backlog=1024).start()
        try:
            yield server
        finally:
            server.heal()
            await runner.cleanup()
            if server.errors:
                raise server.errors[0]
