"""What the passing of time, and a channel that is lost, do to a game."""

from dataclasses import replace
from datetime import timedelta

from bot.engine.game import Phase
from bot.table import absence, offers, turns
from bot.table.actions import HeldUp, LoseChannel, SettingsChanged, TakeMoreTime, Tick
from bot.table.clock import (
    LATE,
    LOBBY_LIFE,
    PAUSE_LIFE,
    SHORTEST_STOP,
    Clock,
    after_waking,
)
from bot.table.draft import Draft
from bot.table.events import Ended, Paused
from bot.table.notices import Ask, HostNote, Nudge
from bot.table.people import tell_of_pause
from bot.table.refusals import Refusal, Refused
from bot.table.state import Table

_NOTES_OF_A_LOST_CHANNEL = 3


def tick(draft: Draft, action: Tick) -> None:
    """Do whatever has fallen due: a lapse, a closing, a nudge, a reminder or a deadline."""
    _undo_times_from_the_future(draft)
    table, now = draft.table, draft.context.now
    offers.lapse(draft, lambda who, _: who in table.offer_terms and table.offer_terms[who].lapses_at <= now)
    if table.closes_at and table.closes_at <= now:
        draft.end(Ended("expired"))
        if table.unreachable and not table.game:
            draft.notices.append(HostNote())
    elif table.nudge_at and table.nudge_at <= now:
        _nudge(draft)
    elif table.clock and table.clock.due_at <= now:
        _read_the_clock(draft, table.clock, action.posted)


def take_more_time(draft: Draft, action: TakeMoreTime) -> None:
    """Put a live deadline off for the performer or their judge, and any reminder that is yet to come."""
    table, colour = draft.table, draft.own_seat.colour
    turns.check_asked(table, action.prompt)
    if colour not in (draft.game.player, absence.judge_at(table)):
        raise Refused(Refusal.NOT_YOUR_TURN)
    if not (table.clock and can_take_more_time(table)):
        raise Refused(Refusal.NO_MORE_TIME)
    draft.run_clock(replace(table.clock, extended=True))


def can_take_more_time(table: Table) -> bool:
    """Whether the performer or the judge of a live game can put the deadline off, as they can once a wait."""
    is_on_stage = table.game is not None and table.game.phase in (Phase.PERFORM, Phase.JUDGE)
    has_deadline = table.clock is not None and table.clock.deadline is not None and not table.clock.extended
    return table.setup.pace == "live" and is_on_stage and has_deadline


def settings_changed(draft: Draft, action: SettingsChanged) -> None:
    """Count the time so far by the earlier quiet hours, and run on by the new ones."""
    table = draft.table
    if table.clock and table.waiting_for and table.waiting_for.holder in action.earlier:
        earlier = action.earlier[table.waiting_for.holder].quiet_hours(table.setup)
        if earlier != draft.quiet_hours:
            draft.run_clock(table.clock.counted_to(draft.context.now, earlier))


def held_up(draft: Draft, action: HeldUp) -> None:
    """Take the time in which the player could not act off their clock."""
    clock, now = draft.table.clock, draft.context.now
    if clock and now - (since := max(action.since, clock.started)) > SHORTEST_STOP:
        draft.run_clock(clock.counted_to(since, draft.quiet_hours).resumed(now, draft.table.setup.limit))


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
        draft.run_clock(replace(table.clock, started=now))
    life = PAUSE_LIFE if table.game else LOBBY_LIFE
    if table.closes_at and table.closes_at > now + life + LATE:
        draft.table = replace(draft.table, closes_at=now + life)
    if table.nudge_at and table.nudge_at > now + LOBBY_LIFE:
        draft.table = replace(draft.table, nudge_at=now)


def _nudge(draft: Draft) -> None:
    """Tell a host who is awake that their lobby could start, or whoever is left that the wait can end."""
    table, now = draft.table, draft.context.now
    awake = after_waking(now, timedelta(0), draft.preferences_of(table.host).quiet_hours(table.setup))
    draft.table = replace(table, nudge_at=awake if awake > now and not table.game else None)
    if table.game:
        absence.tell_that_the_wait_can_end(draft)
    elif awake == now and draft.may_notify("nudge", 1):
        draft.notices.append(Nudge())


def _read_the_clock(draft: Draft, clock: Clock, posted: int | None) -> None:
    now, limit, quiet = draft.context.now, draft.table.setup.limit, draft.quiet_hours
    # Whatever kept the bot from seeing to this on time will have kept the player from acting.
    if now - clock.due_at > LATE:
        clock = clock.counted_to(clock.due_at, quiet).resumed(now, limit)
    clock = clock.counted_to(now, quiet).planned(limit, quiet)
    if clock.deadline and clock.deadline <= now:
        if not turns.take_posted_performance(draft, posted):
            absence.send_away(draft, draft.waiting_seat, "missed")
    elif clock.reminder_at and clock.reminder_at <= now:
        draft.run_clock(clock.reminded(limit))
        if (where := draft.waiting_preferences.reminders) != "off":
            draft.notices.append(Ask(draft.table.prompt, "reminder", by_dm=where != "thread"))
        absence.tell_that_the_wait_can_end(draft)
    else:
        draft.run_clock(clock)
