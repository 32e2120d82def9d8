"""Honours count what people did."""

import pytest

from bot.engine.events import Graded
from bot.i18n import Texts
from bot.reports import recap
from bot.table.events import Performed
from cogs.messages.afterwards.honours import format_average
from tests.bot.table.slow_game import ANN, BO, CY, SlowGame
from tests.support.positions import CARDS

GRADE_OF = {card.id: card.grade for card in CARDS.grades}


def mark(who, grade, how="answered", judge=None, held=()):
    return recap.Mark(Performed(who, "a1", how, 1), judge, grade, held)


def test_top_of_the_class_has_the_best_average_among_those_who_performed():
    given = [mark(ANN, "7"), mark(BO, "10"), mark(BO, "-3", "missed")]
    given += [mark(CY, "12", "skipped"), mark(-1, "12", "computer")]
    assert recap.top_of_the_class(given) == [(BO, 10)]
    assert recap.top_of_the_class([*given, mark(ANN, "7"), mark(BO, "4")]) == [(ANN, 7), (BO, 7)]


def test_top_of_the_class_takes_two_performances_in_a_game_where_anyone_has_two():
    given = [mark(ANN, "02"), mark(BO, "12"), mark(BO, "12", "skipped"), *[mark(-1, "7", "computer")] * 2]
    assert recap.top_of_the_class(given) == [(BO, 12)]
    assert recap.top_of_the_class([*given, mark(ANN, "4")]) == [(ANN, 3)]


def test_a_judge_is_measured_against_the_cards_that_they_held():
    grades = {grade: grade for grade in ("-3", "00", "7", "10", "12")}
    lowest_of_a_good_hand = mark(CY, "7", judge=ANN, held=("7", "10", "10"))
    highest_of_a_bad_hand = mark(CY, "00", judge=BO, held=("-3", "-3", "00"))
    assert recap.judges_by_choice([highest_of_a_bad_hand, lowest_of_a_good_hand], grades) == [
        (ANN, -2),
        (BO, 2),
    ]


def test_the_cards_held_are_the_hand_at_each_grade():
    sitting, hands = SlowGame(), []
    while not sitting.table.ending:
        judge = sitting.table.waiting_for.holder
        if sitting.table.is_judging(judge):
            hands.append((judge, tuple(card.id for card in sitting.table.hand_of(judge))))
        sitting.step()
    assert [(given.judge, given.held) for given in recap.marks(sitting.events)] == hands


def test_nobody_is_a_judge_of_the_top_card():
    sitting = SlowGame(2, variant=1)
    sitting.step(rolls=[3])
    assert len(sitting.all(Graded)) == 1
    assert not recap.judges_by_choice(recap.marks(sitting.events), GRADE_OF)


@pytest.mark.parametrize(("average", "shown"), [(6.25, "6,3"), (7.75, "7,8"), (0.35, "0,4"), (-0.04, "0,0")])
def test_halves_round_up(average, shown):
    assert format_average(Texts("da"), average) == shown
