"""What holds in every game, however it is played."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from bot.boards.loading import BOARDS, load_board
from bot.engine import game as rules
from bot.engine.board import COLOURS
from bot.engine.game import Phase
from bot.engine.variant import Variant
from tests.support.positions import CARDS

MOST_STEPS = 5000


@st.composite
def games(draw):
    """Every state of a game that is played at random, and that players sometimes leave."""
    rng = Random(draw(st.integers(0, 2**32)))
    colours = draw(st.lists(st.sampled_from(COLOURS), min_size=2, unique=True))
    board, variant = load_board(draw(st.sampled_from(BOARDS))), draw(st.sampled_from([1, 2]))
    states = [
        rules.begin(board, Variant(variant), colours, colours[0], CARDS.activities, CARDS.grades, rng)[0]
    ]
    while states[-1].phase is not Phase.OVER and len(states) < MOST_STEPS:
        states.append(_any_step(states[-1], rng))
    return states


def _any_step(game, rng):
    if len(game.order) > 2 and rng.random() < 0.005:
        return rules.withdraw(game, rng.choice(game.order))
    match game.phase:
        case Phase.ROLL:
            return rules.roll(game, rng.randint(1, 6))[0]
        case Phase.MOVE:
            return rules.move(game, rng.choice(game.options.moves).piece)[0]
        case Phase.PERFORM:
            return rng.choice([rules.finish_activity, rules.draw_another])(game)[0]
        case Phase.JUDGE:
            return rules.judge(game, rng.choice(game.hands[game.left]).id)[0]


@given(games())
def test_no_field_is_shared_no_card_is_lost_or_doubled_and_the_winner_is_home(states):
    grades, activities = sorted(CARDS.grades), sorted(CARDS.activities)
    for game in states:
        fields = [place for places in game.pieces.values() for place in places if isinstance(place, int)]
        assert len(fields) == len(set(fields))
        held = [card for hand in game.hands.values() for card in hand]
        assert sorted([*game.grades, *held]) == grades
        assert len(held) == (3 * len(game.order) if game.variant == 2 else 0)
        assert sorted(game.activities) == activities
    last = states[-1]
    assert last.phase is Phase.OVER and last.pieces[last.player] == ("goal",) * 3
