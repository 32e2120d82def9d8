"""A board: its fields, and which one follows which."""

from dataclasses import dataclass
from functools import cache
from typing import Final, Literal

START: Final = "start"
GOAL: Final = "goal"
Place = int | Literal["start", "goal"]

# Clockwise.
COLOURS = ("red", "orange", "yellow", "teal", "blue", "purple")
SIXTHS = len(COLOURS)


@dataclass(frozen=True)
class Field:
    activity: bool
    ahead: Place
    behind: int
    arrow: int | None


@dataclass(frozen=True)
class Board:
    """Rings, outermost first, and the lanes into the goal: `.` plain, `A` activity, `>` arrow."""

    name: str
    rings: tuple[str, ...]
    lane: str

    @property
    def fields(self) -> dict[int, Field]:
        return _lay_out(self.rings, self.lane)

    def entry(self, colour: str) -> int:
        return COLOURS.index(colour) * len(self.rings[0]) + 1

    def arrow(self, place: Place) -> int | None:
        """Where the arrow on this place leads, if it has one."""
        return self.fields[place].arrow if isinstance(place, int) else None

    def is_activity(self, place: Place) -> bool:
        return isinstance(place, int) and self.fields[place].activity

    def step(self, colour: str, place: Place, *, follow_arrow: bool) -> Place:
        """The next place forward from the start or a field."""
        if not isinstance(place, int):
            return self.entry(colour)
        field = self.fields[place]
        return field.arrow if follow_arrow and field.arrow else field.ahead


@cache
def _lay_out(rings: tuple[str, ...], lane: str) -> dict[int, Field]:
    fields: dict[int, Field] = {}
    lane_arrows: list[int] = []
    for depth, pattern in enumerate(rings):
        first, size = len(fields) + 1, len(pattern) * SIXTHS
        for offset, mark in enumerate(pattern * SIXTHS):
            sixth, arrow = offset // len(pattern), None
            if mark == ">" and depth + 1 < len(rings):
                arrow = first + size + (sixth + 1) % SIXTHS * len(rings[depth + 1])
            elif mark == ">":
                arrow = first + size + sixth * len(lane)
                lane_arrows.append(first + offset)
            ahead, behind = first + (offset + 1) % size, first + (offset - 1) % size
            fields[first + offset] = Field(mark == "A", ahead, behind, arrow)
    for lane_arrow in lane_arrows:
        for offset, mark in enumerate(lane):
            number = len(fields) + 1
            onward: Place = GOAL if offset == len(lane) - 1 else number + 1
            fields[number] = Field(mark == "A", onward, number - 1 if offset else lane_arrow, None)
    return fields
