"""The two printed ways to get a grade."""

from enum import IntEnum

from bot.engine.cards import HAND_SIZE


class Variant(IntEnum):
    """Its number is the one on the rule sheet, and is what is stored."""

    TOP_CARD = 1
    JUDGE_PICKS = 2

    @classmethod
    def usual(cls) -> "Variant":
        return cls.JUDGE_PICKS

    @property
    def has_hands(self) -> bool:
        """Whether everyone holds grade cards, so that a grade is the judge's own choice."""
        return self is Variant.JUDGE_PICKS

    def can_deal(self, grade_cards: int, players: int) -> bool:
        return not self.has_hands or grade_cards >= players * HAND_SIZE
