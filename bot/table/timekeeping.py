"""What the passing of time, and a channel that is lost, do to a game."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.table.actions import Delivering, LoseChannel, Tick
from bot.table.autoplay import stand_in
from bot.table.clock import LATE, Clock, after_waking, is_quiet
from bot.table.draft import Draft
from bot.table.events import Ended, Paused, WentAway
from bot.table.notices import Ask, HostNote
from bot.table.state import Table

MISSES_TO_AWAY = 2


def tick(draft: Draft, action: Tick) -> None:
    table, now = draft.table, draft.context.now
    if table.due_at is None or table.due_at > now:
        return
    if table.clock is None:
        draft.end(Ended("expired"))
        if table.unreachable:
            draft.notices.append(HostNote())
    elif action.gone == draft.waiting_seat.holder:
        draft.record(WentAway(draft.waiting_seat.holder, "gone"))
        draft.change_seat(draft.waiting_seat.colour, away=True)
    elif is_quiet(now, draft.quiet_hours):
        _hold_until_morning(draft, table.clock)
    elif table.clock.deadline is None or table.clock.deadline > now:
        _remind(draft, table.clock)
    elif now - table.clock.deadline > LATE:
        draft.start_clock(table.clock.reminders_sent)
        draft.notices.append(Ask(table.prompt, "fresh"))
    else:
        _miss_deadline(draft)


def is_late(table: Table, queued_at: datetime, now: datetime) -> bool:
    """Whether a prompt that goes out now has lost enough of its window to get a fresh one."""
    if table.clock is None:
        return False
    # Five minutes would be the whole of a live window.
    allowed = min(LATE, table.setup.limit / 10) if table.setup.limit else LATE
    return now - max(queued_at, table.clock.started) > allowed


def delivering(draft: Draft, action: Delivering) -> None:
    table = draft.table
    if table.clock and table.asks(action.prompt) and is_late(table, action.queued_at, draft.context.now):
        draft.start_clock(table.clock.reminders_sent)


def lose_channel(draft: Draft, action: LoseChannel) -> None:
    if draft.table.unreachable:
        return
    draft.change(unreachable=action.fault)
    draft.notices.append(HostNote())
    if draft.table.status == "playing":
        draft.pause(Paused("channel"))


def _hold_until_morning(draft: Draft, clock: Clock) -> None:
    """The quiet hours were set after the clock was, or the bot was down until they began."""
    quiet, limit = draft.quiet_hours, draft.table.setup.limit
    morning = after_waking(draft.context.now, timedelta(0), quiet)
    deadline = clock.deadline
    if deadline and limit and deadline <= morning:
        deadline = after_waking(clock.started, limit, quiet)
        if deadline <= morning:
            deadline = after_waking(morning, limit, quiet)
    reminder_at = clock.reminder_at and max(clock.reminder_at, morning)
    draft.change(clock=replace(clock, deadline=deadline, reminder_at=reminder_at))
    if deadline != clock.deadline:
        draft.notices.append(Ask(draft.table.prompt, "fresh"))


def _remind(draft: Draft, clock: Clock) -> None:
    clock = replace(clock, reminders_sent=clock.reminders_sent + 1)
    draft.change(
        clock=clock.with_next_reminder(draft.context.now, draft.table.setup.limit, draft.quiet_hours)
    )
    where = draft.waiting_preferences.reminders
    if where != "off":
        draft.notices.append(Ask(draft.table.prompt, "reminder", by_dm=where == "dm"))


def _miss_deadline(draft: Draft) -> None:
    seat = draft.waiting_seat
    stand_in(draft, at_deadline=True)
    if draft.table.status == "playing":
        misses = seat.misses + 1
        draft.change_seat(seat.colour, misses=misses, away=misses >= MISSES_TO_AWAY)
        if misses >= MISSES_TO_AWAY:
            draft.record(WentAway(seat.holder, "missed"))
