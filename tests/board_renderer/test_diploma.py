from dataclasses import replace

import pytest
from PIL import ImageChops

from board_renderer.diploma import draw_diploma
from board_renderer.geometry import SEATS
from board_renderer.lettering import fit, width_of
from board_renderer.scene import Diploma, DiplomaRow, Honour
from tests.board_renderer.pictures import opened

ROW = DiplomaRow(1, "red", "Søren", "Rød", 3, "7,5")
HONOUR = Honour("Bedste præstation", "red", "Søren", "Rød", "Meld dig syg som vikingehøvding")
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
)


@pytest.fixture(scope="module")
def plain():
    return opened(draw_diploma(DIPLOMA))


def test_the_page_grows_with_its_rows_and_honours(plain):
    smallest = opened(draw_diploma(replace(DIPLOMA, honours=())))
    rows = tuple(replace(ROW, rank=rank, colour=colour) for rank, colour in enumerate(SEATS, start=1))
    largest = opened(draw_diploma(replace(DIPLOMA, rows=rows, honours=(HONOUR,) * 3)))
    assert smallest.width == largest.width == 1024
    assert smallest.height < plain.height < largest.height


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
    ],
)
def test_every_part_is_shown_and_stays_inside_the_frame(plain, change):
    left, top, right, bottom = ImageChops.difference(
        plain, opened(draw_diploma(replace(DIPLOMA, **change)))
    ).getbbox()
    assert 56 < left < right < plain.width - 56
    assert 56 < top < bottom < plain.height - 56


@pytest.mark.parametrize("name", ["🎲🎲", "محمد", "李小龙"])
def test_a_name_that_the_font_cannot_show_gives_way_to_the_colour_everywhere(name):
    def won_by(winner):
        rows, honours = (replace(ROW, name=winner),), (replace(HONOUR, name=winner),)
        return draw_diploma(replace(DIPLOMA, statement=f"{winner} har bestået.", rows=rows, honours=honours))

    assert won_by(name) == won_by("Rød")


def test_a_detail_that_the_font_cannot_show_is_dropped():
    def with_detail(detail):
        return draw_diploma(replace(DIPLOMA, honours=(replace(HONOUR, detail=detail),)))

    assert with_detail("Tegn 🎲") == with_detail("")


def test_text_shrinks_before_it_is_shortened():
    assert fit("Mette-Marie", width_of("Mette-Marie", 30), (40, 30)) == (["Mette-Marie"], 30)
    lines, size = fit("Giv tyngdekraften én stjerne " * 8, 400, (40, 30), most_lines=2)
    assert (len(lines), size, lines[-1][-1]) == (2, 30, "…")
    assert all(width_of(line, size) <= 400 for line in lines)
