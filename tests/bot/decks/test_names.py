import pytest

from bot.decks.names import builtin_named, file_stem, matching_name

NAMES = ["Blåbær Fest", "Far", "Får", "Jule fest", "Julefest", "_room_", "❤️"]


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("  BLÅBÆR   fest ", "Blåbær Fest"),
        ("bla\u030abærfest", "Blåbær Fest"),
        ("blaabaer-fest", "Blåbær Fest"),
        ("far", "Far"),
        ("faar", "Får"),
        ("JULEFEST", "Julefest"),
        ("jule  fest", "Jule fest"),
        ("❤", "❤️"),
        ("room", None),
        ("Blåbær", None),
    ],
)
def test_a_name_is_matched_as_people_type_it(given, meant):
    assert matching_name(given, NAMES) == meant


@pytest.mark.parametrize("given", ["typing", "Typing only", "kun tekst", "Kun tekst: til bussen og kontoret"])
def test_a_built_in_deck_is_known_by_its_names_and_labels(given):
    assert builtin_named(given) == "typing"


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Blåbær på Ærø!", "blaabaer-paa-aeroe"),
        ("Café 𝓕𝓮𝓼𝓽", "cafe-fest"),
        ("../../a\\b:c", "a-b-c"),
        ("🎄", "christmas-tree"),
        ("Новый год", "novyy-god"),
        ("CON", "deck-con"),
        ("???", "deck"),
    ],
)
def test_a_file_name_is_safe_and_recognisable(name, stem):
    assert file_stem(name) == stem
