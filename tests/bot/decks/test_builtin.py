import re
from collections import Counter
from importlib.resources import files
from itertools import combinations

import pytest

from bot.decks import cards_file
from bot.decks.builtin import BUILTIN_DECKS, builtin_deck, computer_answers, with_builtin_cards
from bot.decks.card_set import CardSet
from bot.decks.deck import Card, Deck
from bot.decks.placeholders import fill_names, has_names
from bot.i18n import LANGUAGES

GRADE_TABLE = {
    ("-3", "start"): 2,
    ("00", "-2"): 4,
    ("02", "-1"): 2,
    ("02", "0"): 3,
    ("4", "+1"): 6,
    ("7", "+2"): 7,
    ("10", "+3"): 3,
    ("10", "+4"): 2,
    ("12", "+5"): 3,
}
OWN_ACTIVITY = Card("activity", "Apologise to a door.")
OWN_GRADE = Card("grade", "The examiner has left.", "7", "+2")


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def source(language):
    return cards_file.read_cards_file(language)


def activities(name, language):
    return {card.text for card in builtin_deck(name, language).activities}


def every_text(language):
    decks = [builtin_deck(name, language) for name in BUILTIN_DECKS]
    return {card.text for deck in decks for card in deck.cards + deck.spare_texts}


def words(text):
    return re.findall(r"\w+", text.casefold())


@pytest.mark.parametrize(("name", "count"), [("mixed", 250), ("typing", 202), ("room", 182)])
def test_a_deck_has_its_number_of_different_activities(name, count, language):
    assert len(builtin_deck(name, language).activities) == len(activities(name, language)) == count


@pytest.mark.parametrize("name", BUILTIN_DECKS)
def test_grades_follow_the_table_in_the_rules(name, language):
    grades = builtin_deck(name, language).grades
    assert Counter((card.grade, card.effect) for card in grades) == GRADE_TABLE
    assert len({card.text for card in grades}) == 32


def test_grades_are_short_and_about_the_examiner(language):
    examiner = {"da": "censor", "en": "examiner"}[language]
    deck = builtin_deck("mixed", language)
    for card in deck.grades + deck.spare_texts:
        assert len(card.text) < 110, card.text
        assert examiner in card.text.casefold(), card.text


def test_cards_are_short_plain_text(language):
    for text in every_text(language):
        assert 0 < len(text) < 200, text
        assert text == " ".join(text.split())
        assert not re.search(r"[*_~`|#@<>\[\]\\]", text), text


def test_no_card_is_another_with_a_few_words_changed(language):
    for one, other in combinations([set(words(text)) for text in every_text(language)], 2):
        assert len(one & other) / len(one | other) < 0.5, (one, other)


def test_the_mixed_deck_is_varied(source, language):
    kinds = source.mixed
    assert set(kinds) > {"pitch", "poem", "excuse", "drawing", "photo", "sound", "emoji", "impression"}
    assert all(6 <= len(cards) <= 12 for kind, cards in kinds.items() if kind != "people")
    openings = Counter(words(text)[0] for text in activities("mixed", language))
    assert max(openings.values()) <= openings.total() / 4


def test_the_typing_deck_leaves_out_cameras_and_microphones(source, language):
    left_out = {
        card.text for kind in ("drawing", "photo", "sound", "impression") for card in source.mixed[kind]
    }
    assert activities("typing", language) == activities("mixed", language) - left_out


def test_the_room_deck_adds_forty_cards_to_those_that_are_good_aloud(source, language):
    room = activities("room", language)
    assert set(source.room) == {"acting", "mime", "singing"}
    assert len(room - activities("mixed", language)) == 40
    for kind in ("drawing", "photo", "emoji"):
        assert room.isdisjoint(card.text for card in source.mixed[kind])


def test_every_mixed_activity_has_a_short_answer_of_its_own(language):
    answers = computer_answers(language)
    assert set(answers) == activities("mixed", language)
    for answer in answers.values():
        assert len(answer.splitlines()) == 1, answer
        assert len(answer) <= 160, answer
        assert not re.search(r"[{}]", answer), answer
    counts = Counter(" ".join(words(answer)) or answer for answer in answers.values())
    assert [answer for answer, count in counts.items() if count > 1] == []


def test_the_languages_share_no_text():
    assert every_text("da").isdisjoint(every_text("en"))


def test_a_deck_is_read_once():
    assert builtin_deck("mixed", "da") is builtin_deck("mixed", "da")


def test_an_unknown_deck_is_refused():
    with pytest.raises(ValueError, match="karaoke"):
        builtin_deck("karaoke", "en")


def test_a_deck_without_grades_gets_the_built_in_ones(language):
    deck = with_builtin_cards(Deck((OWN_ACTIVITY,)), language)
    assert deck.activities == (OWN_ACTIVITY,)
    assert deck.grades == builtin_deck("mixed", language).grades


def test_a_deck_without_activities_gets_the_mixed_ones(language):
    deck = with_builtin_cards(Deck((OWN_GRADE,)), language)
    assert deck.activities == builtin_deck("mixed", language).activities
    assert deck.grades == (OWN_GRADE,)


def test_an_empty_deck_becomes_the_mixed_deck(language):
    assert with_builtin_cards(Deck(()), language) == builtin_deck("mixed", language)


def test_a_deck_with_both_piles_is_unchanged(language):
    deck = Deck((OWN_GRADE, OWN_ACTIVITY))
    assert with_builtin_cards(deck, language) == deck


def test_each_grade_card_has_five_texts_to_choose_from(language):
    cards = CardSet(builtin_deck("room", language))
    per_grade = Counter(card.grade for card in cards.grades)
    assert {grade: len(ids) for grade, ids in cards.wordings.items()} == {
        grade: 5 * count for grade, count in per_grade.items()
    }
    assert all(card.id in cards.wordings[card.grade] for card in cards.grades)
    assert len({cards.fingerprints[key] for ids in cards.wordings.values() for key in ids}) == 160


def test_the_spare_texts_go_with_the_built_in_grades_also_when_copied(language):
    mixed = builtin_deck("mixed", language)
    for cards in ((OWN_ACTIVITY,), (OWN_ACTIVITY, *mixed.grades)):
        assert with_builtin_cards(Deck(cards), language).spare_texts == mixed.spare_texts
    assert with_builtin_cards(mixed, language) == mixed


def test_cards_about_people_fit_any_name(language):
    named = [text for text in every_text(language) if "{" in text]
    assert len(named) >= 32
    for text in named:
        assert has_names(text) and "{" not in fill_names(text, "Ann", "Bo"), text
        assert not re.search(r"\}[\w'’]", text), text
        assert not {"he", "she", "his", "her", "him", "han", "hun", "hans", "hendes", "ham", "hende"} & set(
            words(text)
        ), text
        assert not ("{player}" in text and "{judge}" in text), text


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("[mixed]", "[mixed", "line"),
        ("[room]", "[rum]", "room: Field required"),
        ('effect = "+5"', 'effect = "+9"', "'\\+9' is not one of"),
        ('"Give gravity a one-star review."', '""', "mixed.review.0"),
        ('    { effect = "+', '# { effect = "+', "needs 18 grades, not 11"),
        (None, None, "cannot be read"),
    ],
)
def test_a_broken_cards_file_is_named_with_its_fault(old, new, fault, tmp_path, monkeypatch):
    (tmp_path / "cards").mkdir()
    if old:
        source = (files("assets") / "cards" / "en.toml").read_text(encoding="utf-8")
        (tmp_path / "cards" / "xx.toml").write_text(source.replace(old, new), encoding="utf-8")
    monkeypatch.setattr(cards_file, "files", lambda _: tmp_path)
    monkeypatch.setattr("bot.decks.builtin.read_cards_file", cards_file.read_cards_file.__wrapped__)
    with pytest.raises(ValueError, match=f"assets/cards/xx.toml: .*{fault}"):
        builtin_deck("mixed", "xx")
