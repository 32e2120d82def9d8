import pytest

from bot.decks.deck import MAX_CARDS, MAX_FILE_BYTES
from bot.decks.problems import Cause, Problem
from bot.i18n import LANGUAGES, Texts
from tests.bot.decks.samples import CARDS, ROWS, cards_in, faults_in, workbook, zipped

REFUSED = {
    "empty.xlsx": (b"", Cause.NO_CARDS),
    "blank.txt": (b" \r\n\r\n", Cause.NO_CARDS),
    "header-only.csv": (b"type,text\n", Cause.NO_CARDS),
    "old.xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", Cause.OLD_OR_LOCKED_WORKBOOK),
    "deck.ods": (zipped({"content.xml": ""}), Cause.UNSUPPORTED_FORMAT),
    "renamed-ods.xlsx": (zipped({"content.xml": ""}), Cause.BROKEN_WORKBOOK),
    "deck.numbers": (zipped({"Index/Document.iwa": ""}), Cause.UNSUPPORTED_FORMAT),
    "renamed-pdf.txt": (b"%PDF-1.7\n", Cause.UNSUPPORTED_FORMAT),
    "photo.png": (b"\x89PNG\r\n", Cause.UNSUPPORTED_FORMAT),
    "deck.json": (b'["Sing"]', Cause.UNSUPPORTED_FORMAT),
    "cut-short.xlsx": (workbook(Cards=ROWS)[:2000], Cause.BROKEN_WORKBOOK),
    "other-zip.xlsx": (zipped({"a.txt": "Sing"}), Cause.BROKEN_WORKBOOK),
    "binary.csv": (bytes(range(256)), Cause.NOT_TEXT),
    "large.txt": (b"x" * (MAX_FILE_BYTES + 1), Cause.FILE_TOO_LARGE),
    "one-too-many.txt": (b"".join(b"Sing %d\n" % n for n in range(MAX_CARDS + 1)), Cause.TOO_MANY_CARDS),
    "far-too-many.txt": (b"Sing\n" * (5 * MAX_CARDS), Cause.TOO_MANY_CARDS),
    "endless.csv": (b"\n" * MAX_FILE_BYTES, Cause.TOO_MANY_ROWS),
}


@pytest.mark.parametrize("filename", REFUSED)
def test_a_file_that_is_no_deck_is_refused_with_the_cause(filename):
    data, cause = REFUSED[filename]
    assert faults_in(data, filename) == [(None, cause)]


def test_a_renamed_workbook_is_still_a_workbook():
    assert cards_in(workbook(Cards=ROWS), "deck.csv") == CARDS


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("cause", Cause)
def test_every_problem_is_one_short_line_with_its_row(cause, language):
    line = Problem(cause, 1234, "long\n" * 100, "Sheet").describe(Texts(language))
    assert "1234" in line
    assert "\n" not in line
    assert len(line) < 250


def test_a_problem_says_what_is_allowed():
    assert Problem(Cause.UNKNOWN_GRADE, 3, "13").describe(Texts("da")) == (
        "Række 3: »13« er ikke en karakter. Brug en af disse: -3, 00, 02, 4, 7, 10, 12."
    )
