"""A deck's name as people type it, and as the name of a file."""

import re
import unicodedata
from collections.abc import Callable, Collection

from anyascii import anyascii

from bot.decks.builtin import BUILTIN_DECKS
from bot.i18n import LANGUAGES, Texts

# As people spell them on a keyboard that lacks them.
_SPELT_OUT = str.maketrans({"æ": "ae", "ä": "ae", "ø": "oe", "ö": "oe", "å": "aa"})
_RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_LONGEST_STEM = 64


def matching_name(given: str, names: Collection[str]) -> str | None:
    """The name that was meant. The closest wins, since a server may have both "Blå" and "Blaa".

    A built-in deck's name means that deck, unless the server has an older one that is spelt exactly so.
    """
    spellings: tuple[Callable[[str], str], ...] = (str,) if builtin_named(given) else (str, _folded, loosely)
    return next((name for spelt in spellings for name in names if spelt(name) == spelt(given)), None)


def builtin_named(given: str) -> str | None:
    """One of `BUILTIN_DECKS`, by its own name, its name in any language, or its label as a suggestion."""
    for name in BUILTIN_DECKS:
        labels = [
            texts(key) for texts in map(Texts, LANGUAGES) for key in (f"deck-{name}", f"deck-{name}-about")
        ]
        if loosely(given) in map(loosely, (name, *labels)):
            return name
    return None


def file_stem(name: str) -> str:
    """Turn a deck's name into a file name that is safe on any system. Discord keeps only ASCII in one."""
    stem = "-".join(re.findall("[a-z0-9]+", anyascii(_in_plain_letters(name)).lower()))[:_LONGEST_STEM]
    return f"deck-{stem}" if _RESERVED_BY_WINDOWS.fullmatch(stem) else stem or "deck"


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _in_plain_letters(name: str) -> str:
    """Put a name in lower case, with æ, ø and å spelt out, and no accents on Latin letters."""
    spelt = unicodedata.normalize("NFKD", _folded(name).translate(_SPELT_OUT))
    return unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", spelt))


def loosely(name: str) -> str:
    # Keyboards differ on whether an emoji gets the variation selector.
    return re.sub(r"[\s_\ufe0f-]", "", _in_plain_letters(name)) or name
