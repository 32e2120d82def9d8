"""Where everything lies on the picture of a board."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, sin, tau

from board_renderer.palette import TEAM_COLOURS
from board_renderer.scene import Layout, Place
from board_renderer.shapes import Point

WIDTH, HEIGHT = 1024, 1088
CENTRE: Point = (WIDTH / 2, HEIGHT / 2)
SEATS = tuple(TEAM_COLOURS)
ACTIVITY, ARROW = "A", ">"

START_WIDTH, START_HEIGHT = 232, 110
START_CENTRES: dict[str, Point] = dict(
    zip(SEATS, [(512, 66), (892, 112), (892, 976), (512, 1022), (132, 976), (132, 112)], strict=True)
)
_DIE_OFFSETS = dict(
    zip(SEATS, [(176, 0), (-176, -20), (-176, 20), (-176, 0), (176, 20), (176, -20)], strict=True)
)
_SLOT_SPACING, _START_PIECE_SIZE = 72, 72
_RING_GAP = 24


@dataclass(frozen=True)
class Oval:
    """An ellipse around the middle of the picture."""

    half_width: float
    half_height: float

    def at(self, lap: float) -> Point:
        """The point that is `lap` of the way round by distance, clockwise from the top."""
        flatness = (self.half_width - self.half_height) / (self.half_width + self.half_height)
        angle = lap * tau - flatness / 2 * sin(2 * lap * tau)
        return CENTRE[0] + self.half_width * sin(angle), CENTRE[1] - self.half_height * cos(angle)

    def grown(self, distance: float) -> "Oval":
        return Oval(self.half_width + distance, self.half_height + distance)

    def blended(self, other: "Oval", share: float) -> "Oval":
        return Oval(
            self.half_width + (other.half_width - self.half_width) * share,
            self.half_height + (other.half_height - self.half_height) * share,
        )

    def outline(self) -> list[Point]:
        return [self.at(step / 144) for step in range(145)]


RIM = Oval(500, 408)


@dataclass(frozen=True)
class Field:
    number: int
    kind: str
    centre: Point


@dataclass(frozen=True)
class Ring:
    oval: Oval
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class Lane:
    # From the lane's first field into the goal.
    road: tuple[Point, ...]
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class Plan:
    rings: tuple[Ring, ...]
    lanes: tuple[Lane, ...]
    fields: dict[int, Field]
    field_radius: int
    goal: Oval
    home_piece_size: int

    def piece_size(self, place: Place) -> int:
        if place == "start":
            return _START_PIECE_SIZE
        return self.home_piece_size if place == "goal" else 2 * self.field_radius + 14

    def entry(self, colour: str) -> Field:
        fields = self.rings[0].fields
        return fields[SEATS.index(colour) * len(fields) // len(SEATS)]

    def point(self, place: Place, colour: str, piece: int) -> Point:
        """Where a piece stands. Each has its own slot on its start and in the goal."""
        if place == "start":
            x, y = START_CENTRES[colour]
            return x + (piece - 2) * _SLOT_SPACING, y + 18
        if place == "goal":
            lap = (SEATS.index(colour) + (piece - 2) * 0.31) / len(SEATS)
            return self.goal.grown(-self.home_piece_size / 2).at(lap)
        return self.fields[place].centre


def die_centre(colour: str) -> Point:
    (x, y), (right, down) = START_CENTRES[colour], _DIE_OFFSETS[colour]
    return x + right, y + down


@lru_cache(maxsize=4)
def plan_of(layout: Layout) -> Plan:
    roomy = len(layout.rings) == 1
    radius = 39 if roomy else 32
    goal = Oval(204, 144) if roomy else Oval(168, 112)
    rings: list[Ring] = []
    number = 1
    for depth, pattern in enumerate(layout.rings):
        oval = RIM.grown(-radius - depth * (2 * radius + _RING_GAP))
        kinds = pattern * len(SEATS)
        ring = tuple(Field(number + n, kind, oval.at(n / len(kinds))) for n, kind in enumerate(kinds))
        rings.append(Ring(oval, ring))
        number += len(kinds)
    lanes = tuple(
        _lane(layout, seat, number + seat * len(layout.lane), rings[-1], goal, radius)
        for seat in range(len(SEATS))
    )
    tracks: list[Ring | Lane] = [*rings, *lanes]
    fields = {field.number: field for track in tracks for field in track.fields}
    return Plan(tuple(rings), lanes, fields, radius, goal, 54 if roomy else 44)


def _lane(layout: Layout, seat: int, first: int, ring: Ring, goal: Oval, radius: int) -> Lane:
    """A lane swirls clockwise from its arrow to the goal."""
    arrow = next(arrow for arrow, target in layout.arrows if target == first)
    arrow_lap = (arrow - ring.fields[0].number) / len(ring.fields)
    outermost, innermost = ring.oval.grown(-2 * radius - 26), goal.grown(radius + 16)
    last = max(len(layout.lane) - 1, 1)

    def at(step: float) -> Point:
        share = step / last
        return outermost.blended(innermost, share).at(arrow_lap + 0.024 + 0.088 * share + 0.02 * share**2)

    fields = tuple(Field(first + step, kind, at(step)) for step, kind in enumerate(layout.lane))
    road = [at(step / 6) for step in range(6 * last + 1)]
    return Lane((*road, goal.grown(-radius).at(arrow_lap + 0.19)), fields)
