"""Games that follow each other by Rematch."""

import pytest

from tests.cogs.afterwards.steps import next_game, rematch, win
from tests.cogs.steps import answered, answered_by_all, grade, laugh, tapped, thread_text, walkover, withdraw


async def ann_has_won(party, *guests, **options):
    await party.start(*guests, **options)
    return await win(party, party.ann)


async def seats(party):
    stored = await party.stored()
    return {stored.user_of(seat.holder): (seat.colour, seat.youngest) for seat in stored.table.seats}


async def test_from_the_second_game_the_ending_and_the_lobby_give_the_score_and_remark_on_it(party):
    await laugh(party, await answered(party, "Fish fingers"), party.bo, party.eve)
    ending = await win(party, party.bo)
    assert "The series" not in ending.text

    lobby = await rematch(party, ending, party.ann, party.bo)
    assert "**The series:** 🏆 Bo 1 · 😂 most laughs: Ann (2)\n🎉 That was Bo's first win." in lobby.text
    await party.click(party.ann, lobby, "start")
    ending = await win(party, party.bo)
    assert "🏆 Bo 2 · 😂 most laughs: Ann (2)\n🔥 Bo has won 2 in a row." in ending.text

    await party.restart(minutes=11)
    await next_game(party, ending, party.bo, party.ann)
    ending = await win(party, party.ann)
    assert "🏆 Bo 2 · Ann 1 · 😂 most laughs: Ann (2)\n🎉 That was Ann's first win." in ending.text
    assert "🏆 Bo 1 · 😂" in lobby.text, "an old lobby keeps the score that it had"

    await next_game(party, ending, party.bo, party.ann)
    assert (await win(party, party.bo)).text.endswith("🏆 Bo 3 · Ann 1 · 😂 most laughs: Ann (2)")


async def test_an_onlooker_with_the_most_laughs_and_a_winner_who_sits_out_stay_in_the_score(party):
    answer = await answered_by_all(party, "Fish fingers", {party.eve: "Cod nuggets"}, party.bo, party.cy)
    await laugh(party, answer, party.bo)
    await grade(party)
    await laugh(party, party.with_text("Cod nuggets"), party.ann, party.bo)
    await next_game(party, await win(party, party.cy), party.ann, party.bo)
    lobby = await rematch(party, await win(party, party.ann), party.ann, party.bo)
    assert "Cy 1" in lobby.text and "most laughs: Eve (2)" in lobby.text and "starts by itself" in lobby.text
    await party.confirmed(party.eve, "forget", "forget")
    await party.wait(seconds=30)
    assert "most laughs: Ann (1)" in lobby.text


async def test_a_rematchs_lobby_leaves_the_beginners_rules_to_the_menu(party):
    ending = await ann_has_won(party)
    assert "Race three pieces" in party.said(party.room)[0].text
    lobby = await rematch(party, ending, party.ann)
    assert "Race three pieces" not in lobby.text and "rule" in (await party.menu(party.eve, lobby)).entries


@pytest.mark.parametrize("has_performed", [False, True])
async def test_a_walkover_adds_no_win_and_is_not_called_anyones_first(party, has_performed):
    await party.start()
    await next_game(party, await win(party, party.bo), party.ann, party.bo, rolls=[3, 3])
    if has_performed:
        await party.step(answer="Fish fingers")
        await party.step()
    ending = await walkover(party)
    assert "Ann wins" in ending.first_line and ending.text.endswith("**The series:** 🏆 Bo 1")


async def test_a_win_over_computers_alone_is_not_in_the_score(party):
    lobby = await party.open()
    await party.click(party.ann, lobby, "solo")
    assert "🏆" not in (await rematch(party, await win(party, party.ann), party.ann)).text


async def test_a_withdrawn_answers_laughs_leave_the_score(party):
    await laugh(party, await answered(party, "Fish fingers"), party.eve)
    ending = await win(party, party.bo)
    await withdraw(party, party.ann, "fish")
    assert "🏆 Bo 1\n" in (await rematch(party, ending, party.ann)).text


async def test_someone_who_is_forgotten_leaves_the_score(party):
    await party.start(party.bo, party.cy)
    await next_game(party, await win(party, party.cy), party.ann, party.bo, party.cy)
    ending = await win(party, party.ann)
    assert "Cy 1" in ending.text
    await party.confirmed(party.cy, "forget", "forget")
    await party.wait(seconds=30)
    assert "**The series:** 🏆 Ann 1\n" in ending.text and "Cy 1" not in thread_text(party)


async def test_a_stopped_game_offers_rematch_and_the_score_goes_on(party):
    await next_game(party, await ann_has_won(party), party.ann, party.bo)
    await party.confirmed(party.ann, "stop", "stop")
    stopped = party.with_button("rematch")
    assert "nobody wins" in stopped.first_line and stopped.text.endswith("🏆 Ann 1")
    lobby = await rematch(party, stopped, party.bo)
    assert "Game 3" in lobby.text and "🏆 Ann 1" in lobby.text


async def test_an_old_rematch_button_goes_on_from_the_latest_game(party):
    first = await ann_has_won(party)
    lobby = await rematch(party, first, party.ann, party.bo, party.cy)
    await party.change_game(party.ann, lobby, "variant", "1")
    await party.click(party.ann, lobby, "start")
    assert "begun already" in await tapped(party, party.eve, first, "rematch")
    await win(party, party.cy)
    lobby = await rematch(party, first, party.bo)
    assert "Game 3" in lobby.text and "Ann 1" in lobby.text and "Cy 1" in lobby.text
    assert (await party.table()).setup.variant == 1
    assert party.pinged_by(party.with_text("Are you in for Game 3")) == {party.ann.id, party.cy.id}


async def test_a_rematch_that_was_closed_unplayed_can_be_opened_again_with_its_score(party):
    ending = await ann_has_won(party)
    await rematch(party, ending, party.ann)
    await party.confirmed(party.ann, "stop", "stop")
    lobby = await rematch(party, ending, party.bo, party.ann)
    assert "🏆 Ann 1" in lobby.text and "starts by itself" in lobby.text


async def test_the_call_is_answered_with_one_tap_and_people_keep_their_colour_and_who_is_youngest(party):
    ending = await ann_has_won(party, party.bo, party.cy)
    before = await seats(party)
    lobby = await rematch(party, ending, party.cy)
    call = party.with_text("called for a rematch")
    assert party.pinged_by(call) == {party.ann.id, party.bo.id}
    await party.click(party.eve, lobby, "join")
    await party.restart()
    for member in (party.bo, party.ann):
        await party.click(member, call, "join")
    assert await seats(party) == before | {party.eve.id: ("blue", False)}
    await party.click(party.cy, lobby, "start")
    assert not call.actions


async def test_once_everyone_is_back_it_starts_ten_minutes_after_the_last_change_and_says_so(party):
    ending = await ann_has_won(party, party.bo, party.cy)
    lobby = await rematch(party, ending, party.ann, party.bo)
    assert "by itself" not in lobby.text
    await party.click(party.cy, lobby, "join")
    assert "starts by itself" in lobby.text and lobby.deadline == int(party.env.now().timestamp()) + 600
    await party.wait(minutes=8)
    await party.click(party.eve, lobby, "join")
    await party.restart()
    await party.wait(minutes=9)
    assert (await party.table()).status == "lobby"
    await party.wait(minutes=1, seconds=5)
    assert len((await party.table()).game.order) == 4 and "started by itself" in party.news
    assert party.pinged_by(party.last) == {(await party.waiting()).id}


async def test_a_start_that_fell_due_while_the_bot_was_off_is_made_when_it_is_back(party):
    await rematch(party, await ann_has_won(party), party.ann, party.bo)
    await party.restart(hours=2)
    await party.wait(minutes=11)
    assert (await party.table()).status == "playing"


@pytest.mark.parametrize("leaves_again", [False, True])
async def test_if_someone_stays_out_it_waits_and_the_host_is_nudged(party, leaves_again):
    lobby = await rematch(party, await ann_has_won(party, party.bo, party.cy), party.ann, party.bo)
    if leaves_again:
        await party.click(party.cy, lobby, "join")
        await party.in_lobby(party.cy, lobby, "leave")
    await party.wait(hours=3, minutes=1)
    assert (await party.table()).status == "lobby" and "by itself" not in lobby.text
    assert "you can tap Start" in party.dms(party.ann)[-1].first_line


@pytest.mark.parametrize("how", ["away", "left"])
async def test_it_does_not_wait_for_someone_who_was_not_there_at_the_end(party, how):
    await party.start(party.bo, party.cy)
    await (party.slash(party.cy, "away") if how == "away" else party.confirmed(party.cy, "leave", "quit"))
    await rematch(party, await win(party, party.ann), party.ann, party.bo)
    await party.wait(minutes=11)
    assert (await party.table()).status == "playing"


async def test_it_does_not_start_by_itself_if_only_one_was_there_at_the_end(party):
    await party.start()
    await rematch(party, await walkover(party), party.ann, party.cy)
    await party.wait(minutes=11)
    assert (await party.table()).status == "lobby"


async def test_a_live_rematch_waits_for_its_host(party):
    await rematch(party, await ann_has_won(party, pace="live"), party.ann, party.bo)
    await party.wait(minutes=11)
    assert (await party.table()).status == "lobby"


async def test_a_series_in_danish(party):
    lobby = await rematch(party, await ann_has_won(party, language="da"), party.ann, party.bo)
    assert "**Serien:** 🏆 Ann 1\n🎉 Det var første sejr til Ann." in lobby.text
    assert "starter af sig selv" in lobby.text
    await party.wait(minutes=11)
    assert "af sig selv" in party.news
    assert "Ann har vundet 2 i træk" in (await win(party, party.ann)).text
