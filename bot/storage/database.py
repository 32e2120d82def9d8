"""Opening a database, SQLite or PostgreSQL, and bringing its tables up to date."""

import glob
import logging
import os
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Executable, Table, inspect, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import purging
from bot.storage.connecting import sqlite_files
from bot.storage.connecting.engines import DatabaseError, engine_for, parse_url, switch_to_wal
from bot.storage.connecting.failures import DatabaseFailure, cause_of, failures_of
from bot.storage.connecting.sqlite_thread import SqliteThread

log = logging.getLogger(__name__)

T = TypeVar("T")
_MIGRATIONS = Path(__file__).with_name("migrations")
# Oldest first. A migration's file is named after its revision.
REVISIONS = tuple(sorted(file.name[:4] for file in _MIGRATIONS.glob("versions/[0-9][0-9][0-9][0-9]_*.py")))
_MIGRATION_LOCK = 0x5BA5_3A6E
_SECONDS_TO_PURGE = 2


class NewerDatabase(DatabaseError):
    pass


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = parse_url(url) if isinstance(url, str) else url
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine = engine_for(self.url)
        self._thread = SqliteThread(self.url) if self.is_sqlite else None
        # SQLAlchemy's events are listened for on these.
        self.engines = [self._engine.sync_engine, *([self._thread.engine] if self._thread else [])]
        self._failures = failures_of(self.url)

    def __str__(self) -> str:
        shown = self.url.set(drivername="postgresql", query={})
        return str(self.file or shown.render_as_string(hide_password=True))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @classmethod
    def in_file(cls, file: Path) -> Self:
        """Open a SQLite database by its path, which can hold characters that mean something else in a URL."""
        return cls(URL.create("sqlite+aiosqlite", database=str(file)))

    @property
    def file(self) -> Path | None:
        return Path(self.url.database or "") if self.is_sqlite else None

    async def transaction(self, work: Callable[[Connection], T]) -> T:
        """Run plain SQLAlchemy code in a transaction. It may run in another thread than the event loop's.

        Here and in `rows` and `change`, a failure of the database is raised as `DatabaseError`.
        """
        with self.explaining("The database failed"):
            if self._thread:
                return await self._thread.transaction(work)
            async with self.write() as connection:
                return await connection.run_sync(work)

    async def rows(self, query: Executable, parameters: Mapping[str, Any] | None = None) -> Sequence[Any]:
        return await self.transaction(lambda connection: connection.execute(query, parameters).all())

    async def change(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> int:
        """One statement in a transaction of its own. Returns the number of rows that it changed."""
        return await self.transaction(lambda connection: connection.execute(statement, parameters).rowcount)

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """Get a connection for streaming or migrating. Its errors are SQLAlchemy's: see `explaining`."""
        return self._engine.connect()

    def write(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._engine.begin()

    async def purge_erased(self) -> None:
        """Get erased text out of SQLite's files now, for someone who is about to be told that it is gone.

        The running bot does so by itself within seconds, so a failure is only logged. Does nothing on
        PostgreSQL.
        """
        if not (self.file and self.file.exists()):
            return
        try:
            if not await purging.purge(self.file, _SECONDS_TO_PURGE):
                log.warning("Erased text is not yet purged from %s: something else is reading it", self.file)
        except self._failures as error:
            log.warning("Erased text is not yet purged from %s: %s", self.file, cause_of(error))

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
        """Bring the tables up to date. A SQLite file with older ones is first copied."""
        up_to_date = await self.revision() == REVISIONS[-1]
        with self.explaining(f"Cannot open the database {self}"):
            if not up_to_date:
                async with self._locked() as connection:
                    await self._copy_if_older(await connection.run_sync(_known_revision))
                    await connection.run_sync(_upgrade, "head")
            elif self.is_sqlite:
                # It may be a backup that was moved into place.
                async with self.read() as connection:
                    await switch_to_wal(connection)

    def migration_copies(self) -> list[Path]:
        """What `migrate` has left beside a SQLite file."""
        if not self.file:
            return []
        return sorted(self.file.parent.glob(f"{glob.escape(self.file.name)}.before-migration-*"))

    async def _copy_if_older(self, revision: str | None) -> None:
        if self.file and revision not in (None, REVISIONS[-1]):
            copy = self.file.with_name(f"{self.file.name}.before-migration-{REVISIONS[-1]}")
            try:
                await sqlite_files.copy(self.file, copy)
            except self._failures as error:
                raise DatabaseError(
                    f"The database has not been upgraded, since it could not first be copied to {copy}: "
                    f"{cause_of(error)}"
                ) from None
            log.info("Upgrading the database. A copy from before is kept for a week, in %s", copy)

    @asynccontextmanager
    async def migrated(self, revision: str = "head") -> AsyncIterator[AsyncConnection]:
        """A transaction that begins by bringing the tables up to a revision."""
        async with self._locked() as connection:
            await connection.run_sync(_upgrade, revision)
            yield connection

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[AsyncConnection]:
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
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Get a connection that sees the database as it was at its first query, while others write on."""
        async with self.read() as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    async def close(self) -> None:
        if self._thread:
            await self._thread.close()
        await self._engine.dispose()

    @contextmanager
    def explaining(self, failure: str) -> Iterator[None]:
        """Turn a fault of the database or the disk into one line: `failure`, and the cause."""
        try:
            yield
        except self._failures as error:
            # Not chained, since a logged traceback would then quote the row after all.
            raise DatabaseFailure(failure, cause_of(error)) from None


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert rows; where the key exists already, update the columns given."""
    connection.execute(_upsert(connection.dialect.name, table, tuple(rows[0])), rows)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Executable:
    statement = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    keys = table.primary_key.columns.keys()
    changes = {name: statement.excluded[name] for name in columns if name not in keys}
    return statement.on_conflict_do_update(index_elements=keys, set_=changes)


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
    _known_revision(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
