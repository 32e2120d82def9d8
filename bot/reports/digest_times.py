"""When somebody's digest may be sent."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.table.clock import after_waking
from bot.table.preferences import NO_QUIET_HOURS, Preferences, language_defaults
from bot.table.state import Setup

A_DAY = timedelta(days=1)
# How late after a follower's own time of day it is still that time.
_THEIR_TIME_LASTS = timedelta(hours=1)
_A_LIVE_GAME_LASTS = timedelta(hours=3)


def a_day_after(moment: datetime, setup: Setup, preferences: Preferences) -> datetime:
    """The same time tomorrow on a person's clock, also when summer time begins or ends."""
    return (moment.astimezone(_zone(setup, preferences)) + A_DAY).astimezone(UTC)


def next_good_moment(
    moment: datetime, setup: Setup, preferences: Preferences, followed_at: datetime | None
) -> datetime:
    """The first moment from this one on at which a person is awake, as far as we know.

    Of a follower whose night is not known, we know only that they were awake when they tapped. One who has
    just come to watch a live game is at the table whatever the hour, as its players are.
    """
    if setup.pace == "live" and followed_at and moment - followed_at < _A_LIVE_GAME_LASTS:
        return moment
    quiet = preferences.quiet_hours(replace(setup, pace="days"))
    if quiet or not followed_at or preferences.quiet == NO_QUIET_HOURS:
        return after_waking(moment, timedelta(0), quiet)
    # Two times in one zone are subtracted as its clocks show them.
    local, followed_at = (each.astimezone(_zone(setup, preferences)) for each in (moment, followed_at))
    since_their_time = (local - followed_at) % A_DAY
    return (
        moment if since_their_time < _THEIR_TIME_LASTS else (local + A_DAY - since_their_time).astimezone(UTC)
    )


def _zone(setup: Setup, preferences: Preferences) -> ZoneInfo:
    return ZoneInfo(preferences.over(language_defaults(setup.language)).zone or "UTC")
