"""Outlines as lists of points, and anti-aliased painting of them."""

from collections.abc import Sequence
from math import atan2, ceil, cos, floor, pi, sin, tau

from PIL import Image, ImageDraw

from board_renderer.palette import Rgb

Point = tuple[float, float]
Outline = Sequence[Point]

_SUPERSAMPLING = 4
# Painting in bands keeps the supersampled mask small, however large the shape.
_BAND_HEIGHT = 48


def fill(picture: Image.Image, outline: Outline, colour: Rgb | int, grow: float = 0) -> None:
    """Paint a polygon, grown by `grow` pixels all round, which also rounds its corners."""
    _paint(picture, [*outline, outline[0]], colour, grow, solid=True)


def stroke(picture: Image.Image, line: Outline, colour: Rgb, width: float) -> None:
    """Paint a line with round ends and joints."""
    _paint(picture, line, colour, width / 2, solid=False)


def disc(picture: Image.Image, centre: Point, radius: float, colour: Rgb) -> None:
    _paint(picture, [centre], colour, radius, solid=False)


def _paint(picture: Image.Image, points: Outline, colour: Rgb | int, reach: float, *, solid: bool) -> None:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    left, right = max(floor(min(xs) - reach), 0), min(ceil(max(xs) + reach) + 1, picture.width)
    top, bottom = max(floor(min(ys) - reach), 0), min(ceil(max(ys) + reach) + 1, picture.height)
    if left >= right:
        return
    for band in range(top, bottom, _BAND_HEIGHT):
        height = min(_BAND_HEIGHT, bottom - band)
        mask = Image.new("L", ((right - left) * _SUPERSAMPLING, height * _SUPERSAMPLING))
        pen = ImageDraw.Draw(mask)
        scaled = [(round((x - left) * _SUPERSAMPLING), round((y - band) * _SUPERSAMPLING)) for x, y in points]
        if solid:
            pen.polygon(scaled, fill=255)
        if reach:
            radius = round(reach * _SUPERSAMPLING)
            pen.line(scaled, fill=255, width=2 * radius + 1)
            for point in scaled:
                pen.circle(point, radius, fill=255)
        picture.paste(colour, (left, band), mask.reduce(_SUPERSAMPLING))


def blank(width: int, height: int) -> Image.Image:
    return Image.new("RGBA", (width, height))


def heading(origin: Point, target: Point) -> float:
    return atan2(target[1] - origin[1], target[0] - origin[0])


def towards(origin: Point, angle: float, distance: float) -> Point:
    return origin[0] + distance * cos(angle), origin[1] + distance * sin(angle)


def placed(outline: Outline, centre: Point, scale: float = 1, angle: float = 0) -> list[Point]:
    """An outline around the origin, scaled, turned clockwise and moved to `centre`."""
    along, across = scale * cos(angle), scale * sin(angle)
    return [(centre[0] + x * along - y * across, centre[1] + x * across + y * along) for x, y in outline]


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def circle(centre: Point, radius: float) -> list[Point]:
    """A closed line, so that it can be stroked."""
    return [towards(centre, tau * step / 72, radius) for step in range(73)]


def star(centre: Point, outer: float, inner: float, tips: int) -> list[Point]:
    return [towards(centre, pi * n / tips - pi / 2, inner if n % 2 else outer) for n in range(2 * tips)]


def curve(start: Point, control: Point, end: Point, steps: int = 16) -> list[Point]:
    """A quadratic Bézier curve."""

    def at(t: float, axis: int) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t**2 * end[axis]

    return [(at(step / steps, 0), at(step / steps, 1)) for step in range(steps + 1)]


def ribbon(line: Outline, width: float) -> list[Point]:
    """The outline of a smooth line with round ends. Filling it is much quicker than `stroke`."""
    outline: list[Point] = []
    for points in (line, line[::-1]):
        angles = [heading(points[max(n - 1, 0)], points[min(n + 1, len(line) - 1)]) for n in range(len(line))]
        side = [
            towards(point, angle - pi / 2, width / 2) for point, angle in zip(points, angles, strict=True)
        ]
        outline += side + [towards(points[-1], angles[-1] + pi * n / 6, width / 2) for n in range(-2, 3)]
    return outline


def arrowhead(tip: Point, angle: float, length: float) -> list[Point]:
    return placed([(0, 0), (-1, -0.72), (-1, 0.72)], tip, length, angle)
