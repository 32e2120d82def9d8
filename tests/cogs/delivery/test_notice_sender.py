"""Where each kind of row goes, and where it goes instead."""

from datetime import timedelta

import pytest

from bot.games import Venue
from bot.storage.records import MessageRef
from bot.table import actions
from bot.table.notices import AddToThread, Ask, Hand, HostNote
from bot.table.subjects import Ending
from cogs.delivery import notice_sender
from tests.cogs.delivery.direct_discord import LOCKED, NO_ACCESS, OUTAGE
from tests.cogs.delivery.stage import SEND
from tests.support.backstage import ANN, BO, CHANNEL, CY, GUILD
from tests.support.loopback.world import PRIVATE_THREAD, PUBLIC_THREAD

pytestmark = pytest.mark.asyncio(loop_scope="session")


def lock(stage, *channels):
    for channel in channels:
        stage.api.on(f"POST /channels/{channel.id}/messages", LOCKED, times=-1)


async def endings(stage):
    sent = await stage.stores.messages.of_game(stage.id)
    return [each.ref for each in sent if isinstance(each.contents.subject, Ending)]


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


async def test_a_silent_mention_adds_the_players_to_the_thread_and_an_outage_is_retried(stage):
    stage.thread.members.clear()
    stage.ban(ANN)
    await stage.owe(AddToThread())
    for pattern in ("GET /channels/*", SEND):
        stage.api.on(pattern, OUTAGE)
        await stage.send()
        assert await stage.owed()
    [mention] = await stage.send()
    assert stage.thread.members == {stage.user(BO), stage.user(CY)} and mention.silent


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


async def test_the_words_of_one_who_was_barred_while_they_waited_go_back_to_them(stage):
    await stage.answer("Too rude")
    stage.ban(stage.performer)
    quoting = [message.channel for message in await stage.send() if "Too rude" in message.text]
    assert quoting == [stage.user(stage.performer).dm] and (await stage.post(stage.prompt)).returned


async def test_a_secret_card_whose_author_was_barred_is_taken_out_of_the_game(stage):
    await stage.play_to_a_secret_card(BO, "Too rude")
    stage.ban(BO)
    assert [message.channel for message in await stage.send() if "Too rude" in message.text] == [
        stage.user(BO).dm
    ]
    assert (await stage.stored()).table.secrets[0].withdrawn


async def test_the_judges_dm_has_the_picture_as_it_was_posted(stage):
    await stage.answer(picture=True)
    _, dm = await stage.send()
    assert [file.size for file in dm.files] == [len(b"posted")]


async def test_a_row_that_cannot_be_made_gives_way_to_the_live_buttons(stage, monkeypatch, logged_errors):
    monkeypatch.setattr(notice_sender, "destinations", lambda *_, **__: 1 / 0)
    await stage.owe(Ask(stage.prompt, "reminder", copy=(await stage.stored()).table.thread_copy))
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
    await stage.win(claiming=True)
    *_, diploma, ending, announcement = await stage.send()
    assert (ending.channel, announcement.channel) == (stage.thread, stage.parent)
    assert await endings(stage) == [MessageRef(stage.thread.id, each.id) for each in (diploma, ending)]
    assert str(diploma.id) in announcement.text + repr(announcement.components)


async def test_a_win_under_a_locked_thread_is_posted_above_it_after_an_outage_too(stage):
    await stage.win()
    lock(stage, stage.thread)
    stage.api.on(f"POST /channels/{CHANNEL}/messages", OUTAGE)
    assert await stage.send() == []
    diploma, ending = await stage.send()
    assert diploma.files and ending.custom_ids
    assert await endings(stage) == [MessageRef(CHANNEL, each.id) for each in (diploma, ending)]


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
    await stage.open_lobby(venue=Venue(GUILD, stage.thread.id), rematch_of=await stage.stored())
    call, _ = await stage.send()
    assert call.channel is stage.thread and set(call.pinged_ids) == {BO.user_id, CY.user_id}
    stage.thread.type = kind
    close_dms(stage, ANN)
    await stage.owe(HostNote(), unreachable="locked")
    assert [message.channel for message in await stage.send()] == [stage.parent] * told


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
