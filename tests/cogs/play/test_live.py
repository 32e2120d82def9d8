"""A live game stays in its thread, and makes room for performing aloud."""

from datetime import timedelta

from bot.decks.builtin import ways_to_perform
from bot.engine.game import Phase
from tests.cogs.steps import grade, tapped, thread_text, walkover


async def live_performance(party):
    await party.start(party.bo, party.cy, rolls=[3], pace="live")
    await party.step()
    assert (await party.table()).game.phase is Phase.PERFORM
    return party.last


async def deadline(party):
    return (await party.table()).clock.deadline


async def test_the_judge_has_their_hand_in_the_thread_as_well_as_the_dm(party):
    await live_performance(party)
    await party.step(answer="Fish fingers")
    assert "grade" in party.dms(party.cy)[-1].actions
    assert "isn't yours" in await tapped(party, party.bo, party.last, "hand")
    await party.click(party.cy, party.private(await party.click(party.cy, party.last, "hand")), "grade")
    assert "Cy gives you" in thread_text(party) and "grade" not in party.dms(party.cy)[-1].actions


async def test_the_performer_and_the_judge_can_each_take_five_more_minutes_once(party):
    prompt = await live_performance(party)
    for member in (party.ann, party.cy):
        before, custom_id = await deadline(party), prompt.id_of("moretime")
        await party.click(party.eve, prompt, "moretime")
        await party.click(member, prompt, "moretime")
        assert "moretime" not in prompt.actions
        await party.click_gone(member, prompt, custom_id)
        await party.restart(seconds=1)
        assert await deadline(party) - before == timedelta(minutes=5)
        await party.wait(minutes=8)
        assert await party.waiting() == member
        await party.step(answer="La la la")
        prompt = party.last


async def test_a_performance_that_is_posted_is_linked_from_the_judges_dm_the_digest_and_the_yearbook(party):
    await party.start(party.bo, party.cy, rolls=[3], limit="none")
    posted = await party.ann.send(party.thread, "(a voice message)")
    await party.step()
    where = f"/{party.thread.id}/{posted.id})"
    assert where in party.dms(party.cy)[-1].text and "laugh" in party.last.actions
    await party.wait(hours=24, minutes=1)
    assert where in party.dms(party.bo)[-1].text and "laugh" in party.dms(party.bo)[-1].actions
    await grade(party)
    await party.confirmed(party.cy, "leave", "quit")
    assert where in await tapped(party, party.eve, await walkover(party), "yearbook")


async def test_a_card_that_invites_a_recording_says_how(party):
    await party.start(rolls=[3], deck="room")
    stored = await party.stored()
    texts = (await party.bot.stores.decks.card_set(stored.card_set)).texts
    game = stored.table.game
    aloud = next(card for card in game.activities if ways_to_perform("en").get(texts[card]) == "aloud")
    await party.arrange(activities=(aloud, *(card for card in game.activities if card != aloud)))
    await party.slash(party.ann, "board")
    assert "voice message or video here, and tap **Done**" in party.last.text
