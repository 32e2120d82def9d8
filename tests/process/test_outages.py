"""A running bot rides out what the network and Discord do to it. The tests share one process."""

from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.process.audit import assert_told_once, repeated_messages
from tests.process.harness import (
    SEND,
    SHORT_LEASE,
    all_delivered,
    eventually,
    patient_discord,
    running,
    sqlite_in,
    stores_at,
)
from tests.support.loopback.players import Players
from tests.support.loopback.traffic import DROP, GLOBAL_LIMIT, HANG

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def rig(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outages")
    async with (
        patient_discord() as server,
        running(server, folder, SHORT_LEASE) as bot,
        stores_at(sqlite_in(folder)) as stores,
    ):
        yield SimpleNamespace(server=server, bot=bot, stores=stores, players=Players(server))


@pytest_asyncio.fixture(loop_scope="module")
async def game(rig):
    """A game that waits for a move, and that must have been told once and in order by the end."""
    game = await rig.players.reach("move", rig.server.guilds[0])
    await all_delivered(rig.stores, [game])
    yield game
    rig.server.heal()
    await all_delivered(rig.stores, [game])
    await assert_told_once(rig.stores, game)
    assert repeated_messages(rig.server) == 0
    assert " ERROR " not in rig.bot.output


@pytest.mark.parametrize("fault", [429, 503, HANG, DROP])
async def test_a_send_that_fails_is_made_again(rig, game, fault):
    failure = rig.server.fail(*SEND, fault)
    await rig.players.step(game)
    assert failure.hits == 1


@pytest.mark.parametrize("fault", [503, HANG, DROP])
async def test_a_send_whose_answer_is_lost_is_repeated_under_its_nonce(rig, game, fault):
    earlier = rig.server.rest.repeats
    rig.server.fail(*SEND, fault, after=True)
    await rig.players.step(game)
    await all_delivered(rig.stores, [game])
    assert rig.server.rest.repeats > earlier
    assert f"WARNING cogs.delivery.outbox_sender: Game {game.id}" in rig.bot.output


async def test_a_prompt_that_is_shown_again_during_an_outage_still_calls_its_player(rig, game):
    server, thread = rig.server, game.thread
    failure = server.fail(*SEND, 503, times=None)
    tap = rig.players.tap(game)
    await eventually(lambda: failure.hits)
    await server.slash(tap.prompt.user, thread, "board").reply()
    server.heal()
    await game.moved_on(tap.prompt)
    await all_delivered(rig.stores, [game])

    stored = await rig.stores.games.load(game.id)
    called = stored.user_of(stored.table.waiting_for.holder)
    pinged = [message.allowed_mentions.get("users") for message in thread.messages[-2:]]
    assert [[int(user) for user in users or ()] for users in pinged] == [[called], []]
    await eventually(lambda: not thread.messages[-2].custom_ids)


async def test_after_a_global_limit_that_outlasts_a_sends_patience_every_game_goes_on(rig, game):
    other = await rig.players.start_game(rig.server.guilds[0])
    await all_delivered(rig.stores, [other])
    limit = rig.server.fail(*SEND, GLOBAL_LIMIT, retry_after=SHORT_LEASE["SPASMAGER_LEASE_SECONDS"] + 0.5)
    await rig.players.step(game)
    await rig.players.step(other)
    assert limit.hits == 1


async def test_one_hanging_game_holds_up_no_other(rig, game):
    hang = rig.server.fail("POST", f"/channels/{game.thread.id}/messages", HANG, times=None)
    stuck = rig.players.tap(game)
    await eventually(lambda: hang.hits)
    await rig.players.step(await rig.players.start_game(rig.server.guilds[0]))
    assert stuck.next_message is None


async def test_a_dropped_gateway_is_resumed_with_the_tap_made_meanwhile(rig, game):
    gateway = rig.server.gateway
    identifies, resumes = len(gateway.identifies), len(gateway.resumes)
    gateway.drop()
    await rig.players.step(game)
    assert (len(gateway.identifies), len(gateway.resumes)) == (identifies, resumes + 1)


async def test_after_a_session_is_lost_the_same_button_works(rig, game):
    gateway = rig.server.gateway
    identifies = len(gateway.identifies)
    gateway.drop(resumable=False)
    lost = rig.players.tap(game)
    await gateway.ready(within=60)
    await rig.players.step(game)
    assert lost.interaction.acknowledged_at is None
    assert len(gateway.identifies) == identifies + 1
