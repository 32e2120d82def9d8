"""Nobody races on alone, and whoever is left has a way out."""

from datetime import timedelta

import pytest

from bot.engine.game import Phase
from bot.table import actions
from bot.table.clock import LIVE_LIMIT, PAUSE_LIFE
from bot.table.draft import NOBODY
from bot.table.events import Ended, Paused
from bot.table.notices import Told
from bot.table.refusals import Refusal
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame
from tests.support.positions import HOUR

SECOND, DAY = timedelta(seconds=1), 24 * HOUR
WAYS_TO_LOSE_ANN = {
    "deadline": lambda sitting: sitting.wait(sitting.table.setup.limit),
    "asked": lambda sitting: sitting.do(ANN, actions.GoAway()),
    "gone": lambda sitting: sitting.do(NOBODY, actions.Gone(ANN)),
}


def told(sitting, news):
    return [each.to for each in sitting.all(Told) if each.news == news]


def bo_left_alone(**options):
    sitting = SlowGame(2, **options)
    sitting.do(ANN, actions.GoAway())
    return sitting


@pytest.mark.parametrize("computers", [0, 2])
@pytest.mark.parametrize("way", WAYS_TO_LOSE_ANN)
def test_a_game_of_two_people_waits_untouched_for_the_one_who_is_away(way, computers):
    sitting = SlowGame(2, computers=computers)
    game = sitting.game
    WAYS_TO_LOSE_ANN[way](sitting)
    sitting.wait(DAY)
    assert sitting.table.pause == Paused("all-away") and sitting.game == game
    assert told(sitting, "waits") == [BO]
    assert sitting.refusal(BO, actions.Resume()) is Refusal.ALL_AWAY
    sitting.do(ANN, actions.ComeBack())
    assert sitting.table.is_performing(ANN) and sitting.game == game and not sitting.table.nudge_at


def test_a_larger_game_plays_on_until_one_is_left_and_again_once_there_are_two():
    sitting = SlowGame(4)
    for who, status in ((BO, "playing"), (CY, "playing"), (4, "paused"), (ANN, "paused")):
        sitting.do(who, actions.GoAway())
        assert sitting.table.status == status
    for who, status in ((CY, "paused"), (BO, "playing")):
        sitting.do(who, actions.ComeBack())
        assert sitting.table.status == status


def test_a_leaver_who_leaves_one_person_there_pauses_the_game():
    sitting = SlowGame()
    sitting.do(BO, actions.GoAway())
    sitting.do(CY, actions.Leave())
    assert sitting.table.pause == Paused("all-away") and told(sitting, "waits") == [ANN]


def test_ending_a_pause_lets_nobody_go_on_alone():
    sitting = SlowGame(2)
    sitting.do(ANN, actions.Pause())
    sitting.do(BO, actions.GoAway())
    sitting.do(ANN, actions.Resume())
    assert sitting.table.pause == Paused("all-away")


def test_one_person_with_computers_plays_on_and_the_computers_wait_for_them():
    sitting = SlowGame(1, computers=2)
    sitting.step()
    assert sitting.table.waits_for(ANN)
    sitting.wait(DAY)
    assert sitting.table.pause == Paused("all-away") and not told(sitting, "waits")


@pytest.mark.parametrize(("people", "computers", "away"), [(2, 0, []), (2, 2, []), (3, 0, [CY])])
def test_go_on_without_is_refused_where_it_would_leave_one_person(people, computers, away):
    sitting = SlowGame(people, computers=computers)
    for who in away:
        sitting.do(who, actions.GoAway())
    sitting.wait(23 * HOUR)
    assert sitting.refusal(BO, actions.GoOnWithout(sitting.table.prompt)) is Refusal.MUST_WAIT


def test_going_away_and_coming_back_again_and_again_tells_the_other_once():
    sitting = SlowGame(2)
    for action in (actions.GoAway(), actions.ComeBack()) * 3:
        sitting.do(BO, action)
    assert told(sitting, "waits") == [ANN]


@pytest.mark.parametrize(
    ("pace", "limit", "patience"), [("days", DAY, 2 * DAY), ("live", LIVE_LIMIT, timedelta(minutes=15))]
)
def test_after_a_long_wait_whoever_is_left_is_told_once_and_may_end_the_game(pace, limit, patience):
    sitting = bo_left_alone(pace=pace, limit=limit)
    sitting.wait(patience - SECOND)
    refusals = {sitting.refusal(BO, action) for action in (actions.Stop(), actions.Offer(ANN, EVE))}
    assert refusals == {Refusal.HOST_ONLY} and not told(sitting, "stuck")
    sitting.wait(SECOND)
    assert told(sitting, "stuck") == [BO]
    sitting.wait(10 * DAY)
    sitting.do(BO, actions.Stop())
    assert sitting.table.ending == Ended("stopped", by=BO) and told(sitting, "stuck") == [BO]


def test_whoever_is_left_may_offer_the_empty_seat_and_the_game_goes_on_when_it_is_taken():
    sitting = bo_left_alone()
    sitting.wait(2 * DAY)
    sitting.do(BO, actions.Offer(ANN, EVE))
    sitting.do(EVE, actions.Accept())
    assert sitting.table.is_performing(EVE) and sitting.table.clock.deadline == sitting.context.now + DAY


def test_only_someone_who_is_there_can_end_the_wait():
    sitting = SlowGame()
    for who in (ANN, CY):
        sitting.do(who, actions.GoAway())
    sitting.wait(2 * DAY)
    assert {sitting.refusal(who, actions.Stop()) for who in (CY, EVE)} == {Refusal.HOST_ONLY}


def test_the_way_out_closes_when_the_absent_player_comes_back():
    sitting = bo_left_alone()
    sitting.wait(2 * DAY)
    sitting.do(ANN, actions.ComeBack())
    assert sitting.refusal(BO, actions.Stop()) is Refusal.HOST_ONLY


def test_with_no_limit_two_days_of_silence_let_the_others_offer_that_seat_or_stop():
    sitting = SlowGame(limit=None)
    sitting.wait(2 * DAY - SECOND)
    assert sitting.refusal(BO, actions.Stop()) is Refusal.HOST_ONLY
    sitting.wait(SECOND)
    assert told(sitting, "stuck") == [BO, CY]
    assert sitting.refusal(BO, actions.Offer(CY, EVE)) is Refusal.HOST_ONLY
    sitting.do(BO, actions.Offer(ANN, EVE))
    sitting.do(CY, actions.Stop())
    assert sitting.table.ending == Ended("stopped", by=CY)


def test_a_wait_that_nobody_ends_closes_with_no_winner():
    sitting = SlowGame(2)
    sitting.put(Phase.PERFORM, red=[31, "goal", "goal"])
    sitting.do(BO, actions.GoAway())
    sitting.wait(PAUSE_LIFE)
    assert sitting.table.ending == Ended("expired")
