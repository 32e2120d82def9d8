"""The result of a game, as a Danish exam certificate."""

from functools import lru_cache
from io import BytesIO
from itertools import accumulate
from math import cos, pi, sin, tau
from random import Random

from PIL import Image

from board_renderer.emblems import paint_crown, paint_hat
from board_renderer.lettering import fit, showable, shown_name, write, write_fitted
from board_renderer.palette import GOLD, INK, MAROON, PALE_GOLD, PAPER, PEN_INK, Rgb
from board_renderer.quote import quote_bubble
from board_renderer.scene import Diploma, DiplomaRow, Honour
from board_renderer.shapes import Point, blank, circle, curve, disc, fill, rectangle, star, stroke
from board_renderer.sprites import paste_token

WIDTH = 1024

_FAINT: Rgb = (226, 212, 178)
_STAMP_INK: Rgb = (200, 40, 56)
_COLOURS = 128

_LEFT, _RIGHT, _MIDDLE = 92, WIDTH - 92, WIDTH / 2
_TEXT_WIDTH = _RIGHT - _LEFT
_RANK_X, _NAME_X, _HOME_X, _AVERAGE_X = 146, 214, 672, 846
_HEADING_HEIGHT, _COLUMNS_HEIGHT, _ROW_HEIGHT, _FOOT_HEIGHT = 452, 54, 66, 278
_HONOUR_HEIGHT, _DETAIL_SIZE, _DETAIL_HEIGHT, _HONOUR_X = 56, 32, 34, 168


def draw_diploma(diploma: Diploma) -> bytes:
    """The diploma as a PNG, as tall as its quote, rows and honours need."""
    page = compose_diploma(diploma).quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    # Drawn once a game, so Pillow's slower and tighter compression pays.
    file = BytesIO()
    page.save(file, "PNG")
    return file.getvalue()


def compose_diploma(diploma: Diploma) -> Image.Image:
    """The diploma as an RGB picture."""
    bubble = quote_bubble(diploma.quote, _TEXT_WIDTH) if diploma.quote else None
    details = [_detail_lines(honour) for honour in diploma.honours]
    table_top = _HEADING_HEIGHT + (bubble.height if bubble else 0)
    honours_top = table_top + _COLUMNS_HEIGHT + _ROW_HEIGHT * len(diploma.rows) + 20
    heights = [_HONOUR_HEIGHT + _DETAIL_HEIGHT * max(len(lines), 1) for lines in details]
    *honour_tops, foot_top = accumulate(heights, initial=honours_top)
    page = Image.new("RGB", (WIDTH, foot_top + _FOOT_HEIGHT), PAPER)
    _draw_border(page)
    _draw_heading(page, diploma)
    if bubble:
        page.paste(bubble, (_LEFT, _HEADING_HEIGHT))
    _draw_table(page, diploma, table_top)
    for honour, lines, top in zip(diploma.honours, details, honour_tops, strict=True):
        _draw_honour(page, honour, lines, top)
    _draw_foot(page, diploma, foot_top)
    return page


def _rule(
    page: Image.Image, y: int, colour: Rgb, thickness: int, left: int = _LEFT, right: int = _RIGHT
) -> None:
    page.paste(colour, (left, y, right, y + thickness))


def _draw_border(page: Image.Image) -> None:
    """A maroon frame with the woven waves of a security print."""
    for inset, colour in ((0, MAROON), (44, PAPER), (52, GOLD), (56, PAPER)):
        page.paste(colour, (inset, inset, page.width - inset, page.height - inset))
    for length, upright in ((page.width, False), (page.height, True)):
        weave = blank(length, 44)
        steps = round((length - 44) / 28) * 6
        for side in (-1, 1):
            wave = [
                (22 + (length - 44) * n / steps, 22 + side * 10 * sin(n * pi / 6)) for n in range(steps + 1)
            ]
            stroke(weave, wave, GOLD, 2)
        if upright:
            weave = weave.transpose(Image.Transpose.TRANSPOSE)
        for corner in ((0, 0), (page.width - weave.width, page.height - weave.height)):
            page.paste(weave, corner, weave)
    for corner_point in rectangle(30, 30, page.width - 30, page.height - 30):
        disc(page, corner_point, 34, MAROON)
        fill(page, star(corner_point, 24, 11, 8), GOLD)


def _draw_heading(page: Image.Image, diploma: Diploma) -> None:
    paint_hat(page, (_MIDDLE, 134), 62)
    for side in (-1, 1):
        _draw_laurel(page, side)
    write_fitted(page, showable(diploma.school).upper(), (_MIDDLE, 226), _TEXT_WIDTH, (36, 30, 26), MAROON)
    write_fitted(page, showable(diploma.title), (_MIDDLE, 298), _TEXT_WIDTH, (112, 92, 72, 56), INK)
    statement = _with_shown_names(diploma.statement, diploma)
    sizes = (34, 32) if len(statement) < 100 else (32, 28)
    lines = 2 if len(statement) < 100 else 3
    write_fitted(page, statement, (_MIDDLE, 394), _TEXT_WIDTH, sizes, INK, "Medium", most_lines=lines)


def _with_shown_names(text: str, diploma: Diploma) -> str:
    """A sentence survives a name that the fonts cannot show: the colour's name stands in, as in the table."""
    for row in sorted(diploma.rows, key=lambda row: -len(row.name)):
        if row.name.strip() and not showable(row.name):
            text = text.replace(row.name, row.colour_name)
    return showable(text)


def _draw_laurel(page: Image.Image, side: int) -> None:
    branch = curve((_MIDDLE + side * 56, 184), (_MIDDLE + side * 170, 186), (_MIDDLE + side * 196, 112), 6)
    stroke(page, branch, GOLD, 3)
    for index, (x, y) in enumerate(branch[1:]):
        for spread in (-0.65, 0.65):
            angle = 0.15 + index * 0.22 + spread
            along, up = side * cos(angle) * 32, -sin(angle) * 32
            bulges = [(x + along / 2 + k * up * 0.36, y + up / 2 - k * along * 0.36) for k in (-1, 1)]
            tip = (x + along, y + up)
            fill(page, [*curve((x, y), bulges[0], tip, 6), *curve(tip, bulges[1], (x, y), 6)], GOLD)


def _draw_table(page: Image.Image, diploma: Diploma, top: int) -> None:
    rank, name, home, average = map(showable, diploma.columns)
    y, sizes = top + 29, (30, 26, 22)
    _rule(page, top, MAROON, 4)
    write_fitted(page, rank, (_RANK_X, y), 116, sizes, MAROON)
    write_fitted(page, name, (_NAME_X, y), 360, sizes, MAROON, align="left")
    write_fitted(page, home, (_HOME_X, y), 164, sizes, MAROON)
    write_fitted(page, average, (_AVERAGE_X, y), 172, sizes, MAROON)
    top += _COLUMNS_HEIGHT
    for row in diploma.rows:
        _draw_row(page, row, top)
        top += _ROW_HEIGHT
    _rule(page, top, MAROON, 4)


def _draw_row(page: Image.Image, row: DiplomaRow, top: int) -> None:
    y = top + _ROW_HEIGHT / 2
    if row.rank == 1:
        _rule(page, top, PALE_GOLD, _ROW_HEIGHT)
    _rule(page, top, _FAINT, 2)
    write(page, f"{row.rank}.", (_RANK_X, y), 48, INK)
    paste_token(page, row.colour, (_NAME_X + 26, y), 54)
    name = shown_name(row.name, row.colour_name)
    write_fitted(page, name, (_NAME_X + 64, y), 310, (48, 40, 34), INK, align="left")
    for slot in range(3):
        centre = (_HOME_X + (slot - 1) * 50, y)
        if slot < row.home:
            paint_crown(page, centre, 18)
        else:
            disc(page, centre, 8, _FAINT)
    write_fitted(page, showable(row.average), (_AVERAGE_X, y), 160, (48, 34), INK)


def _detail_lines(honour: Honour) -> list[str]:
    return fit(showable(honour.detail), _RIGHT - _HONOUR_X, (_DETAIL_SIZE,), "Medium", most_lines=2)[0]


def _draw_honour(page: Image.Image, honour: Honour, detail: list[str], top: int) -> None:
    medal = (_LEFT + 32, top + 42)
    fill(page, star(medal, 33, 27, 14), GOLD)
    paste_token(page, honour.colour, medal, 42)
    line = ": ".join(filter(None, (showable(honour.title), shown_name(honour.name, honour.colour_name))))
    write_fitted(page, line, (_HONOUR_X, top + 26), _RIGHT - _HONOUR_X, (40, 34, 30), MAROON, align="left")
    for index, text in enumerate(detail):
        write(page, text, (_HONOUR_X, top + 64 + index * _DETAIL_HEIGHT), _DETAIL_SIZE, INK, "Medium", "left")


def _draw_foot(page: Image.Image, diploma: Diploma, top: int) -> None:
    line = top + 124
    write_fitted(page, showable(diploma.date), (222, line - 26), 260, (34, 30, 26, 22), PEN_INK, "Medium")
    _rule(page, line, INK, 2, _LEFT, 352)
    _draw_signature(page, (420, line - 34))
    _rule(page, line, INK, 2, 384, 690)
    write_fitted(
        page, showable(diploma.signature), (537, line + 40), 320, (30, 26), INK, "Medium", most_lines=2
    )
    seal = _stamp(showable(diploma.stamp).upper())
    page.paste(seal, (704, top - 10), seal)


def _draw_signature(page: Image.Image, start: Point) -> None:
    """An examiner's scrawl: loops that begin grandly and give up."""
    scrawl = []
    for step in range(161):
        t = step / 160
        height = 8 + 44 * (1 - t) ** 3 + 22 * sin(t * 8.5) ** 8
        rise = height * cos(t * 7.5 * tau)
        scrawl.append((start[0] + 220 * t + 15 * sin(t * 7.5 * tau) - rise * 0.4, start[1] + rise - 10 * t))
    flourish = curve(scrawl[-1], (start[0] + 380, start[1] - 10), (start[0] + 10, start[1] + 26), 30)
    stroke(page, [*scrawl, *flourish], PEN_INK, 3.5)


@lru_cache(maxsize=2)
def _stamp(text: str) -> Image.Image:
    """A round rubber stamp, worn and set askew."""
    seal = Image.new("RGB", (250, 250))
    ink, centre = (255, 255, 255), (125, 125)
    stroke(seal, circle(centre, 108), ink, 7)
    stroke(seal, circle(centre, 97), ink, 2)
    paint_hat(seal, (125, 64), 32, edge=(0, 0, 0), ink=ink)
    for offset in (-1, 0, 1):
        fill(seal, star((125 + offset * 34, 192 - abs(offset) * 6), 13, 5.5, 5), ink)
    fill(seal, rectangle(10, 94, 240, 160), ink, grow=5)
    fill(seal, rectangle(10, 94, 240, 160), (0, 0, 0))
    write_fitted(
        seal, text, (125, 127), 216, (28, 24, 20) if " " in text else (48, 40, 34, 28, 22), ink, most_lines=2
    )
    chance = Random(3)
    for _ in range(160):
        disc(seal, (chance.uniform(0, 250), chance.uniform(0, 250)), chance.uniform(0.4, 1.4), (60, 60, 60))
    impression = Image.new("RGBA", seal.size, _STAMP_INK)
    impression.putalpha(seal.convert("L").rotate(13, Image.Resampling.BICUBIC))
    return impression
