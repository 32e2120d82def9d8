import pytest

from bot.decks.deck import Card, Deck
from bot.decks.placeholders import fill_names, has_names, name_warnings
from bot.i18n import Texts
from tests.bot.decks.samples import activities


def warnings(*texts, language="en"):
    return name_warnings(Deck(activities(*texts)), Texts(language))


def test_names_are_filled_in_any_language_and_case():
    text = "{Player} og {spiller}, {JUDGE} og {dommer}"
    assert fill_names(text, "Ann", "Bo") == "Ann og Ann, Bo og Bo"
    assert has_names(text) and not warnings(text)


def test_names_stay_text():
    assert fill_names("{player} {judge}", "{judge}", r"\1 {player}") == r"{judge} \1 {player}"


@pytest.mark.parametrize("text", ["{} {0} {x:>9} }{", "{1, 2} {banana}", "the player (judge)", "[sigh] :-}"])
def test_other_braces_are_just_braces(text):
    assert fill_names(text, "Ann", "Bo") == text
    assert not has_names(text) and not warnings(text)


@pytest.mark.parametrize(
    "typed",
    ["{plyer}", "{ player }", "{player2}", "[player]", "{player", "{{player}}", "{navn}", "{spilleren}"],
)
def test_a_likely_misspelling_gets_one_warning(typed):
    [warning] = warnings(f"Ros {typed} nu", f"Mal {typed}", language="da")
    assert f"»{typed}«" in warning and "Skriv {spiller}" in warning


def test_a_warning_suggests_the_role_that_was_meant():
    assert "write {judge}" in warnings("Bribe {jugde}")[0]


def test_a_name_on_a_grade_card_gets_a_warning():
    [warning] = name_warnings(Deck((Card("grade", "{judge} wept", "7", "+2"),)), Texts("en"))
    assert "only on activities" in warning
