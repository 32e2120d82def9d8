"""A form stays open on a phone, whatever becomes of the message that opened it."""

from tests.cogs.steps import answered, grade, thread_text


async def delete(party, message):
    party.env.backend.delete_message(message.channel_id, message.id)
    await party.env.settle()


async def test_an_answer_counts_though_its_prompt_was_deleted_meanwhile(party):
    await party.start(rolls=[3])
    prompt = party.last
    form = await party.click(party.ann, prompt, "answer")
    await delete(party, prompt)
    await party.submit(party.ann, form, text="Fish fingers")
    assert "Fish fingers" in thread_text(party) and await party.waiting() == party.bo
    assert prompt.id not in [message.id for message in party.said(party.thread)]


async def test_an_extra_answer_counts_though_the_answer_that_offered_it_was_deleted_meanwhile(party):
    answer = await answered(party, "Fish fingers")
    form = await party.click(party.eve, answer, "metoo")
    await delete(party, answer)
    assert party.private(await party.submit(party.eve, form, text="Cod nuggets")).text
    await grade(party)
    assert "Cod nuggets" in thread_text(party) and "Fish fingers" not in thread_text(party)
