"""A rehearsal that was never performed is shown after a win, if its form said so, and otherwise goes back."""

from dataclasses import replace

import pytest

from bot.reports.history import past_activities
from bot.table import actions
from bot.table.draft import NOBODY
from bot.table.events import Revealed
from bot.table.notices import Returned, Story
from tests.bot.table.slow_game import ANN, BO, CY, SlowGame


def rehearsed_by_bo(sitting, encore=True):
    """Returns the post."""
    sitting.rehearse(BO, encore)
    return sitting.table.seat_of(BO).rehearsal


def encores(sitting):
    return [(past.card, *past.answers) for past in past_activities(sitting.events) if past.encore]


def test_after_a_win_each_is_kept_with_its_card_and_is_neither_told_nor_handed_back():
    sitting = SlowGame()
    expected = [
        (sitting.rehearse(who, encore=True), (who, sitting.table.seat_of(who).rehearsal)) for who in (BO, CY)
    ]
    sitting.win()
    assert encores(sitting) == expected and not sitting.all(Returned)
    assert not any(isinstance(event, Revealed) for story in sitting.all(Story) for event in story.events)


def test_one_whose_form_did_not_say_so_goes_back_even_if_an_earlier_ones_did():
    sitting = SlowGame()
    rehearsed_by_bo(sitting)
    post = rehearsed_by_bo(sitting, encore=False)
    sitting.win()
    assert not encores(sitting) and sitting.all(Returned) == [Returned(BO, (post,), "unused")]


@pytest.mark.parametrize(("who", "action"), [(ANN, actions.Stop()), (BO, actions.Leave())])
def test_one_of_a_stopped_game_or_of_someone_who_has_left_goes_back(who, action):
    sitting = SlowGame()
    post = rehearsed_by_bo(sitting)
    sitting.do(who, action)
    if not sitting.table.ending:
        sitting.win()
    assert not encores(sitting) and sitting.all(Returned) == [Returned(BO, (post,), "unused")]


def test_one_for_a_secret_card_goes_back():
    sitting = SlowGame(started=False)
    secret, _ = sitting.do(CY, actions.SlipCards(1)).new_post
    sitting.do(ANN, actions.Start(), rolls=[3])
    others = tuple(card for card in sitting.game.activities if card != f"s{secret}")
    game = replace(sitting.game, activities=others, drawn_ahead={"teal": f"s{secret}"})
    sitting.table = replace(sitting.table, game=game)
    post = rehearsed_by_bo(sitting)
    sitting.win()
    assert not encores(sitting) and Returned(BO, (post,), "unused") in sitting.notices


def test_one_that_was_withdrawn_is_nowhere():
    sitting = SlowGame()
    sitting.do(NOBODY, actions.Withdraw((rehearsed_by_bo(sitting),)))
    sitting.win()
    assert not encores(sitting) and not sitting.all(Returned)
