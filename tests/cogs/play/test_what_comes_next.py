"""Whatever was tapped shows what is true now, and what comes next for whoever tapped it."""

import pytest

from bot.engine.game import Phase
from tests.cogs.steps import all_text, answered, grade, me_too, told, walkover

TO_A_MOVE = [1, 1, 1, 6, 1]


async def reminder(party):
    await party.wait(hours=6, minutes=1)
    dm = party.dms(await party.waiting())[-1]
    assert dm.first_line.startswith("⏰")
    return dm


async def choose(party, member, menu, name):
    """Choose an entry of a menu that is open already."""
    custom_id = menu.entries[name]
    if custom_id in menu.ids:
        return await member.click(menu, custom_id=custom_id)
    return await party.pick(member, menu, "more", custom_id)


def card_on(message):
    return message.text.split("### 🎭 ")[1].split("\n")[0]


async def test_a_whole_turn_is_played_in_the_reminders_dm(party):
    await party.start(rolls=TO_A_MOVE)
    dm = await reminder(party)
    await party.click(party.ann, dm, "move")
    assert card_on(dm) == card_on(party.last) and dm.deadline == party.last.deadline and not dm.pictures
    first = card_on(dm)
    await party.click(party.ann, dm, "swap")
    assert first != card_on(dm) == card_on(party.last) and "swap" not in dm.actions
    await party.submit(party.ann, await party.click(party.ann, dm, "answer"), text="Fish fingers")
    assert "Fish fingers" in party.dms(party.bo)[-1].text
    assert party.dms(party.ann)[-1].id == dm.id and dm.actions == ["next", "menu"]


async def test_a_live_reminders_roll_leads_on_to_the_card(party):
    await party.slash(party.ann, "settings", reminders="dm")
    await party.start(pace="live", rolls=[3])
    await party.wait(seconds=151)
    dm = party.dms(party.ann)[-1]
    await party.click(party.ann, dm, "roll")
    await party.click(party.ann, dm, "done")
    assert (await party.table()).game.phase is Phase.JUDGE and "done" not in dm.actions


async def test_the_judges_dm_becomes_their_own_turn(party):
    await answered(party, "Fish fingers")
    dm = party.dms(party.bo)[-1]
    await grade(party)
    assert "has been read out" in dm.text and card_on(dm) == card_on(party.last)
    await party.submit(party.bo, await party.click(party.bo, dm, "answer"), text="Custard")
    assert "Custard" in party.dms(party.ann)[-1].text and "answer" not in dm.actions


async def test_a_reminder_to_move_offers_to_let_the_bot_choose_from_now_on(party):
    await party.start(rolls=TO_A_MOVE)
    dm = await reminder(party)
    assert "Let the bot choose from now on" in dm.labels
    await party.click(party.ann, dm, "automove")
    assert (await party.bot.stores.people.preferences(party.ann.id)).moves == "auto"
    assert (await party.table()).game.phase is Phase.PERFORM
    assert "answer" in dm.actions and not {"move", "automove"} & set(dm.actions)


async def test_a_whole_turn_is_played_in_the_menu(party):
    await party.start(rolls=TO_A_MOVE)
    menu = await party.menu(party.ann)
    await party.click(party.ann, menu, "move")
    assert card_on(menu) == card_on(party.last)
    await party.submit(party.ann, await party.click(party.ann, menu, "answer"), text="Fish fingers")
    assert (await party.table()).game.phase is Phase.JUDGE and "answer" not in menu.actions


async def test_a_menu_shows_its_own_pause_and_resume(party):
    await party.start(party.bo, party.cy, rolls=[3])
    menu = await party.menu(party.bo)
    for _ in range(2):
        await choose(party, party.bo, menu, "pause")
        assert "Paused" in menu.text and "<t:" not in menu.text and "pause" not in menu.entries
        await choose(party, party.bo, menu, "resume")
        assert "**Ann** to perform" in menu.text and "resume" not in menu.entries


@pytest.mark.parametrize(
    ("name", "entry", "then"),
    [
        ("eve", "follow", "Stop following"),
        ("bo", "automove", "my own moves"),
        ("ann", "channeldigest", "Show the day's best"),
    ],
)
async def test_a_switch_in_the_menu_turns_into_its_opposite(party, name, entry, then):
    await party.start(party.bo, party.cy, rolls=[3])
    menu = await party.menu(getattr(party, name))
    assert then not in " ".join([*menu.labels, *menu.options.values()])
    await choose(party, getattr(party, name), menu, entry)
    assert then in " ".join([*menu.labels, *menu.options.values()])


async def test_a_menu_that_has_sent_its_reader_away_offers_the_way_back_and_then_no_longer(party):
    await party.start(party.bo, party.cy, rolls=[3])
    menu = await party.menu(party.bo)
    await choose(party, party.bo, menu, "away")
    assert "back" in menu.actions and "away" not in menu.entries
    await party.click(party.bo, menu, "back")
    assert "back" not in menu.actions and not (await party.table()).seat_at("teal").away


async def test_neither_a_leavers_menu_nor_their_hand_offers_what_takes_a_seat(party):
    await party.start(party.bo, party.cy, rolls=[3])
    menu, hand = await party.menu(party.bo), party.dms(party.bo)[-1]
    question = party.private(await choose(party, party.bo, menu, "leave"))
    await party.click(party.bo, question, "quit")
    assert len((await party.table()).seats) == 2
    assert not {"rehearse", "leave", "away"} & {*menu.entries, *question.entries, *hand.actions}
    assert "rehearse" not in party.private(await party.click(party.bo, hand, "next")).actions


@pytest.mark.parametrize("answer", ["aloud", "answer"])
async def test_done_with_nothing_posted_asks_first(party, answer):
    await party.start(rolls=[3])
    question = party.private(await party.click(party.ann, party.last, "done"))
    assert question.labels == ["Answer", "I did it aloud"]
    assert (await party.table()).game.phase is Phase.PERFORM
    result = await party.click(party.ann, question, answer)
    if result.modal:
        await party.submit(party.ann, result, text="Fish fingers")
    assert (await party.table()).performance.how == {"aloud": "done", "answer": "answered"}[answer]
    assert not {"aloud", "answer"} & set(question.actions)


async def test_done_shows_the_performer_which_message_it_found(party):
    await party.start(rolls=[3])
    posted = await party.ann.send(party.thread, "Ta-da")
    reply = party.private(await party.click(party.ann, party.last, "done"))
    assert f"/{party.thread.id}/{posted.id})" in reply.text and "aloud" not in reply.actions


async def test_done_finds_the_message_even_if_the_card_is_not_recorded_yet(party):
    await party.start(rolls=[3])
    card, stored = party.last, await party.stored()
    await party.bot.stores.messages.forget(stored.id, card.id)
    posted = await party.ann.send(party.thread, "Ta-da")
    assert f"/{posted.id})" in party.private(await party.click(party.ann, card, "done")).text


async def test_an_apology_does_not_replace_a_reply_whose_answer_was_lost(party):
    await party.start()
    party.strict.fail("PATCH", "/webhooks/*", TimeoutError, after=True)
    hand, apology = party.replies(await party.slash(party.bo, "hand"))
    assert "your grade cards" in hand.text and "try again" in apology.text


async def test_nothing_offers_a_performer_another_card_to_rehearse(party):
    await party.start(rolls=[3])
    card = card_on(party.last)
    assert "rehearse" not in (await party.menu(party.ann)).entries
    for result in (
        await party.slash(party.ann, "rehearse"),
        await party.click(party.ann, party.dms(party.ann)[0], "next"),
    ):
        reply = party.private(result)
        assert not {"rehearse", "prepare"} & set(reply.actions)
    assert not (await party.table()).game.drawn_ahead and card == card_on(party.last)


async def test_another_card_says_nothing_of_a_withdrawal_when_someone_has_answered_too(party):
    await party.start(rolls=[3])
    await me_too(party, party.eve, "Gravy")
    await party.click(party.ann, party.last, "swap")
    assert "withdrawn" not in party.news and "answer" in party.last.actions


async def test_a_follower_is_not_offered_follow(party):
    await party.start(rolls=[3])
    assert "follow" in party.private(await party.click(party.eve, party.last, "done")).actions
    await party.from_menu(party.eve, "follow")
    assert "follow" not in party.private(await party.click(party.eve, party.last, "done")).actions
    assert "follow" not in (await party.menu(party.eve)).entries


@pytest.mark.parametrize("where", ["thread", "room"])
async def test_recap_finds_a_game_that_is_won(party, where):
    await answered(party, "Fish fingers")
    await grade(party)
    await walkover(party)
    assert "Fish fingers" in await told(party, party.ann, "recap", getattr(party, where))


async def test_the_dm_about_a_pause_has_the_button_that_it_names(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await party.slash(party.bo, "pause")
    dm = party.dms(party.ann)[-1]
    await party.click(party.ann, dm, "resume")
    assert (await party.table()).status == "playing" and "resume" not in dm.actions


async def test_a_new_host_of_a_game_under_way_is_told(party):
    await party.start(party.bo, party.cy, rolls=[3, 3])
    await party.confirmed(party.ann, "leave", "quit")
    assert "you're the host now" in all_text(party.dms(party.cy))
    assert "host" not in all_text(party.dms(party.bo))
