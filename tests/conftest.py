import gc
import json
import logging
import os
import sys
from unittest.mock import patch

import pytest
from discord import app_commands
from hypothesis import settings

from bot.storage.connecting.engines import blocking_sqlite_engine, engine_for
from cogs.discord_api import drawing
from tests.support.shared_databases import drop_shared_databases, emptied_database, reusing
from tests.support.simulator_speed import quicker_simcord

# Where it is turned off, every process and every bot's extensions would be compiled anew.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    """Spare the collector from going through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def engines_reused():
    with (
        patch("bot.storage.database.engine_for", reusing(engine_for)),
        patch("bot.storage.connecting.sqlite_thread.blocking_sqlite_engine", reusing(blocking_sqlite_engine)),
    ):
        yield
    drop_shared_databases()


@pytest.fixture(autouse=True)
def own_settings(request, tmp_path, monkeypatch):
    """No test sees the developer's token, `.env` or database."""
    for name in list(os.environ):
        if name == "DISCORD_TOKEN" or (
            name.startswith("SPASMAGER_") and not name.startswith("SPASMAGER_TEST_")
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SPASMAGER_DATABASE_URL", f"sqlite:///{tmp_path / 'spasmager.db'}")
    monkeypatch.chdir(tmp_path)
    if "simcord_bot" in request.fixturenames:
        monkeypatch.setenv("SPASMAGER_DATABASE_URL", emptied_database("sqlite"))


@pytest.fixture(autouse=True)
def boards_drawn_when_needed(monkeypatch):
    """Each new bot would start on every board, in a thread of its own, beside the last one's."""
    monkeypatch.setattr(drawing, "warm_up", lambda _: None)


@pytest.fixture(autouse=True, scope="session")
def commands_translated_once():
    """discord.py asks for every text in each of its thirty locales, and every bot has the same commands."""
    translate, payloads = app_commands.Group.get_translated_payload, {}

    async def remembered(group, tree, translator):
        key = json.dumps(group.to_dict(tree))
        if key not in payloads:
            payloads[key] = json.dumps(await translate(group, tree, translator))
        return json.loads(payloads[key])

    with patch.object(app_commands.Group, "get_translated_payload", remembered):
        yield


@pytest.fixture(autouse=True, scope="session")
def simulator_spared():
    with quicker_simcord():
        yield


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@pytest.fixture(autouse=True)
def logged_errors():
    """A logged error is a bug, and fails the test. One that expects errors clears the list."""
    errors = _Errors()
    logging.getLogger().addHandler(errors)
    yield errors.lines
    logging.getLogger().removeHandler(errors)
    assert not errors.lines, "\n".join(errors.lines)
