"""Edits after laughs and withdrawals."""

import asyncio
from datetime import timedelta

import pytest
import pytest_asyncio
from cogs.delivery.rendering import render_context
from sqlalchemy import update

from bot.engine.game import Phase
from bot.storage.models import posts
from cogs.messages.text import plain
from tests.cogs.delivery.direct_discord import ARCHIVED, LOCKED, NO_ACCESS, OUTAGE, UNKNOWN_MESSAGE
from tests.cogs.delivery.stage import SECOND, SEND
from tests.support.backstage import BO, EVE
from tests.support.loopback import payloads
from tests.support.loopback.world import walk

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def posted(stage):
    """An answer with a picture, and the judge's DM."""

    async def download(_):
        return b"posted"

    stage.bot.http.get_from_cdn = download
    await stage.answer(picture=True)
    messages = await stage.send()
    stage.dispatched.clear()
    return messages


async def laugh(stage, user_id=EVE.user_id, post=None, **more):
    await stage.stores.submissions.laugh(stage.id, post or stage.prompt, user_id, stage.now)
    await stage.refresher.refresh(stage.id, **more)


async def withdraw(stage, post=None):
    await stage.stores.submissions.withdraw(stage.id, post or stage.prompt, stage.now)
    await stage.refresher.refresh(stage.id, at_once=True)


async def stale(stage):
    return await stage.stores.submissions.stale(stage.id)


def laughs_on(message):
    return [part["label"] for part in walk(message.components) if ":laugh:" in part.get("custom_id", "")]


async def test_a_laugh_shows_at_once_and_the_next_ones_a_second_later(stage, posted):
    answer, dm = posted
    await laugh(stage, 1)
    assert laughs_on(answer) == ["😂 1"] and answer.files and dm.edits and dm.files
    await laugh(stage, 2)
    await laugh(stage, 3)
    assert len(answer.edits) == 1 and stage.refresher.waiting == {stage.id}
    assert set(stage.dispatched) == {("work_due", stage.now + SECOND)}
    stage.now += SECOND
    await stage.refresher.refresh(stage.id)
    assert laughs_on(answer) == ["😂 3"] and not stage.refresher.waiting and not await stale(stage)
    # A clock that is set back holds nothing up.
    stage.now -= SECOND / 2
    await laugh(stage, 4)
    assert laughs_on(answer) == ["😂 4"]


async def test_a_laugh_during_an_edit_or_an_outage_is_left_for_the_sweep(stage, posted):
    answer, _ = posted
    stage.api.on("PATCH *", lambda: asyncio.ensure_future(laugh(stage, 2, at_once=True)))
    await laugh(stage, 1, at_once=True)
    assert len(answer.edits) == 1 and stage.refresher.waiting == {stage.id}
    stage.api.on("PATCH *", OUTAGE)
    await stage.refresher.refresh(stage.id)
    assert await stale(stage)
    await stage.refresher.refresh(stage.id)
    assert laughs_on(answer) == ["😂 2"]


async def test_a_withdrawal_does_not_wait_and_takes_words_and_picture_from_thread_and_dm(stage, posted):
    await laugh(stage)
    await withdraw(stage)
    assert not any("My answer" in message.text or message.files for message in posted)
    assert [len(message.edits) for message in posted] == [2, 2]


async def test_a_withdrawal_opens_an_archived_thread_and_a_laugh_does_not(stage, posted):
    answer, reopen = posted[0], f"PATCH /channels/{stage.thread.id}"
    stage.api.on(f"PATCH */messages/{answer.id}", ARCHIVED, times=2)
    stage.api.on(reopen, payloads.channel(stage.discord, stage.thread))
    await laugh(stage)
    assert not stage.api.asked(reopen) and not await stale(stage)
    await withdraw(stage)
    assert [request.body for request in stage.api.asked(reopen)] == [{"archived": False}]
    assert "My answer" not in answer.text and not answer.files


@pytest.mark.parametrize(
    ("fault", "kept"), [(LOCKED, True), (NO_ACCESS, True), (ARCHIVED, True), (UNKNOWN_MESSAGE, False)]
)
async def test_a_withdrawal_from_a_closed_thread_is_tried_again_in_six_hours(stage, posted, fault, kept):
    stage.api.on(f"PATCH /channels/{stage.thread.id}*", fault, times=-1)
    await withdraw(stage)
    assert await stale(stage) == (
        {stage.prompt: (stage.now + timedelta(hours=6)).timestamp()} if kept else {}
    )


async def test_a_closed_thread_keeps_no_withdrawn_answer_in_the_judges_dm(stage, posted):
    stage.api.on(f"PATCH /channels/{stage.thread.id}*", LOCKED)
    await withdraw(stage)
    assert "My answer" not in posted[1].text


async def test_a_withdrawn_answer_that_is_still_on_its_way_stays_marked(stage):
    await stage.answer()
    await withdraw(stage)
    assert await stale(stage) and not stage.api.asked("PATCH *")


async def test_answers_in_one_message_share_an_edit_and_outlive_each_other(stage):
    first, second = await stage.answer_too(EVE, "First"), await stage.answer_too(stage.third, "Second")
    await stage.answer()
    await stage.step(stage.id)
    [extras] = [message for message in await stage.send() if "Second" in message.text]
    await stage.stores.submissions.laugh(stage.id, first, 1, stage.now)
    await laugh(stage, post=second)
    assert laughs_on(extras) == ["😂 1", "😂 1"] and len(extras.edits) == 1
    await withdraw(stage, first)
    assert "First" not in extras.text and "Second" in extras.text and len(extras.edits) == 2


async def test_an_edit_that_crosses_the_judges_tap_leaves_no_old_buttons_in_their_dm(stage, posted):
    _, dm = posted
    stage.api.on(f"PATCH */messages/{dm.id}", lambda: stage.step(stage.id))
    await laugh(stage)
    assert not any(":grade:" in custom_id for custom_id in dm.custom_ids)
    stored = await stage.stored()
    render = await render_context(stage.bot, stored)
    drawn = stored.table.hand_of(stored.number_of(stage.judge.user_id))[-1]
    assert plain(render.grade_text(drawn)) in dm.text


async def test_a_withdrawn_answer_leaves_the_ending_that_quoted_it(stage, posted):
    await laugh(stage)
    await stage.step(stage.id)
    await stage.win()
    *_, ending, _ = await stage.send()
    diploma = ending.files
    assert "My answer" in ending.text
    stage.api.on(f"PATCH */messages/{ending.id}", LOCKED)
    await withdraw(stage)
    await stage.refresher.refresh(stage.id, at_once=True)
    assert "My answer" not in ending.text and ending.files and ending.files != diploma


async def test_a_withdrawn_secret_card_leaves_every_answer_to_it_and_its_authors_line(stage):
    card = await stage.play_to_a_secret_card(BO, "Too rude")
    await stage.step(stage.id)
    await stage.step(stage.id)
    quoting = [message for message in await stage.send() if "Too rude" in message.text]
    assert len(quoting) == 2
    await withdraw(stage, card)
    assert not any("Too rude" in message.text for message in quoting)


@pytest.mark.parametrize("answered", [False, True])
async def test_a_card_that_is_withdrawn_while_a_message_with_it_is_on_its_way_goes_too(stage, answered):
    card = await stage.play_to_a_secret_card(BO, "Too rude")
    if answered:
        await stage.send()
        await stage.step(stage.id)
    stage.api.on(SEND, lambda: withdraw(stage, card), holding="Too rude")
    await stage.send()
    await stage.refresher.refresh(stage.id, at_once=True)
    public = [message for message in stage.discord.messages.values() if not message.channel.recipient]
    assert not any("Too rude" in message.text for message in public) and not await stale(stage)


async def test_an_answer_that_the_first_release_posted_is_deleted_when_withdrawn_and_only_then(stage, posted):
    answer, _ = posted
    await stage.database.change(update(posts).values(shown_in=None))
    await laugh(stage)
    assert answer in stage.thread.messages
    stage.api.on("DELETE *", LOCKED)
    await withdraw(stage)
    await stage.refresher.refresh(stage.id, at_once=True)
    assert answer not in stage.thread.messages


async def test_a_laugh_at_an_earlier_answer_leaves_the_next_judges_dm_alone(stage, posted):
    await stage.step(stage.id)
    await stage.play_until(stage.id, Phase.JUDGE)
    *_, dm = await stage.send()
    await laugh(stage)
    assert laughs_on(posted[0]) == ["😂 1"] and dm.channel.recipient and not dm.edits


async def test_a_laugh_does_not_bring_a_barred_persons_answer_into_the_judges_dm(stage):
    async def ban_the_performer():
        stage.ban(stage.performer)

    await stage.answer()
    stage.api.on(SEND, ban_the_performer, holding="My answer")
    answer, dm = await stage.send()
    assert "My answer" in answer.text and "My answer" not in dm.text
    await laugh(stage)
    assert laughs_on(answer) == ["😂 1"] and "My answer" not in dm.text
