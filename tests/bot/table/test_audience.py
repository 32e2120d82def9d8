"""When other people's answers are revealed, and when a digest is due."""

from datetime import timedelta

import pytest

from bot.engine.events import Graded
from bot.reports.history import past_activities
from bot.table import actions
from bot.table.events import Revealed
from bot.table.notices import Digest
from bot.table.preferences import Preferences
from bot.table.refusals import Refusal
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame
from tests.support.positions import HOUR

WAYS_TO_END_AN_ACTIVITY = {
    "graded": lambda sitting: (sitting.step(), sitting.step()),
    "skipped": lambda sitting: sitting.reply(actions.Perform, "skipped"),
    "swapped": lambda sitting: sitting.reply(actions.Swap),
    "missed": lambda sitting: sitting.wait(24 * HOUR),
    "graded by a stand-in": lambda sitting: (sitting.step(), sitting.wait(24 * HOUR)),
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


def test_an_answer_to_a_card_from_long_ago_is_refused():
    sitting = SlowGame(variant=1)
    number = sitting.table.open_activity.number
    while len(sitting.all(Graded)) < 5:
        sitting.step()
    assert sitting.refusal(EVE, actions.AnswerToo(number)) is Refusal.ACTIVITY_CLOSED


def waiting_for_the_judge(**options):
    sitting = SlowGame(limit=None, **options)
    sitting.step()
    return sitting


def digests_for(sitting, who):
    return [digest for digest in sitting.all(Digest) if digest.to == who]


def test_a_digest_is_due_after_a_day_of_silence_and_waits_for_the_morning():
    sitting = waiting_for_the_judge(preferences={BO: Preferences("UTC", "11:00-15:00")})
    sitting.wait(27 * HOUR - timedelta(seconds=1))
    assert not digests_for(sitting, BO)
    sitting.wait(timedelta(seconds=1))
    assert len(digests_for(sitting, BO)) == 1
    sitting.wait(10 * 24 * HOUR)
    assert len(digests_for(sitting, BO)) == 1 and not digests_for(sitting, CY)


def test_acting_begins_a_new_day_of_silence():
    sitting = waiting_for_the_judge()
    sitting.wait(20 * HOUR)
    sitting.rehearse(BO)
    sitting.wait(23 * HOUR)
    assert not digests_for(sitting, BO)
    sitting.wait(HOUR)
    assert digests_for(sitting, BO)


@pytest.mark.parametrize("why", ["off", "away", "paused"])
def test_no_digest_goes_to_someone_who_wants_none_or_is_away_or_from_a_paused_game(why):
    sitting = waiting_for_the_judge(preferences={BO: Preferences(digest="off")} if why == "off" else {})
    if why != "off":
        sitting.do(BO, actions.GoAway() if why == "away" else actions.Pause())
    sitting.wait(3 * 24 * HOUR)
    assert not digests_for(sitting, BO)
