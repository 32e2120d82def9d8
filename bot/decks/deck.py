"""A deck of cards, and its limits."""

from dataclasses import dataclass
from typing import Literal

# Room for the largest deck in any format, at four bytes a character.
MAX_FILE_BYTES = 5 * 1024 * 1024
MAX_CARDS = 2000
MAX_CARD_LENGTH = 500
MAX_DECKS = 25
# With fewer, a game repeats its cards.
ENOUGH_ACTIVITIES = 10


@dataclass(frozen=True)
class Card:
    """An activity, or a grade with `grade` and `effect` spelt as in `bot.engine.cards`."""

    type: Literal["activity", "grade"]
    text: str
    grade: str = ""
    effect: str = ""


@dataclass(frozen=True)
class Deck:
    """Activity and grade cards.

    `spare_texts` are further texts that a grade card may be dealt: each has a grade, and no effect.
    """

    cards: tuple[Card, ...]
    spare_texts: tuple[Card, ...] = ()
    # In a mix with a built-in deck: how many of the activities, from the first, are the server's own.
    own_activities: int = 0

    @property
    def activities(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.type == "activity")

    @property
    def grades(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.type == "grade")

    @property
    def everything(self) -> tuple[Card, ...]:
        return self.cards + self.spare_texts
