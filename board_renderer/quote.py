"""The diploma's quoted answer: a speech bubble that comes from its author."""

from itertools import islice

from PIL import Image

from board_renderer.lettering import cut_short, fit, flowed, showable, shown_name, width_of, write
from board_renderer.palette import GOLD, INK, MAROON, PALE_GOLD, PAPER, PEN_INK, WHITE
from board_renderer.scene import Quote
from board_renderer.shapes import fill, rectangle, stroke
from board_renderer.sprites import paste_token

# Sizes of type, each with the most lines it may take. The last is 14 px on a phone.
_SETTINGS = ((124, 1), (92, 2), (72, 3), (58, 4), (48, 6), (42, 8))
_LINE_SPACING = 1.1
_TOP, _PADDING, _ROUNDING, _AUTHOR_HEIGHT = 28, 36, 34, 132


def quote_lines(text: str, width: float) -> tuple[list[str], int]:
    """The lines, and the largest size at which they fit. What is too long at the smallest is cut short."""
    verses = [verse for verse in map(showable, text.splitlines()) if verse]
    words = " ".join(verses).split()
    # A poem keeps its lines if it can: first each on a line of its own, then wrapped.
    for size, most in _SETTINGS[:-1]:
        if 1 < len(verses) <= most and all(width_of(verse, size) <= width for verse in verses):
            return verses, size
    for size, most in _SETTINGS:
        lines = _first_lines(verses, width, size, most + 1)
        if len(lines) <= most and " ".join(lines).split() == words:
            return _evened(verses, lines, width, size), size
    if len(lines) > most:
        lines = _first_lines([" / ".join(verses)], width, size, most + 1)
    if len(lines) > most:
        lines[most - 1 :] = [cut_short(lines[most - 1], width, size, "ExtraBold")]
    return lines, size


def _evened(verses: list[str], lines: list[str], width: float, size: int) -> list[str]:
    """The same words on as many lines, but narrower, so that the last line is not a stub."""
    for share in (0.7, 0.8, 0.9):
        narrower = _first_lines(verses, width * share, size, len(lines) + 1)
        if len(narrower) == len(lines) and " ".join(narrower) == " ".join(lines):
            return narrower
    return lines


def _first_lines(verses: list[str], width: float, size: int, count: int) -> list[str]:
    return list(islice((line for verse in verses for line in flowed(verse, width, size, "ExtraBold")), count))


def quote_bubble(quote: Quote, width: int) -> Image.Image | None:
    """A piece of the diploma's paper, as tall as the answer needs. None if there is nothing to quote."""
    lines, size = quote_lines(quote.text, width - 2 * _PADDING)
    if not lines:
        return None
    text_top = _TOP + _PADDING + 10
    bottom = text_top + round(len(lines) * size * _LINE_SPACING) + _PADDING - 8
    paper = Image.new("RGB", (width, bottom + _AUTHOR_HEIGHT), PAPER)
    author_x = _draw_author(paper, quote, bottom + 72)
    body = rectangle(_ROUNDING + 6, _TOP + _ROUNDING, width - _ROUNDING - 6, bottom - _ROUNDING)
    tail = [(author_x + 10, bottom - 4), (author_x + 64, bottom - 4), (author_x + 14, bottom + 28)]
    for paint, grow in ((INK, 5), (WHITE, 0)):
        fill(paper, body, paint, grow=_ROUNDING + grow)
        fill(paper, tail, paint, grow=grow)
    _draw_title(paper, showable(quote.title).upper())
    for index, line in enumerate(lines):
        write(paper, line, (width / 2, text_top + (index + 0.5) * size * _LINE_SPACING), size, PEN_INK)
    return paper


def _one_line(text: str, width: float, sizes: tuple[int, ...]) -> tuple[str, int, float]:
    """The text as it fits, its size and its width."""
    lines, size = fit(text, width, sizes)
    return "".join(lines), size, width_of("".join(lines), size)


def _draw_title(paper: Image.Image, title: str) -> None:
    title, size, length = _one_line(title, paper.width - 180, (34, 30))
    if title:
        middle = paper.width / 2
        for paint, thickness in ((GOLD, 56), (MAROON, 48)):
            stroke(
                paper, [(middle - length / 2 - 6, _TOP), (middle + length / 2 + 6, _TOP)], paint, thickness
            )
        write(paper, title, (middle, _TOP), size, PAPER)


def _draw_author(paper: Image.Image, quote: Quote, y: int) -> float:
    """The piece, the name and the detail as one centred line. Returns where the piece stands."""
    token, gap, padding = 76, 24, 22
    detail, detail_size, detail_width = _one_line(showable(quote.detail), 280, (36, 30))
    badge = gap + detail_width + 2 * padding if detail else 0
    name = shown_name(quote.name, quote.colour_name)
    name, name_size, name_width = _one_line(name, paper.width - token - badge - 8, (52, 44, 36))
    left = (paper.width - token - name_width - badge) / 2
    paste_token(paper, quote.colour, (left + 32, y), 60)
    write(paper, name, (left + token, y), name_size, INK, align="left")
    if detail:
        start = left + token + name_width + gap + padding
        stroke(paper, [(start + 4, y), (start + detail_width - 4, y)], PALE_GOLD, 52)
        write(paper, detail, (start + detail_width / 2, y), detail_size, MAROON)
    return left + 32
