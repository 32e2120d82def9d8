"""One test for each ruling, and the boards."""

from dataclasses import replace
from itertools import groupby
from random import Random
from statistics import fmean

import pytest

from bot.boards.loading import BOARDS, load_board
from bot.engine import game as rules
from bot.engine import moves
from bot.engine.board import COLOURS
from bot.engine.cards import GRADES
from bot.engine.events import Passed
from bot.engine.game import Foul, Phase, RuleError
from bot.engine.moves import Obstacle
from bot.engine.strategy import best_move, expected_turns
from bot.engine.variant import Variant
from tests.support.positions import CARDS, game_with, graded, performing, ways


def begin(colours, variant=1, grades=CARDS.grades, **details):
    board = load_board("short")
    return rules.begin(
        board, Variant(variant), colours, colours[0], CARDS.activities, grades, Random(1), **details
    )[0]


def rests_on(game, effect):
    return graded(game, effect).pieces["red"][0]


@pytest.mark.parametrize("colours", [["red"], ["red", "red"], ["red", "teal", "green"]])
def test_two_to_six_play_each_in_a_colour_of_their_own(colours):
    with pytest.raises(RuleError) as refused:
        begin(colours)
    assert refused.value.foul is Foul.PLAYER_COUNT


def test_the_order_is_the_circle_of_starts_and_your_left_is_the_next_player():
    game = begin(["blue", "yellow", "red", "purple", "orange", "teal"])
    assert game.order == ("blue", "purple", "red", "orange", "yellow", "teal") and game.left == "purple"


def test_from_the_start_your_entry_field_counts_as_one():
    assert ways(game_with(teal=[], red=[]), 1) == [("start", 16)]


def test_starts_and_the_goal_hold_any_number_and_block_nobody():
    assert ways(game_with(red=[33, "goal", "goal"], teal=["goal"]), 1) == [(33, "goal")]
    assert rests_on(game_with(red=[3]), "start") == "start"


def test_rings_are_loops_and_any_colour_may_use_any_lane():
    assert ways(game_with(red=[29, "goal", "goal"]), 3) == [(29, 2)]
    assert ways(game_with(red=[20]), 1) == [(20, 40)]


def test_with_the_die_a_piece_goes_straight_over_an_arrow():
    assert (4, 7) in ways(game_with(red=[4]), 3)


def test_with_several_pieces_on_arrows_one_of_those_must_move():
    assert ways(game_with(red=[5, 10, 21]), 1) == [(5, 31), (10, 34)]


def test_if_no_piece_on_an_arrow_can_move_any_other_may():
    assert ways(game_with(red=[5, 21, "goal"], teal=[31]), 1) == [(21, 22)]


def test_the_goal_takes_an_exact_roll():
    game = game_with(red=[32, "goal", "goal"])
    assert ways(game, 2) == [(32, "goal")] and ways(game, 3) == []


def test_with_no_legal_move_you_pass():
    game, events = rules.roll(game_with(red=[33, "goal", "goal"]), 4)
    assert events[-1] == Passed("red", 4) and game.player == "teal"


def test_a_six_gives_no_extra_turn():
    assert rules.move(rules.roll(game_with(), 6)[0], 1)[0].player == "teal"


@pytest.mark.parametrize(("effect", "place"), [("+1", 14), ("-2", 11), ("0", 13), ("start", "start")])
def test_a_grade_moves_forward_back_not_at_all_or_to_the_start(effect, place):
    assert rests_on(game_with(red=[13]), effect) == place


def test_back_to_the_start_is_never_blocked():
    assert rests_on(game_with(red=[3, 2, 1]), "start") == "start"


def test_a_grade_halts_before_a_piece_of_its_own_colour():
    assert rests_on(game_with(red=[13, 15]), "+5") == 14
    assert rests_on(game_with(red=[13, 12]), "-2") == 13


def test_a_grade_rests_on_the_furthest_free_field_or_stays():
    assert rests_on(game_with(red=[13], teal=[14]), "+2") == 15
    assert rests_on(game_with(red=[13], teal=[15, 37]), "+3") == 14
    assert rests_on(game_with(red=[13], teal=[14, 15]), "+2") == 13


def test_forward_a_grade_takes_every_arrow():
    assert rests_on(game_with(red=[4]), "+3") == 32
    assert rests_on(game_with(board="long", red=[4]), "+6") == 44
    assert rests_on(game_with(board="long", red=[39]), "+2") == 61


def test_a_grade_enters_the_goal_with_steps_to_spare_and_can_win():
    assert graded(game_with(red=[33, "goal", "goal"]), "+5").phase is Phase.OVER


def test_backward_a_piece_stays_on_its_ring():
    assert rests_on(game_with(red=[3]), "-4") == 29
    assert rests_on(game_with(board="long", red=[39]), "-4") == 59


def test_backward_from_a_lane_a_piece_steps_on_to_its_arrow():
    assert [rests_on(game_with(red=[34]), effect) for effect in ("-1", "-2")] == [10, 9]
    assert rests_on(game_with(board="long", red=[76]), "-1") == 60


def test_a_grade_never_triggers_a_second_activity():
    game = graded(game_with(red=[3]), "+1")
    assert game.board.is_activity(game.pieces["red"][0]) and (game.player, game.phase) == ("teal", Phase.ROLL)


def test_an_arrow_that_a_grade_lands_on_binds():
    game = graded(game_with(red=[4, 21]), "+1")
    assert ways(replace(game, player="red"), 2) == [(5, 32)]


def test_activities_seen_lately_are_shuffled_under_the_rest():
    game = begin(["red", "teal"], last_seen={"a1": 9, "a2": 5, "a3": 5})
    assert set(game.activities[-3:-1]) == {"a2", "a3"} and game.activities[-1] == "a1"


def test_equal_moves_from_the_start_are_one():
    assert ways(game_with(), 2) == [("start", 2)]


def test_each_piece_that_stays_has_its_reason():
    board = load_board("short")
    stuck = moves.options(board, {"red": (33, 11, 12), "teal": (14,)}, "red", 2).obstacles
    assert stuck == ((1, Obstacle.OVERSHOOT), (2, Obstacle.OWN_PIECE), (3, Obstacle.OCCUPIED))
    assert moves.options(board, {"red": (5, 21, "goal")}, "red", 1).obstacles == ((2, Obstacle.ARROW_FIRST),)
    both = moves.options(board, {"red": (5, 21, 39)}, "red", 2).obstacles
    assert both == ((2, Obstacle.ARROW_FIRST), (3, Obstacle.OVERSHOOT))


def test_a_leaver_takes_their_pieces_and_leaves_their_hand_under_the_pile():
    game = game_with(variant=2, red=[3], teal=[17], blue=[])
    after = rules.withdraw(game, "teal")
    assert (
        after.order == ("red", "blue")
        and "teal" not in after.pieces
        and after.grades[-3:] == game.hands["teal"]
    )


def test_a_tiny_pile_cycles():
    game = begin(["red", "teal"], variant=2, grades=CARDS.grades[:6])
    game, _ = rules.finish_activity(performing(replace(game, pieces={"red": (3, 1, 2)}, activities=("a1",))))
    after, _ = rules.judge(game, game.hands["teal"][0].id)
    assert sorted(after.hands["teal"]) == sorted(game.hands["teal"]) and after.activities == ("a1",)


def test_a_deck_too_small_to_deal_is_refused():
    with pytest.raises(RuleError) as refused:
        begin(["red", "teal"], variant=2, grades=CARDS.grades[:5])
    assert refused.value.foul is Foul.DECK_TOO_SMALL


@pytest.mark.parametrize(
    ("name", "size", "entries", "arrows"),
    [
        ("short", 48, [1, 6, 11, 16, 21, 26], {5: 31, 10: 34, 15: 37, 20: 40, 25: 43, 30: 46}),
        (
            "long",
            78,
            [1, 7, 13, 19, 25, 31],
            {6: 41, 12: 45, 18: 49, 24: 53, 30: 57, 36: 37, 40: 61, 44: 64, 48: 67, 52: 70, 56: 73, 60: 76},
        ),
    ],
)
def test_the_boards_are_numbered_ring_by_ring_and_lane_by_lane(name, size, entries, arrows):
    board = load_board(name)
    assert list(board.fields) == list(range(1, size + 1))
    assert [board.entry(colour) for colour in COLOURS] == entries
    assert {number: field.arrow for number, field in board.fields.items() if field.arrow} == arrows


@pytest.mark.parametrize("name", BOARDS)
def test_a_better_grade_is_worth_more_on_average(name):
    board = load_board(name)
    turns = expected_turns(board, "red")
    fields = [number for number in board.fields if board.is_activity(number)]

    def turns_left(card):
        return fmean(
            turns[moves.grade_move(board, {"red": (at,)}, "red", 1, card.effect).to] for at in fields
        )

    cards = sorted(CARDS.grades, key=lambda card: GRADES.index(card.grade))
    left = [fmean(map(turns_left, same)) for _, same in groupby(cards, key=lambda card: card.grade)]
    assert len(left) == len(GRADES) and left == sorted(left, reverse=True)


def test_someone_who_is_not_there_draws_no_activity():
    game = rules.roll(game_with(red=[]), 3)[0]
    after, events = rules.move(game, 1, draws=False)
    assert [event.kind for event in events] == ["moved"] and after.pieces["red"][0] == 3
    assert (after.player, after.activities) == ("teal", game.activities)


def test_a_performer_who_is_not_there_gets_no_grade_and_their_card_goes_under_the_pile():
    game = performing(game_with(variant=2, red=[3]))
    after, events = rules.drop_activity(game)
    assert not events and (after.player, after.pieces, after.hands) == ("teal", game.pieces, game.hands)
    assert after.activities == (*game.activities[1:], game.activities[0])


def test_a_stand_in_can_pass_with_a_legal_move():
    game = rules.roll(game_with(red=[33, "goal", "goal"]), 1)[0]
    after, events = rules.pass_turn(game)
    assert events == (Passed("red", 1),) and (after.player, after.pieces) == ("teal", game.pieces)


def test_a_substitute_judges_from_their_own_hand_and_the_turn_goes_left_as_ever():
    game = rules.finish_activity(performing(game_with(variant=2, red=[3], yellow=[], teal=[])))[0]
    card, *kept = game.hands["teal"]
    after, (grade, _) = rules.judge(rules.judge_instead(game, "teal")[0], card.id)
    assert (grade.judge, grade.card, grade.top_card) == ("teal", card, False)
    assert after.hands == game.hands | {"teal": (*kept, game.grades[0])} and after.grades[-1] == card
    assert (after.player, after.substitute) == ("yellow", None)


def test_sensible_play_takes_a_piece_home():
    assert best_move(rules.roll(game_with(red=[21, 33]), 1)[0]).to == "goal"


def test_sensible_play_moves_the_piece_that_gains_most_and_not_the_one_in_front():
    assert best_move(rules.roll(game_with(red=[31, 4, "goal"]), 1)[0]).to == 5


def test_from_the_last_field_the_goal_is_six_turns_away():
    expected_turns.cache_clear()
    assert expected_turns(load_board("short"), "red")[33] == pytest.approx(6)
