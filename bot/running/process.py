"""The bot as a process: connecting, saying what is wrong in one line, and stopping cleanly."""

import asyncio
import contextlib
import logging
import sys
from collections.abc import AsyncIterator, Sequence

import discord

from bot.client import DISCORD_ERRORS, Spasmager, create_bot
from bot.errors import SetupError
from bot.running.signals import stop_signal
from bot.settings import Settings
from bot.storage.backups.daily_backup import keep_backing_up
from bot.storage.purging import keep_purging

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
    bot = create_bot(settings, shard_ids=shard_ids, shard_count=shard_count)
    with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(bot, settings.token.get_secret_value()))


def _new_loop() -> asyncio.AbstractEventLoop:
    """Make an event loop: uvloop's, which makes hops to the database's thread cheaper, except on Windows."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(bot: Spasmager, token: str) -> None:
    stop = stop_signal()
    async with bot:
        connection, stopping = asyncio.create_task(_connect(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait((connection, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if connection.done():
            connection.result()
        log.info("Stopping, once the work in hand is done")
        await bot.finish_work()
        connection.cancel()
        await asyncio.wait([connection])


@contextlib.asynccontextmanager
async def _looking_after_the_files(bot: Spasmager) -> AsyncIterator[None]:
    """Back up and purge a SQLite database in the background."""
    database = bot.stores.database
    jobs = [asyncio.create_task(keep_backing_up(database, daily=bot.settings.daily_backups))]
    if database.file:
        jobs.append(asyncio.create_task(keep_purging(database.file)))
    try:
        yield
    finally:
        for job in jobs:
            job.cancel()
        # There may be an unfinished copy to remove.
        await asyncio.wait(jobs)


async def _connect(bot: Spasmager, token: str) -> None:
    try:
        await bot.login(token)
        print(f"Invite Spasmager to a server: {bot.invite_link}", flush=True)
        async with _looking_after_the_files(bot):
            await bot.connect()
    except discord.LoginFailure:
        raise SetupError(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _SHARDING_REQUIRED:
            raise SetupError(
                "Discord wants more shards: one for every 2,500 servers. See --shard-count."
            ) from None
        raise SetupError(_WRONG_TOKEN if closed.code == _AUTHENTICATION_FAILED else str(closed)) from None
    except DISCORD_ERRORS as error:
        # A time-out has no text of its own.
        cause = "it did not answer in time" if isinstance(error, TimeoutError) else str(error)
        raise SetupError(f"Cannot reach Discord: {cause or type(error).__name__}") from None
