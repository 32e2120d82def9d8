"""The colours, and the fixed palette that makes a board cheap to encode."""

from functools import cache
from itertools import chain
from math import dist

from PIL import Image

Rgb = tuple[int, int, int]

# Channels are multiples of 4: Pillow looks colours up at that precision, so these map to themselves.
INK: Rgb = (24, 16, 48)
WHITE: Rgb = (252, 252, 252)
NIGHT: Rgb = (44, 32, 92)
NIGHT_RAY: Rgb = (56, 40, 112)
DUSK: Rgb = (84, 64, 148)
CREAM: Rgb = (252, 240, 212)
PINK: Rgb = (248, 124, 180)
BLUSH: Rgb = (252, 212, 228)
GREEN: Rgb = (88, 208, 72)
GOLD: Rgb = (252, 196, 64)
PALE_GOLD: Rgb = (252, 224, 140)

# The diploma's own. They are not in the board's palette.
PAPER: Rgb = (252, 246, 228)
MAROON: Rgb = (140, 28, 48)
PEN_INK: Rgb = (32, 60, 160)

# Clockwise, in the order of the starts.
TEAM_COLOURS: dict[str, Rgb] = {
    "red": (228, 40, 52),
    "orange": (252, 136, 24),
    "yellow": (252, 220, 32),
    "teal": (24, 200, 196),
    "blue": (40, 108, 240),
    "purple": (156, 68, 228),
}

# The one index that no colour uses. A GIF needs it for what is unchanged from frame to frame.
TRANSPARENT = 255


def mix(first: Rgb, second: Rgb, share: float) -> Rgb:
    """The colour `share` of the way from `first` to `second`."""
    red, green, blue = (round((a + (b - a) * share) / 4) * 4 for a, b in zip(first, second, strict=True))
    return red, green, blue


def pale(colour: str) -> Rgb:
    return mix(TEAM_COLOURS[colour], WHITE, 0.5)


def deep(colour: str) -> Rgb:
    return mix(TEAM_COLOURS[colour], INK, 0.6)


def lettering_on(colour: str) -> Rgb:
    """Dark or white, whichever reads better on a team's colour."""
    return INK if colour in ("orange", "yellow", "teal") else WHITE


@cache
def _palette() -> Image.Image:
    """Every flat colour, and the blends that anti-aliasing puts between neighbouring ones."""
    teams = list(TEAM_COLOURS.values())
    bright = [WHITE, CREAM, PINK, BLUSH, GREEN, GOLD, PALE_GOLD, *teams, *map(pale, TEAM_COLOURS)]
    colours = [INK, NIGHT, NIGHT_RAY, DUSK, *bright, *map(deep, TEAM_COLOURS)]
    edges = [(NIGHT, NIGHT_RAY, 3), (NIGHT, INK, 3), (NIGHT_RAY, DUSK, 3), (WHITE, INK, 12)]
    edges += [(PINK, BLUSH, 4), (GOLD, PALE_GOLD, 3)]
    edges += [(colour, INK, 7) for colour in bright]
    edges += [(colour, WHITE, 6) for colour in teams]
    edges += [(colour, NIGHT_RAY, 4) for colour in (WHITE, GOLD, PINK, GREEN, *teams)]
    for first, second, steps in edges:
        for step in range(1, steps):
            blend = mix(first, second, step / steps)
            if all(dist(blend, known) > 5 for known in colours):
                colours.append(blend)
    holder = Image.new("P", (1, 1))
    holder.putpalette(bytes(chain.from_iterable(colours[:TRANSPARENT])))
    # Pillow builds its look-up table on first use, and that must happen before two threads share it.
    Image.new("RGB", (1, 1)).quantize(palette=holder)
    return holder


def indexed(picture: Image.Image) -> Image.Image:
    """An RGB picture in the fixed palette."""
    return picture.quantize(palette=_palette(), dither=Image.Dither.NONE)


def stamp(canvas: Image.Image, sprite: Image.Image, centre: tuple[float, float]) -> None:
    """Blend an RGBA sprite into a palette picture. Only the patch under it passes through RGB."""
    left, top = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    box = (left, top, left + sprite.width, top + sprite.height)
    patch = canvas.crop(box).convert("RGB")
    patch.paste(sprite, mask=sprite)
    canvas.paste(indexed(patch), box)
