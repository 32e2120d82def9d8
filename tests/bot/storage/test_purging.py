"""What was erased can be read in none of SQLite's files."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import delete, insert

from bot.storage import database as database_module
from bot.storage import sqlite_files
from bot.storage.models import people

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
        monkeypatch.setattr(sqlite_files, "_LARGEST_REBUILT_BYTES", 0)
    assert (await other.stores.people.preferences(1)).zone == SECRET
    await database.change(delete(people))
    assert files_with_secret(database)
    await database.purge_erased()
    assert not files_with_secret(database)


async def test_scraps_inside_the_file_are_purged(database):
    with closing(sqlite3.connect(database.file)) as careless:
        careless.executescript(
            "PRAGMA secure_delete=OFF; DELETE FROM people; PRAGMA wal_checkpoint(TRUNCATE)"
        )
    assert files_with_secret(database) == [database.file.name]
    await database.purge_erased()
    assert not files_with_secret(database)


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
