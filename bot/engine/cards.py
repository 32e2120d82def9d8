"""Grades on the Danish school scale, and what a grade card can do to a piece."""

from typing import NamedTuple

GRADES = ("-3", "00", "02", "4", "7", "10", "12")
BACK_TO_START = "start"
EFFECTS = (BACK_TO_START, *(f"{steps:+}" if steps else "0" for steps in range(-6, 7)))
HAND_SIZE = 3


class GradeCard(NamedTuple):
    """What the rules need of a grade card. Its text stays in the deck."""

    id: str
    grade: str
    effect: str
