"""Backups. One is a SQLite database, whichever kind it was taken from, and fills either kind."""

import shutil
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import MetaData, delete, false, func, insert, literal, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.connecting import sqlite_files
from bot.storage.connecting.engines import DatabaseError
from bot.storage.database import Database, NewerDatabase
from bot.storage.models import games, heartbeat, metadata

_ROWS_AT_ONCE = 500
# A value in one of these can be megabytes, so such rows go one at a time.
_LARGE_COLUMNS = ("picture", "cards")
_SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")


async def back_up(source: Database, file: Path) -> int:
    """Write a snapshot to a new file, at the source's own revision. Returns the number of games."""
    revision = await source.revision()
    if revision is None:
        raise DatabaseError(f"Nothing to back up: Spasmager has not used the database {source} yet.")
    with source.explaining(f"Cannot back up {source} to {file}"):
        _check_free(file, source)
        # Beside the file, so that the rename cannot leave half of it.
        with TemporaryDirectory(prefix=".unfinished-backup-", dir=file.parent) as folder:
            draft = Path(folder) / "backup"
            async with Database.in_file(draft) as target:
                count = await _copy_snapshot(source, target, revision)
            await sqlite_files.finish_copy(draft)
            _check_free(file, source)
            draft.rename(file)
    return count


async def restore(file: Path, target: Database) -> int:
    """Fill an empty database from a backup: all of it or nothing. Returns the number of games."""
    # Refuses a database from a newer version before anything is written to it.
    await target.revision()
    with target.explaining(f"Cannot restore {file} to {target}"), TemporaryDirectory() as folder:
        copy = _scratch_copy(file, Path(folder))
        await _check_backup(copy, file)
        async with Database.in_file(copy) as source:
            # Not `migrate`, which would make yet another copy.
            async with source.migrated():
                pass
            async with source.snapshot() as reader, target.migrated() as writer:
                # A bot that has only been started has stored nothing else.
                await writer.execute(delete(heartbeat))
                await _check_empty(writer, target)
                return await _copy(metadata, reader, writer)


async def _copy_snapshot(source: Database, target: Database, revision: str) -> int:
    async with target.migrated(revision) as writer, source.snapshot() as reader:
        # Not the models: before an upgrade's first start, the tables are older than they are.
        tables = MetaData()
        await writer.run_sync(tables.reflect)
        tables.remove(tables.tables["alembic_version"])
        return await _copy(tables, reader, writer)


def _check_free(file: Path, source: Database) -> None:
    if source.file and str(file.resolve()) in [f"{source.file.resolve()}{end}" for end in _SQLITE_SUFFIXES]:
        raise DatabaseError(f"{file} belongs to the database itself. Give the backup another name.")
    if file.exists() or file.is_symlink():
        raise DatabaseError(f"{file} exists already, and a backup overwrites nothing. Give it a new name.")
    if not file.parent.is_dir():
        raise DatabaseError(f"There is no folder {file.parent} to put the backup in.")


def _scratch_copy(file: Path, folder: Path) -> Path:
    """Copy a backup into a folder, since opening and migrating it would change it."""
    if not file.is_file():
        raise DatabaseError(f"There is no file {file}.")
    log = Path(f"{file.resolve()}-wal")
    if log.exists() and log.stat().st_size:
        raise DatabaseError(
            f"{file} is a database whose latest moves are in {log.name}. Run `spasmager backup` on it first."
        )
    return Path(shutil.copyfile(file, folder / "backup"))


async def _check_backup(copy: Path, file: Path) -> None:
    try:
        whole = await sqlite_files.is_whole(copy)
        async with Database.in_file(copy) as database:
            revision = await database.revision()
    except NewerDatabase:
        raise DatabaseError(f"{file} is from a newer version of Spasmager. Upgrade to restore it.") from None
    except (DatabaseError, sqlite3.Error, UnicodeDecodeError):
        revision, whole = None, False
    if not (revision and whole):
        raise DatabaseError(f"{file} is not a backup of Spasmager, or is damaged.")


async def _check_empty(connection: AsyncConnection, target: Database) -> None:
    for table in metadata.sorted_tables:
        if await connection.scalar(select(literal(1)).select_from(table).limit(1)):
            raise DatabaseError(f"The database {target} is not empty, and has not been touched.")


async def _copy(tables: MetaData, reader: AsyncConnection, writer: AsyncConnection) -> int:
    for table in tables.sorted_tables:
        large = or_(false(), *(table.c[name].is_not(None) for name in _LARGE_COLUMNS if name in table.c))
        async with reader.stream(select(table).where(~large)) as small_rows:
            async for rows in small_rows.mappings().partitions(_ROWS_AT_ONCE):
                await writer.execute(insert(table), [dict(row) for row in rows])
        # By key, since a stream from PostgreSQL reads 50 rows ahead.
        async with reader.stream(select(*table.primary_key).where(large)) as keys:
            async for key in keys.mappings():
                row = (await reader.execute(select(table).filter_by(**key))).mappings().one()
                await writer.execute(insert(table), dict(row))
    return await writer.scalar(select(func.count()).select_from(games)) or 0
