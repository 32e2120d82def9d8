"""The way of the last move: solid hops for the die, and a string of beads for a grade."""

from functools import lru_cache
from itertools import pairwise
from math import dist, pi

from PIL import Image

from board_renderer import sprites
from board_renderer.geometry import CENTRE, Plan
from board_renderer.palette import INK, TEAM_COLOURS, WHITE, stamp
from board_renderer.scene import Route
from board_renderer.shapes import Point, arrowhead, blank, curve, fill, heading, placed, stroke, towards

# Hops pass beside the fields' numbers. They keep to their left, so a way back does not hide the way there.
_SIDESTEP, _HOP_HEIGHT = 17, 30
_LONGEST_HOP = 300
_BEAD_SPACING = 24
_HEAD_LENGTH = 22
_MARGIN = 26


def draw_trail(canvas: Image.Image, plan: Plan, trail: tuple[Route, ...]) -> None:
    for index, route in enumerate(trail):
        points = [plan.point(place, route.colour, route.piece) for place in route.path]
        hops = [(origin, target) for origin, target in pairwise(points) if origin != target]
        if hops and index == 0:
            stamp(canvas, sprites.footprint(route.colour), points[0])
        for origin, target in hops:
            if index == 0 and dist(origin, target) < _LONGEST_HOP:
                stamp(canvas, *_hop(route.colour, origin, target, target == points[-1]))
            else:
                _draw_beads(canvas, route.colour, origin, target)


def _arc(origin: Point, target: Point) -> list[Point]:
    angle, length = heading(origin, target), dist(origin, target)
    left = angle - pi / 2
    peak = towards(towards(origin, angle, length / 2), left, _SIDESTEP + _HOP_HEIGHT)
    if length >= _LONGEST_HOP:
        # A jump bends towards the middle, so that it stays in the picture.
        peak = ((peak[0] + CENTRE[0]) / 2, (peak[1] + CENTRE[1]) / 2)
    return curve(
        towards(origin, left, _SIDESTEP), peak, towards(target, left, _SIDESTEP), round(length / 6) + 1
    )


def _draw_beads(canvas: Image.Image, colour: str, origin: Point, target: Point) -> None:
    arc = _arc(origin, target)
    spacing = _BEAD_SPACING * (1 if dist(origin, target) < _LONGEST_HOP else 1.5)
    count = max(round(dist(origin, target) / spacing), 1)
    for bead in range(1, count + 1):
        stamp(canvas, sprites.bead(colour), arc[round(bead / count * (len(arc) - 1))])


@lru_cache(maxsize=64)
def _hop(colour: str, origin: Point, target: Point, last: bool) -> tuple[Image.Image, Point]:
    """The sprite of one hop, and its centre."""
    arc = _arc(origin, target)
    xs, ys = zip(*arc, strict=True)
    left, top = round(min(xs)) - _MARGIN, round(min(ys)) - _MARGIN
    sprite = blank(round(max(xs)) + _MARGIN - left, round(max(ys)) + _MARGIN - top)
    line = placed([point for point in arc if not last or dist(point, target) > 52] or arc[:1], (-left, -top))
    angle = heading(line[-1], (arc[-1][0] - left, arc[-1][1] - top))
    head = arrowhead(towards(line[-1], angle, _HEAD_LENGTH - 4), angle, _HEAD_LENGTH)
    for paint, grow in ((INK, 5), (WHITE, 2), (TEAM_COLOURS[colour], 0)):
        stroke(sprite, line, paint, 10 + 2 * grow)
        if last:
            fill(sprite, head, paint, grow=grow)
    return sprite, (left + sprite.width / 2, top + sprite.height / 2)
