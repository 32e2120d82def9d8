"""A deck as a game uses it: every card and spare text with an id that never changes."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b

from bot.decks.deck import Card, Deck
from bot.engine.cards import GradeCard

# With fewer cards of its own, a server that got them every other time would soon know them by heart.
_ENOUGH_FOR_EVERY_OTHER = 30
# It takes the place of a withdrawn card, so that the others keep their ids.
ERASED = Card("activity", "")


class CardSet:
    def __init__(self, deck: Deck) -> None:
        activities = {f"a{number}": card for number, card in enumerate(deck.activities, 1)}
        grades = {f"g{number}": card for number, card in enumerate(deck.grades, 1)}
        spares = {f"t{number}": card for number, card in enumerate(deck.spare_texts, 1)}
        self.activities = tuple(activities)
        self.erased = tuple(key for key, card in activities.items() if card == ERASED)
        self._own = frozenset(self.activities[: deck.own_activities])
        self.grades = tuple(GradeCard(key, card.grade, card.effect) for key, card in grades.items())
        self.texts = {key: card.text for key, card in (activities | grades | spares).items()}
        # By grade, the ids of the texts written for it: the cards' own, then the spare ones.
        self.wordings: dict[str, tuple[str, ...]] = {
            grade: tuple(key for key, card in (grades | spares).items() if card.grade == grade)
            for grade in dict.fromkeys(card.grade for card in self.grades)
        }

    def with_own_cards_spread(self, pile: Sequence[str]) -> tuple[str, ...]:
        """Reorder a mixed pile, so that its first card and every third, or every other, is the server's.

        Its own and the others each keep their order, so those seen lately still come last.
        """
        spacing = 2 if len(self._own) >= _ENOUGH_FOR_EVERY_OTHER else 3
        spread = [card for card in pile if card not in self._own]
        for number, card in enumerate(card for card in pile if card in self._own):
            spread.insert(number * spacing, card)
        return tuple(spread)

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """A hash of each text by its id. The same text has the same one in every deck."""
        return {key: blake2b(text.encode(), digest_size=8).hexdigest() for key, text in self.texts.items()}
