"""What one game adds to each person's scores."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.reports.tally import GIVEN, RECEIVED, month_of, tally
from bot.table import actions
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame, deck_of
from tests.support.positions import NOON

JANUARY = month_of(NOON)


def counts(sitting, laughs=None):
    """By participant, of a game that was played in one month."""
    counted = tally(sitting.table, [(NOON, event) for event in sitting.events], laughs or {})
    return {who: +own for (who, _), own in counted.items()}


def answered(sitting):
    """Ann performs and is graded. Returns her post."""
    post, _ = sitting.step().new_post
    if sitting.table.game.hands:
        sitting.step()
    return post


def test_months_are_numbered_in_order_across_the_new_year():
    new_year = datetime(2027, 1, 1, tzinfo=UTC)
    assert month_of(new_year - timedelta(seconds=1)) + 1 == month_of(new_year) == JANUARY


def test_a_win_on_the_board_is_a_game_for_everyone_who_has_had_a_seat_and_a_fair_win_for_one():
    sitting = SlowGame()
    sitting.do(CY, actions.Leave())
    sitting.win()
    assert counts(sitting) == {
        ANN: {"games": 1, "wins": 1, "fair_wins": 1},
        BO: {"games": 1},
        CY: {"games": 1},
    }


def test_a_win_over_computers_alone_is_not_a_fair_one():
    sitting = SlowGame(1, computers=2)
    sitting.win()
    assert counts(sitting)[ANN] == {"games": 1, "wins": 1}


def test_a_win_while_everyone_else_was_away_as_earlier_releases_allowed_is_not_a_fair_one():
    sitting = SlowGame(2)
    sitting.win()
    seats = tuple(replace(seat, away=seat.holder == BO) for seat in sitting.table.seats)
    sitting.table = replace(sitting.table, seats=seats)
    assert counts(sitting)[ANN] == {"games": 1, "wins": 1}


def test_a_walkover_is_not_a_fair_win_and_before_anyone_has_performed_it_is_no_game():
    early, late = SlowGame(2), SlowGame(2)
    answered(late)
    for sitting in (early, late):
        sitting.do(BO, actions.Leave())
    assert counts(early) == {}
    assert [counts(late)[ANN][name] for name in ("games", "wins", "fair_wins")] == [1, 1, 0]


@pytest.mark.parametrize("stopped", [False, True])
def test_a_game_with_no_winner_adds_only_its_answers_and_their_laughs(stopped):
    sitting = SlowGame()
    post = answered(sitting)
    if stopped:
        sitting.do(ANN, actions.Stop())
    assert counts(sitting, {post: 3}) == {ANN: {"answers": 1, "laughs": 3}}


def test_an_onlookers_answer_counts_once_it_is_shown_and_while_it_stands():
    sitting = SlowGame()
    post, _ = sitting.do(EVE, actions.AnswerToo(sitting.table.open_activity.number)).new_post
    assert counts(sitting, {post: 0}) == {}
    answered(sitting)
    sitting.win()
    assert counts(sitting, {post: 2})[EVE] == {"answers": 1, "laughs": 2}
    assert EVE not in counts(sitting)


def test_an_encore_counts_as_an_answer():
    sitting = SlowGame()
    sitting.rehearse(BO, encore=True)
    post = sitting.table.seat_of(BO).rehearsal
    sitting.win()
    assert counts(sitting, {post: 4})[BO] == {"games": 1, "answers": 1, "laughs": 4}


@pytest.mark.parametrize(("variant", "chosen"), [(1, 0), (2, 1)])
def test_a_grade_counts_for_its_performer_and_for_a_judge_who_chose_it(variant, chosen):
    sitting = SlowGame(variant=variant, cards=deck_of("Sing"))
    answered(sitting)
    sitting.win()
    assert (counts(sitting)[ANN][RECEIVED["7"]], counts(sitting)[CY][GIVEN["7"]]) == (1, chosen)


def test_laughs_belong_to_the_month_of_their_answer_and_the_win_to_that_of_the_end():
    sitting = SlowGame()
    post = answered(sitting)
    dated = [(NOON, event) for event in sitting.events]
    dated += [(NOON + timedelta(days=30), event) for event in sitting.win().events]
    counted = tally(sitting.table, dated, {post: 2})
    by_month = [
        (counted[ANN, month]["laughs"], counted[ANN, month]["wins"]) for month in (JANUARY, JANUARY + 1)
    ]
    assert by_month == [(2, 0), (0, 1)]
