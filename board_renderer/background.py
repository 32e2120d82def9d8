"""The printed board: everything that is the same in every turn of every game."""

from functools import cache
from itertools import pairwise
from math import dist, tau
from random import Random

from PIL import Image

from board_renderer.emblems import paint_hat
from board_renderer.geometry import (
    ACTIVITY,
    ARROW,
    CENTRE,
    HEIGHT,
    RIM,
    RING_GAP,
    SEATS,
    WIDTH,
    Field,
    Plan,
    Ring,
    plan_of,
)
from board_renderer.lettering import write
from board_renderer.palette import (
    BLUSH,
    CREAM,
    DUSK,
    GOLD,
    GREEN,
    INK,
    NIGHT,
    NIGHT_RAY,
    PALE_GOLD,
    PINK,
    TEAM_COLOURS,
    WHITE,
    Rgb,
    indexed,
)
from board_renderer.scene import Layout
from board_renderer.shapes import (
    Point,
    arrowhead,
    disc,
    fill,
    heading,
    placed,
    rectangle,
    star,
    stroke,
    towards,
)
from board_renderer.starts import paint_vacant_start

_RAYS = 18
_TILE_GAP, _TILE_POINT, _ENTRY_STRIPE = 7, 16, 8
# Between the starts, in laps from the top.
_SIGNPOST_LAPS = (0.05, 0.414, 0.55, 0.914)
_SIGNPOST_LENGTH = 0.036


@cache
def background(layout: Layout) -> Image.Image:
    """The empty board as a palette picture. It is shared, so copy it before drawing."""
    plan = plan_of(layout)
    picture = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    _paint_backdrop(picture, plan)
    for colour in SEATS:
        paint_vacant_start(picture, plan, colour)
    _paint_signposts(picture)
    _paint_lanes(picture, plan)
    for ring in plan.rings:
        _paint_ring(picture, plan, ring)
    for arrow, target in layout.arrows:
        _paint_arrow(picture, plan, _arrow_line(plan, plan.fields[arrow], plan.fields[target]))
    for field in plan.fields.values():
        if field.kind == ACTIVITY:
            fill(picture, star(field.centre, plan.field_radius - 2, plan.field_radius * 0.68, 10), BLUSH)
        write(picture, str(field.number), field.centre, round(plan.field_radius * 1.06), INK)
    _paint_goal(picture, plan)
    return indexed(picture)


def _paint_backdrop(picture: Image.Image, plan: Plan) -> None:
    """A circus tent's rays, strewn with confetti."""
    for ray in range(_RAYS):
        edges = [towards(CENTRE, tau * (ray + side) / _RAYS, HEIGHT) for side in (0.25, 0.75)]
        fill(picture, [CENTRE, *edges], NIGHT_RAY)
    chance = Random(12)
    taken = [field.centre for field in plan.fields.values()]
    for _ in range(420):
        spot = (chance.uniform(0, WIDTH), chance.uniform(0, HEIGHT))
        if any(dist(spot, other) < plan.field_radius + 22 for other in taken):
            continue
        taken.append(spot)
        colour = chance.choice([GOLD, PINK, DUSK, DUSK, TEAM_COLOURS["teal"], TEAM_COLOURS["purple"]])
        scrap = chance.choice([star((0, 0), 9, 3, 4), rectangle(-5, -1.5, 5, 1.5), rectangle(-2, -2, 2, 2)])
        fill(picture, placed(scrap, spot, angle=chance.uniform(0, tau)), colour, grow=0.8)


def _paint_signposts(picture: Image.Image) -> None:
    """Paint the arrows beside the outer ring that show the direction of play."""
    verge = RIM.grown(28)
    for lap in _SIGNPOST_LAPS:
        line = [verge.at(lap + _SIGNPOST_LENGTH * step / 10) for step in range(11)]
        head = arrowhead(line[-1], heading(line[-4], line[-1]), 26)
        for paint, grow in ((INK, 6), (CREAM, 2)):
            stroke(picture, line[:-3], paint, 7 + 2 * grow)
            fill(picture, head, paint, grow=grow)


def _field_colour(field: Field) -> Rgb:
    return {ACTIVITY: PINK, ARROW: GREEN}.get(field.kind, CREAM)


def _paint_lanes(picture: Image.Image, plan: Plan) -> None:
    for lane in plan.lanes:
        stroke(picture, lane.road, INK, plan.field_radius + 14)
        stroke(picture, lane.road, GOLD, plan.field_radius + 4)
        for field in lane.fields:
            disc(picture, field.centre, plan.field_radius + 4, INK)
            disc(picture, field.centre, plan.field_radius, _field_colour(field))


def _paint_ring(picture: Image.Image, plan: Plan, ring: Ring) -> None:
    """A road of tiles, each one pointing the way of play. An entry field has a stripe in its colour."""
    stroke(picture, ring.oval.outline(), INK, 2 * plan.field_radius + 12)
    count, rounding = len(ring.fields), 3
    pixel = 1 / (count * dist(ring.fields[0].centre, ring.fields[1].centre))
    reach = 0.5 / count - (_TILE_GAP / 2 + rounding) * pixel
    point, steps = _TILE_POINT * pixel, max(3, 72 // count)
    outer, inner = (ring.oval.grown(side * (plan.field_radius - rounding)) for side in (1, -1))

    def tile(laps: list[float]) -> list[Point]:
        nose, notch = ring.oval.at(laps[-1] + point), ring.oval.at(laps[0] + point)
        return [*map(outer.at, laps), nose, *map(inner.at, reversed(laps)), notch]

    entries = {plan.entry(colour): colour for colour in SEATS}
    for index, field in enumerate(ring.fields):
        laps = [index / count - point * 0.7 + reach * step / steps for step in range(-steps, steps + 1)]
        fill(picture, tile(laps), _field_colour(field), grow=rounding)
        if field in entries:
            stripe = [laps[0], laps[0] + _ENTRY_STRIPE * pixel]
            fill(picture, tile(stripe), TEAM_COLOURS[entries[field]], grow=rounding)


def _arrow_line(plan: Plan, arrow: Field, target: Field) -> list[Point]:
    """The line of an arrow: straight to a near target, and between the rings to a far one."""
    for ring, inner in pairwise(plan.rings):
        if arrow in ring.fields and dist(arrow.centre, target.centre) > 4.5 * plan.field_radius:
            gap = ring.oval.grown(-plan.field_radius - RING_GAP / 2)
            first = ring.fields.index(arrow) / len(ring.fields) + 0.008
            last = (inner.fields.index(target) / len(inner.fields) or 1) - 0.024
            along = [gap.at(first + (last - first) * step / 16) for step in range(17)]
            return [arrow.centre, *along, target.centre]
    return [arrow.centre, target.centre]


def _paint_arrow(picture: Image.Image, plan: Plan, line: list[Point]) -> None:
    """The arrow sticks out of its field, so that it shows when a piece stands there."""
    origin, *bends, target = line
    angle = heading(line[-2], target)
    tip = towards(target, angle, -plan.field_radius * 0.8)
    head, neck = arrowhead(tip, angle, 26), towards(tip, angle, -26)
    root = towards(origin, heading(origin, line[1]), plan.field_radius + 12)
    width = 12 if bends else 18
    stroke(picture, [root, *bends, neck], INK, width + 8)
    fill(picture, head, INK, grow=6)
    stroke(picture, [origin, *bends, neck], GREEN, width)
    fill(picture, head, GREEN, grow=2)


def _paint_goal(picture: Image.Image, plan: Plan) -> None:
    """A stage with a rim of lamps, and a socket for every piece."""
    fill(picture, plan.goal.outline(), INK, grow=12)
    fill(picture, plan.goal.outline(), GOLD, grow=8)
    for lamp in range(48):
        disc(picture, plan.goal.grown(3).at(lamp / 48), 2.6, WHITE)
    fill(picture, plan.goal.grown(-3).outline(), INK)
    stage = plan.goal.grown(-plan.home_piece_size)
    fill(picture, stage.outline(), GOLD, grow=3)
    for ray in range(12):
        fill(picture, [CENTRE, *(stage.at((ray + step / 8) / 12) for step in range(-2, 3))], PALE_GOLD)
    for colour in SEATS:
        for piece in (1, 2, 3):
            disc(picture, plan.point("goal", colour, piece), 5, DUSK)
    x, y = CENTRE
    paint_hat(picture, (x, y - stage.half_height * 0.42), stage.half_height * 0.56)
    write(picture, "SPASMAGER", (x, y + stage.half_height * 0.25), round(stage.half_width * 0.3), INK)
