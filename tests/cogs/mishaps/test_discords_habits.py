"""Discord posts a line for each thread member that is added, and a phone caches forms by their ids."""

import discord
import pytest

from tests.cogs.steps import answered, me_too, rehearse, slip


async def test_players_join_the_thread_with_no_line_from_discord_and_no_push(party):
    await party.start(party.bo, party.cy, rolls=[3])
    backend, thread = party.env.backend, party.thread
    assert {party.ann.id, party.bo.id, party.cy.id} <= set(backend.get_thread(thread.id).thread_members)
    lines = [
        m for m in backend.messages[thread.id].values() if m.type == discord.MessageType.recipient_add.value
    ]
    assert not lines
    notified = [party.pinged_by(message) for message in party.said(thread) if not message.silent]
    assert set().union(*notified) == {party.ann.id}
    assert "answer" in party.last.actions


async def secret_cards(party):
    lobby = await party.open(party.bo)
    return lambda: party.click(party.bo, lobby, "secrets"), lambda text: slip(party, party.bo, lobby, text)


async def extra_answer(party):
    await party.start(rolls=[3])
    return lambda: party.click(party.eve, party.last, "metoo"), lambda text: me_too(party, party.eve, text)


async def rehearsal(party):
    await party.start(rolls=[3])

    async def open_form():
        return await party.click(party.bo, party.private(await party.slash(party.bo, "rehearse")), "prepare")

    return open_form, lambda text: rehearse(party, party.bo, text)


async def comment(party):
    await answered(party, "Fish fingers")
    hand = party.dms(party.bo)[-1]

    async def write(text):
        await party.submit(party.bo, await party.click(party.bo, hand, "comment"), text=text)

    return lambda: party.click(party.bo, hand, "comment"), write


@pytest.mark.parametrize("form", [secret_cards, extra_answer, rehearsal, comment])
async def test_a_form_that_is_opened_again_with_saved_words_has_another_id(party, form):
    open_form, write = await form(party)
    ids = [(await open_form()).modal["custom_id"]]
    for text in ("Sing like a gaot", "Sing like a goat"):
        await write(text)
        modal = (await open_form()).modal
        assert text in str(modal)
        ids.append(modal["custom_id"])
    assert len(set(ids)) == 3
