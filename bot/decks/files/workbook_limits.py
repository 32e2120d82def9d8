"""Measures a workbook before openpyxl sees it, since openpyxl builds whatever a file asks for."""

import re
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from bot.decks.files.rows import MAX_ROWS
from bot.decks.problems import Cause, DeckError, Problem

# The largest deck there is, all emoji written as character references, unpacks to 11 MB.
MAX_UNPACKED_BYTES = 12 * 1024 * 1024
_MAX_PARTS = 200
# LibreOffice claims this many when a whole row has been formatted.
_MAX_CLAIMED_COLUMN = "AMJ"
# Rows and cells are cheap. Styles, names and everything else cost openpyxl far more apiece.
_CHEAP_ELEMENTS = frozenset({"row", "c", "v", "f", "is", "si", "t"})
_ELEMENT_LIMITS = {"sheet": 20, "si": 10_000, "f": 5_000, "cheap": 80_000, "costly": 6_000}
_MAX_ATTRIBUTES = 4 * _ELEMENT_LIMITS["cheap"]
# The parser builds all of an element's attributes at once. The fullest cell that Excel allows is shorter.
_ENDLESS_ELEMENT = re.compile(rb"<[^<]{400000}")
_LAST_CELL = re.compile(r"(?:.*:)?\$?([A-Z]*)\$?(\d*)")


class MeasuredWorkbook:
    """A copy that holds only what was measured, so a zip that lies about its sizes gains nothing."""

    def __init__(self, archive: ZipFile) -> None:
        self._left = dict(_ELEMENT_LIMITS)
        self._attributes_left = _MAX_ATTRIBUTES
        self.file = BytesIO()
        parts = {part.filename: part for part in archive.infolist()}.values()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _too_large()
        with ZipFile(self.file, "w") as copy:
            for part in parts:
                if part.filename.lower().endswith((".xml", ".rels")):
                    copy.writestr(part.filename, self._measured(archive, part))

    @property
    def has_formulas(self) -> bool:
        return self._left["f"] < _ELEMENT_LIMITS["f"]

    def _measured(self, archive: ZipFile, part: ZipInfo) -> bytes:
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("zipfile cannot bound what other compressions unpack to")
        with archive.open(part) as source:
            xml = source.read(part.file_size)
        if _ENDLESS_ELEMENT.search(xml):
            raise _too_large()
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._count
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.Parse(xml, True)
        if part.filename.lower().endswith("sharedstrings.xml"):
            # openpyxl deletes "x005F_" from shared strings, which would turn the text "_x000D_" into
            # an escape. Nested like this, the deletion leaves the original.
            return xml.replace(b"x005F_", b"x005x005F_F_")
        return xml

    def _count(self, name: str, attributes: dict[str, str]) -> None:
        self._attributes_left -= len(attributes)
        if self._attributes_left < 0:
            raise _too_large()
        name = name.rpartition(":")[2]
        for kind in (name, "cheap" if name in _CHEAP_ELEMENTS else "costly"):
            if kind in self._left:
                self._left[kind] -= 1
                if self._left[kind] < 0:
                    raise _too_large()
        if name in ("row", "c", "dimension"):
            _check_reach(attributes.get("r") or attributes.get("ref", ""))


def _check_reach(reference: str) -> None:
    if last := _LAST_CELL.match(reference):
        column, row = last.groups()
        if int(row or 0) > MAX_ROWS or (len(column), column) > (3, _MAX_CLAIMED_COLUMN):
            raise _too_large()


def _refuse_doctype(*_: object) -> None:
    raise ValueError("no workbook has a DOCTYPE, whose entities could expand past every limit")


def _too_large() -> DeckError:
    return DeckError(Problem(Cause.WORKBOOK_TOO_LARGE))
