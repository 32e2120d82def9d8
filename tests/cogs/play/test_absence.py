"""What the absent player and the others see while the game goes on without them."""

from bot.engine.game import Phase
from tests.cogs.steps import all_text, answered, everything_said, miss_the_deadline, rehearse, thread_text


async def ann_misses_her_card(party, **options):
    """Returns her prompt as it was."""
    await party.start(party.bo, party.cy, rolls=[3, 3], **options)
    prompt = party.last
    custom_id = prompt.id_of("answer")
    await miss_the_deadline(party)
    return prompt, custom_id


def calls_back(messages):
    return [message for message in messages if "back" in message.actions]


async def test_one_missed_deadline_sends_a_player_away_and_nobody_judges_an_empty_stage(party):
    await ann_misses_her_card(party)
    assert (await party.table()).seat_at("red").away and await party.waiting() == party.cy
    assert "Time is up for 🔴 **Ann**" in thread_text(party) and "empty stage" not in everything_said(party)
    assert not calls_back(party.said(party.thread))


async def test_they_are_told_once_and_never_waited_for_again(party):
    await ann_misses_her_card(party)
    await party.restart(minutes=5)
    while (await party.table()).status == "playing":
        assert await party.waiting() != party.ann
        assert len(calls_back(party.dms(party.ann))) == 1
        await party.step(answer="Tada")
    assert (await party.table()).ending.winner != "red" and "**Ann** grades" not in thread_text(party)


async def test_coming_back_says_what_was_missed_and_where_they_stand(party):
    await ann_misses_her_card(party)
    await party.step(answer="Fish fingers")
    [told] = calls_back(party.dms(party.ann))
    replies = all_text(party.replies(await party.click(party.ann, told, "back")))
    assert "Fish fingers" in replies and "**Ann** · 0 of 3" in replies
    assert not (await party.table()).seat_at("red").away and not calls_back(party.dms(party.ann))


async def test_with_closed_dms_they_are_told_in_the_thread(party):
    party.strict.close_dms(party.ann.id)
    await ann_misses_her_card(party)
    [told] = calls_back(party.said(party.thread))
    assert party.pinged_by(told) == {party.ann.id}
    await party.click(party.bo, told, "back")
    assert (await party.table()).seat_at("red").away
    await party.click(party.ann, told, "back")
    assert not (await party.table()).seat_at("red").away


async def test_an_old_button_and_the_menu_offer_the_way_back(party):
    prompt, custom_id = await ann_misses_her_card(party)
    assert "back" in party.private(await party.click_gone(party.ann, prompt, custom_id)).actions
    assert (await party.menu(party.ann)).actions[0] == "back"


async def test_the_others_may_go_on_at_half_time_and_the_thread_says_who_chose_it(party):
    await party.start(party.bo, party.cy, rolls=[3, 3])
    await party.wait(hours=11, minutes=58)
    assert "without" not in (await party.menu(party.bo)).entries
    await party.wait(minutes=3)
    for not_offered in (party.ann, party.eve):
        assert "without" not in (await party.menu(not_offered)).entries
    await party.from_menu(party.bo, "without")
    assert "**Bo** chose to go on without 🔴 **Ann**" in thread_text(party)
    assert calls_back(party.dms(party.ann)) and await party.waiting() == party.cy


async def test_a_performer_cannot_go_on_without_their_own_judge(party):
    await answered(party, "Fish fingers", party.bo, party.cy)
    await party.wait(hours=13)
    assert "without" not in (await party.menu(party.ann)).entries
    assert "without" in (await party.menu(party.bo)).entries


async def test_an_absent_judges_work_goes_to_the_next_player_by_dm(party):
    await answered(party, "Fish fingers", party.bo, party.cy)
    await miss_the_deadline(party)
    member, dm = await party.prompt()
    assert member == party.bo and dm.notifies and "Fish fingers" in dm.text
    assert not any("grade" in message.actions for message in party.dms(party.cy))
    assert "judge, 💧 **Bo**" in party.with_text("Fish fingers").text
    await party.step()
    assert "Bo gives you" in thread_text(party) and "Cy gives you" not in thread_text(party)


async def test_with_nobody_else_to_judge_the_performance_waits_for_its_judge(party):
    await answered(party, "Fish fingers")
    await miss_the_deadline(party)
    assert "Grade" not in thread_text(party)
    await party.click(party.bo, party.dms(party.bo)[-1], "back")
    await party.step()
    assert "Bo gives you" in thread_text(party)


async def test_an_away_players_rehearsed_answer_is_still_performed(party):
    await party.start(party.bo, party.cy, rolls=[3, 3])
    await rehearse(party, party.cy, "Written in advance")
    await party.slash(party.cy, "away")
    await party.step(answer="Fish fingers")
    await party.step()
    assert "Written in advance" in thread_text(party) and (await party.table()).game.phase is Phase.JUDGE


async def test_whoever_is_waited_for_hears_of_a_pause(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await party.slash(party.bo, "pause")
    told = party.dms(party.ann)[-1]
    assert "paused" in told.first_line and told.notifies
    assert not any("paused" in message.text for message in party.dms(party.cy))
    await party.slash(party.bo, "resume")
    assert "is paused" not in all_text(party.dms(party.ann))
