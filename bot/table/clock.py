"""Quiet hours, and the clock of a wait."""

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
# A hold-up that is shorter than this stops no clock.
SHORTEST_STOP = timedelta(seconds=30)
_LEAST_AFTER_A_STOP, _LEAST_AFTER_A_LIVE_STOP = timedelta(hours=1), timedelta(minutes=1)
_BETWEEN_LOOKS = timedelta(days=1)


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
    """The time in which a player could have acted: they were awake, the bot was up and the game running.

    It had `used` that much at `started`. The deadline and the next reminder follow from that: see `planned`.
    """

    started: datetime
    deadline: datetime | None = None
    reminder_at: datetime | None = None
    reminders_sent: int = 0
    # Someone has taken more time, which they can once.
    extended: bool = False
    used: timedelta = timedelta(0)
    # What was added after a stop that left too little, which happens once.
    made_up: timedelta = timedelta(0)
    # When the first reminder comes, if the call made no sound.
    first_reminder: timedelta | None = None

    def counted_to(self, moment: datetime, quiet: QuietHours | None) -> "Clock":
        return replace(self, started=moment, used=self.used + waking_time(self.started, moment, quiet))

    def resumed(self, now: datetime, limit: timedelta | None) -> "Clock":
        """Go on after a stop with what was left, which is made up to an hour, or in a live game a minute."""
        if limit is None or self.made_up:
            return replace(self, started=now)
        least = _LEAST_AFTER_A_LIVE_STOP if limit <= LIVE_LIMIT else _LEAST_AFTER_A_STOP
        left = limit + MORE_TIME * self.extended - self.used
        return replace(self, started=now, made_up=max(least - left, timedelta(0)))

    def planned(self, limit: timedelta | None, quiet: QuietHours | None) -> "Clock":
        """Work out when the deadline and the next reminder come, if the clock runs on from `started`."""

        def when_at(mark: timedelta) -> datetime:
            return after_waking(self.started, max(mark - self.used, timedelta(0)), quiet)

        reminders = self._reminders(limit)[self.reminders_sent :]
        return replace(
            self,
            deadline=when_at(limit + MORE_TIME * self.extended + self.made_up) if limit else None,
            reminder_at=when_at(reminders[0]) if reminders else None,
        )

    def reminded(self, limit: timedelta | None) -> "Clock":
        """Note that a reminder is sent. It stands for all that are due."""
        return replace(self, reminders_sent=sum(mark <= self.used for mark in self._reminders(limit)))

    @property
    def due_at(self) -> datetime:
        """When there is something to do. With nothing planned, it is to see if the player is still there."""
        return min(filter(None, (self.deadline, self.reminder_at)), default=self.started + _BETWEEN_LOOKS)

    def _reminders(self, limit: timedelta | None) -> list[timedelta]:
        usual, *later = reminder_times(limit)
        first = usual if self.first_reminder is None else self.first_reminder
        return [mark + MORE_TIME * self.extended for mark in (first, *later)]
