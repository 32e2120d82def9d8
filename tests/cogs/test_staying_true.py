"""A message that asks, counts or offers follows the game, and says what became of it."""

import pytest

from tests.cogs.steps import (
    all_text,
    answered,
    answered_by_all,
    diplomas_drawn,
    grade,
    laugh,
    me_too,
    rehearse,
    tapped,
    thread_text,
    told,
    walkover,
    withdraw,
)
from tests.cogs.words.steps import diploma_among, shown_anywhere


def asking_for_a_grade(party, member):
    return [dm for dm in party.dms(member) if "grade" in dm.actions]


@pytest.mark.parametrize(
    ("then", "outcome"),
    [
        ("answer", "That's done"),
        ("deadline", "went on without an answer"),
        ("pause", "paused"),
        ("stop", "The game ended"),
        ("remove", "left their seat"),
    ],
)
async def test_a_reminder_says_what_became_of_its_prompt(party, then, outcome):
    await party.start(party.bo, party.cy, rolls=[3])
    await party.wait(hours=21)
    reminder = next(dm for dm in reversed(party.dms(party.ann)) if "answer" in dm.actions)
    assert "waiting for you" in reminder.text
    if then == "answer":
        await party.done(party.ann, party.last)
    elif then == "deadline":
        await party.wait(hours=3, minutes=1)
    elif then == "pause":
        await party.slash(party.bo, "pause")
    else:
        await party.confirmed(party.boss, then, then, **({"player": "Ann"} if then == "remove" else {}))
    assert outcome in reminder.text and "Game 1" in reminder.text
    for dm in party.dms(party.ann)[1:]:
        assert "waiting for you" not in dm.text and "<t:" not in dm.text and "answer" not in dm.actions


async def test_the_judges_dm_stops_asking_when_the_performer_has_left(party):
    await answered(party, "Soup", party.bo, party.cy)
    [dm] = asking_for_a_grade(party, party.cy)
    await party.confirmed(party.ann, "leave", "quit")
    assert "Your turn" not in dm.text and "called off" in dm.text and "grade" not in dm.actions


async def test_the_judges_dm_rests_through_a_pause_and_only_one_asks_after_it(party):
    await answered(party, "Soup")
    [dm] = asking_for_a_grade(party, party.bo)
    # Also once the resumes have stopped notifying.
    for _ in range(4):
        await party.slash(party.ann, "pause")
        assert "paused" in dm.text and "<t:" not in dm.text and not asking_for_a_grade(party, party.bo)
        await party.wait(minutes=5)
        await party.slash(party.ann, "resume")
        [dm] = asking_for_a_grade(party, party.bo)
        assert dm.deadline == int((await party.table()).clock.deadline.timestamp())
        assert not any("paused" in other.text for other in party.dms(party.bo))
    await party.click(party.bo, dm, "grade")
    assert "## Grade" in party.news


async def test_a_removed_player_is_no_longer_told_that_it_is_their_turn(party):
    await party.start(party.bo, party.cy, rolls=[3, 3])
    assert f"{party.ann.mention}, your turn" in thread_text(party)
    await party.confirmed(party.boss, "remove", "remove", player="Ann")
    assert f"{party.ann.mention}, your turn" not in thread_text(party)
    assert "**Boss** removed 🔴 **Ann**" in thread_text(party)


async def test_an_onlookers_answer_gets_the_colour_of_the_seat_that_they_take(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await me_too(party, party.eve, "My long poem")
    await party.step(answer="Fish")
    await grade(party)
    await party.slash(party.ann, "offer", player="teal", to=party.eve)
    await party.click(party.eve, party.with_button("accept"), "accept")
    assert "💧 **Eve**: My long poem" in party.with_text("My long poem").text


async def test_an_invitation_closes_when_another_has_taken_the_seat(party):
    await party.start(rolls=[3])
    for invitee in (party.cy, party.eve):
        await party.slash(party.ann, "offer", player="teal", to=invitee)
    cys, eves = party.said(party.thread)[-2:]
    await party.click(party.eve, eves, "accept")
    assert "**Cy** is no longer open" in cys.text and "**Eve** took the seat" in eves.text
    assert not cys.ids and not eves.ids


@pytest.mark.parametrize("then", ["it lapses", "its holder plays", "the game ends"])
async def test_an_invitation_closes_with_its_offer(party, then):
    await party.start(rolls=[1, 3], limit="none")
    await party.slash(party.ann, "offer", player="teal", to=party.eve)
    invitation = party.last
    if then == "it lapses":
        await party.restart(seconds=invitation.deadline - party.env.now().timestamp() + 1)
    else:
        await (party.step() if then == "its holder plays" else walkover(party))
    assert "no longer open" in invitation.text and not invitation.ids


async def test_an_invitation_that_was_declined_stays_closed_when_the_offer_is_made_again(party):
    await party.start(rolls=[3])
    for _ in range(2):
        await party.slash(party.ann, "offer", player="teal", to=party.eve)
        await party.click(party.eve, party.last, "decline")
    await party.slash(party.ann, "offer", player="teal", to=party.eve)
    assert [message.id for message in party.said(party.thread) if "accept" in message.actions] == [
        party.last.id
    ]


@pytest.mark.parametrize("how", ["withdraw", "forget"])
@pytest.mark.parametrize("performed", [False, True])
async def test_an_erased_answer_is_not_counted_as_sealed(party, how, performed):
    await party.start(rolls=[3])
    await me_too(party, party.eve, "Soup")
    if performed:
        await party.step(answer="Peas")
    counting = party.with_button("metoo")
    assert "🙋 Me too · 1 has answered" in counting.labels
    await (withdraw(party, party.eve, "soup") if how == "withdraw" else party.confirmed(party.eve, how, how))
    assert "🙋 Me too" in counting.labels


async def test_im_back_in_a_dm_is_answered(party):
    await party.start(rolls=[3])
    away = party.private(await party.bo.user.slash("spasmager away"))
    await party.click(party.bo, away, "back")
    assert "waiting for 🔴 **Ann**" in away.text and "back" not in away.actions
    assert not any(seat.away for seat in (await party.table()).seats)


async def test_an_older_drop_button_shows_the_answer_that_is_still_there(party):
    await answered(party, "Soup")
    older = await rehearse(party, party.bo, "First draft")
    await rehearse(party, party.bo, "Second draft")
    await party.click(party.bo, older, "unprepare")
    assert "still there" in older.text and "Second draft" in older.text and "is over" not in older.text
    await party.click(party.bo, older, "unprepare")
    await grade(party)
    assert "draft" not in thread_text(party) and await party.waiting() is party.bo


async def test_a_withdrawal_brings_back_no_used_replay_button(party):
    await laugh(party, await answered(party, "Fish fingers"), party.eve)
    await grade(party)
    ending = await walkover(party)
    await party.click(party.ann, ending, "replay")
    await withdraw(party, party.ann, "fish")
    assert "Fish" not in shown_anywhere(party) and ending.actions == ["rematch", "leaderboard", "yearbook"]


async def test_honours_are_fixed_at_the_win_unless_the_honoured_words_go(party):
    answer = await answered_by_all(party, "Fish fingers", {party.eve: "Gravy", party.cy: "Peas"})
    await laugh(party, answer, party.eve)
    await grade(party)
    await walkover(party)
    diploma = [diploma_among(party.said(party.thread))]
    as_won = all_text(diploma)
    assert "Most laughs: Ann 1" in as_won and "“Fish fingers”" in as_won
    await laugh(party, party.with_text("Gravy"), party.ann, party.bo, party.cy)
    await party.restart(days=2)
    with diplomas_drawn() as diplomas:
        await withdraw(party, party.cy, "peas")
    assert all_text(diploma) == as_won and not diplomas

    with diplomas_drawn() as diplomas:
        await withdraw(party, party.ann, "fish")
    assert (
        not any(word in all_text(diploma) + str(diplomas) for word in ("Fish", "Gravy", "Eve")) and diplomas
    )


async def test_a_laugh_in_an_archived_thread_is_confirmed_and_counted(party):
    answer = await answered(party, "Soup")
    await walkover(party)
    party.strict.archive(party.thread.id)
    assert "laugh is counted" in await tapped(party, party.cy, answer, "laugh")
    await party.wait(seconds=2)
    assert answer.labels == ["😂 1"]


async def test_the_performance_names_its_judge_only_while_they_choose(party):
    answer = await answered(party, "Soup", party.bo, party.cy)
    assert "Over to the judge, ⭐ **Cy**" in answer.text
    await party.confirmed(party.cy, "leave", "quit")
    assert "Over to the judge, 💧 **Bo**" in answer.text
    await grade(party)
    assert "Over to the judge" not in answer.text and answer.actions == ["laugh"]


async def test_a_note_of_a_lost_channel_says_when_the_game_is_back(party):
    await party.start(rolls=[3])
    party.strict.lock(party.thread.id)
    await party.env.settle()
    note = party.dms(party.ann)[-1]
    assert "need your help" in note.text
    assert "goes on" in await told(party, party.bo, "resume", party.room)
    assert "need your help" not in note.text and "can post in Game 1 again" in note.text


async def test_a_nudge_stops_asking_when_the_lobby_can_no_longer_start(party):
    lobby = await party.open(party.bo)
    await party.restart(hours=3, minutes=1)
    [nudge] = party.dms(party.ann)
    await party.in_lobby(party.bo, lobby, "leave")
    assert "there are 2 of you" not in nudge.text and not nudge.ids
    await party.click(party.cy, lobby, "join")
    assert "there are 2 of you" in nudge.text and nudge.actions == ["start", "menu"]


async def test_a_tap_that_asks_for_what_is_so_already_is_answered(party):
    lobby = await party.open()
    # The last release's lobbies have this button.
    off = f"spasmager:secrecy:{party.game_id}:0"
    await party.click_gone(party.ann, lobby, off)
    assert "nothing was changed" in party.private(await party.click_gone(party.ann, lobby, off)).text
