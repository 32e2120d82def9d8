"""Why a deck is refused, as data that can be put into words in any language."""

from dataclasses import dataclass
from enum import Enum

from bot.decks.deck import MAX_CARD_LENGTH, MAX_CARDS, MAX_FILE_BYTES
from bot.engine.cards import EFFECTS, GRADES
from bot.i18n import Texts

_MAX_QUOTED_LENGTH = 40


class Cause(Enum):
    """What is wrong with a deck file. Each value names a message in `deck-files.ftl`."""

    FILE_TOO_LARGE = "file-too-large"
    UNSUPPORTED_FORMAT = "unsupported-format"
    OLD_OR_LOCKED_WORKBOOK = "old-or-locked-workbook"
    BROKEN_WORKBOOK = "broken-workbook"
    WORKBOOK_TOO_LARGE = "workbook-too-large"
    NOT_TEXT = "not-text"
    NO_CARDS = "no-cards"
    TOO_MANY_CARDS = "too-many-cards"
    TOO_MANY_ROWS = "too-many-rows"
    NO_HEADER = "no-header"
    REPEATED_COLUMN = "repeated-column"
    UNCLOSED_QUOTE = "unclosed-quote"
    CELL_PAST_HEADER = "cell-past-header"
    FORMULA_ERROR = "formula-error"
    FORMULA_WITHOUT_RESULT = "formula-without-result"
    CONVERTED_CELL = "converted-cell"
    UNKNOWN_TYPE = "unknown-type"
    MISSING_TEXT = "missing-text"
    TEXT_TOO_LONG = "text-too-long"
    MISSING_GRADE = "missing-grade"
    UNKNOWN_GRADE = "unknown-grade"
    MISSING_EFFECT = "missing-effect"
    UNKNOWN_EFFECT = "unknown-effect"
    GRADED_ACTIVITY = "graded-activity"
    SPARE_WITH_EFFECT = "spare-with-effect"


@dataclass(frozen=True)
class Problem:
    """A fault in a deck file, and where it is.

    `row` is None for the file as a whole. `sheet` is named only where a workbook has several.
    """

    cause: Cause
    row: int | None = None
    value: str = ""
    sheet: str = ""

    def describe(self, texts: Texts) -> str:
        """Say it in one line of plain text. It may quote the file, so escape it for markdown."""
        cause = texts(
            f"deckfile-{self.cause.value}",
            value=shortened(self.value),
            grades=", ".join(GRADES),
            effects=", ".join(EFFECTS),
            megabytes=MAX_FILE_BYTES // 2**20,
            cards=MAX_CARDS,
            characters=MAX_CARD_LENGTH,
        )
        if self.row is None:
            return cause
        # The row goes in as text, or Fluent would write row 1200 as 1,200.
        place = "deckfile-in-sheet-row" if self.sheet else "deckfile-in-row"
        return texts(place, sheet=shortened(self.sheet), row=str(self.row), cause=cause)


class DeckError(Exception):
    """A refused deck, with everything that is wrong with it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems: tuple[Problem, ...] = problems


def shortened(value: str) -> str:
    """The beginning of a text from a file, on one line."""
    shown = value if len(value) <= _MAX_QUOTED_LENGTH else value[: _MAX_QUOTED_LENGTH - 1] + "…"
    return " ".join("".join(char if char.isprintable() else " " for char in shown).split())
