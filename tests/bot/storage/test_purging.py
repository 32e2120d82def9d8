"""What was erased can be read in none of SQLite's files."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from sqlalchemy import delete, insert

from bot.storage import database as database_module
from bot.storage import purging
from bot.storage.models import people
from tests.process.harness import eventually

SECRET = "Unmistakable"
pytestmark = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


@pytest.fixture
async def database(stage):
    await stage.database.change(insert(people), {"user_id": 1, "zone": SECRET})
    return stage.database


def files_with_secret(database):
    files = database.file.parent.glob(f"{database.file.name}*")
    return [file.name for file in files if SECRET.encode() in file.read_bytes()]


@pytest.mark.parametrize("large", [False, True])
async def test_the_log_is_purged_while_another_process_has_the_file_open(database, other, monkeypatch, large):
    if large:
        monkeypatch.setattr(purging, "_MOST_BYTES_DURING_PLAY", 0)
    assert (await other.stores.people.preferences(1)).zone == SECRET
    await database.change(delete(people))
    assert files_with_secret(database)
    await database.purge_erased()
    assert not files_with_secret(database)


def erase_leaving_a_scrap(database):
    with closing(sqlite3.connect(database.file)) as careless:
        careless.executescript(
            "PRAGMA secure_delete=OFF; DELETE FROM people; PRAGMA wal_checkpoint(TRUNCATE)"
        )
    assert files_with_secret(database) == [database.file.name]


@asynccontextmanager
async def purging_in_the_background(database, monkeypatch):
    monkeypatch.setattr(purging, "_SECONDS_BETWEEN_LOOKS", 0.01)
    task = asyncio.create_task(purging.keep_purging(database.file))
    yield
    assert task.cancel()
    await asyncio.wait([task])


async def test_scraps_inside_the_file_are_purged(database):
    erase_leaving_a_scrap(database)
    await database.purge_erased()
    assert not files_with_secret(database)


async def test_a_file_that_once_held_much_is_still_rebuilt_and_shrinks(database, monkeypatch):
    monkeypatch.setattr(purging, "_MOST_BYTES_DURING_PLAY", 1_000_000)
    await database.change(insert(people), {"user_id": 2, "zone": "x" * 2_000_000})
    erase_leaving_a_scrap(database)
    await database.purge_erased()
    assert not files_with_secret(database) and database.file.stat().st_size < 1_000_000


async def test_what_any_process_erases_leaves_the_log_with_no_call_to_purge(database, other, monkeypatch):
    monkeypatch.setattr(purging, "_MOST_BYTES_DURING_PLAY", 0)
    monkeypatch.setattr(purging, "_MOST_BYTES_IN_A_LULL", 0)
    async with purging_in_the_background(database, monkeypatch):
        for _ in range(2):
            await other.database.change(delete(people))
            await eventually(lambda: not files_with_secret(database))
            await other.database.change(insert(people), {"user_id": 1, "zone": SECRET})


async def test_a_large_file_is_rebuilt_in_a_lull_and_not_while_someone_waits(database, monkeypatch):
    monkeypatch.setattr(purging, "_MOST_BYTES_DURING_PLAY", 0)
    erase_leaving_a_scrap(database)
    await database.purge_erased()
    assert files_with_secret(database)
    async with purging_in_the_background(database, monkeypatch):
        await eventually(lambda: not files_with_secret(database))


async def test_a_failure_is_logged_and_the_log_is_still_emptied_afterwards(database, monkeypatch, caplog):
    async def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(purging, "_rebuild", full)
    async with purging_in_the_background(database, monkeypatch):
        await eventually(lambda: "disk is full" in caplog.text)
        await database.change(delete(people))
        await eventually(lambda: not files_with_secret(database))
    assert caplog.text.count("not yet purged") == 1


async def test_a_reader_is_waited_for_while_play_goes_on(database, stage, other, monkeypatch):
    monkeypatch.setattr(database_module, "_SECONDS_TO_PURGE", 60)
    async with other.database.snapshot() as reader:
        await reader.execute(people.select())
        await database.change(delete(people))
        purging = asyncio.create_task(database.purge_erased())
        await stage.start()
        assert not purging.done()
    await purging
    assert not files_with_secret(database)


async def test_a_reader_that_stays_is_logged_and_fails_nothing(database, other, monkeypatch, caplog):
    monkeypatch.setattr(database_module, "_SECONDS_TO_PURGE", 0)
    async with other.database.snapshot() as reader:
        await reader.execute(people.select())
        await database.change(delete(people))
        await database.purge_erased()
    assert "not yet purged" in caplog.text
