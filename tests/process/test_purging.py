import sqlite3
from contextlib import closing

from tests.process.harness import eventually, patient_discord, running
from tests.support.databases import copy_migrated


async def test_a_running_bot_purges_what_was_erased_without_being_asked(tmp_path):
    copy_migrated(file := tmp_path / "spasmager.db")
    with closing(sqlite3.connect(file)) as careless:
        careless.executescript(
            "PRAGMA secure_delete=OFF; INSERT INTO people (user_id, zone) VALUES (1, 'Unmistakable');"
            "DELETE FROM people"
        )
    assert b"Unmistakable" in file.read_bytes()
    async with patient_discord() as server, running(server, tmp_path):
        await eventually(lambda: b"Unmistakable" not in file.read_bytes())
