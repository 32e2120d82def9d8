import asyncio
import shutil
import socket
import subprocess
import sys
from datetime import timedelta
from importlib.resources import files

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from bot.cli import app
from bot.doctor.diagnosis import Diagnosis, Level
from bot.doctor.offline import examine
from bot.storage.backups.daily_backup import back_up_if_due, backup_folder
from bot.table import actions
from tests.support.backstage import ANN, BO, backstage_at
from tests.support.databases import BOTH_KINDS
from tests.support.shared_databases import emptied_database

TOKEN = "a-token-nobody-may-see"
A_WHILE, TOO_LONG = timedelta(minutes=4), timedelta(minutes=6)


@pytest.fixture(autouse=True)
def token(own_settings, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)


@pytest.fixture(autouse=True)
def unchecked_assets(monkeypatch):
    """Drawing is most of a check-up's time. The last test here does it, in a process of its own."""
    monkeypatch.setattr(
        "bot.doctor.offline._asset", lambda topic, _: Diagnosis(Level.OK, topic, "not checked")
    )


on_both_kinds = pytest.mark.parametrize("stage", BOTH_KINDS, indirect=True)


@pytest.fixture
async def stage(request, monkeypatch):
    url = emptied_database(getattr(request, "param", "sqlite"))
    monkeypatch.setenv("SPASMAGER_DATABASE_URL", url)
    async with backstage_at(url) as stage:
        yield stage


async def report(now):
    return {diagnosis.topic: (diagnosis.level, diagnosis.text) for diagnosis in await examine(now)}


async def alarms(now):
    return {topic: text for topic, (level, text) in (await report(now)).items() if level}


def doctor():
    result = CliRunner().invoke(app, ["doctor"], catch_exceptions=False)
    assert TOKEN not in result.output
    return result.exit_code, result.output


@on_both_kinds
async def test_it_counts_the_open_games_and_changes_nothing(stage):
    lobby, first, second, paused, stopped = await stage.open(), *[await stage.start() for _ in range(4)]
    await stage.act(paused, actions.Pause(), BO)
    await stage.act(stopped, actions.Stop(), ANN)
    for game_id in (lobby, first, second, paused, stopped):
        await stage.deliver(game_id)
    before = await stage.rows()
    assert (await report(stage.now))["games"] == (
        Level.OK,
        "2 waiting for a player, 1 paused, 1 in the lobby",
    )
    assert await alarms(stage.now) == {}
    assert await stage.rows() == before


async def test_a_deadline_is_overdue_after_five_minutes(stage):
    game_id = await stage.start()
    await stage.deliver(game_id)
    due_at = (await stage.table(game_id)).due_at
    assert await alarms(due_at + A_WHILE) == {}
    assert await alarms(due_at + TOO_LONG) == {"overdue deadlines": "1 over 5 minutes late"}


async def test_a_message_is_late_after_five_minutes_even_if_its_game_is_over(stage):
    await stage.act(await stage.open(), actions.Stop(), ANN)
    assert await alarms(stage.now + A_WHILE) == {}
    assert await alarms(stage.now + TOO_LONG) == {
        "undelivered messages": "2 over 5 minutes late, 0 on their way, 0 kept for games without a channel"
    }


@on_both_kinds
async def test_new_messages_do_not_hide_old_ones_that_keep_failing(stage):
    game_id = await stage.open()
    stage.now += TOO_LONG
    await stage.stores.outbox.back_off(await stage.claim(game_id), stage.now + A_WHILE)
    await stage.act(game_id, actions.Join(), BO)
    assert list(await alarms(stage.now)) == ["undelivered messages"]


async def test_messages_kept_for_a_game_without_a_channel_are_no_alarm(stage):
    game_id = await stage.start()
    await stage.deliver(game_id)
    await stage.lose_channel(game_id)
    stage.now += timedelta(days=20)
    assert (await report(stage.now))["undelivered messages"] == (
        Level.OK,
        "0 over 5 minutes late, 0 on their way, 1 kept for games without a channel",
    )
    await stage.act(game_id, actions.Resume(), ANN)
    assert await alarms(stage.now) == {}
    assert list(await alarms(stage.now + TOO_LONG)) == ["undelivered messages"]


async def test_a_game_that_cannot_be_read_is_named(stage):
    game_id = await stage.open()
    async with stage.database.write() as connection:
        await connection.execute(text("UPDATE games SET state = '1[{}]'"))
    assert (await alarms(stage.now))["games"].endswith(f"1 unreadable ({game_id})")


async def test_it_says_how_old_the_newest_backup_is(stage, monkeypatch):
    assert (await report(stage.now))["backups"][1].startswith("none yet")
    backup_folder(stage.database).mkdir()
    assert list(await alarms(stage.now)) == ["backups"]
    await back_up_if_due(stage.database, stage.now)
    level, line = (await report(stage.now + timedelta(hours=25)))["backups"]
    assert (level, line) == (Level.OK, f"the newest is 25 hours old, in {backup_folder(stage.database)}")
    assert "3 days old" in (await alarms(stage.now + timedelta(days=3)))["backups"]
    monkeypatch.setenv("SPASMAGER_DAILY_BACKUPS", "false")
    assert await alarms(stage.now + timedelta(days=3)) == {}


@pytest.mark.parametrize("left", [None, b"", b"not a database" * 100])
async def test_it_names_the_backup_of_a_database_that_is_lost(stage, left):
    await stage.open()
    backup = await back_up_if_due(stage.database, stage.now)
    assert "lost games" not in await alarms(stage.now)
    await stage.database.close()
    stage.database.file.unlink()
    if left is not None:
        stage.database.file.write_bytes(left)
    assert (await alarms(stage.now))["lost games"].startswith(f"{backup} may hold games")
    assert stage.database.file.exists() == (left is not None)


@on_both_kinds
async def test_the_exit_status_is_the_worst_finding(stage):
    assert (await asyncio.to_thread(doctor))[0] == 0
    await stage.open()
    status, output = await asyncio.to_thread(doctor)
    assert (status, "WARN undelivered messages: 1 over" in output) == (1, True)
    async with stage.database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    status, output = await asyncio.to_thread(doctor)
    assert (status, "FAIL database: The database was written by a newer version" in output) == (2, True)


async def test_an_older_database_is_not_migrated(stage, monkeypatch):
    revision = await stage.database.revision()
    monkeypatch.setattr("bot.doctor.offline.REVISIONS", (revision, "next"))
    assert f"older revision {revision}" in (await alarms(stage.now))["database"]


def test_a_database_that_is_not_there_is_a_warning_and_is_not_made(tmp_path, monkeypatch):
    monkeypatch.setenv("SPASMAGER_DATABASE_URL", "sqlite:///new/games.db")
    status, output = doctor()
    assert (status, "has not been used yet" in output) == (1, True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value", "line"),
    [
        ("DISCORD_TOKEN", "", "FAIL settings: DISCORD_TOKEN is not set"),
        ("SPASMAGER_MAX_GAMES_PER_HOST", "many", "FAIL settings: SPASMAGER_MAX_GAMES_PER_HOST"),
        ("SPASMAGER_DATABASE_URL", "games.db", "FAIL database: SPASMAGER_DATABASE_URL is not a URL"),
        (
            "SPASMAGER_DATABASE_URL",
            f"postgres://bot:{TOKEN}@127.0.0.1:{{port}}/games",
            "FAIL database: Cannot open",
        ),
    ],
)
def test_a_wrong_setting_fails_and_the_rest_is_still_checked(monkeypatch, name, value, line):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv(name, value.format(port=deaf.getsockname()[1]))
        status, output = doctor()
    assert (status, line in output, "OK   pictures" in output) == (2, True, True)


def test_each_damaged_asset_is_reported(tmp_path):
    assets = shutil.copytree(files("assets"), tmp_path / "assets")
    (assets / "boards" / "long.json").write_text("{")
    (assets / "cards" / "da.toml").unlink()
    (assets / "locales" / "en" / "guide.ftl").unlink()
    (assets / "fonts" / "Baloo2-Medium.ttf").write_text("no font")
    # `-c` puts the current folder first on the path, and so these assets before the real ones.
    command = [sys.executable, "-c", "from bot.cli import app; app(['doctor'])"]
    result = subprocess.run(command, capture_output=True, text=True)
    failures = [line for line in result.stdout.splitlines() if line.startswith("FAIL")]
    assert [line.split()[1] for line in failures] == ["boards:", "cards:", "languages:", "pictures:"]
    assert (result.returncode, result.stderr) == (2, "")
    assert "en lacks" in failures[2]
