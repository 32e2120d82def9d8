"""What every file format is read into: numbered rows of cells."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS
from bot.decks.problems import Cause, DeckError, Problem
from bot.decks.spelling import clean_text

MAX_ROWS = 20_000
MAX_COLUMNS = 50
# Leaves room for titles, headers and notes.
MAX_FILLED_ROWS = MAX_CARDS + 500
# Cleaning shortens a text, but not this much: an escape in a workbook takes seven characters.
MAX_RAW_LENGTH = 8 * MAX_CARD_LENGTH


@dataclass(frozen=True)
class Row:
    """The filled cells of a row, by column index.

    A `fault` keeps the whole row from being read. `cell_faults` matter only in the deck's own columns.
    """

    number: int
    cells: dict[int, str]
    cell_faults: dict[int, Cause] = field(default_factory=dict)
    fault: Cause | None = None


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    name: str = ""


def row_of(number: int, texts: Iterable[str], faults: dict[int, Cause] | None = None) -> Row:
    """Cleans the texts, and leaves out the empty ones."""
    row = Row(number, {}, dict(faults or {}))
    for index, text in enumerate(texts):
        if len(text) > MAX_RAW_LENGTH:
            row.cells[index] = text[:MAX_CARD_LENGTH]
            row.cell_faults[index] = Cause.TEXT_TOO_LONG
        elif text and (cleaned := clean_text(text)):
            row.cells[index] = cleaned
    return row


def filled_rows(rows: Iterable[Row], limit: int = MAX_FILLED_ROWS) -> list[Row]:
    """Stops reading as soon as there are too many."""
    filled = []
    for row in rows:
        if row.cells:
            filled.append(row)
        if len(filled) > limit:
            raise DeckError(Problem(Cause.TOO_MANY_CARDS))
        if row.number > MAX_ROWS:
            raise DeckError(Problem(Cause.TOO_MANY_ROWS))
    return filled
