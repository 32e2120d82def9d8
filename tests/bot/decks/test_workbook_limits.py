import struct

import pytest

from bot.decks.files.workbook_limits import MAX_UNPACKED_BYTES
from bot.decks.problems import Cause
from tests.bot.decks.samples import ROWS, SHEET, edited, faults_in, with_cells, workbook

TOO_LARGE = [(None, Cause.WORKBOOK_TOO_LARGE)]
BROKEN = [(None, Cause.BROKEN_WORKBOOK)]


def padded(piece, times, before="</sheetData>", part=SHEET):
    return edited(workbook(Cards=ROWS), before, piece * times + before, part)


@pytest.mark.parametrize(
    "build",
    [
        pytest.param(lambda: padded(" ", MAX_UNPACKED_BYTES), id="unpacks to far more"),
        pytest.param(lambda: edited(workbook(Cards=ROWS), "A1:D7", "A1:D1048576"), id="claims rows"),
        pytest.param(lambda: edited(workbook(Cards=ROWS), "A1:D7", "A1:XFD7"), id="claims columns"),
        pytest.param(lambda: padded('<row r="1048576"/>', 1), id="one far row"),
        pytest.param(lambda: padded("<row/>", 100_000), id="rows"),
        pytest.param(
            lambda: padded("<row" + "".join(f' a{n}=""' for n in range(50_000)) + "/>", 1), id="attributes"
        ),
        pytest.param(lambda: padded("<xf/>", 10_000, "</cellXfs>", "xl/styles.xml"), id="styles"),
        pytest.param(lambda: workbook(**{f"S{number}": [] for number in range(21)}), id="sheets"),
        pytest.param(lambda: with_cells(strings=["a"] * 20_000), id="shared strings"),
        pytest.param(
            lambda: with_cells(*['<c t="s"><v>0</v></c>'] * 100, strings=["a" * 100_000]),
            id="one long text in many cells",
        ),
    ],
)
def test_a_small_file_that_holds_a_huge_workbook_is_refused(build):
    assert faults_in(build(), "deck.xlsx") == TOO_LARGE


def test_a_zip_that_understates_its_size_is_refused():
    data = bytearray(padded(" ", MAX_UNPACKED_BYTES))
    # The zip's directory has a part's size 22 bytes before its name.
    struct.pack_into("<I", data, data.rindex(SHEET.encode()) - 22, 2000)
    assert faults_in(bytes(data), "deck.xlsx") == BROKEN


def test_entities_are_never_expanded():
    assert faults_in(padded('<!DOCTYPE a [<!ENTITY a "aa">]>', 1, "<worksheet"), "deck.xlsx") == BROKEN
