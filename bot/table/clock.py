"""Quiet hours, and the clock of a wait, which stands still during them."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

LIVE_LIMIT = timedelta(minutes=5)
DAYS_LIMIT = timedelta(hours=24)
LATE = timedelta(minutes=5)
LOBBY_LIFE = timedelta(days=7)
PAUSE_LIFE = timedelta(days=60)
OFFER_LIFE = timedelta(days=2)
MORE_TIME = timedelta(minutes=5)


@dataclass(frozen=True)
class QuietHours:
    zone: str
    start: time
    end: time

    def next_stretch(self, moment: datetime) -> tuple[datetime, datetime]:
        """The quiet stretch that holds this moment, or else the next one."""
        zone = ZoneInfo(self.zone)
        day = moment.astimezone(zone).date() - timedelta(days=1)
        while True:
            end_day = day + timedelta(days=self.end <= self.start)
            # In UTC, since arithmetic within a zone ignores the hour that summer time adds or takes.
            start = datetime.combine(day, self.start, zone).astimezone(UTC)
            end = datetime.combine(end_day, self.end, zone).astimezone(UTC)
            if end > max(moment, start):
                return start, end
            day += timedelta(days=1)


def is_quiet(moment: datetime, quiet: QuietHours | None) -> bool:
    return quiet is not None and quiet.next_stretch(moment)[0] <= moment


def after_waking(moment: datetime, duration: timedelta, quiet: QuietHours | None) -> datetime:
    """When a clock started at `moment` has run for `duration`. Never in quiet hours."""
    while quiet:
        start, end = quiet.next_stretch(moment)
        if moment + duration < start:
            break
        duration -= max(start - moment, timedelta(0))
        moment = end
    return moment + duration


def waking_time(start: datetime, end: datetime, quiet: QuietHours | None) -> timedelta:
    """How long a clock runs between two moments."""
    total = timedelta(0)
    while start < end:
        asleep, awake = quiet.next_stretch(start) if quiet else (end, end)
        total += max(min(asleep, end) - start, timedelta(0))
        start = awake
    return total


def reminder_times(limit: timedelta | None) -> tuple[timedelta, ...]:
    if limit is None:
        return timedelta(hours=6), timedelta(hours=48)
    if limit <= LIVE_LIMIT:
        return (limit / 2,)
    return timedelta(hours=6), limit * 5 / 6


@dataclass(frozen=True)
class Clock:
    started: datetime
    deadline: datetime | None
    reminder_at: datetime | None
    reminders_sent: int = 0
    # Someone has taken more time, which they can once.
    extended: bool = False

    @classmethod
    def start(
        cls, now: datetime, limit: timedelta | None, quiet: QuietHours | None, sent: int = 0
    ) -> "Clock":
        deadline = None if limit is None else after_waking(now, limit, quiet)
        return cls(now, deadline, None, sent).with_next_reminder(now, limit, quiet)

    def with_next_reminder(self, now: datetime, limit: timedelta | None, quiet: QuietHours | None) -> "Clock":
        """Set the next reminder. Those whose time has passed are left out, so downtime ends in no burst."""
        times = (
            after_waking(self.started, wait, quiet) for wait in reminder_times(limit)[self.reminders_sent :]
        )
        return replace(self, reminder_at=next((moment for moment in times if moment > now), None))

    @property
    def due_at(self) -> datetime | None:
        return min((moment for moment in (self.deadline, self.reminder_at) if moment), default=None)
