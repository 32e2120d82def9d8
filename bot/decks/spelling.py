"""From what people type, and what spreadsheets make of it, to the one spelling that a card holds."""

import re
import unicodedata
from typing import Literal

from bot.engine.cards import BACK_TO_START, EFFECTS, GRADES

Column = Literal["type", "text", "grade", "effect"]
CardType = Literal["activity", "grade"]

_COLUMN_WORDS: dict[Column, tuple[str, ...]] = {
    "type": ("type", "cardtype", "korttype"),
    "text": ("text", "cardtext", "tekst", "korttekst"),
    "grade": ("grade", "karakter"),
    "effect": ("effect", "effekt", "virkning"),
}
_TYPE_WORDS: dict[CardType, tuple[str, ...]] = {
    "activity": ("activity", "activities", "activitycard", "aktivitet", "aktiviteter", "aktivitetskort"),
    "grade": ("grade", "grades", "gradecard", "karakter", "karakterer", "karakterkort"),
}
_START_WORDS = ("start", "tostart", "backtostart", "tilstart", "tilbagetilstart")
_LONGEST_WORD = 60

_COLUMNS = {word: column for column, words in _COLUMN_WORDS.items() for word in words}
_TYPES = {word: card_type for card_type, words in _TYPE_WORDS.items() for word in words}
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
    """One kind of line break and of space, one way to write å, and no control characters."""
    text = _NO_BREAK_SPACE.sub(" ", _LINE_BREAK.sub("\n", text))
    text = _INVISIBLE.sub("", _TERMINAL_COLOUR.sub("", text))
    return (text if _PILE_OF_MARKS.search(text) else unicodedata.normalize("NFC", text)).strip()


def column_named(text: str) -> Column | None:
    return _COLUMNS.get(_word(text))


def type_named(text: str) -> CardType | None:
    return _TYPES.get(_word(text))


def grade_named(text: str) -> str | None:
    return _GRADES.get(_whole_number(text))


def effect_named(text: str) -> str | None:
    return BACK_TO_START if _word(text) in _START_WORDS else _EFFECTS.get(_whole_number(text))


def _word(text: str) -> str:
    if len(text) > _LONGEST_WORD:
        return ""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()


def _whole_number(text: str) -> int | None:
    match = _NUMBER.fullmatch("".join(text.split()).translate(_DASHES))
    if not match:
        return None
    number = float(match[1].replace(",", "."))
    return int(number) if number.is_integer() else None
