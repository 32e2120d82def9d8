import csv
from io import BytesIO, StringIO
from random import Random

import pytest
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from bot.decks.builtin import builtin_deck
from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS, Card, Deck
from bot.decks.files.spelling import clean_text
from bot.decks.files.writing import escape, write_deck, write_template
from bot.engine.cards import EFFECTS, GRADES
from bot.i18n import LANGUAGES
from tests.bot.decks.samples import CARDS, deck_in

AWKWARD = ["\n", "\r\n", "\t", "\x01", "_x000D_", "_x005F", "_", "=1+1", "00", "'", "<&>", "👩‍🔬", "text"]
typed_texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), min_size=1, max_size=6).map("".join)
# Every card has come through the cleaning, from a file or from a form.
texts = typed_texts.map(clean_text).filter(bool)
cards = st.builds(Card, st.just("activity"), texts) | st.builds(
    Card, st.just("grade"), texts, st.sampled_from(GRADES), st.sampled_from(EFFECTS)
)
spares = st.builds(Card, st.just("grade"), texts, st.sampled_from(GRADES))
TEXT_FORMATS = [("deck.csv", ",", "utf-8"), ("deck.csv", ";", "utf-8-sig"), ("deck.txt", "\t", "utf-16")]
FILLERS = {
    "bytes": [chr(code) for code in range(0x20000, 0x2A000)],
    "lines": ["\n", "\n", "a\n"],
    "markup": ['="', "='", '="', "&", "_x0000"],
}
quick = settings(max_examples=25, deadline=None, database=None)


@seed(1)
@quick
@given(
    st.lists(cards, min_size=1, max_size=10, unique=True),
    st.lists(spares, max_size=2),
    st.sampled_from(LANGUAGES),
)
def test_an_export_imports_again_without_loss(cards, spares, language):
    assert_imports_again(Deck(tuple(cards), tuple(spares)), language)


@seed(1)
@quick
@given(typed_texts)
def test_escaping_loses_nothing_not_even_control_characters(text):
    assert unescape(escape(text)) == text


def as_text(rows, delimiter, encoding):
    """As a spreadsheet program saves the export."""
    file = StringIO()
    csv.writer(file, delimiter=delimiter).writerows([unescape(cell or "") for cell in row] for row in rows)
    return file.getvalue().encode(encoding)


def assert_imports_again(deck, language, formats=TEXT_FORMATS):
    workbook = write_deck(deck, language)
    assert deck_in(workbook, "deck.xlsx") == deck
    rows = list(load_workbook(BytesIO(workbook), read_only=True).active.values)
    for filename, *dialect in formats:
        assert deck_in(as_text(rows, *dialect), filename) == deck


@pytest.mark.parametrize("filler", FILLERS)
@seed(1)
@settings(quick, max_examples=1, phases=[Phase.generate])
@given(st.lists(cards, min_size=20, max_size=20, unique=True))
def test_the_largest_deck_imports_again(filler, drawn):
    """Each filler is the worst case for one limit."""
    dice, pieces = Random(1), FILLERS[filler]
    filled = (
        Card(
            "grade",
            f"a{''.join(dice.choices(pieces, k=MAX_CARD_LENGTH))[: MAX_CARD_LENGTH - 2]}z",
            "00",
            "+2",
        )
        for _ in range(MAX_CARDS - len(drawn))
    )
    assert_imports_again(Deck((*drawn, *filled)), "da", [TEXT_FORMATS[list(FILLERS).index(filler)]])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_built_in_deck_imports_again_with_its_spare_texts(language):
    assert_imports_again(builtin_deck("mixed", language), language, TEXT_FORMATS[:1])


def test_an_export_is_in_its_language_and_everything_in_it_is_text():
    sheet = load_workbook(BytesIO(write_deck(Deck(CARDS), "da"))).active
    assert [cell.value for cell in sheet[1]] == ["Type", "Tekst", "Karakter", "Effekt"]
    assert [cell.value for cell in sheet[6]] == ["Karakter", "Censor sov", "00", "-2"]
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}
    assert {sheet.column_dimensions[letter].number_format for letter in "ABCD"} == {"@"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_template_is_playable_as_it_is(language):
    deck = deck_in(write_template(language), "template.xlsx")
    assert deck.activities
    assert deck.grades == builtin_deck("mixed", language).grades
