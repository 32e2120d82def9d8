"""Reading a list as it looks: without its bullets, numbers and check boxes, and with its titles apart."""

import re
from dataclasses import replace

from bot.decks.files.rows import MAX_RAW_LENGTH, Row, Sheet

# Word's bullets are letters of a symbol font.
_BULLET = r"[•◦‣⁃∙·●○▪■\uf0a7\uf0b7]\ufe0f?"
# Not before a digit, or "-3" and "1.5 litres" would lose their beginnings.
_DASH_OR_NUMBER = r"(?:[-–—+]|\(?\d{1,4}(?:[.):]| [-–])|[a-z]\))(?=\s|$|[^\W\d])|\*(?!\S)"
_BOX = r"\[[ xX]?]|[□☐☑☒✓✔✅⬜]\ufe0f?"
_MARK = re.compile(rf"(?:{_BULLET}|{_DASH_OR_NUMBER}|{_BOX})\s*(?:{_BOX})?\s*")
_TITLE_MARK = re.compile(r"#{1,6}\s+")


def read_as_list(sheet: Sheet, is_list: bool | None, *, keep_titles: bool) -> Sheet:
    """The sheet as a list, if it `is_list`. None means that it is one if most of its lines have a mark.

    An indented line with no mark goes on from the card above. Any other is a title, unless we `keep_titles`.
    """
    marked = sum(bool(_MARK.match(_start(row))) for row in sheet.rows)
    bare = [row for row in sheet.rows if not (_MARK.match(_start(row)) or _TITLE_MARK.match(_start(row)))]
    if len(bare) == len(sheet.rows):
        return sheet
    if is_list is None:
        is_table = any(len(row.cells) > 1 for row in bare)
        is_list = not is_table and (not marked or marked > sum(not row.indented for row in bare))
    if not is_list:
        return replace(sheet, is_list=False)
    rows: list[Row] = []
    titles, last_card = [], -1
    for row in sheet.rows:
        text = _start(row)
        item, title = _MARK.match(text), _TITLE_MARK.match(text)
        row = _starting_with(row, text[mark.end() :]) if (mark := item or title) else row
        if marked and not mark and row.indented and row.number == last_card + 1:
            rows[-1] = _starting_with(rows[-1], f"{_start(rows[-1])} {text}")
        elif not keep_titles and (title or (marked and not item)):
            titles.append(row)
            continue
        else:
            rows.append(row)
        last_card = row.number
    return replace(
        sheet, rows=[row for row in rows if row.cells], titles=titles, is_list=bool(marked) or None
    )


def _start(row: Row) -> str:
    return next(iter(row.cells.values()), "")


def _starting_with(row: Row, text: str) -> Row:
    cells = row.cells | {min(row.cells, default=0): text[:MAX_RAW_LENGTH].strip()}
    return replace(row, cells={index: cell for index, cell in cells.items() if cell})
