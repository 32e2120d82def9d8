"""People's names and words, respelled with what the fonts can draw."""

import re
import unicodedata
from itertools import groupby

from anyascii import anyascii

from board_renderer.fonts import clusters, family_of

_DECORATED_LETTER = re.compile(
    "SMALL CAPITAL|(SQUARED|CIRCLED|PARENTHESIZED) LATIN|MODIFIER LETTER (SMALL|CAPITAL)|REGIONAL INDICATOR"
)
# Nickname generators borrow these for their looks, so their sounds would be nonsense.
_LOOKALIKES = str.maketrans("ᗩᗷᑕᗪᗴᖴᕼᒍᒪᗰᑎᑭᑫᖇᔕᑌᐯᗯ᙭ᘔ★☆✰✦✧♡♪♫", "ABCDEFHJLMNPQRSUVWXZ⭐⭐⭐✨✨♥🎵🎶", "\ufe0f")
# Punctuation that is read, in CJK and Arabic. That of other scripts is mostly used as an ornament.
_PUNCTUATION = str.maketrans({"、": ", ", "，": ", ", "。": ". ", "،": ",", "؟": "?"})


def respelled(text: str) -> str:
    """The text on one line. Decorated letters become plain, other scripts Latin, and ornaments go."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    plain = "".join(map(_plain, clusters(composed.translate(_LOOKALIKES | _PUNCTUATION))))
    stretches = [(known, "".join(part)) for known, part in groupby(clusters(plain), _is_drawable)]
    has_letters = any(known and any(map(str.isalpha, part)) for known, part in stretches)
    line = "".join(part if known else _in_latin(part, has_letters) for known, part in stretches)
    return " ".join(line.split())


def _is_drawable(cluster: str) -> bool:
    return family_of(cluster) is not None


def _plain(cluster: str) -> str:
    if len(cluster) == 1 and _DECORATED_LETTER.search(unicodedata.name(cluster, "")):
        return anyascii(cluster)
    return cluster if _is_drawable(cluster) else unicodedata.normalize("NFKC", cluster)


def _in_latin(foreign: str, among_letters: bool) -> str:
    """A lone foreign letter among ours, as in "Boツ", is an ornament."""
    kept = "".join(character for character in foreign if unicodedata.category(character)[0] in "LMN")
    letters = sum(map(str.isalnum, kept))
    return anyascii(kept) if letters > among_letters else ""
