"""Quiet hours as people type them."""

import re
from datetime import time

from bot.i18n import in_every_language
from bot.table.preferences import NO_QUIET_HOURS
from cogs.interaction.context import UserError
from cogs.messages.text import plain

USUAL_NIGHTS = ("22:00-08:00", "23:00-07:00", "00:00-09:00")
_LONGEST_LIKELY_NIGHT = 14
_TIME = r"(\d{1,2})(?:[:.]?(\d\d))?\s*(?:([ap])\.?m\.?)?"
_HOURS = re.compile(rf"{_TIME}\s*([-–—]|[^\W\d]+)\s*{_TIME}")


def typed_words(meaning: str) -> list[str]:
    return " ".join(in_every_language(f"typed-{meaning}")).split()


def parse_quiet_hours(given: str) -> str:
    """The hours as they are stored, like "22:00-08:00"."""
    text = given.strip().casefold()
    if text in typed_words("off"):
        return NO_QUIET_HOURS
    if (match := _HOURS.fullmatch(text)) and match[4] in ("-", "–", "—", *typed_words("until")):
        start, end = _time(*match.group(1, 2, 3)), _time(*match.group(5, 6, 7))
        if start and end and start != end:
            return _stored(start, end)
    raise UserError("bad-quiet-hours", given=plain(given, 60))


def length_in_hours(quiet: str) -> float:
    start, end = _ends(quiet)
    return (end.hour - start.hour + (end.minute - start.minute) / 60) % 24


def likelier_night(quiet: str) -> str | None:
    """What may be meant by hours that cover most of the day: 11-7 is 23-07, and 8-23 the hours awake."""
    if quiet == NO_QUIET_HOURS or length_in_hours(quiet) <= _LONGEST_LIKELY_NIGHT:
        return None
    start, end = _ends(quiet)
    if end < start and start.hour <= 12:
        return _stored(start.replace(hour=(start.hour + 12) % 24), end)
    return _stored(end, start)


def _time(hours: str, minutes: str | None, half_of_day: str | None) -> time | None:
    hour, minute = int(hours), int(minutes or 0)
    if hour > (12 if half_of_day else 24) or minute >= 60:
        return None
    return time(hour % 12 + 12 * (half_of_day == "p") if half_of_day else hour % 24, minute)


def _ends(quiet: str) -> list[time]:
    return [time.fromisoformat(end) for end in quiet.split("-")]


def _stored(start: time, end: time) -> str:
    return f"{start:%H:%M}-{end:%H:%M}"
