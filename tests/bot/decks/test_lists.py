"""Lists as people keep them in a notes app or on a web page."""

import pytest

from tests.bot.decks.samples import activities, cards_in, workbook
from tests.bot.decks.test_layout import notes

CARDS = ["Yodel", "Name a colour, a river and a cheese", "-3 is your grade. Complain", "1. maj: hold en tale"]
MARKS = ["- ", " * ", "+ ", "– ", "•", "\t•\t", "\uf0b7\t", "{n}. ", "{n}) ", "({n}) ", "{n} - ", "{n}.\t"]
BOXES = ["- [ ] ", "* [x] ", "[ ] ", "☐ ", "☑️ ", "{n}. [X] "]


def listed(mark):
    return [mark.format(n=n) + card for n, card in enumerate(CARDS, 9)]


@pytest.mark.parametrize("mark", MARKS + BOXES)
@pytest.mark.parametrize("title", ["", "Cards for our party\n", "# Party\n\nFrom Bo, with love\n\n"])
def test_marks_and_titles_are_no_part_of_the_cards(mark, title):
    for filename in ("a.txt", "a.md", "a.csv"):
        assert cards_in(title + "\n".join(listed(mark)), filename) == activities(*CARDS)


@pytest.mark.parametrize("text", ["-Hop\n-Syng højt", "1.Hop\n2.Syng højt", "a) Hop\nb) Syng højt"])
def test_marks_as_they_are_typed_in_haste(text):
    assert cards_in(text, "a.txt") == activities("Hop", "Syng højt")


def test_a_list_pasted_into_a_spreadsheet():
    data = workbook(Sheet1=[[None, line] for line in ("Our party", *listed("• "))])
    assert cards_in(data, "a.xlsx") == activities(*CARDS)


def test_sections_wrapped_lines_and_empty_items():
    text = "Party\n\nMild:\n- Hop on\n  one leg\n    - Sing\n- [ ]\n\nWild\n1. Dance\n2. Moo\n3.\n"
    assert cards_in(text, "a.txt") == activities("Hop on one leg", "Sing", "Dance", "Moo")
    assert notes(text, "a.txt") == ["3 headings: “Party”, “Mild:”, “Wild”"]


def test_markdown_is_read_as_it_is_shown():
    text = """Party
=====
- **Hop** like a _very_ *old* [frog](https://example.com/frog)\\!
---
## More
* Fill in: ___ is 2 * 3 * 4, said `snake_case_name`
* Hug {player}
"""
    cards = "Hop like a very old frog!", "Fill in: ___ is 2 * 3 * 4, said snake_case_name", "Hug {player}"
    assert cards_in(text, "a.md") == activities(*cards)
    assert cards_in("# Party\nHop high\n\n## More\nSing", "a.md") == activities("Hop high", "Sing")
    assert cards_in("| Type | Text |\n|---|:--|\n| activity | Hop |", "a.md") == activities("Hop")


@pytest.mark.parametrize(
    "lines",
    [
        ["1. maj: hold en tale", "Hop på stedet"],
        ["- Hej, sagde hun", "Hop på stedet", "Syng en sang"],
        ["1.5 litres of water", "-3 is your grade", "*sigh* loudly", "#1 fan of Bo"],
    ],
)
def test_cards_that_only_begin_like_items_stay_whole(lines):
    assert cards_in("\n".join(lines), "a.txt") == activities(*lines)


def test_a_table_keeps_its_texts_as_they_are():
    assert cards_in("text,by\n- Hop,Bo\n- Sing,Cy", "a.csv") == activities("- Hop", "- Sing")


def test_choices_overrule_the_guess():
    days = ["1. maj", "5. juni", "24. december"]
    assert cards_in("\n".join(days), "a.txt", is_list=False) == activities(*days)
    assert cards_in("Party\nBy Bo\n- Hop", "a.txt", is_list=True) == activities("Hop")
    assert cards_in("- Hop\nMoo\n- Sing", "a.txt", heading=False) == activities("Hop", "Moo", "Sing")
    assert cards_in("Party\n- Hop, 10\n- Sing, 25", "a.txt", split=True) == activities("Hop", "Sing")


def test_a_first_item_is_no_heading_but_a_line_under_a_title_may_be():
    assert cards_in("- Question\n- Kettle\n- Owl", "a.txt") == activities("Question", "Kettle", "Owl")
    assert cards_in("# Party\nText\nHop\nSing", "a.csv") == activities("Hop", "Sing")
