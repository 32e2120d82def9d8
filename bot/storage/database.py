"""Opening a database, SQLite or PostgreSQL, and bringing its tables up to date."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from time import monotonic
from typing import Any, Self

from sqlalchemy import URL, Connection, Executable, Table, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.settings import SetupError

# Oldest first. Listed here so that an ordinary start-up need not import Alembic.
REVISIONS = ("0001",)
_MIGRATION_LOCK = 0x5BA5_3A6E
_SQLITE_PATIENCE = 30
_HIGHEST_PORT = 65535
# Options of libpq's that asyncpg does not take as arguments.
_LIBPQ_ONLY = ("channel_binding", "connect_timeout", "gssencmode", "pgbouncer", "schema", "supa")


class DatabaseError(SetupError):
    pass


class NewerDatabase(DatabaseError):
    pass


def parse_url(given: str) -> URL:
    """Accept the forms that people and hosting services write, and name our drivers."""
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        raise DatabaseError(
            "SPASMAGER_DATABASE_URL is not a URL like sqlite:///FILE or postgresql://…"
        ) from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise DatabaseError(
                "SPASMAGER_DATABASE_URL names no file, and a database in memory would lose games"
            )
        if url.host or url.username:
            raise DatabaseError("SPASMAGER_DATABASE_URL needs three slashes before the file: sqlite:///FILE")
        return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database or "").expanduser()))
    if backend not in ("postgres", "postgresql"):
        raise DatabaseError(f"SPASMAGER_DATABASE_URL must be SQLite or PostgreSQL, not {backend}")
    # The rest of such a password would be taken for the host, and be shown in errors.
    if url.password is not None and given.split(":", 2)[2].count("@") > 1:
        raise DatabaseError("SPASMAGER_DATABASE_URL has an @ in its password. Write it as %40.")
    if (url.port or 0) > _HIGHEST_PORT:
        raise DatabaseError(f"SPASMAGER_DATABASE_URL has a port above {_HIGHEST_PORT}")
    return url.set(drivername="postgresql+asyncpg")


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = parse_url(url) if isinstance(url, str) else url
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgres_engine(self.url)
        # `async with database.read() as connection`, and likewise for a transaction.
        self.read = self.engine.connect
        self.write = self.engine.begin

    def __str__(self) -> str:
        shown = self.url.set(drivername="postgresql", query={})
        return str(self.file or shown.render_as_string(hide_password=True))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @classmethod
    def in_file(cls, file: Path) -> Self:
        """For a path, which can hold characters that mean something else in a URL."""
        return cls(URL.create("sqlite+aiosqlite", database=str(file)))

    @property
    def file(self) -> Path | None:
        return Path(self.url.database or "") if self.is_sqlite else None

    async def revision(self) -> str | None:
        """The version of the tables, or None in an empty database. Changes nothing."""
        with self.explaining(f"Cannot open the database {self}"):
            if self.file and not self.file.exists():
                return None
            # SQLite's own error names no cause.
            if self.file and not (self.file.is_file() and os.access(self.file, os.R_OK)):
                raise OSError("it is a folder, or a file that this user may not read")
            async with self.read() as connection:
                return await connection.run_sync(_known_revision)

    async def migrate(self) -> None:
        if await self.revision() != REVISIONS[-1]:
            with self.explaining(f"Cannot open the database {self}"):
                async with self.migrated():
                    pass

    @asynccontextmanager
    async def migrated(self, revision: str = "head") -> AsyncIterator[AsyncConnection]:
        """A transaction that begins by bringing the tables up to a revision."""
        if self.file and not self.file.exists():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            # It will hold names, answers and hands.
            self.file.touch(mode=0o600)
        async with self.write() as connection:
            # Processes that start together queue here, and the later ones find nothing left to do.
            if self.is_sqlite:
                await _switch_to_wal(connection)
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            await connection.run_sync(_upgrade, revision)
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Every query sees the database as it was at the first one. Other processes write on."""
        async with self.read() as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    async def close(self) -> None:
        await self.engine.dispose()

    @contextmanager
    def explaining(self, failure: str) -> Iterator[None]:
        """Turn a fault of the database or the disk into one line: `failure`, and the cause."""
        causes: tuple[type[Exception], ...] = (DBAPIError, OSError, *self._driver_errors())
        try:
            yield
        except causes as error:
            cause = getattr(error, "orig", error)
            # Further lines can quote a row, and a time-out has no text at all.
            reason = str(cause).partition("\n")[0] or type(cause).__name__
            raise DatabaseError(f"{failure}: {reason}") from error

    def _driver_errors(self) -> tuple[type[Exception], ...]:
        """asyncpg raises its own errors while connecting, unwrapped."""
        if self.is_sqlite:
            return ()
        import asyncpg

        return asyncpg.PostgresError, asyncpg.InterfaceError


async def upsert(connection: AsyncConnection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert rows; where the key exists already, update the columns given."""
    await connection.execute(_upsert(connection.dialect.name, table, tuple(rows[0])), rows)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    statement = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    keys = table.primary_key.columns.keys()
    changes = {name: statement.excluded[name] for name in columns if name not in keys}
    upsert: Executable = statement.on_conflict_do_update(index_elements=keys, set_=changes)
    return upsert


def _sqlite_engine(url: URL) -> AsyncEngine:
    # One connection: writers queue in the pool rather than fail on SQLite's lock.
    engine = create_async_engine(
        url,
        pool_size=1,
        max_overflow=0,
        pool_timeout=120,
        hide_parameters=True,
        connect_args={"timeout": _SQLITE_PATIENCE},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        cursor = connection.cursor()
        # FULL: a move that has been announced survives a power cut. secure_delete: so does forgetting.
        for pragma in ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()
        _spare_thread_hops(connection.driver_connection)

    return engine


def _spare_thread_hops(connection: Any) -> None:
    """aiosqlite visits its thread for every call. Most touch no file, and the visit is all they cost."""
    in_thread, sqlite = connection._execute, connection._conn

    async def execute(call: Any, *arguments: Any, **options: Any) -> Any:
        closes_cursor = call.__name__ == "close" and isinstance(call.__self__, sqlite3.Cursor)
        if call == sqlite.cursor or closes_cursor or (call == sqlite.rollback and not sqlite.in_transaction):
            return call()
        return await in_thread(call, *arguments, **options)

    connection._execute = execute


async def _switch_to_wal(connection: AsyncConnection) -> None:
    """SQLite waits for every other lock, but gives this one up at once if another process wants it too."""
    give_up = monotonic() + _SQLITE_PATIENCE
    while True:
        try:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except OperationalError as error:
            if "locked" not in str(error.orig) or monotonic() > give_up:
                raise
        await asyncio.sleep(0.05)


def _postgres_engine(url: URL) -> AsyncEngine:
    # asyncpg reads libpq's options, such as sslmode, from a URL but not from arguments.
    dsn = url.set(drivername="postgresql").difference_update_query(_LIBPQ_ONLY)
    if "ssl" in dsn.query:
        mode = {"true": "require", "false": "disable"}.get(str(dsn.query["ssl"]), dsn.query["ssl"])
        dsn = dsn.difference_update_query(["ssl"]).update_query_dict({"sslmode": str(mode)})
    try:
        return create_async_engine(
            "postgresql+asyncpg://",
            connect_args={"dsn": dsn.render_as_string(hide_password=False), "timeout": 10},
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ModuleNotFoundError:
        raise DatabaseError('PostgreSQL needs the extra "postgres": pip install ".[postgres]"') from None


def _known_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in REVISIONS:
        raise NewerDatabase(
            f"The database was written by a newer version of Spasmager (revision {revision}). "
            "It has not been touched: upgrade Spasmager to use it."
        )
    return revision


def _upgrade(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    _known_revision(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("bot.storage") / "migrations").replace("%", "%%"))
    command.upgrade(config, revision)
