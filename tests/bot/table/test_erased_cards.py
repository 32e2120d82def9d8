"""A card of the deck that is withdrawn after a game has taken the deck."""

from dataclasses import replace
from random import Random

import pytest

from bot.engine.events import ActivityDrawn, Graded
from bot.engine.game import Phase
from bot.table import actions
from bot.table.draft import NOBODY
from bot.table.notices import Returned
from bot.table.refusals import Refusal, Refused
from tests.bot.table.slow_game import ANN, BO, SlowGame, deck_of


def game_of(cards, **options):
    return SlowGame(cards=deck_of(*["Mime"] * cards, effect="+1"), **options)


def erase(play, *cards, spare=0):
    """The erasure adds `spare` cards to the deck, as it adds the built-in ones to a small one."""
    old = play.context.cards
    texts = ("" if card in cards else old.texts[card] for card in old.activities)
    play.context = replace(play.context, cards=deck_of(*texts, *["Spare"] * spare, effect="+1"))
    play.do(NOBODY, actions.Withdraw(()))


def test_a_lobby_starts_without_it():
    assert SlowGame(cards=deck_of("", "Mime", "")).game.activities == ("a2",)


def test_its_performer_draws_another():
    play = game_of(3)
    card, *rest = play.game.activities
    erase(play, card)
    assert play.game.activities == tuple(rest) and play.all(ActivityDrawn)[-1].card == rest[0]


def test_an_answer_to_it_is_still_graded_and_nobody_takes_the_piles_other_card_meanwhile():
    play = game_of(2)
    card, other = play.game.activities
    play.step()
    erase(play, card)
    assert play.refusal(BO, actions.DrawAhead()) is Refusal.NO_CARD_TO_SPARE
    play.step()
    assert play.all(Graded) and play.game.activities == (other,)


def test_whoever_has_rehearsed_it_gets_their_answer_back():
    play = game_of(3)
    card = play.rehearse(BO)
    erase(play, card)
    assert [(each.to, each.reason) for each in play.all(Returned)] == [(BO, "card-gone")]
    assert card not in (*play.game.activities, *play.game.drawn_ahead.values())


def test_a_pile_that_an_erasure_empties_gets_the_spare_cards():
    play = game_of(2)
    held, [last] = play.rehearse(BO), play.game.activities
    erase(play, last, spare=3)
    assert sorted(play.game.activities) == ["a3", "a4", "a5"] and play.game.drawn_ahead == {"teal": held}
    assert play.all(ActivityDrawn)[-1].card == play.game.activities[0] and play.table.is_performing(ANN)


def test_a_pile_with_a_card_left_takes_no_spare_ones_until_that_is_erased_too():
    play = game_of(2)
    first, second = play.game.activities
    erase(play, first, spare=2)
    assert play.game.activities == (second,)
    play.step()
    erase(play, second)
    play.step()
    assert len(play.all(Graded)) == 1 and sorted(play.game.activities) == ["a3", "a4"]


def test_with_no_spare_cards_the_piles_last_card_stays_until_another_comes_back():
    play = game_of(2)
    held, [last] = play.rehearse(BO), play.game.activities
    erase(play, last)
    assert (play.game.phase, play.game.activities) == (Phase.PERFORM, (last,))
    play.do(BO, actions.Leave())
    play.step()
    play.step()
    assert play.game.activities == (held,)


@pytest.mark.parametrize("seed", range(20))
def test_a_game_can_be_finished_however_many_cards_are_erased_and_whenever(seed):
    play, rng = game_of(4, seed=seed), Random(seed)
    while not play.table.ending:
        try:
            play.rehearse(rng.choice(play.table.seats).holder)
        except Refused as refused:
            assert refused.reason is Refusal.NO_CARD_TO_SPARE
        if rng.random() < 0.3:
            erase(play, rng.choice(play.context.cards.activities))
        retired, known = play.table.retired, len(play.all(ActivityDrawn))
        if not play.table.ending:
            play.step()
        assert not {drawn.card for drawn in play.all(ActivityDrawn)[known:]} & set(retired)
    assert play.table.ending.reason == "won"
