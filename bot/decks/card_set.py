"""A deck as a game uses it: every card and spare text with an id that never changes."""

from functools import cached_property
from hashlib import blake2b

from bot.decks.deck import Deck
from bot.engine.cards import GradeCard


class CardSet:
    def __init__(self, deck: Deck) -> None:
        activities = {f"a{number}": card for number, card in enumerate(deck.activities, 1)}
        grades = {f"g{number}": card for number, card in enumerate(deck.grades, 1)}
        spares = {f"t{number}": card for number, card in enumerate(deck.spare_texts, 1)}
        self.activities = tuple(activities)
        self.grades = tuple(GradeCard(key, card.grade, card.effect) for key, card in grades.items())
        self.texts = {key: card.text for key, card in (activities | grades | spares).items()}
        # By grade, the ids of the texts written for it: the cards' own, then the spare ones.
        self.wordings: dict[str, tuple[str, ...]] = {
            grade: tuple(key for key, card in (grades | spares).items() if card.grade == grade)
            for grade in dict.fromkeys(card.grade for card in self.grades)
        }

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """By id, as `texts`: the same text has the same fingerprint in every deck."""
        return {key: blake2b(text.encode(), digest_size=8).hexdigest() for key, text in self.texts.items()}
