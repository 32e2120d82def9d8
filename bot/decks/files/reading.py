"""Reading a deck from a file."""

import re
from pathlib import PurePath

from bot.decks.deck import MAX_FILE_BYTES
from bot.decks.files.layout import Choices
from bot.decks.files.lists import read_as_list
from bot.decks.files.rows import Sheet
from bot.decks.files.sheets import Reading, read_sheets
from bot.decks.files.text_file import TEXT_SUFFIXES, read_text_file
from bot.decks.problems import Cause, DeckError, Problem

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")

_ZIP_SIGNATURE = b"PK\x03\x04"
# The container of .xls, and of an .xlsx with a password.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_FOREIGN_SIGNATURE = re.compile(
    rb"(?P<PDF>%PDF-)|(?P<RTF>\{\\rtf)|(?P<HTML>\s*<(?i:!doctype|html|table))|(?P<XML>\s*<\?xml)"
)


def read_deck_file(data: bytes, filename: str, choices: Choices) -> Reading:
    """The file's cards in its order. It raises `DeckError` for a file that no choice would make a deck.

    This computes for up to a second, so call it off the event loop.
    """
    if len(data) > MAX_FILE_BYTES:
        raise DeckError(Problem(Cause.FILE_TOO_LARGE))
    sheets = _sheets_in(data, PurePath(filename).suffix.lower(), choices.split)
    keep_titles = choices.heading is False
    return read_sheets([read_as_list(s, choices.is_list, keep_titles=keep_titles) for s in sheets], choices)


def _sheets_in(data: bytes, suffix: str, split: bool | None) -> list[Sheet]:
    """Read a file of any supported kind into sheets.

    It goes by the content first, since renaming a file is a common attempt at converting it.
    """
    if not data:
        return []
    if data.startswith(_OLE_SIGNATURE) and suffix != ".doc":
        raise DeckError(Problem(Cause.OLD_OR_LOCKED_WORKBOOK))
    if foreign := _FOREIGN_SIGNATURE.match(data):
        raise DeckError(Problem(Cause.UNSUPPORTED_FORMAT, value=str(foreign.lastgroup)))
    if suffix not in _WORKBOOK_SUFFIXES + TEXT_SUFFIXES:
        raise DeckError(Problem(Cause.UNSUPPORTED_FORMAT, value=suffix))
    if data.startswith(_ZIP_SIGNATURE) or suffix in _WORKBOOK_SUFFIXES:
        # Only now: openpyxl takes 5 MB, and many bots never meet a workbook.
        from bot.decks.files.workbook_file import read_workbook_file

        return read_workbook_file(data)
    return [read_text_file(data, suffix, split)]
