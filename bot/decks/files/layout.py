"""Where a sheet has its heading and its cards: a first guess, and the choices that overrule it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.decks.files.rows import Row, Sheet
from bot.decks.files.spelling import Column, column_named, effect_named, grade_named, label_kind, type_named

SEARCHED_ROWS = 50
NO_MARK = ("", "-", "–", "—")
_MAX_TITLE_ROWS = 3


@dataclass(frozen=True)
class Choices:
    """How a manager wants a file read. What is empty or None is guessed.

    Sheets and columns count from 0. Chosen `columns` hold activities and nothing else.
    """

    sheets: frozenset[int] = frozenset()
    columns: frozenset[int] = frozenset()
    heading: bool | None = None
    split: bool | None = None
    is_list: bool | None = None


@dataclass(frozen=True)
class Layout:
    """Where a sheet has its cards: the texts in `columns`, and what else a grade card has in `marks`."""

    sheet: Sheet
    header: Row | None
    columns: list[int]
    marks: dict[int, Column]
    # A table of grade cards beside other sheets, which the choices are then meant for.
    is_fixed: bool = False


def sheets_with_cards(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Pick the sheets that say that they hold cards; or if none does, all that are not called notes."""
    filled = [sheet for sheet in sheets if sheet.rows]
    said = [s for s in filled if named_header(s.rows) or type_named(s.name) or has_card_columns(s.rows)]
    return said or [sheet for sheet in filled if label_kind(sheet.name) != "notes"] or filled


def layout_of(sheet: Sheet, choices: Choices, *, is_alone: bool) -> Layout:
    """Work out where a sheet has its cards.

    Grade cards with no header must not pass for activities, so they get no `columns` unless chosen.
    """
    rows, header = sheet.rows, None if sheet.is_list else find_header(sheet.rows)
    names = columns_named(header) if header else {}
    columns = [index for index in names if names[index] == "text"]
    marks: dict[int, Column] = {index: name for index, name in names.items() if name != "text"}
    values = (row.cells.get(i, "") for row in rows for i in marks if marks[i] != "type")
    if all(value in NO_MARK or column_named(value) for value in values):
        marks = {}
    is_fixed = not is_alone and bool(columns) and {"grade", "effect"} <= set(marks.values())
    chosen = sorted(choices.columns.intersection(sheet.columns))
    if is_fixed or (marks and columns and not chosen):
        return Layout(sheet, header, columns, marks, is_fixed)
    marks = {} if chosen else marks
    free = [index for index in sheet.columns if index not in marks]
    labelled = [i for i in free if header and label_kind(header.cells.get(i, "")) == "cards"]
    body = rows[rows.index(header) + 1 :] if header else rows
    columns = columns[:1] or [index for index in labelled if _wordiness(body, index)]
    columns = columns or sorted(free, key=lambda index: -_wordiness(body, index))[:1]
    if not (header or sheet.is_list) and _stands_out(rows, columns[0]):
        header = rows[0]
    if choices.heading is not None and not sheet.titles:
        header = (header or rows[0]) if choices.heading else None
    if not marks and (type_named(sheet.name) == "grade" or (not header and any(map(_ends_in_marks, rows)))):
        columns = []
    return Layout(sheet, header, chosen or columns, marks)


def columns_named(row: Row) -> dict[int, Column]:
    return {index: column for index, text in row.cells.items() if (column := column_named(text))}


def named_header(rows: Sequence[Row]) -> Row | None:
    """The first of the rows that name the text column and the most others."""
    named = [(row, set(columns_named(row).values())) for row in rows[:SEARCHED_ROWS]]
    header, names = max(named, key=lambda each: ("text" in each[1], len(each[1])), default=(None, set()))
    # The word "text" alone proves little: it may be a card far down a list, or an entry in a legend.
    is_alone = header in rows[: _MAX_TITLE_ROWS + 1] and all(others <= {"text"} for _, others in named)
    return header if len(names) > 1 or (names and is_alone) else None


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row that names the columns, in a deck's own words or in other usual ones, below any titles."""
    if header := named_header(rows):
        return header
    for position, row in enumerate(rows[:-1][: _MAX_TITLE_ROWS + 1]):
        labels = [index for index, text in row.cells.items() if label_kind(text)]
        if len(row.cells) > 1:
            # A column of "truth" and "dare" holds such words all the way down.
            below = rows[position + 1 : position + 4]
            return None if all(any(label_kind(r.cells.get(i, "")) for r in below) for i in labels) else row
        if labels and (position == 0 or row.number > rows[position - 1].number + 1):
            return row if label_kind(row.cells[labels[0]]) == "cards" else None
    return None


def has_card_columns(rows: Sequence[Row]) -> bool:
    """Whether most rows have a card's type, or its grade and effect, beside another cell."""
    sample = rows[:SEARCHED_ROWS]
    wide = (row for row in sample if len(row.cells) > 1)
    return 2 * sum(_ends_in_marks(r) or any(map(type_named, r.cells.values())) for r in wide) > len(sample)


def _ends_in_marks(row: Row) -> bool:
    texts = list(row.cells.values())
    return len(texts) > 2 and bool(grade_named(texts[-2]) and effect_named(texts[-1]))


def _stands_out(rows: Sequence[Row], column: int) -> bool:
    """Whether the first row is a word above numbers or sentences, or a question above answers."""
    first, *rest = rows[:SEARCHED_ROWS]
    if len(rest) < 2:
        return False
    traits = (lambda text: _words(text) == 1), (lambda text: text.endswith(("?", ":")))
    top, below = first.cells.get(column, ""), [row.cells.get(column, "") for row in rest]
    return any(has(top) and 10 * sum(map(has, below)) < len(below) for has in traits) or any(
        _words(text) and all(row.cells.get(index, "")[:1].isdigit() for row in rest)
        for index, text in first.cells.items()
        if index != column
    )


def _wordiness(rows: Sequence[Row], column: int) -> int:
    """Count the words in a column's distinct cells. Numbers, dates and addresses count for nothing."""
    return sum(map(_words, {row.cells.get(column, "") for row in rows[:SEARCHED_ROWS]}))


def _words(text: str) -> int:
    return sum(word.strip(".,;:!?()\"'“”»«").isalpha() for word in text.split())
