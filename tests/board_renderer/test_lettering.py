from random import Random

import pytest
from PIL import Image

from board_renderer.fonts import clusters, family_of
from board_renderer.lettering import showable, text_mask, width_of, write
from board_renderer.palette import INK, WHITE


def written(text):
    picture = Image.new("RGB", (120, 60), WHITE)
    write(picture, text, (60, 30), 48, INK)
    return picture


@pytest.mark.parametrize("text", ["Søren 🎲", "Ἑλένη", "Їжак Ђорђе", "Nguyễn", "Ɔbɔ", "½ kg™", "🇩🇰🤦🏽‍♂"])
def test_latin_greek_cyrillic_and_emoji_are_shown_as_written(text):
    assert showable(text) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("𝓕𝓻𝓮𝓳𝓪 Ｂｏ", "Freja Bo"),
        ("ᴊᴏɴᴀs", "jonas"),
        ("🅱🅾 Ⓜⓐⓓⓢ", "BO Mads"),
        ("ᗩᑎᑎᗩ", "ANNA"),
        ("꧁༒Bo༒꧂", "Bo"),
        ("★Boツ", "⭐Bo"),
        ("Z\u0336a\u0336\u0364l", "Zal"),
        ("\u202eabc\u200b\0", "abc"),
        ("❤️ 1️⃣", "❤ 1\u20e3"),
        ("🐱\u200d🚀", "🐱🚀"),
        ("李小龙", "LiXiaoLong"),
        ("李", "Li"),
        ("你好，世界！", "NiHao, ShiJie!"),
        ("さくら", "sakura"),
        ("प्रिया", "priya"),
        ("Hej محمد", "Hej mhmd"),
    ],
)
def test_the_rest_is_respelled(text, shown):
    assert showable(text) == shown


def test_whatever_comes_in_only_what_a_font_has_comes_out():
    chance = Random(1)
    for top in (0x600, 0x3400, 0x20000):
        text = "".join(chr(chance.randrange(top)) for _ in range(300))
        assert all(map(family_of, clusters(showable(text))))


@pytest.mark.parametrize("weight", ["Medium", "ExtraBold"])
def test_each_greek_and_cyrillic_letter_has_a_shape_of_its_own(weight):
    letters = "αβγδξψωάΣΩжщыюяЖДЯїђ"
    assert len({text_mask(letter, 32, weight).tobytes() for letter in letters}) == len(letters)


@pytest.mark.parametrize(("emoji", "colour"), [("🇩🇰", (198, 12, 48)), ("😂", (255, 204, 77))])
def test_emoji_are_drawn_in_colour(emoji, colour):
    assert colour in {rgb for count, rgb in written(emoji).getcolors(9999) if count > 200}


def test_a_sequence_is_one_emoji():
    sequences = ["🤦", "🤦🏽", "🤦🏽‍♂", "👨‍👩‍👧", "🇩🇰", "🇸🇪", "1\u20e3"]
    assert len({width_of(sequence, 48) for sequence in sequences}) == 1
    assert len({written(sequence).tobytes() for sequence in sequences}) == len(sequences)
