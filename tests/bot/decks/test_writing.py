from io import BytesIO

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from bot.decks.builtin import builtin_deck
from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS, Card, Deck
from bot.decks.escapes import escape, unescape
from bot.decks.reading import read_deck
from bot.decks.spelling import clean_text
from bot.decks.writing import write_deck, write_template
from bot.engine.cards import EFFECTS, GRADES
from bot.i18n import LANGUAGES
from tests.bot.decks.samples import CARDS

AWKWARD = ["\n", "\r\n", "\t", "\x01", "_x000D_", "_x005F", "_", "=1+1", "00", "'", "<&>", "👩‍🔬", "text"]
typed_texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=5), min_size=1, max_size=6).map("".join)
# Every card has come through the cleaning, from a file or from a form.
texts = typed_texts.map(clean_text).filter(bool)
cards = st.builds(Card, st.just("activity"), texts) | st.builds(
    Card, st.just("grade"), texts, st.sampled_from(GRADES), st.sampled_from(EFFECTS)
)
quick = settings(max_examples=40, deadline=None, database=None)


@seed(1)
@quick
@given(st.lists(cards, min_size=1, max_size=10), st.sampled_from(LANGUAGES))
def test_an_export_imports_again_without_loss(cards, language):
    deck = Deck(tuple(cards))
    assert read_deck(write_deck(deck, language), "deck.xlsx") == deck


@seed(1)
@quick
@given(typed_texts)
def test_escaping_loses_nothing_not_even_control_characters(text):
    assert unescape(escape(text)) == text


def test_the_largest_deck_imports_again():
    deck = Deck(
        tuple(Card("grade", f"{n}".ljust(MAX_CARD_LENGTH, "🐸"), "00", "+2") for n in range(MAX_CARDS))
    )
    assert read_deck(write_deck(deck, "da"), "deck.xlsx") == deck


def test_an_export_is_in_its_language_and_everything_in_it_is_text():
    sheet = load_workbook(BytesIO(write_deck(Deck(CARDS), "da"))).active
    assert [cell.value for cell in sheet[1]] == ["Type", "Tekst", "Karakter", "Effekt"]
    assert [cell.value for cell in sheet[6]] == ["Karakter", "Censor sov", "00", "-2"]
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}
    assert {sheet.column_dimensions[letter].number_format for letter in "ABCD"} == {"@"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_template_is_playable_as_it_is(language):
    deck = read_deck(write_template(language), "template.xlsx")
    assert deck.activities
    assert deck.grades == builtin_deck("mixed", language).grades
