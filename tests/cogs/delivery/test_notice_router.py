"""Where each kind of row goes, and where it goes instead."""

from datetime import timedelta

import pytest

from bot.games import Venue
from bot.table import actions
from bot.table.notices import AddToThread, Ask, Hand, HostNote, Lobby, Recount
from cogs.messages import notices
from tests.cogs.delivery.direct_discord import LOCKED, NO_ACCESS, OUTAGE
from tests.support.backstage import ANN, BO, CHANNEL, CY, EVE, GUILD, LEASE
from tests.support.loopback.world import PRIVATE_THREAD, PUBLIC_THREAD

pytestmark = pytest.mark.asyncio(loop_scope="session")


def lock(stage, *channels):
    for channel in channels:
        stage.api.on(f"POST /channels/{channel.id}/messages", LOCKED, times=-1)


def close_dms(stage, *people):
    for person in people:
        stage.user(person).dms_open = False


async def test_a_game_gets_one_thread_under_its_lobby_with_all_its_players_in_it(stage):
    await stage.open_lobby(BO)
    [lobby] = await stage.send()
    await stage.do(actions.Start(), ANN)
    sent = await stage.send()
    _, thread = stage.discord.guilds[0].threads
    assert thread.id == lobby.id and "Ann" in thread.name and sent[0].channel is thread
    assert thread.members == {stage.user(ANN), stage.user(BO)}


async def test_one_who_cannot_be_added_to_the_thread_keeps_no_other_out_and_an_outage_is_retried(stage):
    stage.thread.members.clear()
    stage.ban(ANN)
    await stage.owe(AddToThread())
    for pattern in ("GET /channels/*", "PUT *"):
        stage.api.on(pattern, OUTAGE)
        await stage.send()
        assert await stage.owed()
    rival = stage.make_slow("PUT *")
    await stage.send()
    assert stage.thread.members == {stage.user(BO), stage.user(CY)} and not rival.won


async def test_a_prompt_that_goes_out_late_gets_a_whole_window(stage):
    await stage.answer()
    stage.now += timedelta(hours=1)
    await stage.send()
    assert (await stage.stored()).table.clock.started == stage.now
    await stage.owe(Hand(1))
    stage.now += timedelta(hours=1)
    await stage.send()
    assert not await stage.owed() and (await stage.stored()).table.clock.started < stage.now


async def test_with_closed_dms_the_judge_is_called_in_the_thread(stage):
    close_dms(stage, stage.judge)
    await stage.answer()
    _, ctx = await stage.send()
    assert ctx.channel is stage.thread and ctx.pinged_ids == [stage.judge.user_id] and not ctx.silent


async def test_a_judge_who_cannot_see_the_game_is_sent_nothing_and_stood_in_for(stage):
    stage.ban(stage.judge)
    stored = await stage.answer()
    assert stage.user(stage.judge).dm not in [message.channel for message in await stage.send()]
    assert (await stage.stored()).table.seat_of(stored.table.waiting_for.holder).away


async def test_the_words_of_one_who_was_barred_while_they_waited_are_withdrawn(stage):
    await stage.answer("Too rude")
    stage.ban(stage.performer)
    assert not any("Too rude" in message.text for message in await stage.send())
    assert (await stage.post(stage.prompt)).withdrawn


async def test_a_secret_card_whose_author_was_barred_is_taken_out_of_the_game(stage):
    await stage.play_to_a_secret_card(BO, "Too rude")
    stage.ban(BO)
    assert not any("Too rude" in message.text for message in await stage.send())
    assert (await stage.stored()).table.secrets[0].withdrawn


async def test_the_judges_dm_has_the_picture_as_it_was_posted(stage):
    async def download(_):
        return b"posted"

    stage.bot.http.get_from_cdn = download
    await stage.answer(picture=True)
    _, dm = await stage.send()
    assert [file.size for file in dm.files] == [len(b"posted")]


async def test_a_row_that_cannot_be_made_gives_way_to_the_live_buttons(stage, monkeypatch, logged_errors):
    monkeypatch.setattr(notices, "in_channel", lambda *_, **__: 1 / 0)
    await stage.owe(Ask(stage.prompt, "reminder"))
    [bare] = await stage.send()
    assert bare.custom_ids and bare.pinged_ids == [stage.performer.user_id] and logged_errors.pop()


async def test_the_note_of_a_lost_channel_goes_to_the_host_or_another_player_or_the_channel_above(stage):
    await stage.owe(HostNote(), host=2)
    assert await stage.send() == []
    for closed, expected in (((), stage.user(BO).dm), ((BO, ANN), stage.user(CY).dm), ((CY,), stage.parent)):
        close_dms(stage, *closed)
        await stage.owe(HostNote(), unreachable="locked")
        assert [message.channel for message in await stage.send()] == [expected]


async def test_a_win_is_posted_in_the_thread_and_announced_above_it(stage):
    *_, ending, announcement = await stage.send(await stage.win(send_until=stage.now + LEASE))
    assert (ending.channel, announcement.channel) == (stage.thread, stage.parent)
    assert (await stage.stored()).results_message_id == ending.id
    assert str(ending.id) in announcement.text + repr(announcement.components)


async def test_a_win_under_a_locked_thread_is_posted_above_it_after_an_outage_too(stage):
    await stage.win()
    lock(stage, stage.thread)
    stage.api.on(f"POST /channels/{CHANNEL}/messages", OUTAGE)
    assert await stage.send() == []
    [ending] = await stage.send()
    stored = await stage.stored()
    assert ending.files and (stored.results_channel_id, stored.results_message_id) == (CHANNEL, ending.id)


async def test_an_ending_with_no_channel_left_goes_to_each_player_who_may_see_it(stage):
    await stage.win()
    lock(stage, stage.thread, stage.parent)
    stage.ban(CY)
    assert {message.channel.recipient for message in await stage.send()} == {stage.user(ANN), stage.user(BO)}
    assert not await stage.owed()


@pytest.mark.parametrize(("kind", "told"), [(PUBLIC_THREAD, True), (PRIVATE_THREAD, False)])
async def test_a_rematch_calls_the_others_and_speaks_above_its_thread_only_if_that_is_public(
    stage, kind, told
):
    await stage.do(actions.Stop(), ANN)
    await stage.open_lobby(venue=Venue(GUILD, stage.thread.id), rematch_of=stage.id)
    ctx, _ = await stage.send()
    assert ctx.channel is stage.thread and set(ctx.pinged_ids) == {BO.user_id, CY.user_id}
    stage.thread.type = kind
    close_dms(stage, ANN)
    await stage.owe(HostNote(), unreachable="locked")
    assert [message.channel for message in await stage.send()] == [stage.parent] * told


async def test_the_count_of_sealed_answers_is_edited_into_the_live_prompt_in_the_thread_only(stage):
    prompt = stage.thread.messages[-1]
    await stage.owe(Ask(stage.prompt, "reminder", by_dm=True), Recount(stage.prompt - 1))
    await stage.send()
    await stage.answer_too(EVE, "Mine")
    assert await stage.send() == []
    [edit], [request] = prompt.edits, stage.api.asked("PATCH *")
    assert edit.components_before != prompt.components and "content" not in request.body
    await stage.answer_too(stage.third, "And mine")
    stage.api.on("PATCH *", OUTAGE)
    await stage.send()
    assert not await stage.owed()


async def test_a_lobby_is_edited_in_place_and_posted_again_only_if_it_is_gone(stage):
    await stage.open_lobby()
    [lobby] = await stage.send()
    await stage.do(actions.Join(), CY)
    stage.api.on("PATCH *", OUTAGE)
    assert await stage.send() == await stage.send() == [] and CY.name in lobby.text
    del stage.discord.messages[lobby.id]
    await stage.owe(Lobby(edit=True))
    [again] = await stage.send()
    assert [copy.message_id for copy in await stage.stores.outbox.copies(stage.id)] == [again.id]


async def test_an_edit_of_the_lobby_that_start_has_overtaken_is_dropped(stage):
    await stage.open_lobby()
    [lobby] = await stage.send()
    await stage.do(actions.Join(), BO)
    await stage.do(actions.Start(), ANN)
    assert stage.parent not in [message.channel for message in await stage.send()] and not lobby.edits


@pytest.mark.parametrize(("fault", "threads"), [((404, 10008), 2), (NO_ACCESS, 1)])
async def test_a_game_that_gets_no_thread_under_its_lobby_gets_a_loose_one_or_none(stage, fault, threads):
    await stage.open_lobby(BO)
    await stage.send()
    await stage.do(actions.Start(), ANN)
    stage.api.on("POST */messages/*/threads", OUTAGE)
    stage.api.on("POST */messages/*/threads", fault)
    await stage.send()
    assert (await stage.stored()).table_channel_id is None
    await stage.send()
    home = stage.discord.channels[(await stage.stored()).table_channel_id]
    assert len(stage.discord.guilds[0].threads) == threads and home.messages[-1].custom_ids
    assert home.type == PUBLIC_THREAD if threads == 2 else home is stage.parent
