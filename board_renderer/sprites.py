"""The small pictures that move about on the board. They are cached and shared, so never draw on one."""

from functools import cache, lru_cache
from math import cos, pi, sin, tau

from PIL import Image

from board_renderer.emblems import paint_crown, paint_hat
from board_renderer.geometry import ACTIVITY, ARROW
from board_renderer.lettering import write
from board_renderer.palette import GREEN, INK, PINK, TEAM_COLOURS, WHITE, lettering_on, pale
from board_renderer.shapes import (
    Outline,
    Point,
    arrowhead,
    blank,
    circle,
    disc,
    fill,
    placed,
    rectangle,
    star,
    stroke,
    towards,
)

_HEART = [
    (
        0.06 * 16 * sin(t) ** 3,
        -0.06 * (13 * cos(t) - 4.4 * cos(2 * t) - 2 * cos(3 * t) - 0.7 * cos(4 * t)) - 0.04,
    )
    for t in (tau * step / 48 for step in range(48))
]
_DROP = [(0, -1.08), *(towards((0, 0.22), -0.6 + (pi + 1.2) * step / 28, 0.73) for step in range(29))]
# The same shapes as the emoji in the messages.
_PIECE_SHAPES: dict[str, Outline] = {
    "red": circle((0, 0), 0.84),
    "orange": [(0, -1.02), (0.96, 0), (0, 1.02), (-0.96, 0)],
    "yellow": star((0, 0.04), 1.06, 0.58, 5),
    "teal": _DROP,
    "blue": rectangle(-0.72, -0.72, 0.72, 0.72),
    "purple": _HEART,
}
_DIE_TILT = 0.14
_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
_PIPS: dict[int, Outline] = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def piece_outline(colour: str, centre: Point, scale: float) -> Outline:
    """A closed line, so that it can be filled or stroked."""
    shape = _PIECE_SHAPES[colour]
    return placed([*shape, shape[0]], centre, scale)


@cache
def piece(colour: str, number: int | None, size: int) -> Image.Image:
    sprite = blank(size + 10, size + 10)
    x = y = sprite.width / 2
    scale, edge = size * 0.41, size / 22
    outline = piece_outline(colour, (x, y), scale)
    fill(sprite, placed(outline, (0, edge * 0.6)), INK, grow=edge * 2.2)
    fill(sprite, outline, INK, grow=edge * 2.2)
    fill(sprite, outline, WHITE, grow=edge * 1.3)
    fill(sprite, outline, TEAM_COLOURS[colour], grow=edge * 0.4)
    if number:
        lower = {"teal": 0.15, "yellow": 0.06}.get(colour, 0) * scale
        write(sprite, str(number), (x, y + lower), round(size * 0.62), lettering_on(colour))
    return sprite


def paste_token(page: Image.Image, colour: str, centre: Point, size: int) -> None:
    """A person's piece without its number, on an RGB picture. An onlooker has none, and gets the hat."""
    if colour:
        sprite = piece(colour, None, size)
        page.paste(
            sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite
        )
    else:
        paint_hat(page, centre, size * 0.52)


@cache
def footprint(colour: str) -> Image.Image:
    """The hollow shape that a piece leaves where it stood."""
    sprite = blank(84, 84)
    outline = piece_outline(colour, (42, 42), 33)
    stroke(sprite, outline, INK, 10)
    stroke(sprite, outline, TEAM_COLOURS[colour], 6)
    return sprite


@cache
def halo(size: int) -> Image.Image:
    """The white disc under a piece that can be moved."""
    sprite = blank(size + 18, size + 18)
    middle = sprite.width / 2
    disc(sprite, (middle, middle), size / 2 + 8, INK)
    disc(sprite, (middle, middle), size / 2 + 5, WHITE)
    return sprite


@cache
def home_mark() -> Image.Image:
    """The crown in the start slot of a piece that is home."""
    sprite = blank(64, 64)
    paint_crown(sprite, (32, 32), 25)
    return sprite


@cache
def die_body(colour: str) -> Image.Image:
    sprite = blank(112, 112)
    body = placed(rectangle(-1, -1, 1, 1), (56, 56), 28, _DIE_TILT)
    for paint, grow in ((INK, 22), (TEAM_COLOURS[colour], 19), (WHITE, 13)):
        fill(sprite, body, paint, grow=grow)
    return sprite


@cache
def die_pips(roll: int) -> Image.Image:
    sprite = blank(72, 72)
    for pip in placed(_PIPS[roll], (36, 36), 22, _DIE_TILT):
        disc(sprite, pip, 13 if roll == 1 else 9, INK)
    return sprite


@cache
def bead(colour: str) -> Image.Image:
    sprite = blank(26, 26)
    for paint, radius in ((INK, 12.5), (WHITE, 10), (TEAM_COLOURS[colour], 8)):
        disc(sprite, (13, 13), radius, paint)
    return sprite


@cache
def _target_frame(kind: str, radius: int) -> Image.Image:
    sprite = blank(2 * radius + 36, 2 * radius + 36)
    centre = (sprite.width / 2, sprite.height / 2)
    rim = star(centre, radius + 10, radius + 1, 12) if kind == ACTIVITY else circle(centre, radius + 4)
    fill(sprite, rim, INK, grow=7)
    fill(sprite, rim, WHITE, grow=4)
    fill(sprite, rim, {ACTIVITY: PINK, ARROW: GREEN}.get(kind, WHITE))
    disc(sprite, centre, radius - 1, INK)
    return sprite


@lru_cache(maxsize=48)
def target(label: str, kind: str, radius: int) -> Image.Image:
    """A field on offer: its number, large and in negative, in a rim that tells the kind of field."""
    sprite = _target_frame(kind, radius).copy()
    size = round(radius * (1.45 if len(label) < 3 else 1.1))
    write(sprite, label, (sprite.width / 2, sprite.height / 2), size, WHITE)
    return sprite


@cache
def choice_tag(colour: str, number: int) -> Image.Image:
    """Which piece would go to a target, written as on its button: "2 →"."""
    sprite = blank(72, 46)
    line = [(23, 23), (49, 23)]
    stroke(sprite, line, INK, 44)
    stroke(sprite, line, pale(colour), 38)
    write(sprite, str(number), (23, 23), 42, INK)
    stroke(sprite, [(39, 23), (50, 23)], INK, 6)
    fill(sprite, arrowhead((61, 23), 0, 13), INK)
    return sprite
