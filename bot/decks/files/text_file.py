"""Rows from CSV, TSV and plain text."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import count, islice
from math import inf

from charset_normalizer import from_bytes

from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS
from bot.decks.files.header import SEARCHED_ROWS, columns_named, find_header, lacks_header
from bot.decks.files.readings import only_reading
from bot.decks.files.rows import MAX_COLUMNS, MAX_ROWS, Row, RowCollector, Sheet, row_of
from bot.decks.problems import Cause, DeckError, Problem

_DELIMITERS = "\t;,|"
# Never in a text, so it reads each row as one cell.
_NO_DELIMITER = "\0"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^\w\s"]|\t)"?[;,\t ]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
# In words.
_LONGEST_LABEL = 2

StoredGame = tuple[Row, int]
"""A row, and how many cells it has, empty ones included."""


def read_text_file(data: bytes, *, is_spreadsheet: bool) -> Sheet:
    """A table if it has a header, or else a list of activities.

    In a list, quotes are CSV's only if the file `is_spreadsheet`; in plain text they are the writer's own.
    A list that may as well be columns is an `AmbiguousFile`.
    """
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    delimiters = _DELIMITERS
    if declared := _DECLARED_DELIMITER.match(text):
        # Excel hides this line, so it gets no row number.
        text, delimiters, is_spreadsheet = text[declared.end() :], declared[1], True
    # A card in quotes is one row, however many lines it has.
    if text.count("\n") > MAX_ROWS + min(text.count('"') // 2, MAX_CARDS) * MAX_CARD_LENGTH:
        raise DeckError(Problem(Cause.TOO_MANY_ROWS))
    lines = StringIO(text + "\n").readlines()
    samples = {delimiter: _sample(lines, delimiter) for delimiter in delimiters if delimiter in text}

    if table := _read_table(lines, samples, is_spreadsheet):
        return table
    for delimiter, sample in samples.items():
        rows = [row for row, _ in sample]
        if lacks_header(rows):
            return _sheet(lines, delimiter)
        if is_spreadsheet and _is_grid(sample) and (declared or not _is_punctuation(delimiter, text, rows)):
            if any(lacks_header([row]) for row in rows):
                return _sheet(lines, delimiter)
            has_columns = declared or delimiter == "\t" or _has_quoted_cells(delimiter, text)
            whole = None if has_columns else _sheet(lines, _NO_DELIMITER)
            return only_reading(_sheet(lines, delimiter), whole)
    if is_spreadsheet:
        return _sheet(lines, _NO_DELIMITER)
    return RowCollector().sheet(row_of(number, [line]) for number, line in enumerate(lines, 1))


def _decode(data: bytes) -> str:
    # Left to choose among all encodings, it garbles æøå in short files from Windows.
    # It must not judge the text either: a symbol font's bullet from Word would count against UTF-8.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise DeckError(Problem(Cause.NOT_TEXT))
    return str(match)


def _sheet(lines: list[str], delimiter: str) -> Sheet:
    return RowCollector().sheet(row for row, _ in _records(lines, delimiter))


def _sample(lines: list[str], delimiter: str) -> list[StoredGame]:
    stored_games = islice(_records(lines, delimiter), MAX_ROWS)
    return list(islice((stored for stored in stored_games if stored[0].cells), SEARCHED_ROWS))


def _read_table(lines: list[str], samples: dict[str, list[StoredGame]], is_spreadsheet: bool) -> Sheet | None:
    """Splits at the delimiter that brings out the fullest header."""
    candidates = []
    for delimiter, sample in samples.items():
        if header := find_header([row for row, _ in sample]):
            width = next(width for row, width in sample if row is header)
            named = len(columns_named(header))
            # A sentence that happens to end in ", text" is no header.
            has_labels = is_spreadsheet and not _is_sentence(header, delimiter, lines)
            if width > 1 and (named > 1 or has_labels or delimiter == "\t"):
                candidates.append((named, width, delimiter))
    if not candidates:
        return None
    _, width, delimiter = max(candidates)
    return RowCollector().sheet(_within(width, row) for row, _ in _records(lines, delimiter))


def _within(width: int, row: Row) -> Row:
    """A cell past the header's last means that a delimiter in a text has cut it in two."""
    return replace(row, fault=Cause.CELL_PAST_HEADER) if max(row.cells, default=0) >= width else row


def _is_grid(sample: list[StoredGame]) -> bool:
    widths = {width for _, width in sample}
    return len(sample) > 1 and len(widths) == 1 and widths != {1}


def _is_punctuation(delimiter: str, text: str, rows: list[Row]) -> bool:
    """A spreadsheet puts no space after a delimiter, and a card in a later column would have a capital."""
    is_spaced = delimiter != "\t" and not re.search(rf"{re.escape(delimiter)}(?![^\S\n])", text)
    initials = (cell[0] for row in rows for index, cell in row.cells.items() if index)
    return is_spaced and not all(initial.isupper() for initial in initials)


def _is_sentence(row: Row, delimiter: str, lines: list[str]) -> bool:
    has_phrase = any(len(cell.split()) > _LONGEST_LABEL for cell in row.cells.values())
    return has_phrase and _is_punctuation(delimiter, lines[row.number - 1], [row])


def _has_quoted_cells(delimiter: str, text: str) -> bool:
    return re.search(rf'"{re.escape(delimiter)}(?! )|{re.escape(delimiter)}"', text) is not None


def _records(lines: list[str], delimiter: str) -> Iterator[StoredGame]:
    """Numbered as a spreadsheet shows them: a cell with line breaks is still one row."""
    position = failed_at = 0
    for number in count(1):
        if position == len(lines):
            return
        # Lines that an unclosed quote ran over are read singly, or each could run to the end again.
        end = position + 1 if position < failed_at else len(lines)
        rest = (lines[index] for index in range(position, end))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            position += reader.line_num
        except csv.Error:
            # The next line gets a fresh start, so that its problems are found too.
            failed_at = max(failed_at, position + reader.line_num - 1)
            line = lines[position]
            position += 1
            cells = line.split(delimiter)
            if any(cell.count('"') % 2 for cell in cells):
                yield Row(number, {0: line}, fault=Cause.UNCLOSED_QUOTE), 1
                continue
            # Typed by hand, or saved by a program that never quotes: "Hello" said the fox.
            cells = [_unquoted(cell.strip()) for cell in cells[:MAX_COLUMNS]]
        yield row_of(number, cells[:MAX_COLUMNS]), len(cells)


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
