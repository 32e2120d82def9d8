import asyncio
import os
import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from pathlib import Path

import pytest
from sqlalchemy import insert
from sqlalchemy.util import await_only
from typer.testing import CliRunner

from bot.cli import app
from bot.engine.game import Phase
from bot.storage import database
from bot.storage.backups.copying import back_up, restore
from bot.storage.backups.daily_backup import back_up_if_due, remove_migration_copies
from bot.storage.connecting import sqlite_files
from bot.storage.connecting.engines import DatabaseError
from bot.storage.database import REVISIONS, Database
from bot.storage.models import posts
from bot.table.preferences import Preferences
from tests.bot.storage.make_fixture import FIXTURES
from tests.support.backstage import CY, Backstage, backstage_at
from tests.support.databases import SERVER_URL
from tests.support.shared_databases import before_each_statement

FIXTURE = FIXTURES / "format-1.sqlite"
sqlite_only = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
# A backup is the same file whichever kind wrote it, so these two read and write each kind once.
from_each_kind_to_the_other = pytest.mark.parametrize(
    ("url", "unused_url"),
    [("sqlite", "postgres"), ("postgres", "sqlite")] if SERVER_URL else [("sqlite", "sqlite")],
    indirect=True,
)


@pytest.fixture
def file(tmp_path):
    """Alone in its folder, under a name that would mean something else in a URL."""
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "før #1 100%41.sqlite"


@pytest.fixture
async def target(unused_url):
    async with Database(unused_url) as target:
        yield target


def beside(file):
    return {path.name: path.read_bytes() for path in file.parent.iterdir()}


def edit(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


@from_each_kind_to_the_other
async def test_every_row_makes_the_trip_and_the_games_play_on(stage, file, target):
    await restore(FIXTURE, stage.database)
    game_id = await stage.start(host=CY)
    await stage.play_until(game_id, Phase.JUDGE)
    assert await back_up(stage.database, file) == 14
    written = beside(file)
    assert list(written) == [file.name]

    assert await restore(file, target) == 14
    assert beside(file) == written
    restored = Backstage(target)
    assert await restored.rows() == await stage.rows()
    assert await restored.deliver(game_id) == await stage.stores.outbox.owed(game_id) != []
    assert (await restored.play_until(game_id)).ending.reason == "won"


@from_each_kind_to_the_other
async def test_every_table_makes_the_trip_to_a_database_that_the_bot_has_been_started_on(stage, file, target):
    await restore(FIXTURES / "format-5.sqlite", stage.database)
    await back_up(stage.database, file)
    await target.migrate()
    started = Backstage(target)
    await started.stores.games.note_up(started.now + timedelta(days=1))
    await restore(file, target)
    rows = await started.rows()
    assert rows == await stage.rows() and all(rows.values())


async def test_a_backup_is_of_one_moment_while_another_process_plays_on(stage, other, file):
    game_id = await stage.start()
    before, unread = await stage.rows(), {"games", "events", "outbox", "participants"}

    def play_before_each_further_read(_connection, _cursor, statement, *_):
        if unread.intersection(statement.split()):
            unread.difference_update(statement.split())
            await_only(other.step(game_id))
            await_only(other.open())

    with before_each_statement(stage.database, play_before_each_further_read):
        assert await back_up(stage.database, file) == 1
    assert len((await other.rows())["games"]) == 5
    async with Database.in_file(file) as copy:
        assert await Backstage(copy).rows() == before


async def test_pictures_pass_through_memory_a_few_at_a_time(stage, file):
    game_id, size, count = await stage.start(), 500_000, 40
    async with stage.database.write() as connection:
        post = {"game_id": game_id, "author": 1, "text": "", "picture": os.urandom(size)}
        await connection.execute(insert(posts), [post | {"number": number} for number in range(count)])
    tracemalloc.start()
    try:
        await back_up(stage.database, file)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert file.stat().st_size > size * count > 3 * peak


async def test_a_backup_that_fails_half_way_leaves_nothing(stage, file):
    await stage.start()

    def fail(_connection, _cursor, statement, *_):
        if "FROM outbox" in statement:
            raise OSError("No space left on device")

    with (
        before_each_statement(stage.database, fail),
        pytest.raises(DatabaseError, match=r"^Cannot back up .*: No space left on device$"),
    ):
        await back_up(stage.database, file)
    assert beside(file) == {}


@sqlite_only
async def test_a_backup_overwrites_nothing(stage, file):
    file.write_text("yesterday's")
    with pytest.raises(DatabaseError, match="exists already"):
        await back_up(stage.database, file)
    assert beside(file) == {file.name: b"yesterday's"}


@sqlite_only
@pytest.mark.parametrize("suffix", ["", "-wal", "-shm", "-journal"])
async def test_a_backup_cannot_take_a_name_of_the_live_database(stage, suffix, monkeypatch):
    monkeypatch.chdir(stage.database.file.parent)
    game_id = await stage.open()
    with pytest.raises(DatabaseError, match="the database itself"):
        await back_up(stage.database, Path(stage.database.file.name + suffix))
    assert (await stage.table(game_id)).status == "lobby"


@sqlite_only
@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
async def test_only_their_owner_can_read_the_database_and_its_backup(stage, file):
    await back_up(stage.database, file)
    assert [path.stat().st_mode & 0o077 for path in (stage.database.file, file)] == [0, 0]


async def test_a_database_that_was_never_used_is_neither_backed_up_nor_made(target, file):
    with pytest.raises(DatabaseError, match="Nothing to back up"):
        await back_up(target, file)
    assert beside(file) == {}
    assert not (target.file and target.file.exists())


async def test_a_database_with_anything_in_it_is_not_restored_into(stage):
    await stage.stores.people.set_dm_channel(1, 2)
    before = await stage.rows()
    with pytest.raises(DatabaseError, match="not empty"):
        await restore(FIXTURE, stage.database)
    assert await stage.rows() == before


async def test_a_restore_that_fails_half_way_leaves_the_database_empty(file, target):
    shutil.copyfile(FIXTURE, file)
    edit(file, "UPDATE posts SET game_id = 0 WHERE picture IS NOT NULL")
    with pytest.raises(DatabaseError, match=r"(?i)^Cannot restore .*foreign key[^\n]*$"):
        await restore(file, target)
    assert await target.revision() is None
    assert await restore(FIXTURE, target) == 13


def spoil_a_page(file):
    stored = bytearray(FIXTURE.read_bytes())
    stored[5 * 4096 : 9 * 4096] = b"\xff" * 4 * 4096
    file.write_bytes(stored)


def from_a_newer_version(file):
    shutil.copyfile(FIXTURE, file)
    edit(file, "UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda file: None, "There is no file"),
        (lambda file: file.touch(), "not a backup"),
        (lambda file: file.write_text("type,text\n" * 100), "not a backup"),
        (lambda file: edit(file, "CREATE TABLE recipes (name)"), "not a backup"),
        (lambda file: file.write_bytes(FIXTURE.read_bytes()[:100_000]), "damaged"),
        (lambda file: file.write_bytes(FIXTURE.read_bytes()[:-1]), "damaged"),
        (lambda file: file.write_bytes(FIXTURE.read_bytes()[:-100]), "damaged"),
        (spoil_a_page, "damaged"),
        (from_a_newer_version, "newer version"),
    ],
)
async def test_a_file_that_cannot_be_restored_changes_nothing(file, tmp_path, make, cause):
    make(file)
    before = beside(file)
    async with Database.in_file(tmp_path / "new.db") as target:
        with pytest.raises(DatabaseError, match=cause):
            await restore(file, target)
    assert beside(file) == before
    assert not target.file.exists()


@sqlite_only
@pytest.mark.parametrize("kind", ["by hand", "daily"])
async def test_a_backup_with_one_wrong_letter_is_refused(stage, file, tmp_path, kind):
    await stage.stores.people.set_preferences(1, Preferences("Europe/Copenhagen"))
    if kind == "daily":
        file = await back_up_if_due(stage.database, stage.now)
    else:
        await back_up(stage.database, file)
    file.write_bytes(file.read_bytes().replace(b"Copenhagen", b"Copenhagem"))
    async with Database.in_file(tmp_path / "new.db") as target:
        with pytest.raises(DatabaseError, match="damaged"):
            await restore(file, target)


@sqlite_only
async def test_a_backup_that_has_served_as_the_database_is_not_taken_for_damaged(stage, file, tmp_path):
    await back_up(stage.database, file)
    async with backstage_at(f"sqlite:///{file.rename(tmp_path / 'moved.db')}") as moved:
        await moved.open()
    async with Database.in_file(tmp_path / "new.db") as target:
        assert await restore(tmp_path / "moved.db", target) == 1


@sqlite_only
async def test_a_live_database_is_not_taken_for_a_backup(stage, target):
    await stage.start()
    with pytest.raises(DatabaseError, match="spasmager backup"):
        await restore(stage.database.file, target)


NEXT_MIGRATION = f"""
from alembic import op
revision, down_revision = "next", "{REVISIONS[-1]}"
def upgrade():
    op.execute("UPDATE participants SET name = 'Migrated'")
"""


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Calling it turns this version into a later one, with one more migration."""

    def upgrade():
        shutil.copytree(files("bot.storage") / "migrations", tmp_path / "migrations")
        (tmp_path / "migrations" / "versions" / "next.py").write_text(NEXT_MIGRATION)
        monkeypatch.setattr(database, "_MIGRATIONS", tmp_path / "migrations")
        monkeypatch.setattr(database, "REVISIONS", (*REVISIONS, "next"))

    return upgrade


@from_each_kind_to_the_other
async def test_after_an_upgrade_a_backup_keeps_the_old_revision_and_a_restore_migrates(
    stage, file, target, upgrade
):
    game_id = await stage.open()
    upgrade()
    await back_up(stage.database, file)
    async with Database.in_file(file) as copy:
        assert await copy.revision() == await stage.database.revision() == REVISIONS[-1]
    written = beside(file)
    await restore(file, target)
    assert beside(file) == written
    assert await target.revision() == "next"
    assert (await Backstage(target).load(game_id)).participants[1].name == "Migrated"


@sqlite_only
async def test_a_file_is_copied_before_it_is_migrated_and_the_copy_goes_after_a_week(
    stage, other, upgrade, caplog
):
    caplog.set_level("INFO")
    await stage.open()
    before = await stage.rows()
    assert stage.database.migration_copies() == []
    upgrade()
    await asyncio.gather(stage.database.migrate(), other.database.migrate())
    [copy] = stage.database.file.parent.glob("*before*")
    assert caplog.text.count(str(copy)) == 1
    assert os.name == "nt" or copy.stat().st_mode & 0o077 == 0
    async with Database.in_file(copy) as old:
        assert await old.revision() == REVISIONS[-1]
        assert await Backstage(old).rows() == before != await stage.rows()
    await remove_migration_copies(stage.database, datetime.now(UTC) + timedelta(days=6, hours=23))
    assert copy.exists()
    await remove_migration_copies(stage.database, datetime.now(UTC) + timedelta(days=7))
    assert not copy.exists()


@sqlite_only
async def test_a_file_that_cannot_be_copied_is_not_migrated(stage, upgrade, monkeypatch):
    async def full(_):
        raise sqlite3.OperationalError("database or disk is full")

    upgrade()
    monkeypatch.setattr(sqlite_files, "finish_copy", full)
    with pytest.raises(DatabaseError, match=r"has not been upgraded.*disk is full"):
        await stage.database.migrate()
    assert await stage.database.revision() == REVISIONS[-1]
    assert stage.database.migration_copies() == []


def test_the_commands_say_what_they_did_or_why_not(url, file, monkeypatch):
    monkeypatch.setenv("SPASMAGER_DATABASE_URL", url)

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        [line] = result.output.splitlines()
        return result.exit_code, line.rpartition(". ")[2]

    assert run("restore", FIXTURE) == run("backup", file) == (0, "Games: 13.")
    assert run("backup", file) == (1, "Give it a new name.")
    assert run("backup", "nowhere/file") == (1, "There is no folder nowhere to put the backup in.")
    assert run("restore", file)[0] == 1
