"""Users' text as text, and Discord's own notations."""

import re
import unicodedata
from datetime import datetime

_MARKUP = re.compile(
    r"[\\*_~`|\[\]<]"  # anywhere
    r"|@(?=everyone|here)|:(?=//|\w+:)"  # mentions, links and emoji codes
    r"|(?i:(?<=discord)|(?<=discordapp))\.(?=\w+/)"  # invitations, which are links even with no scheme
    r"|(?P<indent>^[^\S\n]*)[#>+-]|(?P<number>^[^\S\n]*\d+)\.",  # headings, quotes and lists
    re.MULTILINE,
)
# They would reach past the end of the text, into our own words.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
SECRET_MARK = "🤫"
_LONGEST_TITLE, _LONGEST_HEADING = 60, 200


def _escape(match: re.Match[str]) -> str:
    return f"{match[0][:-1]}\\{match[0][-1]}"


def without_direction_controls(text: str) -> str:
    return _DIRECTION_CONTROLS.sub("", text)


def plain(text: str, limit: int | None = None) -> str:
    """Escape text so that it shows as typed. With a limit it is one line, and cut to fit."""
    if limit is None:
        return _MARKUP.sub(_escape, without_direction_controls(text))
    line = " ".join(text.split())
    escaped = plain(line)
    while size(escaped) > limit:
        line = line[: -max(1, (size(escaped) - limit) // 2)]
        escaped = plain(line) + "…"
    return escaped


def isolated(name: str) -> str:
    """Wrap a right-to-left name, so that it cannot turn the rest of its line around."""
    turns = not name.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if turns else name


def size(text: str) -> int:
    """The length in UTF-16 units: the stricter of the ways that Discord may count."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def quote(text: str) -> str:
    return "\n".join(f"> {line}" for line in plain(text).split("\n"))


def large(text: str) -> str:
    """Users' text as a heading, if it is a short line."""
    return plain(text) if "\n" in text or len(text) > _LONGEST_HEADING else f"### {plain(text)}"


def largest(text: str) -> str:
    """An answer with its line breaks, in the largest letters that its length allows."""
    mark = "## " if len(text) <= _LONGEST_TITLE else "### " if len(text) <= 2 * _LONGEST_HEADING else ""
    return "\n".join(mark + line if line.strip() else "" for line in plain(text).split("\n"))


def small(text: str) -> str:
    return "\n".join(f"-# {line}" for line in text.split("\n"))


def timestamp(moment: datetime, style: str = "R") -> str:
    return f"<t:{int(moment.timestamp())}:{style}>"


def link(guild_id: int, channel_id: int, message_id: int | None = None) -> str:
    channel = f"https://discord.com/channels/{guild_id}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel
