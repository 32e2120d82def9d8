"""A text file with no header whose lines all fall into the same columns can mean several things."""

from collections import Counter
from dataclasses import replace
from enum import StrEnum

from bot.decks.deck import Deck
from bot.decks.files.rows import Row, Sheet
from bot.decks.files.sheets import deck_from
from bot.decks.problems import Cause, DeckError, Problem


class Reading(StrEnum):
    """What is taken for a card."""

    LINES = "lines"
    CELLS = "cells"
    COLUMN = "column"


class AmbiguousFile(DeckError):
    """A refusal, for a caller that cannot ask which of the `decks` was meant."""

    def __init__(self, decks: dict[Reading, Deck]) -> None:
        super().__init__(Problem(Cause.AMBIGUOUS))
        self.decks = decks


def only_reading(columns: Sheet, lines: Sheet | None) -> Sheet:
    """The file as one column of cards, or `AmbiguousFile`. `lines` is None if they cannot be the cards."""
    lengths: Counter[int] = Counter()
    for row in columns.rows:
        lengths.update({index: len(text) for index, text in row.cells.items()})
    if len(lengths) == 1:
        return columns
    sheets = {Reading.LINES: lines} if lines else {}
    if not any(text.rstrip(".").isdigit() for row in columns.rows for text in row.cells.values()):
        sheets[Reading.CELLS] = Sheet([_cell(row, index) for row in columns.rows for index in row.cells])
    [(fullest, _)] = lengths.most_common(1)
    sheets[Reading.COLUMN] = Sheet([_cell(row, fullest) for row in columns.rows if fullest in row.cells])

    decks = {}
    for reading, sheet in sheets.items():
        try:
            decks[reading] = deck_from([sheet])
        except DeckError:
            continue
    if len(sheets) > 1 and decks:
        raise AmbiguousFile(decks)
    return next(iter(sheets.values()))


def _cell(row: Row, index: int) -> Row:
    faults = {0: row.cell_faults[index]} if index in row.cell_faults else {}
    return replace(row, cells={0: row.cells[index]}, cell_faults=faults)
