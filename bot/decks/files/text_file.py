"""Rows from CSV, TSV, Markdown and plain text."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import count, islice
from math import inf

from charset_normalizer import from_bytes

from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS
from bot.decks.files.layout import SEARCHED_ROWS, columns_named, find_header, has_card_columns
from bot.decks.files.rows import MAX_COLUMNS, MAX_ROWS, Row, RowCollector, Sheet, row_of
from bot.decks.problems import Cause, DeckError, Problem

_SPREADSHEETS, _MARKDOWN = (".csv", ".tsv", ".tab"), (".md", ".markdown")
TEXT_SUFFIXES = (*_SPREADSHEETS, *_MARKDOWN, ".txt", ".text", "")
_DELIMITERS = "\t;,|"
# Never in a text, so it reads each row as one cell.
_NO_DELIMITER = "\0"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^\w\s"]|\t)"?[;,\t ]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
# A line across the page, or under a title or a table's header.
_RULE = re.compile(r"^[ |:]*+[-=*_]{3}[-=*_ |:]*+$", re.MULTILINE)
# An escape, a link, or emphasis. The one group that takes part holds what is seen.
_MARKUP = re.compile(
    r"\\([^\w\s]|_)|\[([^][\n]++)]\([^()\s]*+\)|\*{1,3}+([^\s*][^*\n]*+)(?<![\s\\])\*{1,3}+"
    r"|\b_{1,2}+([^\W_][^_\n]*+)(?<![\s\\])_{1,2}+\b|`([^`\n]++)`"
)
# In words.
_LONGEST_LABEL = 2


def read_text_file(data: bytes, suffix: str, split: bool | None) -> Sheet:
    """The lines, whole or `split` into columns. If that is None, they are split if they look like a table.

    In whole lines, quotes are CSV's only in a spreadsheet's file. In plain text they are the writer's.
    """
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    delimiters, is_spreadsheet = _DELIMITERS, suffix in _SPREADSHEETS
    if declared := _DECLARED_DELIMITER.match(text):
        # Excel hides this line, so it gets no row number.
        text, delimiters, is_spreadsheet = text[declared.end() :], declared[1], True
    # A card in quotes is one row, however many lines it has.
    if text.count("\n") > MAX_ROWS + min(text.count('"') // 2, MAX_CARDS) * MAX_CARD_LENGTH:
        raise DeckError(Problem(Cause.TOO_MANY_ROWS))
    if suffix in _MARKDOWN:
        text = _MARKUP.sub(lambda markup: "".join(markup.groups("")), _RULE.sub("", text))
    lines = StringIO(text + "\n").readlines()
    signs = {each: _signs_of_table(lines, each, is_spreadsheet) for each in delimiters if each in text}
    delimiter = max(signs, key=lambda each: signs[each], default=delimiters[0])
    _, header_width, is_regular, share = signs.get(delimiter, (0, 0, False, 0))
    is_table = bool(header_width or is_regular or declared)
    if split is None and (is_table or share > 0.5):
        split = is_table
    if split or is_spreadsheet:
        rows = _records(lines, delimiter if split else _NO_DELIMITER)
    else:
        rows = (row_of(number, [line]) for number, line in enumerate(lines, 1))
    sheet = RowCollector().sheet(rows)
    # No card has a tab of its own, so with tabs only a header sets a width.
    widths = (row.width for row in sheet.rows if row.width > 1 and delimiter != "\t")
    width = header_width or min(widths, default=0)
    return Sheet([_within(width, row) for row in sheet.rows], split=split)


def _decode(data: bytes) -> str:
    # Left to choose among all encodings, it garbles æøå in short files from Windows.
    # It must not judge the text either: a symbol font's bullet from Word would count against UTF-8.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise DeckError(Problem(Cause.NOT_TEXT))
    return str(match)


def _signs_of_table(lines: list[str], delimiter: str, is_spreadsheet: bool) -> tuple[int, int, bool, float]:
    """What the delimiter brings out, with the strongest sign first.

    They are how many columns a header names, its width, whether rows are regular, and the share divided.
    """
    filled = (row for row in islice(_records(lines, delimiter), MAX_ROWS) if row.cells)
    rows = list(islice(filled, SEARCHED_ROWS))
    labels = width = 0
    if (header := find_header(rows)) and header.width > 1:
        known = len(columns_named(header))
        # A sentence that happens to end in ", text" is no header.
        has_phrase = any(len(cell.split()) > _LONGEST_LABEL for cell in header.cells.values())
        is_sentence = has_phrase and _is_punctuation(delimiter, lines[header.number - 1], [header])
        if known > 1 or delimiter == "\t" or (is_spreadsheet and not is_sentence):
            labels, width = known, header.width
    is_grid = len(rows) > 1 and all(row.width == rows[0].width > 1 for row in rows)
    is_regular = is_spreadsheet and is_grid and not _is_punctuation(delimiter, "".join(lines), rows)
    share = sum(row.width > 1 for row in rows) / max(1, len(rows))
    return labels, width, is_regular or has_card_columns(rows), share


def _within(width: int, row: Row) -> Row:
    """Mark a row as faulty if it has a cell past the last column: a delimiter has cut a text in two."""
    return replace(row, fault=Cause.CELL_PAST_HEADER) if 0 < width <= max(row.cells, default=0) else row


def _is_punctuation(delimiter: str, text: str, rows: list[Row]) -> bool:
    """Whether a delimiter is only punctuation in the cards' texts.

    A spreadsheet puts no space after a delimiter, and a card in a later column would have a capital.
    """
    is_spaced = delimiter != "\t" and not re.search(rf"{re.escape(delimiter)}(?![^\S\n])", text)
    initials = (cell[0] for row in rows for index, cell in row.cells.items() if index)
    return is_spaced and not all(initial.isupper() for initial in initials)


def _records(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Parse lines into rows, numbered as in a spreadsheet: a cell with line breaks is still one row."""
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
                yield Row(number, {0: line}, fault=Cause.UNCLOSED_QUOTE)
                continue
            # Typed by hand, or saved by a program that never quotes: "Hello" said the fox.
            cells = [_unquoted(cell.strip()) for cell in cells[:MAX_COLUMNS]]
        yield row_of(number, cells)


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
