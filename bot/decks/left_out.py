"""Putting into words what a reading of a file leaves out."""

from collections.abc import Iterable
from string import ascii_uppercase

from bot.decks.files.layout import Layout
from bot.decks.files.sheets import Reading, title_rows
from bot.decks.problems import shortened
from bot.i18n import Texts

_NAMED_AT_MOST = 3


def left_out(reading: Reading, texts: Texts) -> list[str]:
    """Say what reading a file left out, in a line of plain text for each kind.

    The lines quote the file, so escape them before showing markdown.
    """

    def quoted(value: str) -> str:
        return texts("deckfile-quoted", value=shortened(value))

    layouts, read = reading.layouts, [layout.sheet for layout in reading.layouts]
    above = (row for each in layouts for row in (*each.sheet.titles, *title_rows(each), each.header) if row)
    kinds = {
        "sheets": [quoted(sheet.name) for sheet in reading.sheets if sheet.rows and sheet not in read],
        "hidden-sheets": [quoted(sheet.name) for sheet in reading.sheets if sheet.hidden],
        "columns": [
            f"{column_letter(index)} {quoted(top_cell(layout, index))}"
            for layout in layouts
            for index in layout.sheet.columns
            if layout.columns and index not in (*layout.columns, *layout.marks)
        ],
        "headings": [quoted(" · ".join(row.cells.values())) for row in above],
    }
    lines = [_line(texts, kind, names) for kind, names in kinds.items() if names]
    return lines + ([texts("deckfile-left-repeats", count=reading.repeats)] if reading.repeats else [])


def column_letter(index: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def top_cell(layout: Layout, column: int) -> str:
    """What a column is known by: its heading, or else its first text."""
    rows = filter(None, (layout.header, *layout.sheet.rows))
    return next((row.cells[column] for row in rows if column in row.cells), "")


def _line(texts: Texts, kind: str, names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    listed = ", ".join(distinct[:_NAMED_AT_MOST]) + (" …" if distinct[_NAMED_AT_MOST:] else "")
    return texts(f"deckfile-left-{kind}", count=len(distinct), names=listed)
