"""The copies that the bot keeps of a SQLite database by itself, and their removal after a week."""

import asyncio
import logging
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import aiosqlite

from bot.storage.backups.last_backups import last_of_lost_databases
from bot.storage.connecting import sqlite_files
from bot.storage.connecting.engines import DatabaseError
from bot.storage.database import Database

log = logging.getLogger(__name__)

DAYS_KEPT = 7
_NAME = "%Y-%m-%dT%H%M%SZ.sqlite"
_SECONDS_BETWEEN_CHECKS = 3600
_BYTES_LEFT_FOR_THE_GAMES = 100_000_000


def backup_folder(database: Database) -> Path | None:
    """Where the daily backups go. None for PostgreSQL, whose backups are the server's job."""
    return database.file and database.file.with_name(f"{database.file.name}.backups")


def newest_backup(database: Database) -> datetime | None:
    """When the newest daily backup was made. None if there is none, as with PostgreSQL."""
    folder = backup_folder(database)
    return max(_backups(folder), default=None) if folder else None


async def backups_of_lost_games(database: Database) -> list[Path]:
    """The bot's own copies that hold games which the database lacks. It never deletes these."""
    file, folder = database.file, backup_folder(database)
    if not (file and folder):
        return []
    made = {backup: moment.timestamp() for moment, backup in _backups(folder).items()}
    made |= {copy: at for copy, at in _migration_copies(database).items() if ".unfinished" not in copy.suffix}
    return await last_of_lost_databases(file, sorted(made, key=made.__getitem__, reverse=True))


def advice_on_lost_games(backup: Path) -> str:
    return (
        f"{backup} may hold games or decks that the database has lost, so it is kept until you delete it. "
        "To get them back, stop the bot, move the database away if there is one, and run `spasmager restore` "
        "on that file."
    )


async def keep_backing_up(database: Database, *, daily: bool = True) -> None:
    """Make a backup each day, until cancelled. Without `daily`, it only removes old copies."""
    while True:
        now = datetime.now(UTC)
        for job in (
            _warn_of_lost_games,
            back_up_if_due if daily else _remove_backups,
            remove_migration_copies,
        ):
            try:
                await job(database, now)
            except DatabaseError as error:
                log.warning("%s", error)
            except Exception:
                log.exception("Looking after the backups failed")
        await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)


async def back_up_if_due(database: Database, now: datetime) -> Path | None:
    """Make the day's backup, unless this or another process has. Old ones go only once it is verified."""
    file, folder, now = database.file, backup_folder(database), now.astimezone(UTC)
    if not (file and folder):
        return None
    with database.explaining(f"No daily backup of {database} was made, and the older ones are kept"):
        folder.mkdir(mode=0o700, exist_ok=True)
        async with _lock(folder) as ours:
            if not ours:
                return None
            made = None
            if now.date() not in (moment.date() for moment in _backups(folder)):
                made = await _back_up(file, folder / now.strftime(_NAME))
            await _remove_backups(database, now)
            return made


async def remove_migration_copies(database: Database, now: datetime) -> None:
    """Remove the copies from before an upgrade that have been kept for their week."""
    with database.explaining("Cannot remove the copy from before an upgrade"):
        a_week_ago = (now - timedelta(days=DAYS_KEPT)).timestamp()
        await _remove(
            database, [copy for copy, made in _migration_copies(database).items() if made <= a_week_ago]
        )


async def _warn_of_lost_games(database: Database, _: datetime) -> None:
    with database.explaining("Cannot look through the backups"):
        for backup in await backups_of_lost_games(database):
            log.warning("%s", advice_on_lost_games(backup))


async def _back_up(file: Path, backup: Path) -> Path:
    for left_by_a_crash in backup.parent.glob("*.sqlite.unfinished*"):
        left_by_a_crash.unlink()
    _check_room(file, backup.parent)
    await sqlite_files.copy(file, backup)
    log.info("Made the daily backup %s", backup)
    return backup


def _check_room(file: Path, folder: Path) -> None:
    needed, free = file.stat().st_size + _BYTES_LEFT_FOR_THE_GAMES, shutil.disk_usage(folder).free
    if free < needed:
        raise OSError(f"it needs {needed / 1e6:.0f} MB free on the disk, which has {free / 1e6:.0f} MB")


async def _remove_backups(database: Database, now: datetime) -> None:
    folder = backup_folder(database)
    backups = _backups(folder) if folder else {}
    # By distance, so that one dated by a clock that was far ahead does not stay for good.
    old = [
        backups[moment]
        for place, moment in enumerate(sorted(backups, key=lambda moment: abs(now - moment)))
        if place >= DAYS_KEPT or (now.date() - moment.date()).days >= DAYS_KEPT
    ]
    with database.explaining("Cannot remove an old backup"):
        await _remove(database, old)


async def _remove(database: Database, old: list[Path]) -> None:
    if old:
        for copy in set(old).difference(await backups_of_lost_games(database)):
            await asyncio.to_thread(copy.unlink, missing_ok=True)
            log.info("Removed the old backup %s", copy)


def _migration_copies(database: Database) -> dict[Path, float]:
    """The copies from before an upgrade, each with the time when it was made."""
    found = {}
    for copy in database.migration_copies():
        # Another process may have just removed it.
        with suppress(FileNotFoundError):
            found[copy] = copy.stat().st_mtime
    return found


def _backups(folder: Path) -> dict[datetime, Path]:
    found = {}
    for file in folder.glob("*.sqlite"):
        # A file with another name is the operator's own.
        with suppress(ValueError):
            found[datetime.strptime(file.name, _NAME).replace(tzinfo=UTC)] = file
    return found


@asynccontextmanager
async def _lock(folder: Path) -> AsyncIterator[bool]:
    """Lock the backup folder, and yield False if another process has it.

    SQLite's lock works on every system, and dies with its process.
    """
    async with aiosqlite.connect(folder / "lock", timeout=0, isolation_level=None) as connection:
        try:
            await connection.execute("BEGIN IMMEDIATE")
            ours = True
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            ours = False
        yield ours
