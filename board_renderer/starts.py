"""The starts: a speech bubble for each colour, with a name and three slots, pointing at its entry field."""

from functools import lru_cache
from math import pi

from PIL import Image

from board_renderer.geometry import START_CENTRES, START_HEIGHT, START_WIDTH, Plan, inwards
from board_renderer.lettering import shown_name, write_fitted
from board_renderer.palette import DUSK, INK, NIGHT, TEAM_COLOURS, WHITE, deep, indexed, lettering_on
from board_renderer.shapes import Point, disc, fill, heading, placed, rectangle, stroke, towards
from board_renderer.sprites import piece_outline

_ROUNDING = 26
_NAME_WIDTH, _NAME_HEIGHT, _NAME_OFFSET = 196, 39, 34.5


def _body(colour: str) -> list[Point]:
    x, y = START_CENTRES[colour]
    across, down = START_WIDTH / 2 - _ROUNDING, START_HEIGHT / 2 - _ROUNDING
    return rectangle(x - across, y - down, x + across, y + down)


def _tail(plan: Plan, colour: str) -> list[Point]:
    start, entry = START_CENTRES[colour], plan.entry(colour).centre
    angle = heading(start, entry)
    tip = towards(entry, angle, -plan.field_radius * 0.72)
    root = towards(start, angle, START_HEIGHT / 2 - 14)
    return [towards(root, angle + pi / 2, 26), tip, towards(root, angle - pi / 2, 26)]


def _slots(plan: Plan, colour: str) -> list[Point]:
    return [plan.point("start", colour, piece) for piece in (1, 2, 3)]


def paint_vacant_start(picture: Image.Image, plan: Plan, colour: str) -> None:
    fill(picture, _body(colour), DUSK, grow=_ROUNDING)
    fill(picture, _body(colour), NIGHT, grow=_ROUNDING - 3)
    for x, _ in _slots(plan, colour):
        fill(picture, piece_outline(colour, (x, START_CENTRES[colour][1]), 22), DUSK, grow=1)


def start_patch(
    board: Image.Image, plan: Plan, colour: str, in_turn: bool
) -> tuple[Image.Image, tuple[int, int]]:
    """A part of the board with a player's start on it, and its corner. A white frame shows the turn."""
    body, tail = _body(colour), _tail(plan, colour)
    xs, ys = zip(*body, *tail, strict=True)
    margin = _ROUNDING + 16
    left, top = round(min(xs)) - margin, round(min(ys)) - margin
    patch = board.crop((left, top, round(max(xs)) + margin, round(max(ys)) + margin)).convert("RGB")
    shift = (-left, -top)
    frame = [(INK, 14), (WHITE, 11)] if in_turn else []
    for paint, grow in [*frame, (INK, 3), (TEAM_COLOURS[colour], 0)]:
        fill(patch, placed(body, shift), paint, grow=_ROUNDING + grow)
        fill(patch, placed(tail, shift), paint, grow=min(grow, 3 + grow / 3) + 1)
    slots = placed(_slots(plan, colour), shift)
    stroke(patch, slots, deep(colour), 64)
    for slot in slots:
        disc(patch, slot, 9, INK)
    return indexed(patch), (left, top)


def name_corner(colour: str) -> tuple[int, int]:
    x, y = START_CENTRES[colour]
    return round(x - _NAME_WIDTH / 2), round(y - inwards(colour) * _NAME_OFFSET - _NAME_HEIGHT / 2)


@lru_cache(maxsize=192)
def name_label(colour: str, name: str, colour_name: str) -> Image.Image:
    """A palette patch for the flat part of a start, beside the slots."""
    label = Image.new("RGB", (_NAME_WIDTH, _NAME_HEIGHT), TEAM_COLOURS[colour])
    text = shown_name(name, colour_name)
    middle = _NAME_WIDTH / 2, 20 + inwards(colour)
    write_fitted(label, text, middle, _NAME_WIDTH - 4, (34, 30), lettering_on(colour))
    return indexed(label)
