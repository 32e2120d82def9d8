"""A person's or a server's settings, and how they combine."""

from dataclasses import dataclass
from datetime import time
from typing import Literal
from zoneinfo import ZoneInfo

from bot.i18n import Texts
from bot.table.clock import QuietHours
from bot.table.state import Setup

Reminders = Literal["thread", "dm", "off"]
NO_QUIET_HOURS = "off"


@dataclass(frozen=True)
class Preferences:
    """Settings of which None means not chosen. `quiet` is like "22:00-08:00", or "off"."""

    zone: str | None = None
    quiet: str | None = None
    reminders: Reminders | None = None
    # A person's alone: a server sets no default for these.
    moves: Literal["ask", "auto"] | None = None
    digest: Literal["on", "off"] | None = None

    def over(self, defaults: "Preferences") -> "Preferences":
        return Preferences(
            self.zone or defaults.zone,
            self.quiet or defaults.quiet,
            self.reminders or defaults.reminders,
            self.moves or defaults.moves,
            self.digest or defaults.digest,
        )

    def quiet_hours(self, setup: Setup) -> QuietHours | None:
        """When a person is not to be disturbed by this game.

        None in a live game, whose players are at the table whatever the hour. Hours that an earlier release
        stored without a zone are in UTC.
        """
        chosen = self.over(language_defaults(setup.language))
        if setup.pace == "live" or not chosen.quiet or chosen.quiet == NO_QUIET_HOURS:
            return None
        start, end = map(time.fromisoformat, chosen.quiet.split("-"))
        return QuietHours(chosen.zone or "UTC", start, end)

    def check(self) -> None:
        """Raises if the zone or the hours are not written as they are stored."""
        ZoneInfo(self.zone or "UTC")
        if self.quiet and self.quiet != NO_QUIET_HOURS:
            _start, _end = map(time.fromisoformat, self.quiet.split("-"))


def language_defaults(language: str) -> Preferences:
    texts = Texts(language)
    zone = texts("language-zone")
    return Preferences(None if zone == "unknown" else zone, texts("language-quiet-hours"), "dm")
