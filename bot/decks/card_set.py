"""A deck as a game uses it: every card with an id that never changes."""

from functools import cached_property
from hashlib import blake2b

from bot.decks.deck import Deck
from bot.engine.cards import GradeCard


class CardSet:
    def __init__(self, deck: Deck) -> None:
        activities = {f"a{number}": card for number, card in enumerate(deck.activities, 1)}
        grades = {f"g{number}": card for number, card in enumerate(deck.grades, 1)}
        self.activities = tuple(activities)
        self.grades = tuple(GradeCard(key, card.grade, card.effect) for key, card in grades.items())
        self.texts = {key: card.text for key, card in (activities | grades).items()}

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """By activity id: the same text has the same fingerprint in every deck."""
        return {key: blake2b(self.texts[key].encode(), digest_size=8).hexdigest() for key in self.activities}
