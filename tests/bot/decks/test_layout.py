"""The first guess at where a file has its cards, the choices that change it, and what is left out."""

from datetime import datetime

import pytest

from bot.decks.deck import Card
from bot.decks.left_out import column_letter, left_out
from bot.i18n import Texts
from tests.bot.decks.samples import CARDS, ROWS, activities, cards_in, reading_of, workbook

DARES = ["Sell us your left sock", "Whisper the news", "Interview the nearest lamp"]
CHARADES = "Kettle,Noun,Whistling and shaking\nOwl,Noun,Turning the head\nSki,Verb,Crouching with two poles"


def table(header, row):
    return "\n".join([*header, *(row.format(n=n, dare=dare) for n, dare in enumerate(DARES, 1))])


def notes(data, filename, **choices):
    return left_out(reading_of(data, filename, **choices), Texts("en"))


@pytest.mark.parametrize("filename", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    "heading",
    ["question", "Prompt", "Opgave", "Julefrokost 2026", "What must they do?", "Our party\n\nTasks"],
)
def test_a_word_or_a_question_above_a_list_is_a_heading(heading, filename):
    assert cards_in(table([heading], "{dare}"), filename) == activities(*DARES)


@pytest.mark.parametrize(
    "lines",
    [
        ["Kettle", "Owl", "Question", "Ski"],
        ["Who snores?", "Who is late?", "Sing a song"],
        ["Dare"],
        ["Yodel", "Sing a song"],
        DARES,
    ],
)
def test_a_first_card_like_the_others_is_a_card(lines):
    assert cards_in("\n".join(lines), "a.txt") == activities(*lines)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (["ID,question,maxrating"], "a{n}f,{dare},4"),
        (["Our party,,", ",,", "Nr.,Opgave,Af"], "{n},{dare},Someone with a very long name indeed"),
        (["type,text"], "dare,{dare}"),
        (["type,question"], "truth,{dare}"),
        (["type,text,grade,effect"], "dare,{dare},-,"),
        ([], "dare,{dare}"),
        ([], "{n}, {dare}"),
        (["Serial,What we do"], "{n},{dare}"),
        (["Timestamp,Write a card for us"], "2026/01/0{n} 9:00:00 PM GMT+1,{dare}"),
        (["text,tekst"], "{dare},Syng {n}"),
    ],
)
def test_the_cards_of_an_ordinary_table_are_found(header, row):
    assert cards_in(table(header, row), "a.csv") == activities(*DARES)


def test_a_forms_workbook_gives_the_answers():
    rows = [["Start time", "Your card for Friday"], *([datetime(2026, 1, 2), dare] for dare in DARES)]  # noqa: DTZ001
    assert cards_in(workbook(Answers=rows), "a.xlsx") == activities(*DARES)


def test_every_column_with_a_heading_for_cards_is_read():
    assert cards_in("Truth,Dare\nWho snores?,Hop\n,Sing", "a.csv") == activities("Who snores?", "Hop", "Sing")


@pytest.mark.parametrize(
    ("choices", "first"),
    [
        ({}, ["Whistling and shaking", "Turning the head"]),
        ({"columns": frozenset({0})}, ["Kettle", "Owl"]),
        ({"columns": frozenset({0, 1})}, ["Kettle", "Noun", "Owl", "Ski"]),
        ({"columns": frozenset({0}), "heading": True}, ["Owl", "Ski"]),
        ({"split": False}, CHARADES.splitlines()),
    ],
)
def test_choices_overrule_the_guess(choices, first):
    assert cards_in(CHARADES, "a.csv", **choices)[: len(first)] == activities(*first)


def test_a_heading_can_be_a_card_and_plain_lines_can_be_split():
    assert cards_in("Prompt\nHop", "a.txt", heading=False) == activities("Prompt", "Hop")
    assert cards_in("Hop high;Bo\nSing low;Cy", "a.txt", split=True) == activities("Hop high", "Sing low")


def test_numbers_that_only_look_like_grades_give_way_to_a_chosen_column():
    assert cards_in("Hop,4,2\nSing,7,1", "a.csv", columns=frozenset({0})) == activities("Hop", "Sing")


def test_a_repeated_activity_is_one_card_and_a_repeated_grade_card_is_two():
    text = "text,grade,effect\nHop\nSing\nHop\nHm,7,1\nHm,7,1"
    assert cards_in(text, "a.csv") == (*activities("Hop", "Sing"), *[Card("grade", "Hm", "7", "+1")] * 2)
    assert "1 repeat of an activity" in notes(text, "a.csv")


def test_a_sheet_that_is_left_out_is_named_and_can_be_chosen():
    data = workbook(Cards=ROWS, More=[[dare] for dare in DARES], Old=ROWS, hidden=["Old"])
    assert cards_in(data, "a.xlsx") == CARDS
    assert notes(data, "a.xlsx")[:2] == ["The sheet “More”", "The hidden sheet “Old”"]
    both = cards_in(data, "a.xlsx", sheets=frozenset({0, 1}), columns=frozenset({0}), heading=False)
    assert both == CARDS + activities(*DARES), "a table with grades is read by its header"


def test_lists_on_several_sheets_are_all_read_but_not_the_notes():
    data = workbook(Notes=[["Ask Bo first"]], Mild=[[DARES[0]]], Wild=[[dare] for dare in DARES[1:]])
    assert cards_in(data, "a.xlsx") == activities(*DARES)


def test_columns_titles_and_headings_that_are_left_out_are_named():
    assert notes(table(["Party,,", "ID,question,by"], "{n},{dare},Bo"), "a.csv") == [
        "2 columns: A “ID”, C “by”",
        "2 headings: “Party”, “ID · question · by”",
    ]
    assert notes("\n".join(DARES), "a.txt") == []
    assert list(map(column_letter, (0, 25, 26, 49))) == ["A", "Z", "AA", "AX"]


@pytest.mark.parametrize(
    "header", ["Tekst,Karakter,Af", "Opgave,Karakter,Effekt", "text,grade,effect", "text,karakter,grade"]
)
def test_chosen_columns_are_activities_and_nothing_else(header):
    text = table([header], "{dare},Pirate,Bo")
    assert reading_of(text, "a.csv").problems
    assert cards_in(text, "a.csv", columns=frozenset({0})) == activities(*DARES)
    assert cards_in(text, "a.csv", columns=frozenset({1})) == activities("Pirate")
