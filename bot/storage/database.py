"""Opening a database, SQLite or PostgreSQL, and bringing its tables up to date."""

import os
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from sqlalchemy import URL, Connection, Executable, Table, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.util import greenlet_spawn

from bot.storage.engines import DatabaseError, engine_for, parse_url, switch_to_wal

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

T = TypeVar("T")
_MIGRATIONS = Path(__file__).with_name("migrations")
# Oldest first. A migration's file is named after its revision.
REVISIONS = tuple(sorted(file.name[:4] for file in _MIGRATIONS.glob("versions/[0-9][0-9][0-9][0-9]_*.py")))
_MIGRATION_LOCK = 0x5BA5_3A6E


class NewerDatabase(DatabaseError):
    pass


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = parse_url(url) if isinstance(url, str) else url
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = engine_for(self.url)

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

    async def transaction(self, work: Callable[[Connection], T]) -> T:
        """Run plain SQLAlchemy code in a transaction, without blocking the event loop.

        This is what `AsyncConnection` does for each single call, at a third more in all.
        """

        def run() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        return await greenlet_spawn(run)

    async def rows(self, query: Executable, parameters: Mapping[str, Any] | None = None) -> Sequence[Any]:
        def run() -> Sequence[Any]:
            with self.engine.connect() as connection:
                return connection.execute(query, parameters).all()

        return await greenlet_spawn(run)

    async def change(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> int:
        """One statement in a transaction of its own. Returns the number of rows that it changed."""
        return await self.transaction(lambda connection: connection.execute(statement, parameters).rowcount)

    def read(self) -> AbstractAsyncContextManager["AsyncConnection"]:
        """For streaming and migrating, as is `write`."""
        return self._async_engine().connect()

    def write(self) -> AbstractAsyncContextManager["AsyncConnection"]:
        return self._async_engine().begin()

    def _async_engine(self) -> "AsyncEngine":
        # It brings the whole ORM along, which a running bot has no use for and no room for.
        from sqlalchemy.ext.asyncio import AsyncEngine

        return AsyncEngine(self.engine)

    async def revision(self) -> str | None:
        """The version of the tables, or None in an empty database. Changes nothing."""
        with self.explaining(f"Cannot open the database {self}"):
            if self.file and not self.file.exists():
                return None
            # SQLite's own error names no cause.
            if self.file and not (self.file.is_file() and os.access(self.file, os.R_OK)):
                raise OSError("it is a folder, or a file that this user may not read")
            return await self.transaction(_known_revision)

    async def migrate(self) -> None:
        if await self.revision() != REVISIONS[-1]:
            with self.explaining(f"Cannot open the database {self}"):
                async with self.migrated():
                    pass

    @asynccontextmanager
    async def migrated(self, revision: str = "head") -> AsyncIterator["AsyncConnection"]:
        """A transaction that begins by bringing the tables up to a revision."""
        if self.file and not self.file.exists():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            # It will hold names, answers and hands.
            self.file.touch(mode=0o600)
        async with self.write() as connection:
            # Processes that start together queue here, and the later ones find nothing left to do.
            if self.is_sqlite:
                await switch_to_wal(connection)
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            await connection.run_sync(_upgrade, revision)
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator["AsyncConnection"]:
        """Every query sees the database as it was at the first one. Other processes write on."""
        async with self.read() as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    async def close(self) -> None:
        await greenlet_spawn(self.engine.dispose)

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


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert rows; where the key exists already, update the columns given."""
    connection.execute(_upsert(connection.dialect.name, table, tuple(rows[0])), rows)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    statement = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    keys = table.primary_key.columns.keys()
    changes = {name: statement.excluded[name] for name in columns if name not in keys}
    upsert: Executable = statement.on_conflict_do_update(index_elements=keys, set_=changes)
    return upsert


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
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
