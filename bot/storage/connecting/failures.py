"""Telling the database's failures from ours, and naming their cause without quoting data."""

import sqlite3

from sqlalchemy import URL, exc

from bot.storage.connecting.engines import DatabaseError

# PostgreSQL's class of errors about a value. Their texts quote it.
_DATA_EXCEPTION = "22"


class DatabaseFailure(DatabaseError):
    """The database, its disk or the connection to it failed."""

    def __init__(self, what: str, cause: str) -> None:
        super().__init__(f"{what}: {cause}")
        self.cause = cause


def failures_of(url: URL) -> tuple[type[Exception], ...]:
    """The errors by which this database can fail. SQLAlchemy leaves some of the drivers' unwrapped."""
    common = DatabaseFailure, exc.DBAPIError, exc.TimeoutError, OSError, sqlite3.Error
    if url.get_backend_name() == "sqlite":
        return common
    # An optional extra.
    import asyncpg

    return *common, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError


def cause_of(error: Exception) -> str:
    if isinstance(error, DatabaseFailure):
        return error.cause
    if isinstance(error, exc.TimeoutError):
        return "timed out waiting for a free connection"
    cause = getattr(error, "orig", error)
    code = getattr(cause, "sqlstate", None) or ""
    if code.startswith(_DATA_EXCEPTION):
        return f"a value was refused (SQLSTATE {code})"
    # Further lines can quote a row, SQLite quotes text that it cannot decode, and a time-out has no text.
    return str(cause).partition("\n")[0].partition(" with text ")[0] or type(cause).__name__
