"""The one thread that runs a process's SQLite transactions."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import URL, Connection

from bot.storage.connecting.engines import blocking_sqlite_engine

T = TypeVar("T")


class SqliteThread:
    """Runs whole transactions in turn, so that writers queue here rather than fail on SQLite's lock.

    aiosqlite would visit its thread several times for each statement, at a quarter of a tap's CPU time.
    """

    def __init__(self, url: URL) -> None:
        self.engine = blocking_sqlite_engine(url)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")

    async def transaction(self, work: Callable[[Connection], T]) -> T:
        """Once it has begun, it runs to its end even if the caller is cancelled."""

        def run() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        return await self._call(run)

    async def close(self) -> None:
        await self._call(self.engine.dispose)

    async def _call(self, function: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, function)
