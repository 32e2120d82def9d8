"""The winner's crown, banner and confetti."""

from functools import lru_cache
from math import dist, tau
from random import Random

from PIL import Image

from board_renderer.emblems import paint_crown
from board_renderer.geometry import CENTRE, HEIGHT, START_CENTRES, WIDTH, Plan
from board_renderer.lettering import shown_name, write_fitted
from board_renderer.palette import GOLD, INK, TEAM_COLOURS, WHITE, deep, lettering_on, stamp
from board_renderer.scene import Team
from board_renderer.shapes import blank, fill, placed, rectangle, star, stroke
from board_renderer.sprites import piece

_STREAMER = [(-16, -6), (-8, 6), (0, -6), (8, 6), (16, -6)]


def draw_confetti(canvas: Image.Image, plan: Plan, colour: str) -> None:
    """Confetti on the open parts of the board."""
    chance = Random(7)
    taken = [field.centre for field in plan.fields.values()]
    taken += [(x + dx, y + dy) for x, y in START_CENTRES.values() for dx in (-70, 0, 70) for dy in (-20, 20)]
    for scrap in range(320):
        spot = (chance.uniform(0, WIDTH), chance.uniform(0, HEIGHT))
        if all(dist(spot, other) > 48 for other in taken):
            taken.append(spot)
            stamp(canvas, _scrap(colour, scrap % 9), spot)


@lru_cache(maxsize=18)
def _scrap(colour: str, variety: int) -> Image.Image:
    sprite = blank(48, 48)
    paint, angle = (TEAM_COLOURS[colour], GOLD, WHITE)[variety // 3], variety * tau / 7
    for layer, grow in ((INK, 3), (paint, 1)):
        if variety % 3 == 0:
            stroke(sprite, placed(_STREAMER, (24, 24), angle=angle), layer, 4 + 2 * grow)
        else:
            outline = star((0, 0), 16, 7, 5) if variety % 3 == 1 else rectangle(-11, -5, 11, 5)
            fill(sprite, placed(outline, (24, 24), angle=angle), layer, grow=grow)
    return sprite


def draw_banner(canvas: Image.Image, winner: Team) -> None:
    banner = _banner(winner.colour).copy()
    name = shown_name(winner.name, winner.colour_name)
    write_fitted(banner, name, (250, 176), 324, (76, 58, 44), lettering_on(winner.colour))
    stamp(canvas, banner, (CENTRE[0], CENTRE[1] - 40))


@lru_cache(maxsize=2)
def _banner(colour: str) -> Image.Image:
    banner = blank(500, 300)
    for side in (-1, 1):
        end = [(250 + side * x, y) for x, y in ((150, 156), (236, 156), (212, 198), (236, 240), (150, 240))]
        for paint, grow in ((INK, 8), (GOLD, 4), (deep(colour), 0)):
            fill(banner, end, paint, grow=grow)
    for paint, grow in ((INK, 16), (GOLD, 12), (TEAM_COLOURS[colour], 6)):
        fill(banner, rectangle(84, 140, 416, 212), paint, grow=grow)
    paint_crown(banner, (250, 76), 72, -0.08)
    for number in (1, 2, 3):
        sprite = piece(colour, number, 78)
        banner.alpha_composite(sprite, (250 + (number - 2) * 86 - sprite.width // 2, 210))
    return banner
