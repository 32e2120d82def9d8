"""From sheets of rows to a deck, or to every problem in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS, Card, Deck
from bot.decks.files.layout import NO_MARK, Choices, Layout, columns_named, layout_of, sheets_with_cards
from bot.decks.files.rows import Row, Sheet
from bot.decks.files.spelling import Column, effect_named, grade_named, type_named
from bot.decks.problems import Cause, Problem
from bot.decks.vocabulary import formula_errors, meaning_of

Fault = tuple[Cause, str]


@dataclass(frozen=True)
class Reading:
    """One way to read a file's `sheets`, with a layout for each that was read.

    The `deck` is whole only if there are no `problems`. `repeats` counts activities that it had already.
    """

    sheets: Sequence[Sheet]
    layouts: list[Layout]
    deck: Deck
    problems: list[Problem]
    repeats: int


def read_sheets(sheets: Sequence[Sheet], choices: Choices) -> Reading:
    chosen = [sheet for index, sheet in enumerate(sheets) if index in choices.sheets and sheet.rows]
    chosen = chosen or sheets_with_cards(sheets)
    layouts = [layout_of(sheet, choices, is_alone=len(chosen) == 1) for sheet in chosen]
    results = [result for layout in layouts for result in _read_sheet(layout)]
    problems = list(dict.fromkeys(result for result in results if isinstance(result, Problem)))
    problems = problems if sheets[1:] else [replace(problem, sheet="") for problem in problems]
    found = [result for result in results if isinstance(result, Card)]
    # Copies of a grade card make it likelier, so each of those has a key of its own.
    cards = {index if card.grade else card.text: card for index, card in enumerate(found)}.values()
    spare_texts = tuple(card for card in cards if card.grade and not card.effect)
    deck = Deck(tuple(card for card in cards if card.effect or not card.grade), spare_texts)
    if len(cards) > MAX_CARDS or not (deck.cards or problems):
        problems = [Problem(Cause.TOO_MANY_CARDS if len(cards) > MAX_CARDS else Cause.NO_CARDS)]
    return Reading(sheets, layouts, deck, problems, len(found) - len(cards))


def title_rows(layout: Layout) -> list[Row]:
    """The rows above the header, unless sorting the sheet has put cards there."""
    rows, header = layout.sheet.rows, layout.header
    above, names = (rows[: rows.index(header)], columns_named(header)) if header else ([], {})
    values = (_values(row, names) for row in above)
    marked = (type_named(v.get("type", "")) or grade_named(v.get("grade", "")) for v in values if "text" in v)
    return [] if any(marked) else above


def text_faults(text: str) -> list[Fault]:
    if not 0 < len(text) <= MAX_CARD_LENGTH:
        return [(Cause.TEXT_TOO_LONG if text else Cause.MISSING_TEXT, text)]
    return [(Cause.FORMULA_ERROR, text)] if text in formula_errors() else []


def _read_sheet(layout: Layout) -> Iterator[Card | Problem]:
    sheet, header = layout.sheet, layout.header
    named = columns_named(header) if header else {}
    names = list(named.values())
    if not layout.columns:
        yield Problem(Cause.NO_HEADER, sheet.rows[0].number, sheet=sheet.name)
    elif header and layout.marks and (twice := [i for i in named if names.count(named[i]) > 1]):
        yield Problem(Cause.REPEATED_COLUMN, header.number, header.cells[twice[-1]], sheet.name)
    else:
        for row in sheet.rows[len(title_rows(layout)) :]:
            # The header comes again where two decks were pasted under each other.
            if not (header and (row.cells == header.cells or (names[1:] and columns_named(row) == named))):
                for column in layout.columns:
                    yield from _read_row(sheet, row, {**layout.marks, column: "text"})


def _values(row: Row, columns: dict[int, Column]) -> dict[Column, str]:
    return {column: row.cells[index] for index, column in columns.items() if index in row.cells}


def _read_row(sheet: Sheet, row: Row, columns: dict[int, Column]) -> Iterator[Card | Problem]:
    values = _values(row, columns)
    faults = [(cause, row.cells[index]) for index, cause in row.cell_faults.items() if index in columns]
    # A row may be made ready for a card that never came, with just a running number or a type.
    is_unused = not values or (len(row.cells) == 1 and type_named(values.get("type", "")))
    if row.fault:
        faults = [(row.fault, row.cells[max(row.cells)])]
    elif not (faults or is_unused):
        card, faults = _card_from(values)
        if not faults:
            yield card
    yield from (Problem(cause, row.number, value, sheet.name) for cause, value in faults)


def _card_from(values: dict[Column, str]) -> tuple[Card, list[Fault]]:
    text, written_type = values.get("text", ""), values.get("type", "")
    grade, effect = values.get("grade", ""), values.get("effect", "")
    marks = [mark for mark in (grade, effect) if mark not in NO_MARK]
    card_type = type_named(written_type) if written_type else "grade" if marks else "activity"
    is_spare = meaning_of(written_type, "type", ("spare",))
    faults = text_faults(text)
    if not (card_type or is_spare):
        return Card("activity", text), [(Cause.UNKNOWN_TYPE, written_type), *faults]
    if card_type == "activity":
        return Card("activity", text), faults + [(Cause.GRADED_ACTIVITY, mark) for mark in marks[:1]]
    card = Card("grade", text, grade_named(grade) or "", effect_named(effect) or "")
    if not card.grade:
        faults.append((Cause.UNKNOWN_GRADE if grade else Cause.MISSING_GRADE, grade))
    if is_spare:
        if effect not in NO_MARK:
            faults.append((Cause.SPARE_WITH_EFFECT, effect))
    elif not card.effect:
        faults.append((Cause.UNKNOWN_EFFECT if effect else Cause.MISSING_EFFECT, effect))
    return card, faults
