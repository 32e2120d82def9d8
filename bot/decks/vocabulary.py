"""The words that decks may use, in every language at once, from each language's `deck-files.ftl`."""

import re
import unicodedata
from functools import cache

from bot.i18n import LANGUAGES, Texts

_LONGEST_WORD = 60


def meaning_of(text: str, group: str, meanings: tuple[str, ...]) -> str | None:
    """Which of the meanings the text is a word for, whatever its case, spaces and punctuation."""
    return words_for(group, meanings).get(_bare(text))


@cache
def words_for(group: str, meanings: tuple[str, ...]) -> dict[str, str]:
    """From word to meaning, by the lists `deckfile-GROUP-MEANING`."""
    return {
        bare: meaning
        for meaning in meanings
        for texts in map(Texts, LANGUAGES)
        for word in texts(f"deckfile-{group}-{meaning}").split(",")
        if (bare := _bare(word))
    }


@cache
def formula_errors() -> frozenset[str]:
    """What a failed formula leaves in its cell, also once the sheet is saved as CSV."""
    return frozenset(error for texts in map(Texts, LANGUAGES) for error in texts("deckfile-errors").split())


def usual_word(texts: Texts, group: str, meaning: str) -> str:
    return texts(f"deckfile-{group}-{meaning}").split(",")[0].strip()


def _bare(text: str) -> str:
    if len(text) > _LONGEST_WORD:
        return ""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()
