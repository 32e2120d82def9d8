"""A prompt quotes a secret card or a judge's comment. Withdrawn, it goes from there, tidied or not."""

import pytest

from tests.cogs.steps import prompt_with_a_comment, start_with_a_secret_card, thread_text, withdraw


async def prompt_with_a_card(party):
    return await start_with_a_secret_card(party, "Rude")


@pytest.fixture(params=[prompt_with_a_card, prompt_with_a_comment])
async def quoting(party, request):
    prompt = await request.param(party)
    assert "Rude" in prompt.text and prompt.ids
    return prompt


async def answer_a_newer_copy(party):
    await party.slash(party.ann, "board")
    await party.step()


def path_of(message):
    return f"/channels/{message.channel_id}/messages/{message.id}"


async def test_it_goes_from_a_prompt_whose_tidying_failed(party, quoting):
    party.strict.fail("PATCH", path_of(quoting), 500, times=None)
    await answer_a_newer_copy(party)
    assert "Rude" in quoting.text
    party.strict.heal()
    await party.restart(seconds=1)
    await withdraw(party, party.bo, "rude")
    assert "Rude" not in thread_text(party) and not quoting.ids


async def test_it_goes_from_a_locked_thread_as_soon_as_that_opens(party, quoting):
    thread = party.thread
    party.strict.lock(thread.id)
    party.room = party.guild.create_text_channel("elsewhere")
    await party.slash(party.ann, "resume", party.room)
    assert "still show it" in (await withdraw(party, party.bo, "rude", party.room)).text
    assert "Rude" in quoting.text
    party.strict.unlock(thread.id)
    await party.wait(seconds=5)
    assert "Rude" not in quoting.text


async def test_it_goes_from_a_prompt_that_the_bot_may_not_read(party, quoting):
    party.strict.fail("GET", path_of(quoting), (403, 50001), times=None)
    await answer_a_newer_copy(party)
    assert "Rude" not in quoting.text and not quoting.ids


async def test_a_prompt_that_was_tidied_stays_as_it_is(party, quoting):
    await answer_a_newer_copy(party)
    tidied = quoting.text
    await withdraw(party, party.bo, "rude")
    assert "Rude" not in tidied and quoting.text == tidied


async def test_it_goes_from_a_paused_games_prompt_and_the_game_plays_on(party, quoting):
    await party.slash(party.ann, "pause")
    await withdraw(party, party.bo, "rude")
    assert "Rude" not in thread_text(party)
    await party.slash(party.ann, "resume")
    asked = (await party.table()).prompt
    await party.step()
    assert (await party.table()).prompt > asked and "Rude" not in thread_text(party)
