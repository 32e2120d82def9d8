"""Writing a deck as an .xlsx workbook that people can go on editing."""

import re
from io import BytesIO

from bot.decks.builtin import builtin_deck
from bot.decks.deck import Card, Deck
from bot.decks.vocabulary import usual_word
from bot.i18n import Texts

_COLUMN_WIDTHS = {"type": 12, "text": 80, "grade": 11, "effect": 11}
_TEXT_FORMAT = "@"
# A workbook spells what XML cannot hold as `_x000D_`. openpyxl's own `escape` misses some of it.
_NEEDS_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_EXAMPLES = ("complaint", "forecast", "speech", "recipe")


def write_deck(deck: Deck, language: str) -> bytes:
    # Only now, as in `reading`.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    words = Texts(language)
    header = [usual_word(words, "column", column) for column in _COLUMN_WIDTHS]
    spare = usual_word(words, "type", "spare")
    rows = [[usual_word(words, "type", card.type), card.text, card.grade, card.effect] for card in deck.cards]
    rows += [[spare, card.text, card.grade, ""] for card in deck.spare_texts]
    wrapped = Alignment(wrap_text=True, vertical="top")

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = words("deckfile-sheet-name")
    sheet.freeze_panes = "A2"
    for letter, width in zip("ABCD", _COLUMN_WIDTHS.values(), strict=True):
        # New rows take the column's format, so 00 and +2 stay as they are typed.
        column = sheet.column_dimensions[letter]
        column.width, column.number_format, column.alignment = width, _TEXT_FORMAT, wrapped
    for number, texts in enumerate([header, *rows], 1):
        for index, text in enumerate(texts, 1):
            cell = sheet.cell(number, index, escape(text) or None)
            cell.number_format, cell.alignment = _TEXT_FORMAT, wrapped
            if text:
                # Or openpyxl would store "=1+1" as a formula.
                cell.data_type = "s"
    for heading in sheet[1]:
        heading.font = Font(name="Calibri", size=11, bold=True)

    file = BytesIO()
    book.save(file)
    return file.getvalue()


def escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def write_template(language: str) -> bytes:
    """Write a file of example activities, with all the built-in grades.

    A deck with any grades uses only its own, so a few would not do.
    """
    words = Texts(language)
    activities = tuple(Card("activity", words(f"deckfile-example-{name}")) for name in _EXAMPLES)
    return write_deck(Deck(activities + builtin_deck("mixed", language).grades), language)
