"""SQLite with no thread of aiosqlite's, and no waiting for the disk."""

import sqlite3
from contextlib import contextmanager
from unittest.mock import patch

import aiosqlite

_SETTING_SYNCHRONOUS = sqlite3.SQLITE_PRAGMA, "synchronous"


def _never_syncing(connect):
    """No power is cut here, so nothing need wait for the disk, whatever the bot asks for."""

    def connect_without_syncing(*arguments, **options):
        sqlite = connect(*arguments, **options)
        sqlite.execute("PRAGMA synchronous=OFF")
        sqlite.set_authorizer(
            lambda *action: sqlite3.SQLITE_IGNORE if action[:2] == _SETTING_SYNCHRONOUS else sqlite3.SQLITE_OK
        )
        return sqlite

    return connect_without_syncing


async def _connect(connection):
    connection._connection = connection._connector()
    return connection


async def _execute(_, work, *arguments, **options):
    return work(*arguments, **options)


def _stop(connection):
    if connection._connection:
        connection._connection.close()
        connection._connection = None


@contextmanager
def threadless_sqlite():
    with (
        patch.multiple(
            aiosqlite.Connection,
            __await__=lambda connection: _connect(connection).__await__(),
            _execute=_execute,
            stop=_stop,
        ),
        # aiosqlite connects through the first, and SQLAlchemy through the second.
        patch.object(sqlite3, "connect", _never_syncing(sqlite3.connect)),
        patch.object(sqlite3.dbapi2, "connect", _never_syncing(sqlite3.dbapi2.connect)),
    ):
        yield
