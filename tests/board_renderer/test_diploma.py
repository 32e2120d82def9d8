from dataclasses import replace

import pytest
from PIL import ImageChops

from board_renderer.diploma import compose_diploma, draw_diploma
from board_renderer.geometry import SEATS
from board_renderer.lettering import fit, width_of
from board_renderer.palette import TEAM_COLOURS
from board_renderer.quote import quote_bubble, quote_lines
from board_renderer.scene import Diploma, DiplomaRow, Honour, Quote
from tests.board_renderer.pictures import opened

ROW = DiplomaRow(1, "red", "Søren", "Rød", 3, "7,5")
HONOUR = Honour("Bedste præstation", "red", "Søren", "Rød", "Meld dig syg som vikingehøvding")
QUOTE = Quote("Største grin", "Agurk", "teal", "Åse", "Turkis", "5 grin")
DIPLOMA = Diploma(
    "Eksamensbevis",
    "Spasmagerskolen",
    "Søren har bestået.",
    ("Nr.", "Navn", "Hjemme", "Snit"),
    (ROW,),
    (HONOUR,),
    "1. april 2027",
    "Rektor",
    "Bestået",
    QUOTE,
)


@pytest.fixture(scope="module")
def plain():
    return compose_diploma(DIPLOMA)


def test_the_page_grows_with_what_it_shows_and_stays_under_200_kb(plain):
    smallest = opened(draw_diploma(replace(DIPLOMA, honours=(), quote=None)))
    rows = tuple(replace(ROW, rank=rank, colour=colour) for rank, colour in enumerate(SEATS, start=1))
    honours = (replace(HONOUR, colour="", detail=HONOUR.detail * 4),) * 5
    quote = replace(QUOTE, text=" ".join(f"Hej{chr(0x1F400 + n)}" for n in range(200)))
    png = draw_diploma(replace(DIPLOMA, rows=rows, honours=honours, quote=quote))
    assert smallest.width == opened(png).width == 1024
    assert smallest.height < plain.height < opened(png).height < 2500
    assert len(png) <= 200_000


@pytest.mark.parametrize(
    "change",
    [
        *(
            {part: "Spasmagerkarakter " * 12}
            for part in ("title", "school", "statement", "date", "signature")
        ),
        {"stamp": "Godkendt af hele det kongelige censorkorps"},
        {"columns": ("Karaktergennemsnit",) * 4},
        {"rows": (replace(ROW, name="W" * 32),)},
        {"rows": (replace(ROW, home=1),)},
        {"rows": (replace(ROW, average="–"),)},
        {"honours": (replace(HONOUR, name="W" * 32),)},
        {"honours": (replace(HONOUR, detail="W" * 200),)},
        {"honours": (replace(HONOUR, colour=""),)},
        {"quote": replace(QUOTE, text="🥒")},
        {"quote": replace(QUOTE, title="W" * 99, name="W" * 32, detail="W" * 99)},
        {"quote": replace(QUOTE, title="", name="", colour_name="", detail="")},
    ],
)
def test_every_part_is_shown_and_stays_inside_the_frame(plain, change):
    left, top, right, bottom = ImageChops.difference(
        plain, compose_diploma(replace(DIPLOMA, **change))
    ).getbbox()
    assert 56 < left < right < plain.width - 56
    assert 56 < top < bottom < plain.height - 56


def test_a_name_with_nothing_to_show_gives_way_to_the_colour_everywhere():
    def won_by(winner):
        rows, honours = (replace(ROW, name=winner),), (replace(HONOUR, name=winner),)
        quote = replace(QUOTE, name=winner, colour_name="Rød")
        statement = f"{winner} har bestået."
        return compose_diploma(replace(DIPLOMA, statement=statement, rows=rows, honours=honours, quote=quote))

    assert won_by("꧁༒꧂") == won_by("Rød")


@pytest.mark.parametrize(("colour", "has_piece"), [("blue", True), ("", False)])
def test_the_author_has_their_piece_unless_they_only_looked_on(colour, has_piece):
    shown = {rgb for _, rgb in quote_bubble(replace(QUOTE, colour=colour), 840).getcolors(99_999)}
    assert (TEAM_COLOURS["blue"] in shown) == has_piece


@pytest.mark.parametrize("text", ["", " \n ", "꧁꧂"])
def test_an_answer_with_nothing_to_show_gets_no_bubble(text):
    assert quote_bubble(replace(QUOTE, text=text), 840) is None


def test_a_shorter_answer_is_larger_and_no_word_is_lost():
    texts = ["Agurk", "Jeg er ikke doven, jeg sparer bare på strømmen", "Ja tak, hr. censor. " * 12]
    settings = [quote_lines(text, 768) for text in texts]
    assert [" ".join(lines) for lines, _ in settings] == [text.strip() for text in texts]
    assert settings[0][1] > settings[1][1] > settings[2][1]


def test_a_poem_keeps_its_lines_unless_they_are_too_many():
    poem = ["Roser er røde", "min cykel er væk", "jeg tror, det var Åse", "for hun er så fræk 😂"]
    assert quote_lines("\r\n\r\n".join(poem), 768)[0] == poem
    assert " ".join(quote_lines("\n".join("SPASMAGER!"), 768)[0]) == " / ".join("SPASMAGER!")


@pytest.mark.parametrize("unit", ["vikingehøvding ", "HA", "i", "🇩🇰", "👨‍👩‍👧", "ja\n"])
def test_a_long_answer_is_cut_after_a_whole_part_and_stays_readable(unit):
    lines, size = quote_lines(unit * (1000 // len(unit)), 768)
    assert len(lines) == 8 and size * 350 / 1024 >= 14
    assert all(width_of(line, size) <= 768 for line in lines)
    assert lines[-1].endswith(tuple(f"{end}…" for end in (("H", "A") if unit == "HA" else [unit.strip()])))


def test_text_shrinks_before_it_is_shortened():
    assert fit("Mette-Marie", width_of("Mette-Marie", 30), (40, 30)) == (["Mette-Marie"], 30)
    lines, size = fit("Giv tyngdekraften én stjerne " * 8, 400, (40, 30), most_lines=2)
    assert (len(lines), size, lines[-1][-1]) == (2, 30, "…")
    assert all(width_of(line, size) <= 400 for line in lines)
