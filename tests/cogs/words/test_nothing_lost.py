"""Only its author or a moderator erases what a person wrote. What cannot be posted goes back to them."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.cogs.steps import (
    all_text,
    answered,
    everything_said,
    grade,
    me_too,
    own_deck,
    rehearse,
    slip,
    start_with_a_secret_card,
    tapped,
    thread_text,
    with_a_secret_card_on_top,
)
from tests.support.pictures import blank_png


def handed_back(party, member):
    [dm] = (dm for dm in party.dms(member) if "so that it isn't lost" in dm.text)
    return dm


async def silence(party, member, how):
    backend = party.env.backend
    if how == "time-out":
        backend.edit_member(party.guild.id, member.id, {"timed_out_until": backend.iso_after(60)})
    else:
        denied = discord.Permissions(send_messages=True, send_messages_in_threads=True)
        backend.set_overwrite(party.room.id, Overwrite(member.id, 1, deny=denied.value))
    await party.env.settle()


async def comment(party, judge, text):
    await party.submit(judge, await party.click(judge, party.dms(judge)[-1], "comment"), text=text)


@pytest.mark.parametrize("how", ["time-out", "read-only"])
async def test_a_sealed_answer_that_may_not_be_posted_goes_back_with_its_picture(party, how):
    await party.start(rolls=[3])
    await me_too(party, party.eve, "My long poem", picture=("me.png", blank_png()))
    await party.step(answer="Fish")
    await silence(party, party.eve, how)
    await grade(party)
    dm = handed_back(party, party.eve)
    assert "My long poem" in dm.text and "didn't let you post" in dm.text and "Game 1" in dm.first_line
    assert len(dm.pictures) == 1 and "My long poem" not in thread_text(party)


@pytest.mark.parametrize("how", ["time-out", "read-only"])
async def test_a_secret_card_that_may_not_be_posted_goes_back(party, how):
    await with_a_secret_card_on_top(party, "Yodel")
    await silence(party, party.bo, how)
    await party.step()
    assert "Yodel" in handed_back(party, party.bo).text and "Yodel" not in thread_text(party)
    assert "answer" in party.last.actions and party.ann.id in party.last.pinged


async def test_a_rehearsal_and_a_comment_that_may_not_be_posted_go_back(party):
    await answered(party, "Soup")
    await comment(party, party.bo, "Needs salt")
    await rehearse(party, party.bo, "An hour's work")
    await silence(party, party.bo, "read-only")
    await grade(party)
    for words in ("Needs salt", "An hour's work"):
        assert words in all_text(party.dms(party.bo)[-2:]) and words not in thread_text(party)


async def test_with_closed_dms_the_words_wait_behind_a_button_for_their_author_alone(party):
    await party.start(rolls=[3])
    await me_too(party, party.eve, "My long poem", picture=("me.png", blank_png()))
    await party.step(answer="Fish")
    party.strict.close_dms(party.eve.id)
    await silence(party, party.eve, "time-out")
    await grade(party)
    await party.restart(days=1)
    note = party.with_button("returned")
    assert party.eve.id in party.pinged_by(note) and "My long poem" not in everything_said(party)
    assert "Nothing of yours" in await tapped(party, party.ann, note, "returned")
    words = party.private(await party.click(party.eve, note, "returned"))
    assert "My long poem" in words.text and len(words.pictures) == 1


async def test_an_answer_that_was_refused_and_handed_back_is_not_called_withdrawn(party):
    await party.start(rolls=[3])
    party.strict.fail("POST", f"/channels/{party.thread.id}/messages", (400, 200000))
    await party.step(answer="Fish")
    assert "Fish" in handed_back(party, party.ann).text
    for text in (thread_text(party), party.dms(party.bo)[-1].text):
        assert "can't be shown here" in text and "withdrawn" not in text


async def test_words_that_discord_refuses_in_the_dm_too_wait_behind_the_button(party):
    await party.start(rolls=[3])
    await me_too(party, party.eve, "My long poem")
    await party.step(answer="Fish")
    await silence(party, party.eve, "time-out")
    dm = await (await party.bot.fetch_user(party.eve.id)).create_dm()
    party.strict.fail("POST", f"/channels/{dm.id}/messages", (400, 240000))
    await grade(party)
    words = party.private(await party.click(party.eve, party.with_button("returned"), "returned"))
    assert "My long poem" in words.text


async def test_a_late_answer_goes_back_if_its_finished_game_has_lost_its_channel(party):
    await party.start(rolls=[3])
    form = await party.click(party.eve, party.with_button("metoo"), "metoo")
    await party.step(answer="Fish")
    await grade(party)
    await party.confirmed(party.ann, "stop", "stop")
    party.strict.fail("POST", f"/channels/{party.thread.id}/messages", (403, 50001), times=None)
    await party.submit(party.eve, form, text="My long poem")
    assert "My long poem" in handed_back(party, party.eve).text


async def test_the_button_hands_back_all_that_is_waiting(party):
    party.strict.close_dms(party.bo.id)
    lobby = await party.open()
    cards = [f"Card {number}" for number in range(6)]
    for three in (cards[:3], cards[3:]):
        await party.click(party.bo, lobby, "join")
        await slip(party, party.bo, lobby, *three)
        await party.in_lobby(party.bo, lobby, "leave")
    words = all_text(party.replies(await party.click(party.bo, party.with_button("returned"), "returned")))
    assert all(card in words for card in cards)


async def test_mending_a_typo_keeps_a_sealed_answers_picture_and_its_description(party):
    await party.start(rolls=[3])
    await me_too(party, party.eve, "A knihgt", picture=("cat.png", blank_png()), description="A cat in foil")
    form = await party.click(party.eve, party.last, "metoo")
    assert "Your picture stays" in str(form.modal) and "A cat in foil" in str(form.modal)
    await party.submit(party.eve, form, text="A knight", description="A cat in foil")
    await party.step(answer="Soup")
    await grade(party)
    assert [picture["description"] for picture in party.with_text("A knight").pictures] == ["A cat in foil"]


async def test_mending_a_typo_keeps_a_rehearsals_picture(party):
    await answered(party, "Soup")
    shown = await rehearse(party, party.bo, "A knihgt", picture=("cat.png", blank_png()))
    await party.submit(party.bo, await party.click(party.bo, shown, "prepare"), text="A knight")
    await grade(party)
    assert len(party.with_text("A knight").pictures) == 1


@pytest.mark.parametrize("picture", [None, ("cat.png", b"Meow")])
async def test_a_refused_form_hands_back_the_pictures_description_too(party, picture):
    await party.start(rolls=[3])
    fields = {"picture": picture} if picture else {}
    refusal = await me_too(party, party.eve, description="A cat in foil", **fields)
    assert "A cat in foil" in refusal.text


async def test_a_rehearsal_goes_back_when_its_secret_card_leaves_the_game(party):
    await with_a_secret_card_on_top(party, "Yodel", party.cy)
    assert "Yodel" in (await rehearse(party, party.cy, "An hour's work")).text
    await party.confirmed(party.bo, "leave", "quit")
    dm = handed_back(party, party.cy)
    assert "An hour's work" in dm.text and "has left the game. You can rehearse another" in dm.text


@pytest.mark.parametrize("then", ["leave", "stop"])
async def test_a_rehearsal_and_an_undrawn_secret_card_go_back_when_their_game_is_over_for_them(party, then):
    await with_a_secret_card_on_top(party, "Yodel", party.cy)
    await rehearse(party, party.cy, "Not this one")
    await rehearse(party, party.bo, "An hour's work")
    await party.confirmed(
        party.bo if then == "leave" else party.ann, then, "quit" if then == "leave" else then
    )
    back = all_text(dm for dm in party.dms(party.bo) if "so that it isn't lost" in dm.text)
    assert "An hour's work" in back and "Yodel" in back


@pytest.mark.parametrize("then", ["leaves", "hands over"])
async def test_a_roast_stays_about_the_player_that_it_was_rehearsed_about(party, then):
    cards = (f"Roast {{judge}}, take {number}" for number in range(6))
    await answered(party, "Soup", party.bo, party.cy, **await own_deck(party, *cards))
    assert "Roast Bo" in (await rehearse(party, party.cy, "Owns nine ferrets")).text
    if then == "leaves":
        await party.confirmed(party.bo, "leave", "quit")
    else:
        await party.slash(party.ann, "offer", player="teal", to=party.eve)
        await party.click(party.eve, party.with_button("accept"), "accept")
    await grade(party)
    judge, dm = await party.prompt()
    assert judge is (party.ann if then == "leaves" else party.eve)
    assert "Roast Bo" in party.with_text("nine ferrets").text and "Roast Bo" in dm.text


@pytest.mark.parametrize("then", ["the deadline", "the performer leaves", "the judge leaves", "a stop"])
async def test_a_saved_comment_that_is_not_read_out_goes_back(party, then):
    await answered(party, "Soup", party.bo, party.cy, limit="12")
    await comment(party, party.cy, "Needs salt")
    if then == "the deadline":
        await party.wait(hours=12, minutes=1)
    elif then == "a stop":
        await party.confirmed(party.ann, "stop", "stop")
    else:
        await party.confirmed(party.cy if then == "the judge leaves" else party.ann, "leave", "quit")
    assert "Needs salt" in handed_back(party, party.cy).text and "Needs salt" not in thread_text(party)


async def test_a_performance_in_the_thread_counts_when_its_player_goes_away(party):
    await party.start(party.bo, party.cy, rolls=[3])
    posted = await party.ann.send(party.thread, "Behold, my performance")
    await party.slash(party.ann, "away")
    assert "never came" not in thread_text(party) and f"/{posted.id})" in party.with_button("laugh").text
    assert f"/{posted.id})" in party.dms(await party.waiting())[-1].text


@pytest.mark.parametrize("then", ["a swap", "the card is withdrawn", "the performer leaves", "a stop"])
async def test_sealed_answers_are_shown_when_their_card_gets_no_grade(party, then):
    await start_with_a_secret_card(party, "Yodel", party.cy)
    await me_too(party, party.eve, "My long poem")
    if then == "a swap":
        await party.click(party.ann, party.last, "swap")
    elif then == "the card is withdrawn":
        await party.confirmed(party.bo, "withdraw", "withdrawn", answer="yodel")
    else:
        await party.confirmed(party.ann, *(("stop", "stop") if then == "a stop" else ("leave", "quit")))
    assert party.with_text("My long poem").actions == ["laugh"]
