"""Text: how to make it fit, and drawing it from any thread."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Literal

from PIL import Image, ImageDraw, ImageFilter

from board_renderer.fonts import FREETYPE, Family, Weight, clusters, font, runs
from board_renderer.palette import Rgb
from board_renderer.shapes import Point
from board_renderer.spelling import respelled

_CAPITAL_HEIGHT = 0.61
_EDGE = 2
# No line in any picture has room for more.
_LONGEST_LINE = 200


def _placed_runs(text: str, size: int, weight: Weight) -> tuple[list[tuple[float, Family, str]], float]:
    """Each stretch in one font with where it begins, and the width of them all."""
    placed, x = [], 0.0
    for family, stretch in runs(text):
        placed.append((x, family, stretch))
        with FREETYPE:
            x += font(family, size, weight).getlength(stretch)
    return placed, x


def width_of(text: str, size: int, weight: Weight = "ExtraBold") -> float:
    return _placed_runs(text, size, weight)[1]


def text_mask(text: str, size: int, weight: Weight = "ExtraBold") -> Image.Image:
    """One line as a mask, with its capitals centred in the height. Emoji have colours, and leave gaps."""
    placed, width = _placed_runs(text, size, weight)
    mask = Image.new("L", (round(width) + 4, 2 * round(size * 0.7)))
    baseline = round((mask.height + size * _CAPITAL_HEIGHT) / 2)
    with FREETYPE:
        for x, family, stretch in placed:
            if family != "Twemoji":
                ImageDraw.Draw(mask).text((2 + x, baseline), stretch, 255, font(family, size, weight), "ls")
    return mask


def write(
    picture: Image.Image,
    text: str,
    at: Point,
    size: int,
    colour: Rgb,
    weight: Weight = "ExtraBold",
    align: Literal["left", "centre"] = "centre",
) -> None:
    mask = text_mask(text, size, weight)
    left = at[0] - (mask.width / 2 if align == "centre" else 0)
    picture.paste(colour, (round(left), round(at[1] - mask.height / 2)), mask)
    for x, family, stretch in _placed_runs(text, size, weight)[0]:
        if family == "Twemoji":
            _draw_emoji(picture, stretch, (left + 2 + x, at[1]), size, colour)


def _draw_emoji(picture: Image.Image, codes: str, at: Point, size: int, edge: Rgb) -> None:
    """Draw an emoji with an edge in the colour of the text, so that a red heart shows on red."""
    with FREETYPE:
        face = font("Twemoji", size, "ExtraBold")
        tile = Image.new("RGBA", (round(face.getlength(codes)) + 2 * _EDGE, size + 2 * _EDGE), (*edge, 0))
        ImageDraw.Draw(tile).text((_EDGE, tile.height // 2), codes, edge, face, "lm", embedded_color=True)
    corner = round(at[0]) - _EDGE, round(at[1] - tile.height / 2)
    picture.paste(edge, corner, tile.getchannel("A").filter(ImageFilter.MaxFilter(2 * _EDGE + 1)))
    picture.paste(tile.convert("RGB"), corner, tile)


def showable(text: str) -> str:
    """The text on one line, as the fonts can show it. Empty if nothing of it can be shown."""
    return respelled(text)


def shown_name(name: str, colour_name: str) -> str:
    return showable(name) or showable(colour_name)


def _fitting_start(text: str, width: float, size: int, weight: Weight) -> str:
    """As much of the text as fits, without parting an emoji."""
    starts = ["", *accumulate(islice(clusters(text), _LONGEST_LINE))]
    return starts[bisect_right(starts, width, lo=1, key=lambda start: width_of(start, size, weight)) - 1]


def cut_short(text: str, width: float, size: int, weight: Weight) -> str:
    """The text with an ellipsis, for which it gives way: at a space, unless that loses much of the line."""
    start = _fitting_start(text, width - width_of("…", size, weight), size, weight)
    words = text[: len(start) + 1].rpartition(" ")[0]
    if start != text and len(words) > 0.7 * len(start):
        start = words
    return start.rstrip(" ,.:;/…") + "…"


def _shortened(text: str, width: float, size: int, weight: Weight) -> str:
    return text if width_of(text, size, weight) <= width else cut_short(text, width, size, weight)


def flowed(text: str, width: float, size: int, weight: Weight) -> Iterator[str]:
    """Lines broken at spaces, and inside a word that is longer than a line."""
    while text:
        line = _fitting_start(text, width, size, weight) or next(clusters(text))
        if line != text:
            line = text[: len(line) + 1].rpartition(" ")[0] or line
        yield line
        text = text[len(line) :].lstrip()


def _wrapped(text: str, width: float, size: int, weight: Weight, most_lines: int) -> list[str]:
    """Lines broken at spaces. Whatever is left over stays on the last one."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most_lines or width_of(f"{lines[-1]} {word}", size, weight) <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def fit(
    text: str, width: float, sizes: tuple[int, ...], weight: Weight = "ExtraBold", most_lines: int = 1
) -> tuple[list[str], int]:
    """The lines at the first of `sizes` that fits; at the last size, what is too long is shortened."""
    for size in sizes:
        lines = _wrapped(text, width, size, weight, most_lines)
        if all(width_of(line, size, weight) <= width for line in lines):
            return lines, size
    return [_shortened(line, width, size, weight) for line in lines], size


def write_fitted(
    picture: Image.Image,
    text: str,
    at: Point,
    width: float,
    sizes: tuple[int, ...],
    colour: Rgb,
    weight: Weight = "ExtraBold",
    align: Literal["left", "centre"] = "centre",
    most_lines: int = 1,
) -> None:
    """Write within `width`, with the block of lines centred on the height of `at`."""
    lines, size = fit(text, width, sizes, weight, most_lines)
    for index, line in enumerate(lines):
        y = at[1] + (index - (len(lines) - 1) / 2) * size * 1.12
        write(picture, line, (at[0], y), size, colour, weight, align)
