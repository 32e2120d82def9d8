"""From sheets of rows to a deck, or to every problem in them."""

from collections.abc import Iterator, Sequence

from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS, Card, Deck
from bot.decks.files.header import columns_named, find_header, lacks_header
from bot.decks.files.rows import Row, Sheet
from bot.decks.files.spelling import Column, effect_named, grade_named, names_spare_text, type_named
from bot.decks.problems import Cause, DeckError, Problem
from bot.decks.vocabulary import formula_errors

Fault = tuple[Cause, str]

_NOTHING = ("", "-", "–", "—")


def deck_from(sheets: Sequence[Sheet]) -> Deck:
    results = list(_read_sheets([sheet for sheet in sheets if sheet.rows]))
    cards = tuple(result for result in results if isinstance(result, Card))
    if len(cards) > MAX_CARDS:
        raise DeckError(Problem(Cause.TOO_MANY_CARDS))
    if problems := [result for result in results if isinstance(result, Problem)]:
        raise DeckError(*problems)
    spare_texts = tuple(card for card in cards if card.grade and not card.effect)
    if len(cards) == len(spare_texts):
        raise DeckError(Problem(Cause.NO_CARDS))
    return Deck(tuple(card for card in cards if card.effect or not card.grade), spare_texts)


def text_faults(text: str) -> Iterator[Fault]:
    if not text:
        yield Cause.MISSING_TEXT, ""
    elif len(text) > MAX_CARD_LENGTH:
        yield Cause.TEXT_TOO_LONG, text
    elif text in formula_errors():
        yield Cause.FORMULA_ERROR, text


def _read_sheets(sheets: Sequence[Sheet]) -> Iterator[Card | Problem]:
    """Reads every sheet that holds cards, and passes over notes."""
    has_cards = False
    for sheet in sheets:
        if header := find_header(sheet.rows):
            yield from _read_table(sheet, header)
        elif len(sheets) == 1 or type_named(sheet.name) or lacks_header(sheet.rows):
            yield from _read_list(sheet)
        else:
            continue
        has_cards = True
    if sheets and not has_cards:
        yield Problem(Cause.NO_HEADER)


def _read_list(sheet: Sheet) -> Iterator[Card | Problem]:
    """A lone column of activities needs no header."""
    filled_columns = {index for row in sheet.rows for index in row.cells}
    if len(filled_columns) > 1 or type_named(sheet.name) == "grade":
        yield Problem(Cause.NO_HEADER, sheet.rows[0].number, sheet=sheet.name)
        return
    (index,) = filled_columns
    has_heading = type_named(sheet.rows[0].cells[index]) == "activity"
    for row in sheet.rows[1:] if has_heading else sheet.rows:
        yield from _read_row(sheet, row, {index: "text"})


def _read_table(sheet: Sheet, header: Row) -> Iterator[Card | Problem]:
    columns = columns_named(header)
    names = list(columns.values())
    if repeated := [index for index, column in columns.items() if names.count(column) > 1]:
        yield Problem(Cause.REPEATED_COLUMN, header.number, header.cells[repeated[-1]], sheet.name)
        return
    # What is above the header is a title, unless sorting the sheet has put cards there.
    is_sorted_in = any(_is_marked_as_card(row, columns) for row in sheet.rows if row.number < header.number)
    for row in sheet.rows:
        is_title = row.number < header.number and not is_sorted_in
        if not (is_title or _repeats_header(row, header, columns) or _is_unused(row, columns)):
            yield from _read_row(sheet, row, columns)


def _values(row: Row, columns: dict[int, Column]) -> dict[Column, str]:
    return {column: row.cells[index] for index, column in columns.items() if index in row.cells}


def _is_marked_as_card(row: Row, columns: dict[int, Column]) -> bool:
    values = _values(row, columns)
    return "text" in values and bool(
        type_named(values.get("type", "")) or grade_named(values.get("grade", ""))
    )


def _repeats_header(row: Row, header: Row, columns: dict[int, Column]) -> bool:
    """As where two decks were pasted under each other."""
    return row is header or (len(columns) > 1 and columns_named(row) == columns)


def _is_unused(row: Row, columns: dict[int, Column]) -> bool:
    """A row made ready for a card that never came, with just a running number or a type."""
    values = _values(row, columns)
    only_a_type = len(row.cells) == 1 and type_named(values.get("type", "")) is not None
    return row.fault is None and (not values or only_a_type)


def _read_row(sheet: Sheet, row: Row, columns: dict[int, Column]) -> Iterator[Card | Problem]:
    if row.fault:
        faults = [(row.fault, row.cells[max(row.cells)])]
    else:
        faults = [(cause, row.cells[index]) for index, cause in row.cell_faults.items() if index in columns]
    if not faults:
        card, faults = _card_from(_values(row, columns))
        if not faults:
            yield card
    for cause, value in faults:
        yield Problem(cause, row.number, value, sheet.name)


def _card_from(values: dict[Column, str]) -> tuple[Card, list[Fault]]:
    text, written_type = values.get("text", ""), values.get("type", "")
    grade, effect = values.get("grade", ""), values.get("effect", "")
    marks = [mark for mark in (grade, effect) if mark not in _NOTHING]
    card_type = type_named(written_type) if written_type else "grade" if marks else "activity"
    is_spare = names_spare_text(written_type)
    if card_type is None and not is_spare:
        return Card("activity", text), [(Cause.UNKNOWN_TYPE, written_type), *text_faults(text)]
    faults = list(text_faults(text))
    if card_type == "activity":
        return Card("activity", text), faults + [(Cause.GRADED_ACTIVITY, mark) for mark in marks[:1]]
    card = Card("grade", text, grade_named(grade) or "", effect_named(effect) or "")
    if not card.grade:
        faults.append((Cause.UNKNOWN_GRADE if grade else Cause.MISSING_GRADE, grade))
    if is_spare:
        if effect not in _NOTHING:
            faults.append((Cause.SPARE_WITH_EFFECT, effect))
    elif not card.effect:
        faults.append((Cause.UNKNOWN_EFFECT if effect else Cause.MISSING_EFFECT, effect))
    return card, faults
