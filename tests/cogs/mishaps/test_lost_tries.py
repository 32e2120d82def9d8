"""Discord took a message, the bot never heard so, and the retry comes after the nonce is forgotten."""

import pytest

from tests.cogs.steps import answered_by_all, grade, thread_text, withdraw
from tests.cogs.words.steps import delete, shown_anywhere
from tests.support.strict import NONCE_LIFE


def lose_the_next_answer(party, channel_id):
    """The next message there arrives unknown to the bot, and no later one is taken until `retry`."""
    path = f"/channels/{channel_id}/messages"
    party.strict.fail("POST", path, TimeoutError, after=True)
    party.strict.fail("*", path, 503, times=None)


async def retry(party):
    await party.wait(seconds=NONCE_LIFE.total_seconds())
    party.strict.heal()
    await party.wait(minutes=4, seconds=2)
    assert not (await party.stored()).owes_messages


async def with_a_lost_try(party, answer):
    await party.start(rolls=[3])
    lose_the_next_answer(party, party.thread.id)
    await party.step(answer=answer)
    return party.with_text(answer)


async def test_the_copy_is_adopted_so_that_it_counts_laughs_and_a_withdrawal_finds_it(party):
    copy = await with_a_lost_try(party, "Regrettable")
    await retry(party)
    assert thread_text(party).count("Regrettable") == 1
    await party.click(party.eve, copy, "laugh")
    assert "😂 1" in copy.labels
    await withdraw(party, party.ann, "regret")
    assert "Regrettable" not in shown_anywhere(party)


async def test_so_it_is_after_a_restart_and_a_delete_then_hides_its_words(party):
    await party.start(rolls=[3])
    party.strict.fail("POST", f"/channels/{party.thread.id}/messages", TimeoutError, after=True)
    await party.step(answer="Vile")
    await party.restart(minutes=10)
    assert thread_text(party).count("Vile") == 1
    await delete(party, party.with_text("Vile"))
    assert "Vile" not in shown_anywhere(party)


async def test_words_that_are_withdrawn_before_the_retry_leave_the_copy(party):
    await with_a_lost_try(party, "Regrettable")
    await withdraw(party, party.ann, "regret")
    await retry(party)
    assert "Regrettable" not in shown_anywhere(party)


async def test_the_copy_is_found_behind_what_people_have_written_since(party):
    await with_a_lost_try(party, "Fish fingers")
    await party.eve.send(party.thread, "Ha!")
    await party.slash(party.eve, "help")
    await retry(party)
    assert thread_text(party).count("Fish fingers") == 1


@pytest.mark.parametrize("another_game", [False, True])
async def test_a_judge_gets_one_dm(party, another_game):
    await party.start(rolls=[3])
    game_id, dm_channel_id = party.game_id, party.dms(party.bo)[-1].channel_id
    party.strict.fail("POST", f"/channels/{dm_channel_id}/messages", TimeoutError, after=True)
    await party.step(answer="Fish fingers")
    await party.bot.unload_extension("cogs.delivery.sweep")
    if another_game:
        await party.open(party.bo)
        await party.click(party.ann, party.lobby, "start")
        assert "Game 2" in party.dms(party.bo)[-1].text
    await party.wait(minutes=10)
    await party.bot.load_extension("cogs.delivery.sweep")
    await party.wait(seconds=5)
    party.game_id = game_id
    assert not (await party.stored()).owes_messages
    assert len([dm for dm in party.dms(party.bo) if "Fish fingers" in dm.text]) == 1


async def test_a_retry_takes_no_other_message_for_its_own(party):
    await answered_by_all(party, "Fish fingers", {party.eve: "Gravy"})
    before = {message.id for message in party.said(party.thread)}
    path = f"/channels/{party.thread.id}/messages"
    party.strict.fail("POST", path, 503, times=None)
    await grade(party)
    await party.wait(minutes=3)
    party.strict.heal()
    unrecorded = await party.bot.get_channel(party.thread.id).send("Unrelated", silent=True)
    await party.wait(minutes=4, seconds=2)
    texts = [message.text for message in party.said(party.thread) if message.id not in before]
    assert texts[0] == unrecorded.content and sum("## Grade" in text for text in texts) == 1
    assert sum("Gravy" in text for text in texts) == 1
