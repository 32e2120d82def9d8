"""In a live game, the performer or the judge can take five more minutes, once a wait."""

from datetime import timedelta

import pytest

from bot.table import actions
from bot.table.clock import LIVE_LIMIT
from bot.table.notices import Ask
from bot.table.refusals import Refusal
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame
from tests.support.positions import NOON

SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)


def on_stage(limit=LIVE_LIMIT):
    """Ann performs, and Cy is to judge."""
    sitting = SlowGame(pace="live", limit=limit)
    sitting.reply(actions.Roll, rolls=[3])
    return sitting


def more(sitting):
    return actions.TakeMoreTime(sitting.table.prompt)


@pytest.mark.parametrize("who", [ANN, CY])
@pytest.mark.parametrize("waited_for", [ANN, CY])
def test_the_performer_or_the_judge_puts_the_deadline_off_and_spoils_no_button(who, waited_for):
    sitting = on_stage()
    if waited_for == CY:
        sitting.step()
    prompt = sitting.table.prompt
    sitting.wait(4 * MINUTE)
    assert sitting.do(who, more(sitting)).notices == ()
    sitting.wait(6 * MINUTE - SECOND)
    assert sitting.table.asks(prompt)
    sitting.wait(SECOND)
    assert sitting.table.seat_of(waited_for).away


def test_a_reminder_that_is_yet_to_come_is_put_off_too():
    sitting = on_stage()
    sitting.do(ANN, more(sitting))
    sitting.wait(7 * MINUTE)
    assert not sitting.all(Ask)
    sitting.wait(MINUTE)
    assert [ask.occasion for ask in sitting.all(Ask)] == ["reminder"]


def test_more_time_is_taken_once_a_wait():
    sitting = on_stage()
    earlier = more(sitting)
    sitting.do(ANN, earlier)
    assert sitting.refusal(CY, earlier) is Refusal.NO_MORE_TIME
    sitting.step()
    assert sitting.refusal(CY, earlier) is Refusal.STALE
    sitting.do(CY, more(sitting))
    assert sitting.table.clock.deadline == NOON + 10 * MINUTE


def test_nobody_else_can_take_more_time():
    sitting = on_stage()
    assert sitting.refusal(BO, more(sitting)) is Refusal.NOT_YOUR_TURN
    assert sitting.refusal(EVE, more(sitting)) is Refusal.NOT_SEATED


@pytest.mark.parametrize("has_performed", [False, True])
def test_with_the_judge_away_it_is_their_substitute_who_can(has_performed):
    sitting = on_stage()
    sitting.do(CY, actions.GoAway())
    if has_performed:
        sitting.step()
        sitting.do(CY, actions.ComeBack())
    assert sitting.refusal(CY, more(sitting)) is Refusal.NOT_YOUR_TURN
    assert sitting.do(BO, more(sitting)).table.clock.extended


def test_there_is_no_more_time_for_a_roll_in_a_game_over_days_without_a_limit_or_in_a_pause():
    for sitting in (SlowGame(pace="live", limit=LIVE_LIMIT), SlowGame(), on_stage(limit=None)):
        assert sitting.refusal(ANN, more(sitting)) is Refusal.NO_MORE_TIME
    paused = on_stage()
    paused.do(BO, actions.Pause())
    assert paused.refusal(ANN, more(paused)) is Refusal.PAUSED
