from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.table.clock import LIVE_LIMIT, Clock, QuietHours, after_waking, is_quiet, waking_time
from tests.support.positions import HOUR, NOON

COPENHAGEN = ZoneInfo("Europe/Copenhagen")
NIGHT = QuietHours("Europe/Copenhagen", time(22), time(8))


def local(*parts):
    return datetime(2027, *parts, tzinfo=COPENHAGEN).astimezone(UTC)


def clock_from(started, limit, quiet=None, sent=0):
    return Clock(started, reminders_sent=sent).planned(limit, quiet)


def test_the_clock_stands_still_in_quiet_hours():
    assert after_waking(local(1, 11, 20), 6 * HOUR, NIGHT) == local(1, 12, 12)
    assert after_waking(local(1, 11, 23), 24 * HOUR, NIGHT) == local(1, 13, 18)


def test_nothing_falls_due_as_quiet_hours_begin():
    assert after_waking(local(1, 11, 16), 6 * HOUR, NIGHT) == local(1, 12, 8)


@pytest.mark.parametrize(("evening", "morning"), [((3, 27, 21), (3, 28, 13)), ((10, 30, 21), (10, 31, 13))])
def test_quiet_hours_follow_summer_time(evening, morning):
    assert after_waking(local(*evening), 6 * HOUR, NIGHT) == local(*morning)


def test_quiet_hours_may_lie_in_the_daytime():
    work = QuietHours("Europe/Copenhagen", time(9), time(15, 30))
    assert [is_quiet(local(1, 11, hour), work) for hour in (8, 9, 15, 16)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("limit", "reminders"), [(12, [6, 10]), (24, [6, 20]), (72, [6, 60]), (None, [6, 48])]
)
def test_a_wait_has_two_reminders_the_first_after_six_hours(limit, reminders):
    clocks = [clock_from(NOON, limit and limit * HOUR, None, sent) for sent in range(3)]
    assert [clock.reminder_at for clock in clocks] == [NOON + hours * HOUR for hours in reminders] + [None]


def test_a_live_wait_has_one_reminder_half_way():
    clock = clock_from(NOON, LIVE_LIMIT, None)
    assert clock.due_at == clock.reminder_at == NOON + LIVE_LIMIT / 2
    reminded = clock_from(NOON, LIVE_LIMIT, None, sent=1)
    assert (reminded.reminder_at, reminded.due_at) == (None, NOON + LIVE_LIMIT)


def test_both_the_deadline_and_the_reminders_wait_out_quiet_hours():
    clock = clock_from(local(1, 11, 20), 24 * HOUR, NIGHT)
    assert (clock.reminder_at, clock.deadline) == (local(1, 12, 12), local(1, 13, 16))


def test_without_a_limit_the_player_is_looked_for_once_a_day_after_the_reminders():
    assert clock_from(NOON, None, sent=2).due_at == NOON + 24 * HOUR


@pytest.mark.parametrize(("now", "reminder"), [(5, 6), (6, 20), (19, 20), (21, None)])
def test_a_reminder_whose_time_has_come_or_gone_is_not_planned_again(now, reminder):
    clock = Clock(NOON).counted_to(NOON + now * HOUR, None).reminded(24 * HOUR).planned(24 * HOUR, None)
    assert clock.reminder_at == (reminder and NOON + reminder * HOUR)


def test_last_nights_quiet_hours_hold_where_it_is_already_tomorrow_in_utc():
    late_sleeper = QuietHours("America/Los_Angeles", time(23), time(17))
    assert is_quiet(datetime(2027, 1, 11, 16, 30, tzinfo=ZoneInfo(late_sleeper.zone)), late_sleeper)


@given(
    st.integers(0, 365 * 24 * 4),
    st.lists(st.integers(0, 23), min_size=2, max_size=2, unique=True),
    st.sampled_from(["Europe/Copenhagen", "America/Nuuk", "Australia/Lord_Howe", "Asia/Kolkata"]),
)
def test_a_window_holds_its_full_waking_time(quarters, hours, zone):
    quarter = timedelta(minutes=15)
    start, quiet = NOON + quarters * quarter, QuietHours(zone, time(hours[0]), time(hours[1]))
    deadline = after_waking(start, 12 * HOUR, quiet)
    awake = sum(not is_quiet(start + n * quarter, quiet) for n in range((deadline - start) // quarter))
    assert awake == 48 and not is_quiet(deadline, quiet)
    assert waking_time(start, deadline, quiet) == 12 * HOUR
