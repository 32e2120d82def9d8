"""Reading a deck from a file, or one activity from a form."""

import re
from pathlib import PurePath

from bot.decks.deck import MAX_FILE_BYTES, Card, Deck
from bot.decks.files.rows import Sheet
from bot.decks.files.sheets import deck_from, text_faults
from bot.decks.files.spelling import clean_text
from bot.decks.files.text_file import read_text_file
from bot.decks.problems import Cause, DeckError, Problem, file_too_large

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_DELIMITED_SUFFIXES = (".csv", ".tsv", ".tab")
_PLAIN_SUFFIXES = (".txt", ".text", "")

_ZIP_SIGNATURE = b"PK\x03\x04"
# The container of .xls, and of an .xlsx with a password.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_FOREIGN_SIGNATURES = {
    "PDF": rb"%PDF-",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"(?s)RIFF....WEBP",
    "RTF": rb"\{\\rtf",
    "HTML": rb"(?i)\s*<(!doctype|html|table)",
    "XML": rb"\s*<\?xml",
}


def read_deck(data: bytes, filename: str) -> Deck:
    """The file's cards in its order, or a `DeckError` with all that is wrong with it.

    This computes for up to a second, so call it off the event loop.
    """
    if len(data) > MAX_FILE_BYTES:
        raise file_too_large()
    return deck_from(_read_sheets(data, PurePath(filename).suffix.lower()))


def read_activity(text: str) -> Card:
    """One typed activity, cleaned and limited as those in a file."""
    text = clean_text(text)
    if problems := [Problem(cause, value=value) for cause, value in text_faults(text)]:
        raise DeckError(*problems)
    return Card("activity", text)


def _read_sheets(data: bytes, suffix: str) -> list[Sheet]:
    """Goes by the content first, since renaming a file is a common attempt at converting it."""
    if not data:
        return []
    if data.startswith(_OLE_SIGNATURE) and suffix != ".doc":
        raise DeckError(Problem(Cause.OLD_OR_LOCKED_WORKBOOK))
    for name, signature in _FOREIGN_SIGNATURES.items():
        if re.match(signature, data):
            raise DeckError(Problem(Cause.UNSUPPORTED_FORMAT, value=name))
    if suffix not in (*_WORKBOOK_SUFFIXES, *_DELIMITED_SUFFIXES, *_PLAIN_SUFFIXES):
        raise DeckError(Problem(Cause.UNSUPPORTED_FORMAT, value=suffix))
    if data.startswith(_ZIP_SIGNATURE) or suffix in _WORKBOOK_SUFFIXES:
        # Only now: openpyxl takes 5 MB, and many bots never meet a workbook.
        from bot.decks.files.workbook_file import read_workbook_file

        return read_workbook_file(data)
    return [read_text_file(data, is_spreadsheet=suffix in _DELIMITED_SUFFIXES)]
