"""What the passing of time, and a channel that is lost, do to a game."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.engine.game import Phase
from bot.table import absence, offers, turns
from bot.table.actions import Delivering, LoseChannel, SettingsChanged, TakeMoreTime, Tick
from bot.table.clock import (
    LATE,
    LOBBY_LIFE,
    MORE_TIME,
    PAUSE_LIFE,
    Clock,
    after_waking,
    is_quiet,
    waking_time,
)
from bot.table.draft import Draft
from bot.table.events import Ended, Paused
from bot.table.lobby import plan_nudge
from bot.table.notices import Ask, HostNote, Nudge
from bot.table.people import tell_of_pause
from bot.table.refusals import Refusal, Refused
from bot.table.state import Table

_NOTES_OF_A_LOST_CHANNEL = 3


def tick(draft: Draft, action: Tick) -> None:
    """Do whatever has fallen due: a lapse, a closing, a nudge, a reminder or a deadline."""
    _undo_times_from_the_future(draft)
    table, now = draft.table, draft.context.now
    if table.due_at is None or table.due_at > now:
        return
    offers.lapse(draft, lambda who, _: who in table.offer_terms and table.offer_terms[who].lapses_at <= now)
    if table.closes_at and table.closes_at <= now:
        draft.end(Ended("expired"))
        if table.unreachable and not table.game:
            draft.notices.append(HostNote())
    elif table.clock is None:
        if table.nudge_at and table.nudge_at <= now:
            _nudge(draft)
    elif table.clock.due_at is None or table.clock.due_at > now:
        # Only an offer was due.
        return
    elif is_quiet(now, draft.quiet_hours):
        _hold_until_morning(draft, table.clock)
    elif table.clock.deadline is None or table.clock.deadline > now:
        _remind(draft, table.clock)
    elif now - table.clock.deadline > LATE:
        _fresh_window(draft, table.clock)
    elif not turns.take_posted_performance(draft, action.posted):
        absence.send_away(draft, draft.waiting_seat, "missed")


def take_more_time(draft: Draft, action: TakeMoreTime) -> None:
    """Put a live deadline off for the performer or their judge, and any reminder that is yet to come."""
    table, clock, colour = draft.table, draft.table.clock, draft.own_seat.colour
    turns.check_asked(table, action.prompt)
    if colour not in (draft.game.player, absence.judge_at(table)):
        raise Refused(Refusal.NOT_YOUR_TURN)
    if not (clock and can_take_more_time(table)):
        raise Refused(Refusal.NO_MORE_TIME)
    deadline, reminder_at = (moment and moment + MORE_TIME for moment in (clock.deadline, clock.reminder_at))
    draft.table = replace(
        draft.table, clock=replace(clock, deadline=deadline, reminder_at=reminder_at, extended=True)
    )


def can_take_more_time(table: Table) -> bool:
    """Whether the performer or the judge of a live game can put the deadline off, as they can once a wait."""
    is_on_stage = table.game is not None and table.game.phase in (Phase.PERFORM, Phase.JUDGE)
    has_deadline = table.clock is not None and table.clock.deadline is not None and not table.clock.extended
    return table.setup.pace == "live" and is_on_stage and has_deadline


def settings_changed(draft: Draft, action: SettingsChanged) -> None:
    """Reset the clock, so that the time that was left on it is left under the new quiet hours too."""
    table, now = draft.table, draft.context.now
    if not (table.clock and table.waiting_for and table.waiting_for.holder in action.earlier):
        return
    earlier, quiet = action.earlier[table.waiting_for.holder].quiet_hours(table.setup), draft.quiet_hours
    if earlier == quiet:
        return
    deadline, reminder_at = (
        moment and after_waking(now, waking_time(now, moment, earlier), quiet)
        for moment in (table.clock.deadline, table.clock.reminder_at)
    )
    draft.table = replace(draft.table, clock=replace(table.clock, deadline=deadline, reminder_at=reminder_at))
    if deadline != table.clock.deadline:
        draft.notices.append(Ask(table.prompt, "fresh"))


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
    draft.table = replace(draft.table, unreachable=action.fault)
    # An ending finds its own way to the players.
    if action.tell and not draft.table.ending:
        draft.notices.append(HostNote(silent=not draft.may_notify("lost", _NOTES_OF_A_LOST_CHANNEL)))
    if seat := draft.table.waiting_for:
        if action.tell and seat.holder != draft.table.host:
            tell_of_pause(draft, seat)
        draft.pause(Paused("channel"))


def _undo_times_from_the_future(draft: Draft) -> None:
    """Set again the times that were set while the machine's clock was ahead."""
    table, now = draft.table, draft.context.now
    if table.clock and table.clock.started > now + LATE:
        _fresh_window(draft, table.clock)
    life = PAUSE_LIFE if table.game else LOBBY_LIFE
    if table.closes_at and table.closes_at > now + life + LATE:
        draft.table = replace(draft.table, closes_at=now + life)
    if table.nudge_at and table.nudge_at > now + LOBBY_LIFE:
        draft.table = plan_nudge(draft.table, now)


def _fresh_window(draft: Draft, clock: Clock) -> None:
    draft.start_clock(clock.reminders_sent)
    draft.notices.append(Ask(draft.table.prompt, "fresh"))


def _nudge(draft: Draft) -> None:
    now, quiet = draft.context.now, draft.preferences_of(draft.table.host).quiet_hours(draft.table.setup)
    if is_quiet(now, quiet):
        draft.table = replace(draft.table, nudge_at=after_waking(now, timedelta(0), quiet))
        return
    draft.table = replace(draft.table, nudge_at=None)
    if draft.may_notify("nudge", 1):
        draft.notices.append(Nudge())


def _hold_until_morning(draft: Draft, clock: Clock) -> None:
    """Put off what has fallen due in quiet hours: they were set since, or the bot was down."""
    quiet, limit = draft.quiet_hours, draft.table.setup.limit
    morning = after_waking(draft.context.now, timedelta(0), quiet)
    deadline = clock.deadline
    if deadline and limit and deadline <= morning:
        deadline = after_waking(clock.started, limit, quiet)
        if deadline <= morning:
            deadline = after_waking(morning, limit, quiet)
    reminder_at = clock.reminder_at and max(clock.reminder_at, morning)
    draft.table = replace(draft.table, clock=replace(clock, deadline=deadline, reminder_at=reminder_at))
    if deadline != clock.deadline:
        draft.notices.append(Ask(draft.table.prompt, "fresh"))


def _remind(draft: Draft, clock: Clock) -> None:
    clock = replace(clock, reminders_sent=clock.reminders_sent + 1)
    draft.table = replace(
        draft.table,
        clock=clock.with_next_reminder(draft.context.now, draft.table.setup.limit, draft.quiet_hours),
    )
    where = draft.waiting_preferences.reminders
    if where != "off":
        draft.notices.append(Ask(draft.table.prompt, "reminder", by_dm=where != "thread"))
