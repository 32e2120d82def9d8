"""One small deck, and ways to save it."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from bot.decks.deck import Card
from bot.decks.files.layout import Choices
from bot.decks.files.reading import read_deck_file
from bot.decks.problems import DeckError

CARDS = (
    Card("activity", 'Ros en "blød" rødgrød, kort; på rim'),
    Card("activity", "=2+2 er en gåde. Løs den"),
    Card("grade", "Censor græd", "12", "+5"),
    Card("grade", "Censor gabte", "02", "0"),
    Card("grade", "Censor sov", "00", "-2"),
    Card("grade", "Censor løb", "-3", "start"),
)
HEADER = ["type", "text", "grade", "effect"]
ROWS = [HEADER, *([card.type, card.text, card.grade, card.effect] for card in CARDS)]
SHEET = "xl/worksheets/sheet1.xml"


def activities(*texts):
    return tuple(Card("activity", text) for text in texts)


def reading_of(data, filename, **choices):
    return read_deck_file(data.encode() if isinstance(data, str) else data, filename, Choices(**choices))


def deck_in(data, filename, **choices):
    reading = reading_of(data, filename, **choices)
    if reading.problems:
        raise DeckError(*reading.problems)
    return reading.deck


def cards_in(data, filename, **choices):
    return deck_in(data, filename, **choices).cards


def problems_in(data, filename):
    with pytest.raises(DeckError) as refusal:
        cards_in(data, filename)
    return refusal.value.problems


def faults_in(data, filename):
    return [(problem.row, problem.cause) for problem in problems_in(data, filename)]


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def edited(data, old, new, part=SHEET):
    parts = unzipped(data)
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new, 1)})


def with_cells(*cells, strings=()):
    """A text column with the cells' XML as Excel writes it, which openpyxl cannot."""
    rows = "".join(f"<row>{cell}</row>" for cell in cells)
    data = edited(workbook(Cards=[["text"]]), "</sheetData>", rows + "</sheetData>")
    parts = unzipped(data)
    items = "".join(f"<si><t>{text}</t></si>" for text in strings)
    parts["xl/sharedStrings.xml"] = (
        f'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">{items}</sst>'
    )
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        "</Types>",
        '<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
        'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>',
    )
    return zipped(parts)
