"""When other people's answers are revealed."""

import pytest

from bot.engine.events import Graded
from bot.reports.history import past_activities
from bot.table import actions
from bot.table.events import Revealed
from bot.table.refusals import Refusal
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame
from tests.support.positions import HOUR

WAYS_TO_END_AN_ACTIVITY = {
    "graded": lambda sitting: (sitting.step(), sitting.step()),
    "skipped": lambda sitting: sitting.reply(actions.Perform, "skipped"),
    "swapped": lambda sitting: sitting.reply(actions.Swap),
    "missed": lambda sitting: sitting.wait(24 * HOUR),
    "graded by a substitute": lambda sitting: (sitting.step(), sitting.wait(24 * HOUR), sitting.step()),
    "closed for want of a judge": lambda sitting: (sitting.step(), sitting.wait(62 * 24 * HOUR)),
    "left": lambda sitting: sitting.do(ANN, actions.Leave()),
    "stopped": lambda sitting: sitting.do(ANN, actions.Stop()),
}


@pytest.mark.parametrize("way", WAYS_TO_END_AN_ACTIVITY)
def test_however_an_activity_ends_its_sealed_answers_are_revealed_once_under_its_card(way):
    sitting = SlowGame()
    activity = sitting.table.open_activity
    post, _ = sitting.do(EVE, actions.AnswerToo(activity.number)).new_post
    WAYS_TO_END_AN_ACTIVITY[way](sitting)
    [revealed] = sitting.all(Revealed)
    assert revealed.card == activity.card and [extra.who for extra in revealed.extras] == [EVE]
    assert past_activities(sitting.events)[0].answers[-1] == (EVE, post)


def test_answers_stay_sealed_while_the_judge_thinks_leaves_or_the_game_pauses():
    sitting = SlowGame()
    post, _ = sitting.do(EVE, actions.AnswerToo(sitting.table.open_activity.number)).new_post
    sitting.step()
    for actor, action in ((BO, actions.Pause()), (BO, actions.Resume()), (CY, actions.Leave())):
        sitting.do(actor, action)
    shown = [answer for activity in past_activities(sitting.events) for _, answer in activity.answers]
    assert not sitting.all(Revealed) and post not in shown
    assert [type(event) for event in sitting.step().events[:2]] == [Revealed, Graded]


def test_answering_too_changes_nothing_of_the_game_its_prompt_or_its_clock():
    sitting = SlowGame()
    before = sitting.table
    first, _ = sitting.do(BO, actions.AnswerToo(before.open_activity.number)).new_post
    assert sitting.do(BO, actions.AnswerToo(before.open_activity.number)).dropped_posts == (first,)
    after = sitting.table
    assert (after.game, after.prompt, after.clock) == (before.game, before.prompt, before.clock)
    assert len(after.open_activity.extras) == 1


def test_a_card_that_was_graded_long_ago_takes_one_answer_more_from_each_and_shows_it_at_once():
    sitting = SlowGame(variant=1)
    first = sitting.table.open_activity
    while len(sitting.all(Graded)) < 5:
        sitting.step()
    before = sitting.table
    decision = sitting.do(EVE, actions.AnswerToo(first.number))
    [revealed], [story] = decision.events, decision.notices
    assert revealed.card == first.card and [(extra.who, extra.late) for extra in revealed.extras] == [
        (EVE, True)
    ]
    assert (sitting.table.prompt, sitting.table.clock, story.alert) == (before.prompt, before.clock, "none")
    assert sitting.refusal(EVE, actions.AnswerToo(first.number)) is Refusal.ANSWERED_TOO
    assert sitting.refusal(EVE, actions.AnswerToo(0)) is Refusal.ACTIVITY_CLOSED


def test_each_sealed_answer_can_be_the_first_to_be_shown():
    firsts = set()
    for seed in range(20):
        sitting = SlowGame(variant=1, seed=seed)
        for who in (BO, CY, EVE):
            sitting.do(who, actions.AnswerToo(sitting.table.open_activity.number))
        sitting.step()
        firsts.add(sitting.all(Revealed)[0].extras[0].who)
    assert firsts == {BO, CY, EVE}
