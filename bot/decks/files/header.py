"""Finding the row that names the columns, among titles and notes."""

from collections.abc import Sequence

from bot.decks.files.rows import Row
from bot.decks.files.spelling import Column, column_named, effect_named, grade_named, type_named

SEARCHED_ROWS = 50
_MAX_TITLE_ROWS = 3


def columns_named(row: Row) -> dict[int, Column]:
    return {index: column for index, text in row.cells.items() if (column := column_named(text))}


def find_header(rows: Sequence[Row]) -> Row | None:
    """The first of the rows that name the text column and the most others."""
    named = [(row, set(columns_named(row).values())) for row in rows[:SEARCHED_ROWS]]
    candidates = [(row, columns) for row, columns in named if "text" in columns]
    if not candidates:
        return None
    header, columns = max(candidates, key=lambda candidate: len(candidate[1]))
    if len(columns) > 1:
        return header
    # The word "text" alone proves little: it may be a card far down a list, or one entry in a
    # legend that explains the columns.
    is_legend = any(others - {"text"} for _, others in named)
    return None if is_legend or rows.index(header) > _MAX_TITLE_ROWS else header


def lacks_header(rows: Sequence[Row]) -> bool:
    """Whether rows with no header are a table of cards all the same, and not notes or a plain list."""
    sample = rows[:SEARCHED_ROWS]
    if any(len(set(columns_named(row).values())) > 1 for row in sample):
        return True
    return 2 * sum(_has_card_columns(list(row.cells.values())) for row in sample) > len(sample)


def _has_card_columns(texts: list[str]) -> bool:
    has_marks = len(texts) > 2 and grade_named(texts[-2]) and effect_named(texts[-1])
    return len(texts) > 1 and bool(has_marks or any(type_named(text) for text in texts))
