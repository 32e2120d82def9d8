"""What the tests of the real process share: starting it, and looking into its database."""

import asyncio
from contextlib import asynccontextmanager

from bot.storage.database import Database
from bot.storage.stores import Stores
from tests.support.databases import copy_migrated
from tests.support.loopback.players import PATIENCE
from tests.support.loopback.process import spawn
from tests.support.loopback.server import loopback_discord

SEND = "POST", "/channels/*/messages"
BRISK = {"SPASMAGER_SWEEP_SECONDS": 0.2, "SPASMAGER_REQUESTS_PER_SECOND": 0}
SHORT_LEASE = {"SPASMAGER_LEASE_SECONDS": 2}


def patient_discord(guilds=1, **options):
    """On a busy machine, Discord's 3 seconds would make every test a timed one."""
    return loopback_discord(guilds, answer_within=PATIENCE, **options)


@asynccontextmanager
async def running(server, folder, env=None, shard=None, warm=True, on_spawn=lambda bot: None):
    """`spasmager run`, connected, with all shards or one of two. A logged error fails the test."""
    shards = () if shard is None else ("--shards", shard, "--shard-count", 2)
    if warm and not (folder / "spasmager.db").exists():
        copy_migrated(folder / "spasmager.db")
    earlier = len(server.gateway.identifies)
    async with spawn(server, folder, "run", *shards, env=BRISK | (env or {}), warm=warm) as bot:
        on_spawn(bot)
        await bot.ready(None if shard is None else [shard])
        # The connection of a process just killed may not have been seen to close.
        await eventually(lambda: len(server.gateway.identifies) > earlier)
        yield bot
        assert " ERROR " not in bot.output
        assert server.token not in bot.output


def sqlite_in(folder):
    return f"sqlite:///{folder / 'spasmager.db'}"


@asynccontextmanager
async def stores_at(url):
    async with Database(url) as database:
        yield Stores(database)


async def eventually(condition):
    """Wait for something that sends no notice, such as a row or a line in the log. It may be async."""
    async with asyncio.timeout(PATIENCE):
        while True:
            result = condition()
            if await result if asyncio.iscoroutine(result) else result:
                return
            await asyncio.sleep(0.05)


async def all_delivered(stores, games):
    async def nothing_owed():
        return not any([(await stores.games.load(game.id)).owes_messages for game in games])

    await eventually(nothing_owed)
