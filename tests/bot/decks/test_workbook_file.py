from datetime import date

import pytest

from bot.decks.problems import Cause, Problem
from tests.bot.decks.samples import (
    CARDS,
    HEADER,
    ROWS,
    activities,
    cards_in,
    edited,
    faults_in,
    problems_in,
    with_cells,
    workbook,
)

LEGEND = [["How to fill in"], ["type", "activity or grade"], ["text", "what the card says"]]


@pytest.mark.parametrize(
    "sheets",
    [
        pytest.param({"Cards": [["Party"], [], *([None, *row] for row in ROWS)]}, id="title and margin"),
        pytest.param({"Empty": [], "Cards": ROWS}, id="empty first sheet"),
        pytest.param({"Notes": LEGEND, "Cards": ROWS}, id="notes first"),
        pytest.param({"One": ROWS[:3], "Two": [HEADER, *ROWS[3:]]}, id="two sheets of cards"),
        pytest.param(
            {"Aktiviteter": [row[1:2] for row in ROWS[1:3]], "Karakterer": [HEADER, *ROWS[3:]]},
            id="a list named by its sheet",
        ),
        pytest.param({"Cards": ROWS, "Old": ROWS, "hidden": ["Old"]}, id="hidden sheet"),
        pytest.param(
            {
                "Cards": [
                    *ROWS[:3],
                    ["grade", "Censor græd", 12.0, 5],
                    ["grade", "Censor gabte", 2, 0],
                    *ROWS[5:],
                ]
            },
            id="numbers",
        ),
    ],
)
def test_layouts(sheets):
    assert cards_in(workbook(**sheets), "deck.xlsx") == CARDS


def test_a_sheet_that_understates_its_size_is_read_whole():
    assert cards_in(edited(workbook(Cards=ROWS), "A1:D7", "A1:A1"), "deck.xlsx") == CARDS


def test_a_sheet_of_cards_without_a_header_is_not_taken_for_notes():
    data = workbook(One=ROWS[:3], Two=ROWS[3:])
    assert problems_in(data, "deck.xlsx") == (Problem(Cause.NO_HEADER, 1, sheet="Two"),)


def test_a_formula_gives_its_saved_result():
    data = with_cells(
        '<c t="str"><f>CONCAT(B1, Name, " og så videre")</f><v>Syng</v></c>',
        '<c t="str"><f>""</f><v></v></c>',
        '<c t="e"><f>-Fortæl en vits</f><v>#NAME?</v></c>',
    )
    assert cards_in(data, "deck.xlsx") == activities("Syng", "-Fortæl en vits")


def test_cells_that_do_not_hold_what_was_typed_are_refused_only_in_the_decks_columns():
    day = date(2026, 2, 1)
    data = workbook(Cards=[["text", "added"], ["Sing", day], [], [day], ["=B1&B2"], ["#REF!"], [True]])
    assert faults_in(data, "deck.xlsx") == [
        (4, Cause.CONVERTED_CELL),
        (5, Cause.FORMULA_WITHOUT_RESULT),
        (6, Cause.FORMULA_ERROR),
        (7, Cause.CONVERTED_CELL),
    ]


def test_excels_escapes_are_undone_once():
    strings = ["One_x000D_\ntwo", "Say _x005F_x000D_", "_xD83D__xDC38_"]
    data = with_cells(*(f'<c t="s"><v>{index}</v></c>' for index in range(3)), strings=strings)
    assert cards_in(data, "deck.xlsx") == activities("One\ntwo", "Say _x000D_", "🐸")
