"""What runs often must not slow down as finished games pile up."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest

from bot.engine.game import Phase
from bot.storage.outbox_store import Receipt
from tests.support.backstage import ANN, CHANNEL, EVE, GUILD
from tests.support.shared_databases import before_each_statement


@pytest.fixture
def url(unused_url):
    """PostgreSQL plans by what it has seen of the tables, so no other test may have used them."""
    return unused_url


@contextmanager
def recording(database):
    statements = {}

    def note(_connection, _cursor, statement, parameters, _context, many):
        statements[statement] = parameters[0] if many else parameters

    with before_each_statement(database, note):
        yield statements


async def full_scans(database, statements):
    """The statements that read a whole table or a whole index, with their plans."""
    assert statements
    found = {}
    async with database.read() as connection:
        if not database.is_sqlite:
            # Or it would rightly read tables as small as these from end to end.
            for way in ("seqscan", "mergejoin", "hashjoin", "bitmapscan"):
                await connection.exec_driver_sql(f"SET LOCAL enable_{way} = off")
        for statement, parameters in statements.items():
            explain = "EXPLAIN QUERY PLAN" if database.is_sqlite else "EXPLAIN"
            plan = "\n".join(
                row[-1] for row in await connection.exec_driver_sql(f"{explain} {statement}", parameters)
            )
            if re.search(r"SCAN (?!CONSTANT)|Seq Scan|Index (Only )?Scan.*(\n(?! *Index Cond)|\Z)", plan):
                found[statement] = plan
    return found


async def test_taps_and_their_delivery_use_indexes(stage):
    game_id, outbox = await stage.start(), stage.stores.outbox
    with recording(stage.database) as statements:
        await stage.play_until(game_id, Phase.JUDGE)
        table = await stage.step(game_id)
        lease = await stage.claim(game_id)
        await outbox.mark(
            lease, stage.now, 1, Receipt(CHANNEL, 1, table.prompt, shows_posts=[1], quotes_posts=[1])
        )
        await stage.stores.submissions.of_game(game_id)
        await stage.deliver(game_id)
    assert await full_scans(stage.database, statements) == {}


async def test_the_idle_sweep_uses_indexes(stage):
    await stage.deliver(await stage.start())
    with recording(stage.database) as statements:
        assert await stage.stores.outbox.work(stage.now) == ([], [])
        assert await stage.stores.outbox.next_work(stage.now) > stage.now
        assert await stage.stores.submissions.games_stale_since(stage.now) == []
    assert await full_scans(stage.database, statements) == {}


async def test_looking_for_times_in_the_future_uses_indexes(stage):
    game_id, earlier = await stage.start(), stage.now - timedelta(days=1)
    with recording(stage.database) as statements:
        assert await stage.stores.games.changed_after(earlier) == [game_id]
        await stage.stores.outbox.bring_forward(earlier, earlier)
    assert await stage.stores.outbox.work(earlier) == ([game_id], [])
    assert await full_scans(stage.database, statements) == {}


async def test_laughs_and_their_edits_use_indexes(stage):
    game_id, answers = await stage.start(), stage.stores.submissions
    post = (await stage.play_until(game_id, Phase.JUDGE)).performance.post
    await stage.deliver(game_id)
    with recording(stage.database) as statements:
        assert [await answers.laugh(game_id, post, EVE.user_id, stage.now) for _ in range(3)] == [1, 0, 1]
        await answers.refreshed(game_id, post, (await answers.stale(game_id))[post])
        assert await answers.most_laughed(GUILD) == [(game_id, post, CHANNEL)]
        assert len(await answers.shown_in_server(GUILD, first=CHANNEL)) == 1
        await answers.by_user(ANN.user_id)
        await answers.refresh_later(game_id, post, stage.now)
        await answers.withdraw(game_id, post, stage.now)
        assert await answers.prompts_quoting(game_id, post) == []
    assert await full_scans(stage.database, statements) == {}


async def test_opening_and_finding_games_use_indexes(stage):
    with recording(stage.database) as statements:
        game_id = await stage.start(rematch_of=1)
        assert (await stage.stores.games.latest_at(CHANNEL)).id == game_id
        await stage.stores.games.open_in_server(GUILD)
        await stage.stores.games.open_with_user(ANN.user_id)
    assert await full_scans(stage.database, statements) == {}


async def test_a_query_without_an_index_is_noticed(stage):
    assert await full_scans(stage.database, {"SELECT id FROM games WHERE channel_id = 1 ORDER BY id": ()})
