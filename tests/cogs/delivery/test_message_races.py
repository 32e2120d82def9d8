"""Whatever happens while a message is on its way, it ends up true."""

import asyncio
from functools import partial

import pytest

from bot.storage.records import MessageRef
from cogs.delivery.message_updater import MessageUpdater
from cogs.delivery.renderer import Renderer
from cogs.messages.afterwards.looking_back import recap
from tests.cogs.delivery.direct_discord import AnswerLost
from tests.cogs.delivery.stage import SEND, laughs_on
from tests.support.backstage import BO, EVE

pytestmark = pytest.mark.asyncio(loop_scope="session")


def saying(stage, words):
    return [message for message in stage.discord.messages.values() if words in message.text]


async def update_elsewhere(stage):
    """As another process would, which knows nothing of the edits under way in this one."""
    await MessageUpdater(stage.bot, stage.discord_api).update(stage.id, stage.rights())


async def test_a_laugh_during_a_send_is_edited_in(stage):
    await stage.answer()
    stage.api.on(SEND, stage.laugh, holding="My answer")
    answer, dm = await stage.publish()
    assert laughs_on(answer) == laughs_on(dm) == ["😂 1"] and not await stage.stale()


@pytest.mark.parametrize("claiming", [False, True])
@pytest.mark.parametrize("during", ["the answer", "the judge's DM"])
async def test_a_withdrawal_during_a_send_is_edited_in(stage, claiming, during):
    await stage.answer(picture=True, claiming=claiming)
    channel = stage.thread if during == "the answer" else stage.user(stage.judge).dm
    stage.api.on(f"POST /channels/{channel.id}/messages", stage.withdraw)
    sent = await stage.send() + await stage.publish()
    assert len(sent) == 2 and not any(message.files for message in sent)
    assert not saying(stage, "My answer") and not await stage.stale()


@pytest.mark.parametrize("answered", [False, True])
async def test_a_card_that_is_withdrawn_while_a_message_with_it_is_on_its_way_goes_too(stage, answered):
    card = await stage.play_to_a_secret_card(BO, "Too rude")
    if answered:
        await stage.publish()
        await stage.step(stage.id)
    stage.api.on(SEND, lambda: stage.withdraw(card), holding="Too rude")
    await stage.publish()
    assert not saying(stage, "Too rude") and not await stage.stale()


async def test_a_prompt_that_is_answered_during_its_send_loses_its_buttons(stage):
    await stage.answer()
    dms = stage.user(stage.judge).dm
    stage.api.on(f"POST /channels/{dms.id}/messages", lambda: stage.step(stage.id), holding=":grade:")
    await stage.publish()
    assert dms.messages[-1].edits and not any(":grade:" in id for id in dms.messages[-1].custom_ids)


async def test_a_laugh_during_an_edit_is_left_for_the_sweep(stage, posted):
    async def laugh_and_update():
        await stage.laugh(2)
        await stage.updater.update(stage.id, stage.rights())

    await stage.laugh(1)
    stage.api.on("PATCH *", laugh_and_update)
    await stage.publish()
    assert laughs_on(posted[0]) == ["😂 1"] and stage.id in stage.updater.waiting
    await stage.publish()
    assert [laughs_on(message) for message in posted] == [["😂 2"]] * 2 and not stage.updater.waiting


async def test_looking_back_leaves_out_what_has_happened_since_the_game_was_loaded(stage, posted):
    loaded = await stage.stored()
    await stage.answer_too(EVE, "A newcomer's answer")
    await stage.step(stage.id)
    await stage.publish()
    for stored, knows_eve in [(loaded, False), (await stage.stored(), True)]:
        renderer = await Renderer.load(stage.bot, stage.discord_api, stored, stage.rights())
        await renderer.load_events()
        [message] = recap(renderer.context, 0, None)
        shown = str(message.body(None)["view"].to_components())
        assert "My answer" in shown and ("newcomer" in shown) == knows_eve


async def test_an_edit_that_crosses_the_judges_tap_leaves_no_old_buttons_in_their_dm(stage, posted):
    _, dm = posted

    async def tap():
        await stage.step(stage.id)
        reply = partial(stage.discord_api.edit, MessageRef(dm.channel.id, dm.id))
        stored, judge = await stage.stored(), stage.judge.user_id
        assert await stage.updater.update_tapped(stored, dm.id, judge, stage.rights(), reply)

    stage.api.on(f"PATCH */messages/{dm.id}", tap)
    await stage.laugh()
    await stage.publish()
    assert any(":grade:" in id for id in dm.custom_ids) and stage.id in stage.updater.waiting
    await stage.publish()
    assert not any(":grade:" in id for id in dm.custom_ids) and "has been read out" in dm.text
    assert not dm.files


@pytest.mark.parametrize("answer_lost", [False, True])
async def test_an_edit_that_lands_after_a_withdrawal_brings_no_words_back(stage, posted, answer_lost):
    answer, _ = posted
    await stage.step(stage.id)
    await stage.publish()

    async def overtake():
        await stage.withdraw()
        await update_elsewhere(stage)
        assert "My answer" not in answer.text

    stage.api.on(f"PATCH */messages/{answer.id}", AnswerLost(overtake) if answer_lost else overtake)
    await stage.laugh()
    await stage.publish()
    assert "My answer" in answer.text and await stage.stale() == [answer.id]
    await stage.publish()
    assert not saying(stage, "My answer") and not answer.files and not await stage.stale()


async def test_an_edit_whose_answer_was_lost_is_undone_when_the_laugh_is_taken_back(stage, posted):
    answer, _ = posted
    stage.api.on(f"PATCH */messages/{answer.id}", AnswerLost())
    await stage.laugh()
    await stage.publish()
    assert laughs_on(answer) == ["😂 1"]
    await stage.laugh()
    await stage.publish()
    assert [laughs_on(message) for message in posted] == [["😂"]] * 2


async def test_so_is_one_that_the_process_died_after(stage, posted, monkeypatch):
    async def die(*_):
        raise asyncio.CancelledError

    await stage.laugh()
    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
        patch.setattr(stage.stores.messages, "save", die)
        await stage.publish()
    assert laughs_on(posted[0]) == ["😂 1"]
    await stage.restart()
    await stage.laugh()
    await stage.publish()
    assert [laughs_on(message) for message in posted] == [["😂"]] * 2


async def test_words_that_are_withdrawn_after_a_send_whose_answer_was_lost_go_too(stage):
    await stage.answer(picture=True)
    stage.api.on(SEND, AnswerLost(), holding="My answer")
    [answer] = await stage.publish()
    await stage.withdraw()
    [dm] = await stage.publish()
    assert stage.api.rest.repeats == 1 and dm.channel.recipient
    assert not saying(stage, "My answer") and not answer.files and not await stage.stale()


async def test_a_judges_dm_whose_answer_was_lost_is_put_right_though_the_grade_has_been_given(stage):
    await stage.answer()
    stage.api.on(SEND, AnswerLost(), holding=":grade:")
    _, dm = await stage.publish()
    await stage.step(stage.id)
    await stage.publish()
    assert "My answer" not in dm.text and not any(":grade:" in id for id in dm.custom_ids)


async def test_a_sender_that_has_lost_its_lease_still_notes_what_its_message_shows(stage):
    await stage.answer()
    stage.api.on(SEND, stage.lose_lease)
    [answer] = await stage.publish()
    await stage.withdraw()
    await stage.publish()
    assert "My answer" not in answer.text


async def test_a_late_answer_that_comes_during_the_edit_for_another_is_shown_too(stage):
    await stage.answer()
    await stage.step(stage.id)
    await stage.answer_too(EVE, "First latecomer")
    await stage.publish()
    [gathered] = saying(stage, "First latecomer")

    async def one_more():
        await stage.answer_too(stage.judge, "Third latecomer")
        await stage.send()

    stage.api.on(f"PATCH /channels/*/messages/{gathered.id}", one_more)
    await stage.answer_too(stage.third, "Second latecomer")
    await stage.publish()
    await stage.publish()
    assert saying(stage, "Third latecomer") == saying(stage, "Second latecomer") == [gathered]
