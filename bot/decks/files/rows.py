"""What every file format is read into: numbered rows of cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS
from bot.decks.files.spelling import clean_text
from bot.decks.problems import Cause, DeckError, Problem

MAX_ROWS = 20_000
MAX_COLUMNS = 50
# Leaves room for titles, headers and notes.
_MAX_FILLED_ROWS = MAX_CARDS + 500
# Only a workbook can get here, by showing one long text in many cells.
_MAX_CHARACTERS = 4 * MAX_CARDS * MAX_CARD_LENGTH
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
    raw_length: int = 0
    # How many cells it has, empty ones included.
    width: int = 1
    indented: bool = False


@dataclass(frozen=True)
class Sheet:
    """The rows of a worksheet or a text file.

    `split` is whether a text's lines were divided into columns, and `is_list` whether its marks and
    `titles` were taken out of the rows. Each is None if that is out of the question.
    """

    rows: list[Row]
    name: str = ""
    hidden: bool = False
    split: bool | None = None
    is_list: bool | None = None
    titles: Sequence[Row] = ()

    @property
    def columns(self) -> list[int]:
        return sorted({index for row in self.rows for index in row.cells})


def row_of(number: int, texts: Sequence[str], faults: dict[int, Cause] | None = None) -> Row:
    """Make a row of cleaned texts, without the empty ones."""
    cells, cell_faults = {}, dict(faults or {})
    for index, text in enumerate(texts[:MAX_COLUMNS]):
        if len(text) > MAX_RAW_LENGTH:
            cells[index], cell_faults[index] = text[:MAX_CARD_LENGTH], Cause.TEXT_TOO_LONG
        elif text and (cleaned := clean_text(text)):
            cells[index] = cleaned
    length, indented = sum(map(len, texts[:MAX_COLUMNS])), any(text[:1].isspace() for text in texts[:1])
    return Row(number, cells, cell_faults, raw_length=length, width=len(texts), indented=indented)


class RowCollector:
    """Gathers the filled rows of one file's sheets, and stops as soon as they hold too much."""

    def __init__(self) -> None:
        self._rows_left = _MAX_FILLED_ROWS
        self._characters_left = _MAX_CHARACTERS

    def sheet(self, rows: Iterable[Row], name: str = "") -> Sheet:
        filled = []
        for row in rows:
            if row.cells:
                filled.append(row)
                self._rows_left -= 1
            self._characters_left -= row.raw_length
            if self._rows_left < 0:
                raise DeckError(Problem(Cause.TOO_MANY_CARDS))
            if row.number > MAX_ROWS:
                raise DeckError(Problem(Cause.TOO_MANY_ROWS))
            if self._characters_left < 0:
                raise DeckError(Problem(Cause.WORKBOOK_TOO_LARGE))
        return Sheet(filled, name)
