"""The bot as a process: connecting, saying what is wrong in one line, and stopping cleanly."""

import asyncio
import contextlib
import gc
import logging
import sys
from collections.abc import Sequence
from functools import partial

import discord

from bot import memory
from bot.client import DISCORD_ERRORS, Spasmager, create_bot
from bot.running.signals import stop_signal
from bot.settings import Settings, SetupError
from bot.storage.database import REVISIONS, Database

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED, _SHARDING_REQUIRED = 4004, 4011
_WRONG_TOKEN = (
    "Discord refused DISCORD_TOKEN. Reset it under Bot in the Developer Portal, and set the new one."
)


def run(settings: Settings, shard_ids: Sequence[int] | None, shard_count: int) -> None:
    if settings.token is None:
        raise SetupError("DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env.")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Their chatter would bury the one line about a wrong token.
    for name in ("alembic.runtime.plugins", "discord.client"):
        logging.getLogger(name).setLevel(logging.WARNING)
    memory.keep_the_heap_small()
    bot = create_bot(settings, shard_ids=shard_ids, shard_count=shard_count)
    with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(bot, settings.token.get_secret_value()))


def _new_loop() -> asyncio.AbstractEventLoop:
    """uvloop, which Windows lacks, makes the many hops to the database's thread cheaper."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(bot: Spasmager, token: str) -> None:
    stop = stop_signal()
    bot.migrate = partial(_migrate_aside, bot.stores.database)
    async with bot:
        connection, stopping = asyncio.create_task(_connect(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait((connection, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if connection.done():
            connection.result()
        log.info("Stopping, once the work in hand is done")
        await bot.finish_work()
        connection.cancel()


async def _migrate_aside(database: Database) -> None:
    """In a process of its own, or Alembic would stay in memory."""
    if await database.revision() != REVISIONS[-1]:
        await (
            await asyncio.create_subprocess_exec(sys.executable, "-P", "-m", "bot.storage.migrations")
        ).wait()
    # Finds nothing left to do; or meets the same failure, and explains it.
    await database.migrate()


async def _connect(bot: Spasmager, token: str) -> None:
    try:
        await bot.login(token)
        # All that is loaded by now stays for good, so the garbage collector need not look at it again.
        gc.freeze()
        print(f"Invite Spasmager to a server: {bot.invite_link}", flush=True)
        tidying = asyncio.create_task(memory.keep_tidying(bot.http))
        try:
            await bot.connect()
        finally:
            tidying.cancel()
    except discord.LoginFailure:
        raise SetupError(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _SHARDING_REQUIRED:
            raise SetupError(
                "Discord wants more shards: one for every 2,500 servers. See --shard-count."
            ) from None
        raise SetupError(_WRONG_TOKEN if closed.code == _AUTHENTICATION_FAILED else str(closed)) from None
    except DISCORD_ERRORS as error:
        raise SetupError(f"Cannot reach Discord: {error or type(error).__name__}") from None
