"""Where everything lies on the picture of a board."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations, product
from math import cos, dist, sin, tau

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
RING_GAP = 24
# By the number of rings: larger fields would leave no room for the lanes.
_LARGEST_RADIUS = {1: 39, 2: 32, 3: 25}
# Below this, a field's number cannot be read on a phone.
_SMALLEST_RADIUS = 23
# Longer rings and lanes never fit, and are refused without trying.
_LONGEST_PATTERN = 10
# How far round the goal a lane winds. The first that gives its fields room is used.
_LANE_SWEEPS = (1, 1.15, 1.3, 1.6, 2, 2.5)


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
# By the number of rings: the goal, and the size of a piece in it.
_GOALS = {1: (Oval(204, 144), 54), 2: (Oval(168, 112), 44), 3: (Oval(140, 78), 34)}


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
            return x + (piece - 2) * _SLOT_SPACING, y + 18 * inwards(colour)
        if place == "goal":
            lap = (SEATS.index(colour) + (piece - 2) * 0.31) / len(SEATS)
            return self.goal.grown(-self.home_piece_size / 2).at(lap)
        return self.fields[place].centre


def inwards(colour: str) -> int:
    """1 if the board lies below a colour's start, and -1 if above.

    The pieces stand on that side and the name on the other, so that no trail crosses a name.
    """
    return 1 if START_CENTRES[colour][1] < CENTRE[1] else -1


def die_centre(colour: str) -> Point:
    (x, y), (right, down) = START_CENTRES[colour], _DIE_OFFSETS[colour]
    return x + right, y + down


@cache
def plan_of(layout: Layout) -> Plan:
    """The board with fields as large as they can be. Raises ValueError if it cannot be drawn."""
    _check_patterns(layout)
    largest = _LARGEST_RADIUS[len(layout.rings)]
    for radius, sweep in product(range(largest, _SMALLEST_RADIUS - 1, -1), _LANE_SWEEPS):
        plan = _plan(layout, radius, sweep)
        if not (crowding := _crowding(plan)):
            return plan
    raise ValueError(f"The board cannot be drawn: {crowding}")


def _check_patterns(layout: Layout) -> None:
    if len(layout.rings) not in _LARGEST_RADIUS:
        raise ValueError(f"A board needs 1 to {max(_LARGEST_RADIUS)} rings, not {len(layout.rings)}")
    for number, pattern in enumerate(layout.rings, start=1):
        if not set(pattern) <= {".", ACTIVITY, ARROW}:
            raise ValueError(f"Ring {number} may hold only '.', '{ACTIVITY}' and '{ARROW}': {pattern!r}")
        if ARROW not in pattern or len(pattern) < 2:
            raise ValueError(f"Ring {number} needs an arrow and at least one more field: {pattern!r}")
        if len(pattern) > _LONGEST_PATTERN:
            raise ValueError(f"Ring {number} has no room for {len(pattern) * len(SEATS)} fields")
    if len(layout.lane) > _LONGEST_PATTERN:
        raise ValueError(f"There is no room for lanes of {len(layout.lane)} fields")
    if layout.rings[-1].count(ARROW) > 1:
        raise ValueError(f"The innermost ring may have only one arrow, to its lane: {layout.rings[-1]!r}")
    if not layout.lane or not set(layout.lane) <= {".", ACTIVITY}:
        raise ValueError(f"A lane needs one or more fields, each '.' or '{ACTIVITY}': {layout.lane!r}")


def _crowding(plan: Plan) -> str | None:
    """What there is no room for, if anything."""
    radius = plan.field_radius
    for number, ring in enumerate(plan.rings, start=1):
        if _overlap(ring.fields, 2 * radius):
            return f"ring {number} has no room for {len(ring.fields)} fields"
    fields = tuple(field for lane in plan.lanes for field in lane.fields)
    if _overlap(fields, 2 * radius + 3) or any(
        dist(field.centre, point) < 1.5 * radius + 6
        for lane, other in permutations(plan.lanes, 2)
        for field, point in product(lane.fields, other.road)
    ):
        return f"there is no room inside the rings for lanes of {len(plan.lanes[0].fields)} fields"
    return None


def _overlap(fields: tuple[Field, ...], distance: float) -> bool:
    return any(dist(first.centre, second.centre) <= distance for first, second in combinations(fields, 2))


def _plan(layout: Layout, radius: int, sweep: float) -> Plan:
    goal, home_piece_size = _GOALS[len(layout.rings)]
    rings: list[Ring] = []
    number = 1
    for depth, pattern in enumerate(layout.rings):
        oval = RIM.grown(-radius - depth * (2 * radius + RING_GAP))
        kinds = pattern * len(SEATS)
        ring = tuple(Field(number + n, kind, oval.at(n / len(kinds))) for n, kind in enumerate(kinds))
        rings.append(Ring(oval, ring))
        number += len(kinds)
    lanes = tuple(_lane(layout, seat, rings[-1], goal, radius, sweep) for seat in range(len(SEATS)))
    tracks: list[Ring | Lane] = [*rings, *lanes]
    fields = {field.number: field for track in tracks for field in track.fields}
    return Plan(tuple(rings), lanes, fields, radius, goal, home_piece_size)


def _lane(layout: Layout, seat: int, ring: Ring, goal: Oval, radius: int, sweep: float) -> Lane:
    """A lane swirls clockwise from its arrow to the goal."""
    first = ring.fields[-1].number + 1 + seat * len(layout.lane)
    arrow_lap = (seat + layout.rings[-1].index(ARROW) / len(layout.rings[-1])) / len(SEATS)
    outermost, innermost = ring.oval.grown(-2 * radius - 26), goal.grown(radius + 16)
    last = max(len(layout.lane) - 1, 1)

    def lap(share: float) -> float:
        return arrow_lap + 0.024 + sweep * (0.088 * share + 0.02 * share**2)

    def at(step: float) -> Point:
        return outermost.blended(innermost, step / last).at(lap(step / last))

    fields = tuple(Field(first + step, kind, at(step)) for step, kind in enumerate(layout.lane))
    road = [at(step / 6) for step in range(6 * last + 1)]
    return Lane((*road, goal.grown(-radius).at(lap(1) + 0.058)), fields)
