import csv
from io import StringIO

import pytest

from bot.decks.deck import Card
from bot.decks.problems import Cause
from tests.bot.decks.samples import CARDS, HEADER, ROWS, activities, cards_in, faults_in, reading_of

DANISH_EXCEL = """Type;Tekst;Karakter;Effekt
Aktivitet;"Ros en ""blød"" rødgrød, kort; på rim";;
;;;
Aktivitet;=2+2 er en gåde. Løs den;;
Karakter;Censor græd;12;5
Karakter;Censor gabte;2;0
Karakter;Censor sov;0;-2
Karakter;Censor løb;-3;start
;;;
""".replace("\n", "\r\n")


def saved(rows, **dialect):
    file = StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("above", ["", "Julefrokost, 2. runde;;;\r\n;;;\r\n", "sep=;\r\n"])
def test_danish_excel_reads_like_a_clean_file(encoding, above):
    assert cards_in((above + DANISH_EXCEL).encode(encoding), "kort.csv") == CARDS


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("filename", ["deck.CSV", "deck.tsv", "deck.txt"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_header_tells_the_delimiter(delimiter, filename, newline):
    text = saved(ROWS, delimiter=delimiter, lineterminator=newline)
    assert cards_in(text.encode("utf-16"), filename) == CARDS


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([row[::-1] for row in ROWS], id="columns reversed"),
        pytest.param([["", "no.", *row, "author"] for row in ROWS], id="extra columns"),
        pytest.param([row[1:] for row in ROWS], id="no type column"),
        pytest.param([[" TYPE ", "Card text:", "Karakter", "EFFEKT"], *ROWS[1:]], id="mixed header"),
        pytest.param([*ROWS[:3], HEADER, *ROWS[3:]], id="header repeated"),
        pytest.param([*ROWS[1:4], HEADER, *ROWS[4:]], id="header sorted in among the cards"),
        pytest.param([*ROWS, ["activity", "", "", ""]], id="type filled in ahead"),
    ],
)
def test_layouts(rows):
    assert cards_in(saved(rows), "deck.csv") == CARDS


@pytest.mark.parametrize(
    ("written", "grade", "effect"),
    [
        ("2.0;2,0", "02", "+2"),
        ("1,20E+01;5E+00", "12", "+5"),
        ("−3;–1", "-3", "-1"),
        ("'00;+ 3", "00", "+3"),
        ('="02";-0', "02", "0"),
        ("7;Tilbage til start", "7", "start"),
    ],
)
def test_grades_and_effects_get_one_spelling(written, grade, effect):
    assert cards_in(f"text;grade;effect\nHm;{written}", "a.csv") == (Card("grade", "Hm", grade, effect),)


@pytest.mark.parametrize("written", ["13;1", "2,5;1", "7.000;1", "7;7", "7;1,5", "7;2 back"])
def test_other_numbers_are_not_guessed_at(written):
    assert len(faults_in(f"text;grade;effect\nHm;{written}", "a.csv")) == 1


def test_plain_text_keeps_its_punctuation():
    lines = ['"Hej", sagde hun; igen', "Skriv en sang, tekst", '"Citat"', 'Mål 5" op; nu, tak']
    assert cards_in("\n\n".join(lines), "liste.txt") == activities(*lines)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Sæt ✅", "utf-8"), ("Gå \uf0b7", "utf-8"), ("Gå \uf0b7", "utf-16"), ("Gå på tå", "cp1252")],
)
def test_a_very_short_file_keeps_its_letters(text, encoding):
    assert cards_in(text.encode(encoding), "a.txt") == activities(text)


@pytest.mark.parametrize("heading", ["", "Tekst\n", "Aktiviteter\n"])
def test_a_single_column_is_not_split(heading):
    text = heading + 'Syng, højt\n"Dans; ""vildt"""\nHop\n'
    assert cards_in(text, "a.csv") == activities("Syng, højt", 'Dans; "vildt"', "Hop")


def test_empty_columns_beside_a_list_are_dropped():
    assert cards_in("Syng, højt;;\nHop;;\n", "a.csv") == activities("Syng, højt", "Hop")


def test_quotes_that_were_never_escaped_stay_text():
    assert cards_in('type\ttext\nactivity\t"Hi" said the fox', "a.tsv") == activities('"Hi" said the fox')


@pytest.mark.parametrize("filename", ["a.csv", "a.txt"])
def test_a_table_without_its_header_does_not_pass_for_activities(filename):
    assert faults_in(saved(ROWS[1:]), filename) == [(1, Cause.NO_HEADER)]


def test_the_texts_of_a_table_with_grades_may_have_any_heading():
    assert cards_in(saved([["type", "txt", "grade", "effect"], *ROWS[1:]]), "a.csv") == CARDS


def test_two_grade_columns_are_refused():
    assert faults_in("text,grade,karakter,effect\nHm,7,4,1", "a.csv") == [(1, Cause.REPEATED_COLUMN)]


def test_all_problems_come_at_once_with_the_spreadsheets_row_numbers():
    text = f"""Title

type,text,grade,effect
activity,"Two
lines",,
activity,"Never closed,,
joker,Hm,,
grade,"Hm, well",13,far
,,,
activity,Sing,7,
activity,One, two, three, four,,
activity,{"x" * 501},,
activity,#NAME?,,
"""
    assert faults_in(text, "a.csv") == [
        (5, Cause.UNCLOSED_QUOTE),
        (6, Cause.UNKNOWN_TYPE),
        (7, Cause.UNKNOWN_GRADE),
        (7, Cause.UNKNOWN_EFFECT),
        (9, Cause.GRADED_ACTIVITY),
        (10, Cause.CELL_PAST_HEADER),
        (11, Cause.TEXT_TOO_LONG),
        (12, Cause.FORMULA_ERROR),
    ]


def test_a_grade_card_needs_text_grade_and_effect():
    assert faults_in("type,text,grade,effect\ngrade,Hm,,\ngrade,,7,1", "a.csv") == [
        (2, Cause.MISSING_GRADE),
        (2, Cause.MISSING_EFFECT),
        (3, Cause.MISSING_TEXT),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        [
            "Hop, mens du synger, og smil",
            "Dans, som om du fryser, i et minut",
            "Tegn en kat, der keder sig, uden blyant",
        ],
        ["Hop; smil", "Dans; frys"],
        ["Hop, 🐸", "Dans, 💃"],
        ["Skriv en sang, tekst", "Dans, som om du fryser"],
        ['Sig "hej", og gå', "Ring til Bo, Ann og Cy"],
    ],
)
def test_punctuation_that_happens_to_line_up_makes_no_columns(lines):
    assert cards_in("\r\n".join(lines), "a.csv") == activities(*lines)


def test_a_numbered_list_in_true_columns_loses_its_numbers():
    assert cards_in("1\tHop, nu\n2\tDans", "a.tsv") == activities("Hop, nu", "Dans")


def test_a_few_grades_among_activities_need_a_header():
    assert faults_in("Hop;;\nDans;;\nCensor sov;7;2", "a.csv") == [(1, Cause.NO_HEADER)]


def test_a_spare_text_has_a_grade_and_no_effect():
    text = "type,text,grade,effect\nactivity,Hop,,\nspare text,Hm,,\nekstratekst,Hm,7,+1"
    assert faults_in(text, "a.csv") == [(3, Cause.MISSING_GRADE), (4, Cause.SPARE_WITH_EFFECT)]


@pytest.mark.parametrize("delimiter", [", ", ",", ";", " | "])
@pytest.mark.parametrize("cut", [[2], [1, 2, 3]])
def test_a_row_that_splitting_would_cut_is_named(delimiter, cut):
    rows = [["Name a colour", "a river", "25"] if n in cut else [f"Hop {n}", "10"] for n in range(1, 5)]
    problems = reading_of("\n".join(map(delimiter.join, rows)), "a.txt", split=True).problems
    assert [(problem.row, problem.cause) for problem in problems] == [
        (n, Cause.CELL_PAST_HEADER) for n in cut
    ]


def test_a_card_in_quotes_and_a_row_with_more_tabs_are_not_cut():
    assert cards_in('Hop, 10\n"Sing, loudly", 25', "a.txt", split=True) == activities("Hop", "Sing, loudly")
    assert cards_in("Hop high\t1\nSing low\t2\tBo", "a.txt", split=True) == activities("Hop high", "Sing low")
