"""Finding, comparing, rewording and removing the cards of a deck."""

import json
from dataclasses import replace
from hashlib import sha256
from itertools import filterfalse

from bot.decks.deck import Card, Deck
from bot.decks.names import loosely

_KEY_LENGTH = 12


def card_key(card: Card) -> str:
    """Name a card by what it says, so that its copies share the name. It is stored, and goes into buttons."""
    return sha256(json.dumps([card.text, card.grade, card.effect]).encode()).hexdigest()[:_KEY_LENGTH]


def cards_by_key(deck: Deck) -> dict[str, Card]:
    """A deck's cards by `card_key`: activities with the last added first, then grades and spare texts."""
    return {card_key(card): card for card in (*deck.activities[::-1], *deck.grades, *deck.spare_texts)}


def missing_from(deck: Deck, other: Deck) -> Deck:
    """Those of the other's cards and spare texts that the deck lacks."""
    had = set(deck.everything).__contains__
    return Deck(tuple(filterfalse(had, other.cards)), tuple(filterfalse(had, other.spare_texts)))


def with_card_replaced(deck: Deck, old: Card, new: Card | None) -> Deck:
    """Every copy of `old` becomes `new`, or is removed."""

    def changed(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(filter(None, (new if card == old else card for card in cards)))

    return replace(deck, cards=changed(deck.cards), spare_texts=changed(deck.spare_texts))


def has_words(card: Card, search: str) -> bool:
    """Whether a card has all the words of a search: in any order, and spelt as loosely as a deck's name."""
    # The dots keep a search from matching across two words.
    text = loosely("·".join(card.text.split()))
    return all(loosely(word) in text for word in search.split())
