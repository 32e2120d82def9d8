"""When Discord refuses something, only that is lost, and the live buttons arrive."""

import pytest

from cogs.discord_api.api import DiscordApi
from tests.cogs.steps import answered, grade, me_too, thread_text, walkover
from tests.support.pictures import blank_png


@pytest.fixture
def refuse(party, monkeypatch):
    """Discord refuses every message that holds any of the given texts or file names."""
    unwanted, send = [], DiscordApi.send

    async def filtered(line, channel_id, message, *arguments, **options):
        held = str([item.to_component_dict() for item in message.items])
        if any(text in held for text in unwanted):
            party.strict.fail("POST", "/channels/*/messages", (400, 200000))
        return await send(line, channel_id, message, *arguments, **options)

    monkeypatch.setattr(DiscordApi, "send", filtered)
    return unwanted.append


async def test_a_refused_picture_costs_only_the_picture_and_is_not_kept(party, refuse):
    await party.start(variant=1, rolls=[3, 3])
    post, form = (await party.table()).prompt, await party.click(party.ann, party.last, "answer")
    refuse("answer.png")
    await party.submit(party.ann, form, text="My poem", picture=("me.png", blank_png()))
    answer = party.with_text("My poem")
    assert answer.actions == ["laugh"] and not answer.pictures and "## Grade" in thread_text(party)
    assert "🎭" in party.last.text and "answer" in party.last.actions and party.last.pinged == {party.bo.id}
    assert (await party.bot.stores.posts.of_game(party.game_id))[post].picture is None


async def test_a_refused_comment_costs_neither_the_grade_nor_the_next_card(party, refuse):
    await answered(party, "Fish fingers")
    await party.submit(party.bo, await party.click(party.bo, party.dms(party.bo)[-1], "comment"), text="Frak")
    refuse("Frak")
    await grade(party)
    assert "## Grade" in thread_text(party) and "🎭" in party.with_button("answer").text
    assert party.with_button("returned").pinged == {party.bo.id}


async def test_a_refused_extra_answer_takes_no_other_along(party, refuse):
    await party.start(variant=1, rolls=[3, 3])
    await me_too(party, party.eve, "Frak")
    await me_too(party, party.cy, "Innocent")
    refuse("Frak")
    await party.step()
    assert "Innocent" in thread_text(party) and "laugh" in party.with_text("Innocent").actions


async def test_a_refused_lobby_pause_or_ending_keeps_its_buttons(party, refuse):
    for text in ("Race three pieces", "If nobody resumes", "The diploma is ready"):
        refuse(text)
    await party.slash(party.ann, "new", party.room)
    assert "couldn't be shown" in party.last.text and {"join", "solo"} <= set(party.last.actions)
    await party.start()
    await party.slash(party.bo, "pause")
    assert party.last.actions == ["resume", "menu"]
    ending = await walkover(party)
    assert ending.actions == ["rematch", "leaderboard", "yearbook", "replay"] and ending.pinged == {
        party.ann.id
    }


async def test_tidying_after_a_retried_send_leaves_the_judges_dm_as_their_tap_rewrote_it(party):
    await answered(party, "Fish fingers")
    dm = party.dms(party.bo)[-1]
    party.strict.fail("POST", "/channels/*/messages", 503)
    await grade(party)
    await party.wait(seconds=10)
    assert "## Grade" in thread_text(party) and "To the game" in dm.labels
    assert "has been read out" in dm.text and "answer" in dm.actions and "grade" not in dm.actions
