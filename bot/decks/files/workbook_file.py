"""Rows from an .xlsx workbook."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from bot.decks.files.rows import MAX_COLUMNS, MAX_RAW_LENGTH, Row, RowCollector, Sheet, row_of
from bot.decks.files.workbook_limits import MeasuredWorkbook
from bot.decks.problems import Cause, DeckError, Problem

_FORMULA_LITERAL = re.compile(r""""[^"]*"|'[^']*'|\[[^][]*]""")
_TWO_WORDS = re.compile(r"\w[.!?]? +[^\W\d]{2,}+(?![\w(!])")


def read_workbook_file(data: bytes) -> list[Sheet]:
    """The sheets in order. Hidden ones come last, and are not read."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            workbook = MeasuredWorkbook(archive)
        return _read_sheets(workbook)
    except (DeckError, ImportError):
        raise
    except Exception as error:
        # Between them zipfile, expat and openpyxl answer a damaged file with nearly every exception there is.
        raise DeckError(Problem(Cause.BROKEN_WORKBOOK)) from error


def _read_sheets(workbook: MeasuredWorkbook) -> list[Sheet]:
    # openpyxl gives a formula or its saved result, never both.
    shown = _worksheets(workbook, results=True)
    typed = _worksheets(workbook, results=False) if workbook.has_formulas else [None] * len(shown)
    visible = [pair for pair in zip(shown, typed, strict=True) if pair[0].sheet_state == "visible"]
    collector = RowCollector()
    sheets = [collector.sheet(_rows(*pair), pair[0].title) for pair in visible]
    return sheets + [Sheet([], sheet.title, hidden=True) for sheet in shown if sheet.sheet_state != "visible"]


def _worksheets(workbook: MeasuredWorkbook, *, results: bool) -> list[Any]:
    sheets: list[Any] = load_workbook(
        workbook.file, read_only=True, data_only=results, keep_links=False
    ).worksheets
    for sheet in sheets:
        # Some programs state too small a size, and openpyxl would stop there.
        sheet.reset_dimensions()
    return sheets


def _rows(shown_sheet: Any, typed_sheet: Any) -> Iterator[Row]:
    typed_rows = typed_sheet.iter_rows() if typed_sheet else None
    for number, shown in enumerate(shown_sheet.iter_rows(), 1):
        typed = next(typed_rows) if typed_rows else shown
        if cells := list(map(_read_cell, shown[:MAX_COLUMNS], typed)):
            faults = {index: fault for index, (_, fault) in enumerate(cells) if fault}
            yield row_of(number, [text for text, _ in cells], faults)


def _read_cell(shown: Any, typed: Any) -> tuple[str, Cause | None]:
    value = shown.value
    if typed.data_type == "f":
        formula = typed.value if isinstance(typed.value, str) else "="
        if _is_sentence(formula):
            # Excel puts the "=" in front of a text that begins with a sign.
            return formula[1:] if formula.startswith(("=-", "=+")) else formula, None
        # A result that is an empty text has the type "str".
        if value is None and shown.data_type != "str":
            return formula, Cause.FORMULA_WITHOUT_RESULT
    if value is None:
        return "", None
    if shown.data_type == "e":
        return str(value), Cause.FORMULA_ERROR
    if isinstance(value, str):
        text = unescape(value) if len(value) <= MAX_RAW_LENGTH else value
        # An emoji may come as two escapes, one for each half of its UTF-16 pair.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass"), None
    if shown.data_type != "n" or "%" in shown.number_format:
        return str(value), Cause.CONVERTED_CELL
    return f"{value:.15g}", None


def _is_sentence(formula: str) -> bool:
    """Whether it is a card that only begins with "=", which some programs store as a formula."""
    return len(formula) <= MAX_RAW_LENGTH and bool(_TWO_WORDS.search(_FORMULA_LITERAL.sub("()", formula)))
