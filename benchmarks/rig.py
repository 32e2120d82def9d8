"""The real process on a loopback Discord, and what Linux knows of its time and memory."""

import asyncio
import json
import os
import signal
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import TypeVar

from tests.support.loopback.process import BotProcess, spawn
from tests.support.loopback.server import Server

T = TypeVar("T")
DISCORD_LIMIT = 50
REQUESTS_A_TAP = 4
DATABASE = "spasmager.db"
UNPACED = {"SPASMAGER_REQUESTS_PER_SECOND": "0"}
# Parts of the names that Python gives the threads.
_THREADS = {"MainThread": "event loop", "boards": "drawing thread", "sqlite": "database thread"}


@asynccontextmanager
async def running_bot(
    server: Server, folder: Path, env: dict[str, str] | None = None, *, one_core: bool = False
) -> AsyncIterator[BotProcess]:
    """With `one_core`, the bot gets the last core and the benchmark keeps off it."""
    cores = sorted(os.sched_getaffinity(0))
    settings = {
        "BENCHMARK_CORES": json.dumps(cores[-1:] if one_core else cores),
        # The day's backup is made at start-up, and would be timed with whatever is measured first.
        "SPASMAGER_DAILY_BACKUPS": "false",
        **(env or {}),
    }
    async with spawn(server, folder, "run", env=settings, module="benchmarks.launch") as bot:
        await bot.ready()
        if one_core:
            os.sched_setaffinity(0, cores[:-1] or cores)
        try:
            yield bot
        finally:
            os.sched_setaffinity(0, cores)
        if await bot.terminate() != 0 or " ERROR " in bot.output:
            raise RuntimeError("The bot failed, so its figures do not count.")


async def in_turns(
    sides: Sequence[T], rounds: int, seconds: Callable[[T], Awaitable[float]]
) -> list[list[float]]:
    """Each side's times. They swap places every round, so that neither gains from going first."""
    times: list[list[float]] = [[] for _ in sides]
    for number in range(rounds):
        for index in range(len(sides))[:: -1 if number % 2 else 1]:
            times[index].append(await seconds(sides[index]))
    return times


async def until_settled(folder: Path) -> None:
    """Wait until the bot owes no message and no edit."""
    await until_none(
        folder, "SELECT 1 FROM outbox UNION ALL SELECT 1 FROM messages WHERE stale_at IS NOT NULL"
    )


async def until_none(folder: Path, query: str) -> None:
    """Wait until a query finds no row in the bot's database."""
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        async with asyncio.timeout(120):
            while connection.execute(query).fetchall():  # noqa: ASYNC110
                await asyncio.sleep(0.1)


def cpu_by_thread(bot: BotProcess) -> Counter[int]:
    """Nanoseconds on a core so far, by thread id."""
    tasks = Path(f"/proc/{bot.pid}/task").iterdir()
    return Counter({int(task.name): int((task / "schedstat").read_text().split()[0]) for task in tasks})


async def thread_jobs(bot: BotProcess, folder: Path) -> dict[int, str]:
    """What each thread is for, by its id."""
    answer = folder / "threads.json"
    os.kill(bot.pid, signal.SIGUSR1)
    async with asyncio.timeout(10):
        while not answer.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    names = json.loads(answer.read_text())
    answer.unlink()
    return {int(id): job for id, name in names.items() for part, job in _THREADS.items() if part in name}


def peak_memory(bot: BotProcess) -> int:
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024
