"""A server's cards among the built-in ones."""

from random import Random

import pytest

from bot.decks.builtin import builtin_deck, mixed_with_builtin
from bot.decks.card_set import CardSet
from bot.decks.deck import Card, Deck

MIXED = builtin_deck("mixed", "en")


def own_deck(size):
    return Deck(tuple(Card("activity", f"Ours {number}") for number in range(size)))


@pytest.mark.parametrize(
    ("size", "top"),
    [(0, "........."), (2, "o..o....."), (29, "o..o..o.."), (30, "o.o.o.o.o"), (500, "o.o.o.o.o")],
)
def test_own_cards_are_spread_from_the_top_and_both_kinds_keep_their_order(size, top):
    cards = CardSet(mixed_with_builtin(own_deck(size), "mixed", "en"))
    pile = Random(1).sample(cards.activities, len(cards.activities))
    spread = cards.with_own_cards_spread(pile)

    def is_own(card):
        return cards.texts[card].startswith("Ours")

    assert "".join(".o"[is_own(card)] for card in spread[:9]) == top
    assert sorted(spread, key=is_own) == sorted(pile, key=is_own)


def test_the_pile_of_a_deck_that_is_no_mix_is_left_alone():
    cards = CardSet(own_deck(5))
    assert cards.with_own_cards_spread(cards.activities[::-1]) == cards.activities[::-1]


def test_a_mix_has_no_card_twice_and_the_fresh_grade_texts():
    copied = Deck((MIXED.activities[7], *MIXED.grades))
    mix = mixed_with_builtin(copied, "mixed", "en")
    assert len(mix.cards) == len(MIXED.cards) and mix.spare_texts == MIXED.spare_texts


def test_own_grades_join_the_built_in_ones_and_keep_their_texts():
    grade = Card("grade", "Grandma is proud", "12", "+5")
    mix = mixed_with_builtin(Deck((grade,)), "mixed", "en")
    assert mix.grades == (grade, *MIXED.grades) and not mix.spare_texts
