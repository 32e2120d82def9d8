"""Sent messages are edited after moves, laughs and withdrawals."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.engine.game import Phase
from bot.table import actions
from cogs.delivery.server_events import ServerEvents
from tests.cogs.delivery.direct_discord import ARCHIVED, LOCKED, NO_ACCESS, OUTAGE, REFUSED, UNKNOWN_MESSAGE
from tests.cogs.delivery.stage import SECOND, SEND, laughs_on
from tests.cogs.steps import diplomas_drawn
from tests.support.backstage import ANN, BO, CY, EVE
from tests.support.loopback import payloads

pytestmark = pytest.mark.asyncio(loop_scope="session")
SIX_HOURS = timedelta(hours=6)


async def laugh(stage, user_id=EVE.user_id, post=None):
    await stage.laugh(user_id, post)
    await stage.updater.update(stage.id, stage.rights(), paced=True)


async def withdraw(stage, post=None):
    await stage.withdraw(post)
    await stage.publish()


async def test_a_laugh_shows_at_once_and_the_next_ones_a_second_later(stage, posted):
    answer, dm = posted
    files = answer.files + dm.files
    await laugh(stage, 1)
    assert laughs_on(answer) == laughs_on(dm) == ["😂 1"] and answer.files + dm.files == files
    await laugh(stage, 2)
    await laugh(stage, 3)
    assert len(answer.edits) == 1 and stage.id in stage.updater.waiting
    assert set(stage.dispatched) == {("work_due", stage.now + SECOND)}
    stage.now += SECOND
    await stage.updater.update(stage.id, stage.rights(), paced=True)
    assert laughs_on(answer) == ["😂 3"] and not stage.updater.waiting and not await stage.stale()
    # A clock that is set back holds nothing up.
    stage.now -= SECOND / 2
    await laugh(stage, 4)
    assert laughs_on(answer) == ["😂 4"]


async def test_a_message_that_reads_as_it_did_is_not_edited(stage, posted):
    await stage.laugh()
    await laugh(stage)
    assert not stage.api.asked() and not await stage.stale()


async def test_a_withdrawal_does_not_wait_and_takes_words_and_picture_from_thread_and_dm(stage, posted):
    await laugh(stage)
    await withdraw(stage)
    assert not any("My answer" in message.text or message.files for message in posted)
    assert [len(message.edits) for message in posted] == [2, 2]


async def test_an_edit_opens_an_archived_thread(stage, posted):
    answer, reopen = posted[0], f"PATCH /channels/{stage.thread.id}"
    stage.api.on(f"PATCH */messages/{answer.id}", ARCHIVED)
    stage.api.on(reopen, payloads.channel(stage.discord, stage.thread))
    await withdraw(stage)
    assert [request.body for request in stage.api.asked(reopen)] == [{"archived": False}]
    assert "My answer" not in answer.text and not answer.files


@pytest.mark.parametrize("fault", [LOCKED, NO_ACCESS, ARCHIVED])
async def test_a_withdrawal_from_a_closed_thread_is_tried_again_in_six_hours(stage, posted, fault):
    answer, dm = posted
    stage.api.on(f"PATCH /channels/{stage.thread.id}*", fault, times=-1)
    await withdraw(stage)
    assert "My answer" in answer.text and "My answer" not in dm.text
    assert not await stage.stale()
    stage.api.heal()
    stage.now += SIX_HOURS - SECOND
    assert await stage.stores.messages.games_stale_since(stage.now) == set()
    stage.now += SECOND
    assert await stage.stores.messages.games_stale_since(stage.now) == {stage.id}
    await stage.publish()
    assert "My answer" not in answer.text and not await stage.stale()


async def test_a_locked_thread_is_asked_once_however_much_is_out_of_date_in_it(stage, posted):
    await stage.step(stage.id)
    await stage.play_until(stage.id, Phase.JUDGE)
    await stage.publish()
    in_thread = f"PATCH /channels/{stage.thread.id}*"
    stage.api.on(in_thread, LOCKED, times=-1)
    stage.api.requests.clear()
    written = await stage.stores.posts.of_game(stage.id)
    await stage.do(actions.Withdraw(tuple(written)))
    await stage.publish()
    await stage.do(actions.DrawAhead(), ANN)
    await stage.publish()
    assert len(written) > 1 and len(stage.api.asked(in_thread)) == 1


async def test_a_thread_that_is_unlocked_gets_its_edits_at_once(stage, posted):
    unlocked = SimpleNamespace(thread_id=stage.thread.id, data=payloads.channel(stage.discord, stage.thread))
    stage.api.on(f"PATCH /channels/{stage.thread.id}*", LOCKED)
    await withdraw(stage)
    assert "My answer" in posted[0].text
    await ServerEvents(stage.bot).on_raw_thread_update(unlocked)
    assert "My answer" not in posted[0].text
    assert not await stage.stores.messages.games_stale_since(stage.now + SIX_HOURS)


@pytest.mark.parametrize("fault", [UNKNOWN_MESSAGE, (404, 10003)])
async def test_a_message_that_is_gone_is_not_tried_again(stage, posted, fault):
    answer, dm = posted
    stage.api.on(f"PATCH */messages/{answer.id}", fault)
    await withdraw(stage)
    assert await stage.stores.messages.find(stage.id, answer.id) is None and "My answer" not in dm.text


async def test_an_answer_that_an_edit_finds_deleted_is_hidden(stage, posted):
    answer, dm = posted
    del stage.discord.messages[answer.id]
    await stage.laugh()
    await stage.publish()
    assert (await stage.post(stage.prompt)).hidden and "My answer" not in dm.text


@pytest.mark.parametrize("fault", [OUTAGE, (400, 30046), (429, 30046)])
async def test_an_outage_or_discords_cap_on_edits_cuts_nothing_from_a_message(stage, posted, fault):
    stage.api.on("PATCH *", fault)
    await laugh(stage)
    assert len(stage.api.asked("PATCH *")) == 1 and len(await stage.stale()) == 2
    await stage.publish()
    assert all(laughs_on(each) == ["😂 1"] and each.files and "My answer" in each.text for each in posted)


async def test_an_edit_that_is_refused_goes_without_the_words_and_keeps_the_buttons(stage, posted):
    _, dm = posted
    stage.api.on("PATCH *", REFUSED, holding="Rude", times=-1)
    await stage.comment("Rude")
    await stage.publish()
    assert "Rude" not in dm.text and "My answer" in dm.text and dm.files
    assert any(":grade:" in custom_id for custom_id in dm.custom_ids) and not await stage.stale()


async def test_answers_in_one_message_share_an_edit_and_outlive_each_other(stage):
    first, second = await stage.answer_too(EVE, "First"), await stage.answer_too(stage.third, "Second")
    await stage.answer()
    await stage.step(stage.id)
    [extras] = [message for message in await stage.publish() if "Second" in message.text]
    await stage.laugh(1, first)
    await laugh(stage, post=second)
    assert laughs_on(extras) == ["😂 1", "😂 1"] and len(extras.edits) == 1
    await withdraw(stage, first)
    assert "First" not in extras.text and "Second" in extras.text and len(extras.edits) == 2


async def test_a_withdrawn_answer_leaves_the_diploma_that_quoted_it(stage, posted):
    await laugh(stage)
    await stage.step(stage.id)
    await stage.win()
    with diplomas_drawn() as drawn:
        *_, diploma, _, _ = await stage.publish()
    files = diploma.files
    assert "My answer" in repr(drawn)
    stage.api.on(f"PATCH */messages/{diploma.id}", LOCKED)
    await withdraw(stage)
    stage.now += SIX_HOURS
    with diplomas_drawn() as drawn:
        await stage.publish()
    assert drawn and "My answer" not in repr(drawn) + repr(stage.api.asked("PATCH *")[-1])
    assert diploma.files and diploma.files != files


async def test_a_withdrawn_secret_card_leaves_every_answer_to_it_and_its_authors_line(stage):
    card = await stage.play_to_a_secret_card(BO, "Too rude")
    await stage.step(stage.id)
    await stage.step(stage.id)
    quoting = [message for message in await stage.publish() if "Too rude" in message.text]
    assert len(quoting) == 2
    await withdraw(stage, card)
    assert not any("Too rude" in message.text for message in quoting)


async def test_a_laugh_at_an_earlier_answer_leaves_the_next_judges_dm_alone(stage, posted):
    await stage.step(stage.id)
    await stage.play_until(stage.id, Phase.JUDGE)
    *_, dm = await stage.publish()
    await laugh(stage)
    assert laughs_on(posted[0]) == ["😂 1"] and dm.channel.recipient and not dm.edits


async def test_a_laugh_does_not_bring_a_barred_persons_answer_into_the_judges_dm(stage):
    await stage.answer()
    stage.api.on(SEND, OUTAGE, holding=":grade:")
    [answer] = await stage.publish()
    stage.ban(stage.performer)
    [dm] = await stage.publish()
    assert "My answer" in answer.text and "My answer" not in dm.text
    await laugh(stage)
    await stage.comment("Bravo")
    await stage.publish()
    assert laughs_on(answer) == ["😂 1"] and "Bravo" in dm.text and "My answer" not in dm.text


async def test_an_edit_adds_no_words_to_the_dm_of_a_judge_who_has_been_banned(stage):
    await stage.answer()
    stage.api.on(SEND, OUTAGE, holding=":grade:")
    await stage.publish()
    stage.ban(stage.performer)
    [dm] = await stage.publish()
    stage.unban(stage.performer)
    stage.ban(stage.judge)
    await stage.comment("Bravo")
    await stage.publish()
    assert "My answer" not in dm.text and not await stage.stale()


async def test_answered_buttons_are_removed_and_one_that_cannot_be_spares_no_other(stage):
    first = stage.thread.messages[-1]
    await stage.do(actions.Show(), ANN)
    [second] = await stage.publish()
    assert not first.custom_ids and second.custom_ids
    await stage.do(actions.Show(), BO)
    [third] = await stage.send()
    await stage.answer()
    stage.api.on(f"PATCH */messages/{third.id}", UNKNOWN_MESSAGE)
    await stage.publish()
    assert not second.custom_ids and third.custom_ids and not await stage.stale()


async def test_the_count_of_sealed_answers_is_edited_into_the_live_prompt(stage):
    prompt = stage.thread.messages[-1]
    files = prompt.files
    await stage.answer_too(EVE, "Mine")
    assert await stage.publish() == []
    [edit], [request] = prompt.edits, stage.api.asked("PATCH *")
    assert edit.components_before != prompt.components and prompt.files == files and not request.files


async def test_a_lobby_is_edited_in_place_and_posted_again_only_if_it_is_gone(stage):
    await stage.open_lobby()
    [lobby] = await stage.publish()
    await stage.do(actions.Join(), CY)
    stage.api.on("PATCH *", OUTAGE)
    assert await stage.publish() == await stage.publish() == [] and CY.name in lobby.text
    del stage.discord.messages[lobby.id]
    await stage.do(actions.Join(), BO)
    [again] = await stage.publish()
    assert [sent.ref.message_id for sent in await stage.stores.messages.of_game(stage.id)] == [again.id]


async def test_an_edit_of_the_lobby_that_start_has_overtaken_does_not_bring_join_back(stage):
    await stage.open_lobby()
    [lobby] = await stage.publish()
    await stage.do(actions.Join(), BO)
    await stage.do(actions.Start(), ANN)
    assert stage.parent not in [message.channel for message in await stage.publish()]
    assert len(lobby.edits) == 1 and BO.name in lobby.text
    assert [custom_id.split(":")[1] for custom_id in lobby.custom_ids] == ["follow", "menu"]
