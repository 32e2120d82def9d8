"""One test for each printed rule."""

from random import Random

import pytest

from bot.boards.loading import load_board
from bot.engine import game as rules
from bot.engine.events import ActivityDrawn, Dealt, Won
from bot.engine.game import Foul, Phase, RuleError
from bot.engine.variant import Variant
from tests.support.positions import CARDS, game_with, performing, ways


def begin(colours, youngest, variant=1, seed=1):
    return rules.begin(
        load_board("short"), Variant(variant), colours, youngest, CARDS.activities, CARDS.grades, Random(seed)
    )[0]


def play(game, roll, piece=1):
    return rules.move(rules.roll(game, roll)[0], piece)


def test_everyone_puts_three_pieces_on_their_start_and_both_piles_are_shuffled():
    game = begin(["red", "blue"], "red")
    assert game.pieces == {"red": ("start",) * 3, "blue": ("start",) * 3}
    assert game.activities != CARDS.activities and sorted(game.activities) == sorted(CARDS.activities)
    assert game.grades != CARDS.grades and sorted(game.grades) == sorted(CARDS.grades)


def test_the_youngest_begins_and_play_goes_clockwise():
    game, players = begin(["purple", "red", "teal"], "teal"), []
    for _ in range(4):
        players.append(game.player)
        game, _ = play(game, 1)
    assert players == ["teal", "purple", "red", "teal"]


def test_exactly_one_piece_moves_as_many_fields_as_the_die_shows():
    game = game_with(red=[11, 21])
    assert ways(game, 6) == [(11, 17), (21, 27), ("start", 6)]
    assert play(game, 6, piece=2)[0].pieces["red"] == (11, 27, "start")


def test_a_piece_on_an_arrow_must_move_next_and_follows_it():
    assert ways(game_with(red=[5, 21]), 2) == [(5, 32)]


def test_a_piece_may_pass_an_opponent():
    assert (11, 14) in ways(game_with(red=[11], teal=[12, 13]), 3)


def test_a_piece_never_passes_its_own_colour():
    assert ways(game_with(red=[11, 13, "goal"]), 3) == [(13, 16)]


def test_a_piece_may_not_land_on_an_occupied_field():
    assert ways(game_with(red=[11], teal=[14]), 3) == [("start", 3)]


def test_an_activity_is_drawn_and_its_grade_moves_the_piece_that_landed():
    game = game_with(red=[21, 11])
    game, events = play(game, 2, piece=2)
    assert events[-1] == ActivityDrawn("red", game.activities[0]) and game.phase is Phase.PERFORM
    _, (grade,) = rules.finish_activity(game)
    assert (grade.move.piece, grade.move.origin) == (2, 13)


def test_used_cards_go_to_the_bottom_of_piles_that_are_not_shuffled_again():
    before = performing(game_with(red=[3]))
    after, _ = rules.finish_activity(before)
    assert after.activities == (*before.activities[1:], before.activities[0])
    assert after.grades == (*before.grades[1:], before.grades[0])


def test_in_variant_1_an_opponent_reads_out_the_top_grade_card():
    game = performing(game_with(red=[3], teal=[], blue=[]))
    _, (grade,) = rules.finish_activity(game)
    assert (grade.judge, grade.card) == ("teal", game.grades[0]) and not game.hands


def test_in_variant_2_the_player_on_the_left_plays_one_of_three_cards_and_draws():
    game, _ = rules.finish_activity(performing(game_with(variant=2, red=[3], teal=[], blue=[])))
    assert game.waiting_for == "teal" and [len(hand) for hand in game.hands.values()] == [3, 3, 3]
    first, chosen, last = game.hands["teal"]
    after, (grade, drawn) = rules.judge(game, chosen.id)
    assert grade.card == chosen == after.grades[-1]
    assert after.hands["teal"] == (first, last, game.grades[0]) and drawn == Dealt(
        "teal", (game.grades[0].id,)
    )


def test_the_first_with_all_three_pieces_in_the_goal_wins():
    assert play(game_with(red=[33, "goal", 1]), 1)[0].phase is Phase.ROLL
    game, events = play(game_with(red=[33, "goal", "goal"]), 1)
    assert game.phase is Phase.OVER and events[-1] == Won("red")


@pytest.mark.parametrize(
    ("step", "foul"),
    [
        (lambda game: rules.move(game, 1), Foul.WRONG_PHASE),
        (lambda game: rules.roll(game, 7), Foul.NO_SUCH_ROLL),
        (lambda game: play(game, 1, piece=3), Foul.ILLEGAL_MOVE),
        (
            lambda game: rules.judge(rules.finish_activity(performing(game))[0], game.hands["red"][0].id),
            Foul.NOT_IN_HAND,
        ),
    ],
)
def test_a_step_against_the_rules_is_refused_by_name(step, foul):
    with pytest.raises(RuleError) as refused:
        step(game_with(variant=2, red=[3]))
    assert refused.value.foul is foul
