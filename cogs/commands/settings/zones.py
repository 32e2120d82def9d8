"""Time zones as people name them."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from anyascii import anyascii

from bot.i18n import in_every_language

# One for each time of day that many people live by, from west to east.
WORLD = (
    *("Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Denver", "America/Chicago"),
    *("America/New_York", "America/Halifax", "America/Sao_Paulo", "America/Nuuk", "Europe/London"),
    *("Europe/Copenhagen", "Africa/Johannesburg", "Europe/Helsinki", "Europe/Istanbul", "Asia/Dubai"),
    *("Asia/Karachi", "Asia/Kolkata", "Asia/Dhaka", "Asia/Bangkok", "Asia/Shanghai", "Asia/Tokyo"),
    *("Australia/Brisbane", "Australia/Adelaide", "Australia/Sydney", "Pacific/Auckland"),
)
_USUAL = ("Europe/Copenhagen", "Europe/London", "America/New_York", "America/Los_Angeles", "UTC")
# People mean the place, with its summer time, whichever of its names they give.
_ABBREVIATIONS = {
    "UTC": "utc gmt z",
    "Europe/London": "bst",
    "Europe/Lisbon": "wet west",
    "Europe/Copenhagen": "cet cest",
    "Europe/Helsinki": "eet eest",
    "America/New_York": "est edt et eastern",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific",
    "Asia/Kolkata": "ist",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([-+])_?(\d{1,2})(?:[:.]?(\d\d))?")
_FIXED = re.compile(r"Etc/GMT([-+]\d+)")


@cache
def _local_names() -> dict[str, str]:
    return dict(pair.split("=") for pair in " ".join(in_every_language("typed-zones")).split())


@cache
def labels() -> dict[str, str]:
    """Each zone's label, the likeliest first."""
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    local = {zone: f" ({name})" for zone, name in _local_names().items()}
    return {zone: zone.replace("_", " ") + local.get(zone, "") for zone in (*_USUAL, *places)}


def suggestions(typed: str) -> dict[str, str]:
    """Labels by zone. Each holds what was typed, also if that is another spelling or a name such as CET."""
    named, wanted = find_zone(typed), _folded(typed)
    found = {named: labels().get(named, city(named))} if named else {}
    found |= {zone: label for zone, label in labels().items() if wanted in _folded(label)}
    return {
        zone: label if typed in label.casefold() else f"{label} ({typed.upper()})"
        for zone, label in found.items()
    }


def _folded(name: str) -> str:
    """Text without capitals and accents, and with underscores for spaces, as in a zone's name."""
    return anyascii(name).strip().casefold().replace(" ", "_")


def find_zone(given: str) -> str | None:
    # A suggestion's label can end in a bracket.
    wanted = _folded(given.partition(" (")[0])
    if offset := _OFFSET.fullmatch(wanted):
        minutes = (int(offset[2]) * 60 + int(offset[3] or 0)) * (1 if offset[1] == "+" else -1)
        return _at_offset(minutes)
    for zone, names in _ABBREVIATIONS.items():
        if wanted in names.split():
            return zone
    for zone in labels():
        names_of_it = zone, zone.rpartition("/")[2], _local_names().get(zone, zone)
        if wanted in map(_folded, names_of_it):
            return zone
    return next((zone for zone in available_timezones() if zone.casefold() == wanted), None)


def city(zone: str, local_names: str = "") -> str:
    """A zone's city. `local_names` is the reader's language's message `typed-zones`."""
    if fixed := _FIXED.fullmatch(zone):
        # The signs of the fixed zones are the opposite of everyone else's.
        return f"UTC{-int(fixed[1]):+}"
    local = dict(pair.split("=") for pair in local_names.split())
    return local.get(zone) or zone.rpartition("/")[2].replace("_", " ")


def _at_offset(minutes: int) -> str | None:
    if minutes % 60 == 0:
        zone = f"Etc/GMT{-minutes // 60:+}" if minutes else "UTC"
        return zone if zone in available_timezones() else None
    now, wanted = datetime.now(UTC), timedelta(minutes=minutes)
    return next(
        (zone for zone in (*WORLD, *labels()) if now.astimezone(ZoneInfo(zone)).utcoffset() == wanted), None
    )
