"""SQLite on the event loop's own thread, where a transaction runs from start to end without a break."""

import sqlite3
from contextlib import contextmanager
from unittest.mock import patch

import aiosqlite
from sqlalchemy.util.queue import AsyncAdaptedQueue

_SETTING_SYNCHRONOUS = sqlite3.SQLITE_PRAGMA, "synchronous"


async def _connect(connection):
    connection._connection = sqlite = connection._connector()
    # No power is cut here, so nothing need wait for the disk, whatever the bot asks for.
    sqlite.execute("PRAGMA synchronous=OFF")
    sqlite.set_authorizer(
        lambda *action: sqlite3.SQLITE_IGNORE if action[:2] == _SETTING_SYNCHRONOUS else sqlite3.SQLITE_OK
    )
    return connection


async def _execute(_, work, *arguments, **options):
    return work(*arguments, **options)


def _stop(connection):
    if connection._connection:
        connection._connection.close()
        connection._connection = None


@contextmanager
def threadless_sqlite():
    wait_for_connection = AsyncAdaptedQueue.get

    def get(pool, block=True, timeout=None):
        """The pool's own starts a task and a timer even when the connection is free."""
        return wait_for_connection(pool, block and pool.empty(), timeout)

    with (
        patch.multiple(
            aiosqlite.Connection,
            __await__=lambda connection: _connect(connection).__await__(),
            _execute=_execute,
            stop=_stop,
        ),
        patch.object(AsyncAdaptedQueue, "get", get),
    ):
        yield
