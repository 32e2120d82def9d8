from dataclasses import replace
from datetime import timedelta

from bot.decks.builtin import builtin_deck
from bot.decks.deck import Card
from bot.engine.game import Phase
from bot.reports.tally import month_of
from bot.storage.game_store import Change
from bot.storage.outbox_store import Receipt
from bot.storage.subscription_store import CHANNEL as OF_CHANNEL
from bot.table import actions
from bot.table.decide import Decision
from bot.table.notices import Lobby
from bot.table.preferences import Preferences
from tests.support.backstage import ANN, BO, CY, GUILD, sent_message

ZELDA = replace(ANN, user_id=1_234_567_890_123_456_789, name="Zelda Quux")
ZONE, DM_CHANNEL = "Pacific/Chatham", 1_987_654_321_987_654_321


async def test_a_forgotten_person_leaves_no_trace_and_the_others_play_on(stage):
    await stage.stores.people.set_preferences(ZELDA.user_id, Preferences(zone=ZONE))
    await stage.stores.people.set_dm_channel(ZELDA.user_id, DM_CHANNEL)
    finished, left = [await stage.start(BO, CY, host=ZELDA, pace="days") for _ in range(2)]
    await stage.play_until(finished)
    assert f"An answer by {ZELDA.name}" in repr(await stage.rows())
    await stage.act(left, actions.Leave(), ZELDA)
    bos = await stage.stores.scores.of_person(GUILD, BO.user_id)
    [exported] = (await stage.stores.people.export(ZELDA.user_id))["scores"]
    assert (exported["game_id"], exported["name"], exported["games"]) == (finished, ZELDA.name, 1)
    await stage.stores.people.erase(ZELDA.user_id, stage.now)
    assert await stage.stores.scores.of_person(GUILD, BO.user_id) == bos and bos["games"] == 1

    stored = repr(await stage.rows())
    assert [trace for trace in (ZELDA.user_id, ZELDA.name, ZONE, DM_CHANNEL) if str(trace) in stored] == []
    assert f"An answer by {BO.name}" in stored
    await stage.database.close()
    assert not (stage.database.file and ZELDA.name.encode() in stage.database.file.read_bytes())
    assert (await stage.play_until(left)).ending.reason == "won"


async def test_a_change_decided_before_the_forgetting_does_not_bring_the_name_back(stage):
    stored = await stage.load(await stage.open(ZELDA))
    await stage.stores.people.erase(ZELDA.user_id, stage.now)
    renaming = Change(Decision(stored.table, (), ()), stage.now, {1: (ZELDA.user_id, ZELDA.name)})
    assert not await stage.stores.games.save(stored, renaming)
    assert ZELDA.name not in repr(await stage.rows())


async def fill_server(stage, guild, *players):
    decks, deck = stage.stores.decks, builtin_deck("room", "da")
    await decks.settle_draft(guild, await decks.save_draft(guild, "Ours", deck, stage.now), keep=True)
    await decks.save_draft(guild, "Unconfirmed", deck, stage.now)
    await decks.add_card(guild, "Ours", Card("activity", "Hum"), author=players[0].user_id)
    game_id = await stage.start(*players[1:], host=players[0], guild=guild, own="Ours")
    table = await stage.play_until(game_id, Phase.JUDGE)
    await stage.stores.posts.laugh(game_id, table.performance.post, players[-1].user_id, stage.now)
    assert await stage.stores.scores.of_month(guild, month_of(stage.now))
    of_channel = await stage.stores.subscriptions.of_person(game_id, OF_CHANNEL)
    await stage.stores.subscriptions.take_channel(of_channel, guild, guild + 100, stage.now)
    posted = Receipt(sent_message(Lobby()))
    await stage.stores.outbox.mark(await stage.claim(game_id), stage.now, 1, posted)
    for player in players:
        await stage.stores.people.set_dm_channel(player.user_id, DM_CHANNEL)


async def test_a_servers_data_goes_thirty_days_after_the_bot_was_removed(stage):
    servers = stage.stores.servers
    await fill_server(stage, GUILD + 1, BO, CY)
    neighbours = await stage.rows()
    await fill_server(stage, GUILD, ANN, BO)
    await servers.set_removed([GUILD], stage.now)
    both = await stage.rows()
    assert [name for name in both if both[name] == neighbours[name]] == ["heartbeat"]

    assert await servers.erase_removed(stage.now + timedelta(days=30, seconds=-1)) == 0
    assert await stage.rows() == both
    assert await servers.erase_removed(stage.now + timedelta(days=30)) == 1
    await stage.stores.people.erase_unused()
    assert await stage.rows() == neighbours


async def test_a_server_that_takes_the_bot_back_keeps_its_data(stage):
    await stage.start()
    before, servers = await stage.rows(), stage.stores.servers
    await servers.set_removed([GUILD], stage.now)
    await servers.set_removed([GUILD], None)
    assert await servers.erase_removed(stage.now + timedelta(days=365)) == 0
    assert await stage.rows() == before
