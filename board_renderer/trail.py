"""The way of the last move: solid hops for the die, and a string of beads for a grade."""

from functools import cache
from itertools import pairwise
from math import dist, pi

from PIL import Image

from board_renderer import sprites
from board_renderer.geometry import CENTRE, SEATS, Plan, plan_of
from board_renderer.palette import INK, TEAM_COLOURS, WHITE, mix, stamp
from board_renderer.scene import Layout, Route
from board_renderer.shapes import Point, arrowhead, curve, fill, heading, placed, ribbon, towards

# Hops pass beside the fields' numbers. They keep to their left, so a way back does not hide the way there.
_SIDESTEP, _HOP_HEIGHT = 24, 24
_LONGEST_HOP = 300
_BEAD_SPACING = 27
_HEAD_LENGTH, _HEAD_DISTANCE = 28, 62
_MARGIN = 28
# A hop is cached as one grey picture for all colours: these greys are its outline, its edge and its core.
_OUTLINE, _EDGE, _CORE = 85, 170, 255


def draw_trail(canvas: Image.Image, plan: Plan, trail: tuple[Route, ...]) -> None:
    for index, route in enumerate(trail):
        points = [plan.point(place, route.colour, route.piece) for place in route.path]
        hops = [(origin, target) for origin, target in pairwise(points) if origin != target]
        if hops and index == 0:
            stamp(canvas, sprites.footprint(route.colour), points[0])
        for origin, target in hops:
            if index == 0 and dist(origin, target) < _LONGEST_HOP:
                last = target == points[-1]
                # Hops into the goal are many, one for each slot from each lane, and seldom seen.
                hop = _hop if last and route.path[-1] == "goal" else _kept_hop
                _draw_hop(canvas, route.colour, *hop(origin, target, last))
            else:
                _draw_beads(canvas, route.colour, origin, target)


def prepare_hops(layout: Layout) -> None:
    plan = plan_of(layout)
    tracks = [(*ring.fields, ring.fields[0]) for ring in plan.rings] + [lane.fields for lane in plan.lanes]
    tracks += [(plan.fields[arrow], plan.fields[target]) for arrow, target in layout.arrows]
    steps = [(origin.centre, target.centre) for track in tracks for origin, target in pairwise(track)]
    steps += [(plan.point("start", seat, n), plan.entry(seat).centre) for seat in SEATS for n in (1, 2, 3)]
    for origin, target in steps:
        for last in (False, True):
            _kept_hop(origin, target, last)


def _arc(origin: Point, target: Point) -> list[Point]:
    angle, length = heading(origin, target), dist(origin, target)
    left = angle - pi / 2
    peak = towards(towards(origin, angle, length / 2), left, _SIDESTEP + _HOP_HEIGHT)
    if length >= _LONGEST_HOP:
        # A jump bends towards the middle, so that it stays in the picture.
        peak = ((peak[0] + CENTRE[0]) / 2, (peak[1] + CENTRE[1]) / 2)
    return curve(
        towards(origin, left, _SIDESTEP), peak, towards(target, left, _SIDESTEP), round(length / 6) + 2
    )


def _draw_beads(canvas: Image.Image, colour: str, origin: Point, target: Point) -> None:
    arc = _arc(origin, target)
    spacing = _BEAD_SPACING * (1 if dist(origin, target) < _LONGEST_HOP else 1.5)
    count = max(round(dist(origin, target) / spacing), 1)
    for bead in range(1, count + 1):
        stamp(canvas, sprites.bead(colour), arc[round(bead / count * (len(arc) - 1))])


def _draw_hop(canvas: Image.Image, colour: str, greys: Image.Image, centre: Point) -> None:
    sprite = greys.copy()
    sprite.putpalette(_hop_palette(colour), "RGBA")
    stamp(canvas, sprite.convert("RGBA"), centre)


@cache
def _hop_palette(colour: str) -> bytes:
    shares = [step / _OUTLINE for step in range(_OUTLINE)]
    entries = [(*INK, round(255 * share)) for share in shares]
    entries += [(*mix(INK, WHITE, share), 255) for share in shares]
    entries += [(*mix(WHITE, TEAM_COLOURS[colour], share), 255) for share in (*shares, 1)]
    return b"".join(map(bytes, entries))


def _hop(origin: Point, target: Point, last: bool) -> tuple[Image.Image, Point]:
    """One hop in greys, and its centre. The last hop of a move ends in an arrowhead before the piece."""
    arc = _arc(origin, target)
    xs, ys = zip(*arc, strict=True)
    left, top = round(min(xs)) - _MARGIN, round(min(ys)) - _MARGIN
    greys = Image.new("L", (round(max(xs)) + _MARGIN - left, round(max(ys)) + _MARGIN - top))
    length = sum(not last or dist(point, target) > _HEAD_DISTANCE for point in arc)
    arc = placed(arc, (-left, -top))
    line = arc[: max(length, 2)]
    angle = heading(line[-1], arc[-1])
    head = arrowhead(towards(line[-1], angle, _HEAD_LENGTH - 4), angle, _HEAD_LENGTH)
    for grey, grow in ((_OUTLINE, 5), (_EDGE, 2), (_CORE, 0)):
        fill(greys, ribbon(line, 12 + 2 * grow), grey)
        if last:
            fill(greys, head, grey, grow=grow)
    box = greys.getbbox() or (0, 0, 1, 1)
    return greys.crop(box), (left + (box[0] + box[2]) / 2, top + (box[1] + box[3]) / 2)


# A board has only so many neighbouring fields, so the boards in use decide how many are kept.
_kept_hop = cache(_hop)
