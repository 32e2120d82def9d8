"""A moderator's Delete hides words and erases nothing, and the buttons that a game waits on come back."""

import pytest

from tests.cogs.steps import (
    all_text,
    answered,
    answered_by_all,
    diplomas_drawn,
    grade,
    laugh,
    start_with_a_secret_card,
    stored_text,
    told,
    withdraw,
)
from tests.cogs.words.steps import delete, shown_anywhere


def looks_for(party, message):
    path = f"/channels/{message.channel_id}/messages/{message.id}"
    return [request for request in party.strict.requests if request[:2] == ("GET", path)]


async def delete_while_off(party, message):
    await party.bot.unload_extension("cogs.delivery.server_events")
    await delete(party, message)
    await party.restart(seconds=5)


async def test_hidden_words_stay_their_authors_to_export_and_to_withdraw(party):
    await answered_by_all(party, "Fish fingers", {party.eve: "Vile", party.cy: "Harmless joke"})
    await grade(party)
    await delete(party, party.with_text("Vile"))
    assert "Harmless" not in await told(party, party.bo, "recap")
    exported = party.private(await party.slash(party.cy, "export"))
    assert b"Harmless joke" in exported.file()
    await withdraw(party, party.cy, "harmless")
    assert "Harmless" not in stored_text(party) and "Vile" in stored_text(party)


async def test_tidying_a_finished_thread_erases_no_answer_and_no_laugh(party):
    await laugh(party, await answered(party, "Fish fingers"), party.eve)
    await grade(party)
    await party.confirmed(party.ann, "stop", "stop")
    await delete(party, *party.said(party.thread))
    [post] = (await party.bot.stores.posts.of_game(party.game_id)).values()
    assert (post.text, post.laughs, post.hidden) == ("Fish fingers", 1, True) and not party.said(party.thread)


async def test_a_kept_card_is_still_dealt_after_the_messages_that_showed_it_are_deleted(party):
    await party.slash(party.boss, "deck open", party.room, name="Ours")
    await start_with_a_secret_card(party, "Mime a penguin")
    await party.step(answer="Vile")
    await grade(party)
    await party.click(party.eve, party.with_button("keep"), "keep")
    await party.confirmed(party.ann, "stop", "stop")
    await delete(party, *party.said(party.thread))
    await party.start(rolls=[3], deck="Ours")
    assert "Mime a penguin" in party.last.text


async def test_a_deleted_copy_stays_gone_and_hides_nothing(party):
    answer = await answered(party, "Fish fingers")
    await grade(party)
    await party.from_menu(party.eve, "follow")
    [digest] = party.dms(party.eve)
    assert "Fish fingers" in digest.text
    await delete(party, digest)
    await laugh(party, answer, party.cy)
    assert not party.dms(party.eve) and "Fish fingers" in answer.text
    assert "Fish fingers" in await told(party, party.cy, "recap")


@pytest.mark.parametrize("where", ["a digest", "a reply", "the diploma"])
async def test_an_answer_that_was_deleted_while_the_bot_was_off_goes_nowhere_new(party, where):
    answer = await answered(party, "Vile words")
    await laugh(party, answer, party.cy)
    await grade(party)
    await delete_while_off(party, answer)
    with diplomas_drawn() as diplomas:
        if where == "a digest":
            await party.from_menu(party.eve, "follow")
            assert party.dms(party.eve)
        elif where == "a reply":
            assert "Vile" not in await told(party, party.cy, "best")
        else:
            await party.confirmed(party.bo, "leave", "quit")
    assert "Vile" not in shown_anywhere(party) + repr(diplomas) and len(looks_for(party, answer)) == 1


async def test_an_answer_is_looked_for_once_after_a_new_connection_and_never_without_one(party):
    answer = await answered(party, "Fish fingers")
    await grade(party)
    assert "Fish fingers" in await told(party, party.cy, "recap") and not looks_for(party, answer)
    await party.wait(seconds=1)
    await party.restart(minutes=1)
    for member in (party.eve, party.boss):
        await party.from_menu(member, "follow")
        assert "Fish fingers" in all_text(party.dms(member))
    assert len(looks_for(party, answer)) == 1


async def test_a_deleted_prompt_comes_back_without_a_ping_and_on_the_same_clock(party):
    await party.start(rolls=[3])
    prompt, deadline = party.last, party.last.deadline
    await party.wait(minutes=10)
    await delete(party, prompt)
    again = party.last
    assert "answer" in again.actions and not party.pinged_by(again) and again.deadline == deadline


async def test_buttons_come_back_once_a_wait_and_then_the_game_has_lost_its_channel(party):
    await party.start(rolls=[3])
    await delete(party, *party.said(party.thread))
    await party.step(answer="Fish fingers")
    await grade(party)
    await delete(party, party.with_button("answer"))
    assert (await party.table()).status == "playing"

    await delete(party, party.with_button("answer"))
    table = await party.table()
    assert (table.unreachable, table.clock) == ("purged", None)
    assert "buttons keep being deleted" in party.dms(party.ann)[-1].text
    await party.slash(party.ann, "resume", party.room)
    assert "answer" in (await party.prompt())[1].actions


async def test_a_deleted_lobby_comes_back_with_its_players(party):
    first = await party.open(party.bo)
    await delete(party, first)
    assert party.lobby.id != first.id and "Bo" in party.lobby.text and not party.pinged_by(party.lobby)
    await party.click(party.ann, party.lobby, "start")
    assert (await party.table()).status == "playing"


async def test_nobody_is_sent_away_over_a_prompt_that_was_deleted_while_the_bot_was_off(party):
    await party.start(pace="live", rolls=[1])
    await party.wait(seconds=1)
    await delete_while_off(party, party.last)
    await party.wait(minutes=5, seconds=10)
    assert "roll" in party.last.actions and not any(seat.away for seat in (await party.table()).seats)


@pytest.mark.parametrize("deleting", [delete, delete_while_off])
async def test_a_late_answer_is_not_lost_with_the_deleted_message_of_earlier_ones(party, deleting):
    answer = await answered(party, "Fish fingers")
    eves_form, cys_form = [await party.click(member, answer, "metoo") for member in (party.eve, party.cy)]
    await grade(party)
    await party.submit(party.eve, eves_form, text="Vile")
    await party.wait(seconds=1)
    await deleting(party, party.with_text("Vile"))
    await party.submit(party.cy, cys_form, text="Harmless")
    await party.wait(seconds=5)
    assert "Harmless" in all_text(party.said(party.thread)) and "Vile" not in shown_anywhere(party)


async def test_deleting_a_prompt_with_a_secret_card_brings_its_buttons_back_with_another_card(party):
    await delete(party, await start_with_a_secret_card(party, "Vile"))
    member, prompt = await party.prompt()
    assert member is party.ann and "answer" in prompt.actions and "### 🎭" in prompt.text
    assert "Vile" not in shown_anywhere(party) and "withdrawn" not in prompt.text.partition("### 🎭")[2]
