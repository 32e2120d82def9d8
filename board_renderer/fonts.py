"""The fonts in `assets/fonts`, and which of them draws which character."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import resources
from itertools import groupby
from threading import Lock
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

Weight = Literal["Medium", "ExtraBold"]
Family = Literal["Baloo2", "NotoSans", "Twemoji"]

# A FreeType face must not be used by two threads at once.
FREETYPE = Lock()

_FOLDER = resources.files("assets") / "fonts"
# Scaled so that their letters look as large as Baloo's.
_SCALES: dict[Family, float] = {"Baloo2": 1, "NotoSans": 0.88, "Twemoji": 0.88}
# Latin letters, punctuation and symbols. Baloo's Devanagari needs shaping, which Pillow may lack.
_BALOO_RANGES = (range(0x20, 0x2B0), range(0x1E00, 0x1F00), range(0x2010, 0x2300))
_NO_GLYPH = "\uffff"
# Sequences need shaping too, so the font has each emoji at a code of its own, in the order of emoji.txt.
_FIRST_EMOJI_CODE = 0xF0000
# A flag, or a character with the skin tones, keycap, tags and joined emoji that follow it.
_CLUSTER = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|.(?:[\U0001f3fb-\U0001f3ff\u20e3\U000e0020-\U000e007f]|\u200d.)*", re.DOTALL
)


@lru_cache(maxsize=32)
def font(family: Family, size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    name = family if family == "Twemoji" else f"{family}-{weight}"
    with resources.as_file(_FOLDER / f"{name}.ttf") as path:
        return ImageFont.truetype(path, round(size * _SCALES[family]), layout_engine=ImageFont.Layout.BASIC)


@cache
def _emoji_codes() -> dict[str, int]:
    listed = (_FOLDER / "emoji.txt").read_text(encoding="utf-8").split()
    return {emoji: code for code, emoji in enumerate(listed, start=_FIRST_EMOJI_CODE)}


def clusters(text: str) -> Iterator[str]:
    """The text a character at a time, except that an emoji of several characters stays whole."""
    for cluster in _CLUSTER.findall(text):
        if len(cluster) == 1 or cluster in _emoji_codes():
            yield cluster
        else:
            yield from cluster


@lru_cache(maxsize=2048)
def family_of(cluster: str) -> Family | None:
    """The first font that can draw it, if any can."""
    if len(cluster) == 1 and cluster.isprintable():
        if any(ord(cluster) in block for block in _BALOO_RANGES) and _has_glyph("Baloo2", cluster):
            return "Baloo2"
        if cluster not in _emoji_codes() and _has_glyph("NotoSans", cluster):
            return "NotoSans"
    return "Twemoji" if cluster in _emoji_codes() else None


def _has_glyph(family: Family, character: str) -> bool:
    """Whether a font has a character.

    Pillow cannot be asked, so see whether the character looks like one that no font has.
    """
    drawn, missing = Image.new("L", (40, 40)), Image.new("L", (40, 40))
    with FREETYPE:
        ImageDraw.Draw(drawn).text((0, 0), character, 255, font(family, 24, "ExtraBold"))
        ImageDraw.Draw(missing).text((0, 0), _NO_GLYPH, 255, font(family, 24, "ExtraBold"))
    return drawn != missing


def runs(text: str) -> list[tuple[Family, str]]:
    """The text in stretches, each with its font and in that font's codes. What no font has is left out."""
    return [
        (family, "".join(chr(_emoji_codes()[one]) if family == "Twemoji" else one for one in stretch))
        for family, stretch in groupby(clusters(text), family_of)
        if family
    ]
