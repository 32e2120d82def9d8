"""These tests share one database engine, whose compiled statements cost more than any test does."""

import pickle
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest_asyncio

from bot.storage.database import Database
from cogs.discord_api.pacing import Pacer
from tests.cogs.delivery.stage import Stage, game_at_an_activity


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def under_way(tmp_path_factory):
    stored, game_id, world = game_at_an_activity()
    folder = tmp_path_factory.mktemp("delivery")
    for name in ("saved.db", "live.db"):
        (folder / name).write_bytes(stored)

    def restore():
        saved, live = sqlite3.connect(folder / "saved.db"), sqlite3.connect(folder / "live.db")
        with closing(saved), closing(live):
            saved.backup(live)
        return game_id, pickle.loads(world)

    async with Database.in_file(folder / "live.db") as database:
        yield SimpleNamespace(database=database, restore=restore)


@pytest_asyncio.fixture(loop_scope="session")
async def stage(under_way, monkeypatch):
    """All is delivered, and the game waits for `stage.performer`."""
    stage = Stage(under_way.database)
    stage.id, stage.discord = under_way.restore()

    async def note_urgency(_, *, urgent):
        stage.api.urgent = urgent

    monkeypatch.setattr(Pacer, "wait", note_urgency)

    async with stage.connected():
        await stage.name_the_roles()
        yield stage


@pytest_asyncio.fixture(loop_scope="session")
async def posted(stage):
    """An answer with a picture, and the judge's DM."""
    await stage.answer(picture=True)
    messages = await stage.publish()
    stage.dispatched.clear()
    stage.api.requests.clear()
    return messages
