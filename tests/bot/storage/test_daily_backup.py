import asyncio
import os
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from bot.decks.builtin import builtin_deck
from bot.storage.backups.copying import restore
from bot.storage.backups.daily_backup import (
    back_up_if_due,
    backup_folder,
    backups_of_lost_games,
    keep_backing_up,
    newest_backup,
    remove_migration_copies,
)
from bot.storage.connecting import sqlite_files
from bot.storage.connecting.engines import DatabaseError
from bot.storage.database import Database
from tests.process.harness import eventually
from tests.support.backstage import GUILD, Backstage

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


async def lose(database):
    await database.close()
    database.file.unlink()


async def test_the_last_backup_of_each_lost_database_stays_while_new_games_are_played(stage, database):
    last = []
    for day in (0, 10):
        for later in (0, 1):
            await stage.start()
            backup = await back_up_if_due(database, NOON + (day + later) * DAY)
        last.insert(0, backup)
        await lose(database)
        await database.migrate()
    await stage.start()
    for day in range(20, 30):
        await back_up_if_due(database, NOON + day * DAY)
    assert await backups_of_lost_games(database) == last
    assert days_kept(database) == ["2027-01-02", "2027-01-12", *(f"2027-01-{day}" for day in range(24, 31))]


@pytest.mark.parametrize("restored", [0, 1])
async def test_a_backup_is_let_go_once_it_is_restored_but_not_for_an_older_one(stage, database, restored):
    backups = []
    for day in range(2):
        await stage.start()
        backups.append(await back_up_if_due(database, NOON + day * DAY))
    await lose(database)
    await restore(backups[restored], database)
    await back_up_if_due(database, NOON + 30 * DAY)
    assert [backup for backup in backups if backup.exists()] == backups[restored + 1 :]


async def test_a_lost_database_with_only_a_deck_is_kept_too(stage, database):
    decks = stage.stores.decks
    draft = await decks.save_draft(GUILD, "Ours", builtin_deck("room", "da"), stage.now)
    await decks.settle_draft(GUILD, draft, keep=True)
    backup = await back_up_if_due(database, NOON)
    assert await backups_of_lost_games(database) == []
    await lose(database)
    await database.migrate()
    assert await backups_of_lost_games(database) == [backup]


async def test_the_copy_from_before_an_upgrade_stays_if_it_is_the_last(stage, database):
    await stage.start()
    copy = database.file.with_name(f"{database.file.name}.before-migration-0002")
    await sqlite_files.copy(database.file, copy)
    await lose(database)
    await database.migrate()
    await remove_migration_copies(database, datetime.now(UTC) + 30 * DAY)
    assert copy.exists()


async def test_a_server_that_was_erased_on_purpose_keeps_no_backup_alive(stage, database):
    await stage.start()
    await stage.stores.servers.set_removed([GUILD], stage.now)
    backup = await back_up_if_due(database, NOON)
    assert await stage.stores.servers.erase_removed(stage.now + 30 * DAY)
    await back_up_if_due(database, NOON + 30 * DAY)
    assert not backup.exists()


@pytest.mark.parametrize("daily", [True, False])
async def test_the_log_tells_of_the_backup_of_a_lost_database(stage, database, caplog, daily):
    await stage.start()
    today = datetime.now(UTC)
    older, last = [await back_up_if_due(database, today - days * DAY) for days in (9, 8)]
    await lose(database)
    await database.migrate()
    task = asyncio.create_task(keep_backing_up(database, daily=daily))
    await eventually(lambda: not older.exists())
    assert task.cancel()
    await asyncio.wait([task])
    assert last.exists() and f"{last} may hold games" in caplog.text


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
    await sqlite_files.copy(database.file, old_copy)
    os.utime(old_copy, (0, 0))
    if not room:
        nearly_full(monkeypatch)
    task = asyncio.create_task(keep_backing_up(database, daily=daily))
    await eventually(lambda: not old_copy.exists())
    assert task.cancel()
    await asyncio.wait([task])
    assert bool(newest_backup(database)) == (daily and room)
    assert ("No daily backup" in caplog.text) == (not room)


async def test_postgresql_is_left_to_its_own_backups():
    async with Database("postgres://bot@127.0.0.1/games") as database:
        assert await back_up_if_due(database, NOON) is newest_backup(database) is None
