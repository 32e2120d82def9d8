"""Scenes, and ways to compare their pictures."""

from io import BytesIO

from PIL import Image, ImageChops

from benchmarks.pictures import LAYOUTS
from board_renderer.board import draw_board
from board_renderer.scene import Layout, Scene, Team
from board_renderer.shapes import Point
from bot.boards.scenes import layout_of
from bot.engine.board import Board

SHORT, LONG = LAYOUTS["short"], LAYOUTS["long"]
DUEL = Scene(
    SHORT, (Team("red", (2, "start", "start"), "Søren"), Team("teal", (17, "start", "start"), "Åse"))
)
UNSHOWABLE_NAMES = ["꧁༒꧂", "\u202e", "\u3164", "\U000f0001", " ", ""]


def layout(*rings: str, lane: str = "A.A") -> Layout:
    return layout_of(Board("dropped-in", rings, lane))


THREE_RINGS = layout("..A>A..", "..A>", ".A>")


def opened(data: bytes) -> Image.Image:
    return Image.open(BytesIO(data)).convert("RGB")


def picture(scene: Scene) -> Image.Image:
    return opened(draw_board(scene))


def changes(before: Scene, after: Scene) -> Image.Image:
    return ImageChops.difference(picture(before), picture(after))


def around(image: Image.Image, point: Point, reach: int) -> Image.Image:
    x, y = map(round, point)
    return image.crop((x - reach, y - reach, x + reach, y + reach))


def changed_near(difference: Image.Image, point: Point, reach: int = 30) -> bool:
    return around(difference, point, reach).getbbox() is not None


def commonest_colour(image: Image.Image) -> tuple[int, int, int]:
    return max(image.getcolors(image.width * image.height))[1]
