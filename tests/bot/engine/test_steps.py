"""What each step reports and leaves behind. Recaps, diplomas and replays are made of these events."""

from dataclasses import replace
from random import Random

import pytest

from bot.boards.loading import load_board
from bot.engine import game as rules
from bot.engine.events import ActivityDrawn, Dealt, Graded, Moved, Rolled
from bot.engine.game import Foul, Phase, RuleError
from bot.engine.moves import Move
from bot.engine.variant import Variant
from tests.support.positions import CARDS, game_with, performing


def begin(variant, activities=CARDS.activities, grades=CARDS.grades):
    return rules.begin(
        load_board("short"), Variant(variant), ["red", "teal"], "red", activities, grades, Random(1)
    )


def test_each_hand_is_reported_as_dealt():
    game, events = begin(2)
    assert events == tuple(Dealt(colour, tuple(c.id for c in game.hands[colour])) for colour in game.order)


@pytest.mark.parametrize("empty", ["activities", "grades"])
def test_no_game_begins_with_an_empty_pile(empty):
    with pytest.raises(RuleError, match=Foul.DECK_TOO_SMALL):
        begin(1, **{empty: ()})


def test_a_deck_serves_as_many_players_as_it_has_whole_hands_for():
    assert [rules.players_served(cards) for cards in (5, 6, 17, 18, 32)] == [1, 2, 5, 6, 6]


def test_a_turn_reports_its_roll_and_its_move_and_leaves_neither_to_the_next_player():
    game, events = rules.roll(game_with(), 2)
    assert events == (Rolled("red", 2),)
    game, events = rules.move(game, 1)
    assert events == (Moved("red", Move(1, ("start", 1, 2))),)
    assert (game.player, game.phase, game.roll, game.piece) == ("teal", Phase.ROLL, 0, 0)


def test_a_grade_names_the_performer_and_the_judge_and_ends_the_turn():
    before = performing(game_with(red=[3]))
    game, events = rules.finish_activity(before)
    assert events == (Graded("red", "teal", before.grades[0], before.grade_move(before.grades[0])),)
    assert (game.player, game.roll, game.piece) == ("teal", 0, 0)


def test_another_activity_puts_the_first_under_the_pile():
    before = performing(game_with(red=[3]))
    first, second, *rest = before.activities
    assert rules.draw_another(before) == (
        replace(before, activities=(second, *rest, first)),
        (ActivityDrawn("red", second),),
    )


@pytest.mark.parametrize("variant", [1, 2])
@pytest.mark.parametrize("phase", [Phase.ROLL, Phase.MOVE, Phase.PERFORM, Phase.JUDGE])
def test_leaving_in_your_turn_passes_it_on_and_puts_an_activity_that_was_shown_under_the_pile(variant, phase):
    before = replace(game_with(variant=variant, red=[3], teal=[], blue=[]), phase=phase)
    after = rules.withdraw(before, "red")
    assert (after.player, after.phase) == ("teal", Phase.ROLL)
    used = phase in (Phase.PERFORM, Phase.JUDGE)
    assert after.activities == before.activities[used:] + before.activities[:used]
    assert after.hands == {colour: hand for colour, hand in before.hands.items() if colour != "red"}


def test_when_the_judge_leaves_the_turn_stands_and_the_next_player_judges():
    before, _ = rules.finish_activity(performing(game_with(variant=2, red=[3], teal=[], blue=[])))
    after = rules.withdraw(before, "teal")
    assert (after.player, after.waiting_for, after.activities) == ("red", "blue", before.activities)
