import asyncio
import os
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from bot.storage import sqlite_files
from bot.storage.backup import restore
from bot.storage.daily_backup import back_up_if_due, backup_folder, keep_backing_up, newest_backup
from bot.storage.database import Database
from bot.storage.engines import DatabaseError
from tests.support.backstage import Backstage

NOON, DAY = datetime(2027, 1, 1, 12, tzinfo=UTC), timedelta(days=1)


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path / 'games [1].db'}"


@pytest.fixture
def database(stage):
    return stage.database


def kept(database):
    return {file.name: file.read_bytes() for file in backup_folder(database).iterdir() if file.name != "lock"}


def days_kept(database):
    return sorted(name[:10] for name in kept(database))


async def test_a_daily_backup_restores_every_row_and_is_for_its_owner_only(stage, database, tmp_path):
    await stage.start()
    assert newest_backup(database) is None
    backup = await back_up_if_due(database, NOON)
    assert newest_backup(database) == NOON
    assert os.name == "nt" or [path.stat().st_mode & 0o077 for path in (backup, backup.parent)] == [0, 0]
    async with Database.in_file(tmp_path / "new.db") as target:
        await restore(backup, target)
        assert await Backstage(target).rows() == await stage.rows()


async def test_there_is_one_a_day_and_the_last_seven_are_kept(database):
    for day in range(9):
        assert await back_up_if_due(database, NOON + day * DAY)
        assert not await back_up_if_due(database, NOON + day * DAY + timedelta(hours=11))
    assert days_kept(database) == [f"2027-01-0{day}" for day in range(3, 10)]


async def test_after_a_long_stop_only_the_new_backup_and_the_operators_own_files_stay(database):
    backup = await back_up_if_due(database, NOON)
    backup.with_name("mine.sqlite").touch()
    backup.with_name("2027-01-02T120000Z.sqlite.unfinished").touch()
    await back_up_if_due(database, NOON + 30 * DAY)
    assert sorted(kept(database)) == ["2027-01-31T120000Z.sqlite", "mine.sqlite"]


async def test_a_backup_from_a_clock_that_was_ahead_neither_stops_the_next_nor_stays(database):
    for day in (365, *range(7)):
        assert await back_up_if_due(database, NOON + day * DAY)
    assert days_kept(database) == [f"2027-01-0{day}" for day in range(1, 8)]


async def test_processes_that_share_a_file_make_one_backup(database, other):
    made = await asyncio.gather(*(back_up_if_due(each, NOON) for each in (database, other.database) * 2))
    assert [backup.name for backup in made if backup] == list(kept(database)) != []


def nearly_full(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50_000_000))


def filling_meanwhile(monkeypatch):
    async def full(_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(sqlite_files, "finish_copy", full)


def spoiling_the_copy(monkeypatch):
    async def spoil_then_verify(file, is_whole=sqlite_files.is_whole):
        os.truncate(file, file.stat().st_size - 100)
        return await is_whole(file)

    monkeypatch.setattr(sqlite_files, "is_whole", spoil_then_verify)


@pytest.mark.parametrize(
    ("disk", "cause"),
    [(nearly_full, "has 50 MB"), (filling_meanwhile, "full"), (spoiling_the_copy, "damaged")],
)
async def test_a_bad_disk_spoils_no_older_backup_and_stops_no_game(stage, database, monkeypatch, disk, cause):
    await back_up_if_due(database, NOON)
    before = kept(database)
    disk(monkeypatch)
    with pytest.raises(DatabaseError, match=cause):
        await back_up_if_due(database, NOON + 30 * DAY)
    assert kept(database) == before
    await stage.start()
    monkeypatch.undo()
    assert await back_up_if_due(database, NOON + 30 * DAY)


async def test_a_backup_needs_neither_the_games_connection_nor_their_lock(database):
    async with database.write() as tap:
        await tap.exec_driver_sql("BEGIN IMMEDIATE")
        assert await asyncio.wait_for(back_up_if_due(database, NOON), 20)


@pytest.mark.parametrize(("daily", "room"), [(True, True), (True, False), (False, True)])
async def test_the_task_backs_up_if_it_may_and_can_and_tidies_regardless(
    database, monkeypatch, caplog, daily, room
):
    old_copy = database.file.with_name(f"{database.file.name}.before-migration-0002")
    old_copy.touch()
    os.utime(old_copy, (0, 0))
    purged = asyncio.Event()

    async def purge():
        purged.set()

    monkeypatch.setattr(database, "purge_erased", purge)
    if not room:
        nearly_full(monkeypatch)
    task = asyncio.create_task(keep_backing_up(database, daily=daily))
    await asyncio.wait_for(purged.wait(), 20)
    assert task.cancel()
    assert not old_copy.exists()
    assert bool(newest_backup(database)) == (daily and room)
    assert ("No daily backup" in caplog.text) == (not room)


async def test_postgresql_is_left_to_its_own_backups():
    async with Database("postgres://bot@127.0.0.1/games") as database:
        assert await back_up_if_due(database, NOON) is newest_backup(database) is None
