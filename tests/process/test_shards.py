"""Two processes on one PostgreSQL. The games' server is on shard 1, and taps in DMs go to shard 0."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime

import asyncpg
import pytest

from bot.storage.database import REVISIONS
from bot.table.events import WentAway
from tests.process.ageing import rewrite_table
from tests.process.audit import assert_told_once, repeated_messages
from tests.process.harness import (
    SEND,
    SHORT_LEASE,
    all_delivered,
    eventually,
    patient_discord,
    running,
    stores_at,
)
from tests.support.databases import fresh_postgres, needs_postgres
from tests.support.loopback.players import Players
from tests.support.loopback.traffic import HANG
from tests.support.shared_databases import emptied_database

pytestmark = needs_postgres


@pytest.fixture
def url():
    return emptied_database("postgres")


@pytest.fixture
def unused_url():
    with fresh_postgres() as url:
        yield url


@asynccontextmanager
async def two_processes(server, folder, url, env=None):
    settings = {"SPASMAGER_DATABASE_URL": url, **(env or {})}
    async with AsyncExitStack() as stack:
        starting = (stack.enter_async_context(running(server, folder, settings, shard)) for shard in (0, 1))
        yield await asyncio.gather(*starting)


def two_shards(**options):
    # Without Discord's nonces to hide a second send.
    return patient_discord(2, shard_count=2, deduplicate=False, **options)


async def test_a_game_is_played_in_one_process_and_judged_in_the_other(tmp_path, url):
    async with two_shards(users=2) as server, two_processes(server, tmp_path, url), stores_at(url) as stores:
        players = Players(server)
        game = await players.reach("grade", server.guilds[1])
        await players.play(game)
        await all_delivered(stores, [game])

        assert sorted(identify["shard"] for identify in server.gateway.identifies) == [[0, 2], [1, 2]]
        assert all(
            tap.interaction.shard_id == (0 if tap.prompt.action == "grade" else 1) for tap in game.taps
        )
        await assert_told_once(stores, game)
        assert repeated_messages(server) == 0


async def test_deadlines_fire_once(tmp_path, url):
    # Both sweep all the time and Discord is slow, so that both go for the same games.
    eager = {"SPASMAGER_SWEEP_SECONDS": 0.05}
    async with two_shards() as server, two_processes(server, tmp_path, url, eager), stores_at(url) as stores:
        players = Players(server)
        games = [await players.start_game(server.guilds[1]) for _ in range(6)]
        await all_delivered(stores, games)
        missed = [game.prompt for game in games]
        server.traffic.latency = 0.3
        for game in games:
            await _run_out_of_time(stores, game)
        for game, prompt in zip(games, missed, strict=True):
            await game.moved_on(prompt)
        await all_delivered(stores, games)

        for game in games:
            assert sum(isinstance(event, WentAway) for event in await stores.games.events(game.id)) == 1
            assert sum(message.text.count("Time is up") for message in game.thread.messages) == 1
            await assert_told_once(stores, game)
        assert repeated_messages(server) == 0


@pytest.mark.parametrize(("action", "victim"), [("move", 1), ("grade", 0)])
async def test_when_one_is_killed_the_other_delivers_what_it_owed(tmp_path, url, action, victim):
    async with (
        patient_discord(2, shard_count=2) as server,
        two_processes(server, tmp_path, url, SHORT_LEASE) as bots,
        stores_at(url) as stores,
    ):
        players = Players(server)
        game = await players.reach(action, server.guilds[1])
        await all_delivered(stores, [game])
        hang = server.fail(*SEND, HANG, times=None)
        tap = players.tap(game)
        await eventually(lambda: hang.hits)
        await bots[victim].kill()
        assert (tap.interaction.shard_id, tap.next_message) == (victim, None)

        server.heal()
        await game.moved_on(tap.prompt)
        await all_delivered(stores, [game])
        await assert_told_once(stores, game)
        assert repeated_messages(server) == 0


async def test_processes_that_start_together_migrate_once(tmp_path, unused_url):
    blocker = await asyncpg.connect(unused_url)
    # An unfinished table of that name stops both in mid-migration, so that they really do overlap.
    await blocker.execute("BEGIN; CREATE TABLE alembic_version ()")

    async def both_wait():
        await blocker.execute("SELECT pg_stat_clear_snapshot()")
        waiting = "datname = current_database() AND wait_event_type = 'Lock'"
        return await blocker.fetchval(f"SELECT count(*) FROM pg_stat_activity WHERE {waiting}") == 2

    async def let_both_go():
        try:
            await eventually(both_wait)
        finally:
            await blocker.close()

    letting_go = asyncio.create_task(let_both_go())
    async with two_shards() as server, two_processes(server, tmp_path, unused_url) as bots:
        await letting_go
        assert sorted(bot.output.count("Running upgrade") for bot in bots) == [0, len(REVISIONS)]
        players = Players(server)
        for guild in server.guilds:
            await players.start_game(guild)


async def _run_out_of_time(stores, game):
    stored = await stores.games.load(game.id)
    clock = replace(stored.table.clock, used=stored.table.setup.limit, deadline=datetime.now(UTC))
    await rewrite_table(stores, stored, clock=clock)
