"""Discord caps the edits of old messages, so a `forget` that touches many of them takes its time."""

from datetime import timedelta
from itertools import count

import pytest
import pytest_asyncio
from discord.utils import time_snowflake, utcnow

from bot.storage.game_store import Change
from bot.storage.records import Post
from bot.table import actions
from bot.table.decide import Decision
from bot.table.events import Extra, Revealed
from bot.table.notices import Story
from tests.cogs.delivery.stage import SECOND
from tests.support.backstage import EVE

pytestmark = pytest.mark.asyncio(loop_scope="session")
JOKES, AT_ONCE, WAIT = 21, 3, 7 * SECOND


@pytest_asyncio.fixture(loop_scope="session")
async def jokes(stage):
    """Eve's answers, each in a message that is now hours old. She has just been forgotten."""
    await stage.answer_too(EVE, "Sealed")
    stored = await stage.stored()
    table, eve, activity = stored.table, stored.number_of(EVE.user_id), stored.table.open_activity
    posts = {-100 - number: Post(eve, f"Joke {number}") for number in range(JOKES)}
    extras = (Extra(eve, post, len("Joke"), picture=False) for post in posts)
    revealed = (Revealed(activity.number, activity.card, activity.colour, (extra,)) for extra in extras)
    story = Story(tuple(revealed), table.holders, table.position, table.position, 0, "none")
    assert await stage.stores.games.save(
        stored, Change(Decision(table, (), (story,)), stage.now, posts=posts)
    )
    sent = [message for message in await stage.publish() if "Joke" in message.text]
    stage.now = utcnow() + timedelta(hours=2)
    await stage.do(actions.Tick())
    await stage.publish()
    await stage.do(actions.Forget(eve, tuple(await stage.stores.posts.of_game(stage.id))))
    await stage.stores.people.erase(EVE.user_id, stage.now)
    assert len(sent) == JOKES
    return sent


def left(jokes):
    return sum("Joke" in message.text for message in jokes)


async def test_three_go_at_a_time_and_a_restart_loses_none(stage, jokes):
    await stage.publish()
    stage.now += WAIT
    stage.api.requests.clear()
    await stage.publish()
    assert len(stage.api.asked(f"PATCH /channels/{stage.thread.id}/*")) == AT_ONCE
    assert left(jokes) and not left(jokes[-1:]), "the newest go first"
    for _ in range(2):
        assert stage.updater.waiting == {stage.id: stage.now + WAIT}
        before = left(jokes)
        stage.now += WAIT - SECOND
        await stage.publish()
        assert left(jokes) == before
        stage.now += SECOND
        await stage.sweep()
        assert left(jokes) == before - AT_ONCE

    await stage.restart()
    stage.now += 60 * SECOND
    for _ in range(JOKES // AT_ONCE):
        before = left(jokes)
        await stage.sweep()
        assert before - left(jokes) <= AT_ONCE
        stage.now += WAIT
    assert left(jokes) == 0 and {len(message.edits) for message in jokes} == {1}
    assert not await stage.stale() and not stage.updater.waiting


async def test_the_game_goes_on_meanwhile_and_its_old_prompt_is_edited_first(stage, jokes):
    await stage.publish()
    [prompt] = [message for message in stage.thread.messages if ":answer:" in str(message.custom_ids)]
    await stage.answer()
    answer, dm = await stage.publish()
    assert "My answer" in answer.text and dm.custom_ids
    stage.now += WAIT
    await stage.sweep()
    assert not prompt.custom_ids and left(jokes)


async def test_a_new_answer_is_withdrawn_at_once_though_old_ones_await_their_turn(stage, jokes, monkeypatch):
    await stage.publish()
    monkeypatch.setattr(stage.discord, "new_id", count(time_snowflake(stage.now)).__next__)
    await stage.answer()
    answer, _ = await stage.publish()
    await stage.step(stage.id)
    await stage.publish()
    await stage.withdraw()
    await stage.publish()
    assert "My answer" not in answer.text and left(jokes)


async def test_a_clock_that_is_set_back_does_not_stop_them(stage, jokes):
    stage.now += timedelta(days=1)
    await stage.publish()
    stage.now, before = stage.now - timedelta(days=1), left(jokes)
    await stage.publish()
    assert left(jokes) == before - AT_ONCE
