"""From what people type, and what spreadsheets make of it, to the one spelling that a card holds."""

import re
import unicodedata
from typing import Literal, cast, get_args

from bot.decks.vocabulary import meaning_of
from bot.engine.cards import BACK_TO_START, EFFECTS, GRADES

Column = Literal["type", "text", "grade", "effect"]

_COLUMNS = get_args(Column)
_GRADES: dict[int | None, str] = {int(grade): grade for grade in GRADES}
_EFFECTS: dict[int | None, str] = {int(effect): effect for effect in EFFECTS if effect != BACK_TO_START}

_LINE_BREAK = re.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_NO_BREAK_SPACE = re.compile(r"[\xa0\u2007\u202f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# Not the zero-width joiner, which holds emoji together.
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
# Normalising sorts a run of combining marks in quadratic time, and no language has this many.
_PILE_OF_MARKS = re.compile(r"[^\w\s]{30}")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−÷", "-"))
# '00 and ="00" are the usual tricks for making a spreadsheet leave a number alone.
_NUMBER = re.compile(r"""['’=]?"?([+-]?\d{1,3}(?:[.,]\d{1,2})?(?:[eE][+-]?\d\d)?)"?""")


def clean_text(text: str) -> str:
    """Tidy a text to one kind of line break and of space, one way to write å, and no control characters."""
    text = _NO_BREAK_SPACE.sub(" ", _LINE_BREAK.sub("\n", text))
    text = _INVISIBLE.sub("", _TERMINAL_COLOUR.sub("", text))
    return (text if _PILE_OF_MARKS.search(text) else unicodedata.normalize("NFC", text)).strip()


def column_named(text: str) -> Column | None:
    return cast(Column | None, meaning_of(text, "column", _COLUMNS))


def type_named(text: str) -> str | None:
    return meaning_of(text, "type", ("activity", "grade"))


def label_kind(text: str) -> str | None:
    """What any table means by this heading or sheet name: "cards", "notes" or "other"."""
    return meaning_of(text, "label", ("cards", "notes", "other")) or (column_named(text) and "other")


def grade_named(text: str) -> str | None:
    return _GRADES.get(_whole_number(text))


def effect_named(text: str) -> str | None:
    return meaning_of(text, "effect", (BACK_TO_START,)) or _EFFECTS.get(_whole_number(text))


def _whole_number(text: str) -> int | None:
    match = _NUMBER.fullmatch("".join(text.split()).translate(_DASHES))
    if not match:
        return None
    number = float(match[1].replace(",", "."))
    return int(number) if number.is_integer() else None
