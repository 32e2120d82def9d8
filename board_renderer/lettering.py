"""Text: what the font can show, how to make it fit, and drawing it from any thread."""

import unicodedata
from functools import lru_cache
from importlib import resources
from threading import Lock
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from board_renderer.palette import Rgb
from board_renderer.shapes import Point

Weight = Literal["Medium", "ExtraBold"]

# A FreeType face must not be used by two threads at once.
_FREETYPE = Lock()
# Latin letters, punctuation and symbols. The font's Devanagari needs shaping, which is not always there.
_UNSHAPED_RANGES = (range(0x20, 0x2B0), range(0x1E00, 0x1F00), range(0x2010, 0x2300))
_NO_GLYPH = "\uffff"
_CAPITAL_HEIGHT = 0.61


@lru_cache(maxsize=12)
def _font(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    with resources.as_file(resources.files("assets") / "fonts" / f"Baloo2-{weight}.ttf") as path:
        return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def width_of(text: str, size: int, weight: Weight = "ExtraBold") -> float:
    with _FREETYPE:
        return _font(size, weight).getlength(text)


def text_mask(text: str, size: int, weight: Weight = "ExtraBold") -> Image.Image:
    """One line as a mask, with its capitals centred in the height."""
    with _FREETYPE:
        font = _font(size, weight)
        mask = Image.new("L", (round(font.getlength(text)) + 4, 2 * round(size * 0.7)))
        baseline = round((mask.height + size * _CAPITAL_HEIGHT) / 2)
        ImageDraw.Draw(mask).text((2, baseline), text, fill=255, font=font, anchor="ls")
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


@lru_cache(maxsize=1024)
def _glyph(character: str) -> int:
    return hash(text_mask(character, 32).tobytes())


def _has_glyph(character: str) -> bool:
    return (
        any(ord(character) in block for block in _UNSHAPED_RANGES)
        and unicodedata.category(character)[0] not in "CM"
        and _glyph(character) != _glyph(_NO_GLYPH)
    )


def showable(text: str) -> str:
    """The text on one line if the font can show all of it, and otherwise the empty string."""
    # NFKC turns the decorative alphabets that are popular in nicknames into plain letters.
    for form in ("NFC", "NFKC"):
        line = " ".join(unicodedata.normalize(form, text).split())
        if all(map(_has_glyph, set(line))):
            return line
    return ""


def shown_name(name: str, colour_name: str) -> str:
    return showable(name) or showable(colour_name)


def _fitting_length(text: str, width: float, size: int, weight: Weight) -> int:
    """How many of the first characters fit."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width_of(text[:middle], size, weight) <= width else (low, middle - 1)
    return low


def _shortened(text: str, width: float, size: int, weight: Weight) -> str:
    if width_of(text, size, weight) <= width:
        return text
    room = width - width_of("…", size, weight)
    return text[: _fitting_length(text, room, size, weight)].rstrip(" ,.") + "…"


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
