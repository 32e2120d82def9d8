"""What runs often must not slow down as finished games pile up."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest

from bot.engine.game import Phase
from bot.reports.tally import month_of
from bot.storage.subscription_store import CHANNEL as OF_CHANNEL
from bot.table import actions
from bot.table.subjects import ThreadName, Watch
from tests.support.backstage import ANN, BO, CHANNEL, EVE, GUILD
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
            # The first row of an index is no scan of it.
            plan = re.sub(r"Limit .*rows=1 .*\n.*Index Only Scan.*\Z", "", plan)
            if re.search(r"SCAN (?!CONSTANT)|Seq Scan|Index (Only )?Scan.*(\n(?! *Index Cond)|\Z)", plan):
                found[statement] = plan
    return found


async def test_taps_and_their_delivery_use_indexes(stage):
    game_id = await stage.start()
    with recording(stage.database) as statements:
        await stage.play_until(game_id, Phase.JUDGE)
        await stage.deliver(game_id)
        await stage.step(game_id)
        await stage.stores.posts.of_game(game_id)
        await stage.deliver(game_id)
    assert await full_scans(stage.database, statements) == {}


async def test_the_idle_sweep_uses_indexes(stage):
    await stage.deliver(await stage.start())
    with recording(stage.database) as statements:
        assert await stage.stores.outbox.work(stage.now) == ([], [])
        assert await stage.stores.outbox.next_work(stage.now) > stage.now
        assert await stage.stores.messages.games_stale_since(stage.now) == set()
    assert await full_scans(stage.database, statements) == {}


async def test_looking_for_times_in_the_future_uses_indexes(stage):
    game_id, earlier = await stage.start(), stage.now - timedelta(days=1)
    with recording(stage.database) as statements:
        assert await stage.stores.games.changed_after(earlier) == [game_id]
        await stage.stores.outbox.bring_forward(earlier, earlier)
    assert await stage.stores.outbox.work(earlier) == ([game_id], [])
    assert await full_scans(stage.database, statements) == {}


async def test_laughs_and_their_edits_use_indexes(stage):
    game_id, answers = await stage.start(), stage.stores.posts
    post = (await stage.play_until(game_id, Phase.JUDGE)).performance.post
    await stage.deliver(game_id)
    with recording(stage.database) as statements:
        assert [await answers.laugh(game_id, post, EVE.user_id, stage.now) for _ in range(3)] == [1, 0, 1]
        await stage.deliver(game_id)
        assert await answers.most_laughed(GUILD) == [(game_id, post, CHANNEL)]
        assert len(await answers.posted_in_server(GUILD, ["answer"], first=CHANNEL)) == 1
        await answers.by_user(ANN.user_id, ["answer"])
        await answers.picture(game_id, post)
        await stage.act(game_id, actions.Withdraw((post,)))
        await stage.deliver(game_id)
    assert await full_scans(stage.database, statements) == {}


async def test_keeping_track_of_messages_uses_indexes(stage):
    """Every deletion in every server is looked up, and so is every thread that opens."""
    game_id, messages, later = await stage.start(), stage.stores.messages, stage.now + timedelta(hours=1)
    await stage.deliver(game_id)
    *_, sent = await messages.of_game(game_id)
    message_id = sent.ref.message_id
    with recording(stage.database) as statements:
        assert await messages.anywhere(message_id) == [(game_id, await messages.find(game_id, message_id))]
        assert await stage.stores.posts.posted_in(message_id) == []
        assert await messages.of_game(game_id, Watch.EVERYTHING) == [sent]
        await messages.mark_unknown(game_id, sent)
        await messages.mark_stale_as_unknown()
        await messages.put_off(game_id, CHANNEL, later)
        await messages.put_off_one(game_id, message_id, later)
        assert sent.ref in [each.ref for each in await messages.in_channel(game_id, CHANNEL)]
        assert await messages.take_up(CHANNEL, stage.now) == {game_id}
        await messages.forget(game_id, message_id)
        await messages.forget_channel(game_id, CHANNEL)
    assert await full_scans(stage.database, statements) == {}


async def test_naming_a_thread_and_forgetting_a_person_use_indexes(stage):
    game_id = await stage.start(threads=True)
    with recording(stage.database) as statements:
        await stage.stores.games.set_table_channel(game_id, CHANNEL + 1, ThreadName((1, 2)))
        assert await stage.stores.people.games_with(ANN.user_id) == [game_id]
        assert await stage.stores.people.erase(ANN.user_id, stage.now) == [game_id]
    assert await full_scans(stage.database, statements) == {}


async def test_digests_use_indexes(stage):
    game_id, subscriptions = await stage.open(), stage.stores.subscriptions
    await stage.act(game_id, actions.Join(), BO)
    later = stage.now + timedelta(days=1)
    with recording(stage.database) as statements:
        await subscriptions.follow(game_id, EVE.user_id, "en", stage.now)
        await stage.act(game_id, actions.Start(), ANN)
        assert await subscriptions.follows(game_id, EVE.user_id) and await subscriptions.next_due() < later
        for due in await subscriptions.due(later, limit=5):
            await subscriptions.reschedule(await subscriptions.claim(due, later), later)
        await subscriptions.bring_forward(later, later)
        await stage.stores.posts.laughed_at_by(game_id, EVE.user_id)
        of_channel = await subscriptions.of_person(game_id, OF_CHANNEL)
        assert await subscriptions.take_channel(of_channel, GUILD, CHANNEL, later) == later
        await stage.open(rematch_of=await stage.act(game_id, actions.Stop(), ANN))
        for due in await subscriptions.due(later, limit=5):
            await subscriptions.reschedule(due, None)
        await subscriptions.remove(game_id, EVE.user_id)
        await subscriptions.unfollow(game_id, EVE.user_id)
    assert await full_scans(stage.database, statements) == {}


async def test_opening_and_finding_games_use_indexes(stage):
    earlier = await stage.act(await stage.start(), actions.Stop(), ANN)
    with recording(stage.database) as statements:
        game_id = await stage.start(rematch_of=earlier)
        assert (await stage.stores.games.latest_at(CHANNEL, GUILD)).id == game_id
        assert (await stage.stores.games.latest_of_series(earlier.series)).id == game_id
        assert (await stage.stores.games.latest_of_series(earlier.series, before=2)).id == earlier.id
        await stage.stores.games.open_in_server(GUILD)
        await stage.stores.games.open_with_user(ANN.user_id)
    assert await full_scans(stage.database, statements) == {}


async def test_scores_use_indexes(stage):
    game_id, scores = await stage.start(pace="days"), stage.stores.scores
    await stage.play_until(game_id)
    stored = await stage.load(game_id)
    with recording(stage.database) as statements:
        assert (await scores.of_series(stored)).streak == 1
        assert (await scores.of_person(GUILD, ANN.user_id))["games"] == 1
        assert len(await scores.of_month(GUILD, month_of(stage.now))) == 1
        assert await scores.name_of(GUILD, ANN.user_id) == ANN.name
    assert await full_scans(stage.database, statements) == {}


async def test_a_query_without_an_index_is_noticed(stage):
    assert await full_scans(stage.database, {"SELECT id FROM games WHERE channel_id = 1 ORDER BY id": ()})
