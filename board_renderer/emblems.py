"""The jester's hat and the crown, shared by the board and the diploma."""

from PIL import Image

from board_renderer.palette import GOLD, INK, TEAM_COLOURS, WHITE, Rgb
from board_renderer.shapes import Point, curve, disc, fill, placed, rectangle

_MIDDLE_HORN = [
    *curve((-0.36, 0.4), (-0.34, -0.3), (0, -0.66)),
    *curve((0, -0.66), (0.34, -0.3), (0.36, 0.4)),
]
_RIGHT_HORN = [*curve((0, 0.4), (0.4, -0.8), (1.04, -0.08)), *curve((1.04, -0.08), (0.56, -0.2), (0.54, 0.4))]
_LEFT_HORN = [(-x, y) for x, y in _RIGHT_HORN]
_BELLS = [(-1.06, 0.04), (0, -0.7), (1.06, 0.04)]
_CROWN = [(-0.74, 0.66), (-0.95, -0.46), (-0.42, 0), (0, -0.72), (0.42, 0), (0.95, -0.46), (0.74, 0.66)]


def paint_hat(
    picture: Image.Image, centre: Point, scale: float, edge: Rgb = INK, ink: Rgb | None = None
) -> None:
    """The hat in its own colours, or all in `ink`."""
    parts = [
        (_MIDDLE_HORN, TEAM_COLOURS["purple"]),
        (_LEFT_HORN, TEAM_COLOURS["red"]),
        (_RIGHT_HORN, TEAM_COLOURS["teal"]),
        (rectangle(-0.58, 0.38, 0.58, 0.54), WHITE),
    ]
    line = scale / 16
    for outline, colour in parts:
        fill(picture, placed(outline, centre, scale), edge, grow=line)
        fill(picture, placed(outline, centre, scale), ink or colour)
    for bell in placed(_BELLS, centre, scale):
        disc(picture, bell, scale * 0.12 + line, edge)
        disc(picture, bell, scale * 0.12, ink or GOLD)


def paint_crown(picture: Image.Image, centre: Point, scale: float, angle: float = 0) -> None:
    outline = placed(_CROWN, centre, scale, angle)
    fill(picture, outline, INK, grow=scale / 12 + 3)
    fill(picture, outline, GOLD, grow=scale / 12)
    for jewel in placed([(-0.42, 0.38), (0, 0.38), (0.42, 0.38)], centre, scale, angle):
        disc(picture, jewel, scale / 9, TEAM_COLOURS["red"])
