"""What must hold of the time that a player gets. It is counted here, and never read from the game's clock."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.engine.events import RuleEvent
from bot.table.events import Paused, Performed, Resumed, Started, WentAway
from tests.support.soak.occasions import check, expect

_LEAST_PATIENCE, _PATIENCE_WITH_NO_LIMIT = timedelta(hours=12), timedelta(hours=48)
# Settings that change in a step count from its end, which can be some retries later.
_LEEWAY = timedelta(seconds=15)

expect("deadlines after downtime", "deadlines after a pause", "deadlines after a night")


class Wait:
    """The stretches in which a game has been running since it last moved on, each with the game as it was."""

    def __init__(self):
        self.stretches, self.running_since, self.was_paused = [], None, False

    def run_until(self, moment, stored):
        if self.running_since:
            if moment > self.running_since:
                self.stretches.append((self.running_since, moment, stored))
            self.running_since = moment


class ClockChecks:
    def __init__(self, server, figures):
        self._server, self._figures = server, figures
        self._waits, self._downtimes = defaultdict(Wait), []

    def note_downtime(self, start, end):
        self._downtimes.append((start, end))

    def after(self, game):
        wait = self._waits[game]
        for moment, event in game.newly_dated:
            wait.run_until(moment, game.before)
            if isinstance(event, WentAway):
                self._no_deadline_comes_before_the_whole_limit(game, wait, event)
                self._the_others_have_been_patient(game, wait, event)
            elif isinstance(event, Paused):
                wait.running_since, wait.was_paused = None, True
            elif isinstance(event, Started | Resumed):
                wait.running_since = moment
            elif isinstance(event, RuleEvent | Performed):
                wait.stretches, wait.was_paused = [], False
        if not game.table.ending:
            wait.run_until(self._server.party.env.now(), game.before)

    @check
    def _no_deadline_comes_before_the_whole_limit(self, game, wait, event):
        if event.reason != "missed":
            return False
        limit, (had, down, asleep) = game.table.setup.limit, self._time_of(event.who, wait)
        assert limit and had + _LEEWAY >= limit, f"a deadline came after {had} of {limit}"
        self._figures["deadlines after downtime"] += bool(down)
        self._figures["deadlines after a night"] += bool(asleep)
        self._figures["deadlines after a pause"] += wait.was_paused
        return True

    @check
    def _the_others_have_been_patient(self, game, wait, event):
        if event.reason != "passed-over":
            return False
        limit, (had, _, _) = game.table.setup.limit, self._time_of(event.who, wait)
        patience = max(limit / 2, _LEAST_PATIENCE) if limit else _PATIENCE_WITH_NO_LIMIT
        assert had + _LEEWAY >= patience, f"the others went on after {had} of {patience}"
        return True

    def _time_of(self, who, wait):
        """For how long they could act, the bot was down, and they slept while it was up."""
        had = down = asleep = timedelta(0)
        for start, end, stored in wait.stretches:
            up = _without([(start, end)], self._downtimes)
            quiet = who in stored.participants and stored.participants[who].preferences.quiet_hours(
                stored.table.setup
            )
            awake = _without(up, _nights(start, end, quiet)) if quiet else up
            had += _length(awake)
            down += end - start - _length(up)
            asleep += _length(up) - _length(awake)
        return had, down, asleep


def _nights(start, end, quiet):
    zone = ZoneInfo(quiet.zone)
    for days in range(-2, (end - start).days + 3):
        evening = start.date() + timedelta(days=days)
        morning = evening + timedelta(days=quiet.end <= quiet.start)
        night = datetime.combine(evening, quiet.start, zone), datetime.combine(morning, quiet.end, zone)
        yield [moment.astimezone(UTC) for moment in night]


def _without(stretches, gaps):
    for gap_start, gap_end in gaps:
        halves = (half for a, b in stretches for half in ((a, min(b, gap_start)), (max(a, gap_end), b)))
        stretches = [(start, end) for start, end in halves if start < end]
    return stretches


def _length(stretches):
    return sum((end - start for start, end in stretches), timedelta(0))
