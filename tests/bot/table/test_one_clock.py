"""One clock counts the time in which a player could act: awake, the bot up, and the game running."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from bot.engine.game import Phase
from bot.table import actions
from bot.table.clock import LIVE_LIMIT, SHORTEST_STOP
from bot.table.draft import NOBODY
from bot.table.events import WentAway
from bot.table.notices import Ask
from bot.table.preferences import Preferences
from bot.table.refusals import Refusal
from tests.bot.table.slow_game import ANN, BO, CY, SlowGame
from tests.support.positions import HOUR, NOON

SECOND, MINUTE, DAY = timedelta(seconds=1), timedelta(minutes=1), 24 * HOUR
NIGHTS = Preferences("UTC", "22:00-08:00")


def pause_for(sitting, duration):
    sitting.do(BO, actions.Pause())
    sitting.wait(duration)
    sitting.do(BO, actions.Resume())


def lose_the_channel_for(sitting, duration):
    sitting.do(NOBODY, actions.LoseChannel("locked"))
    sitting.wait(duration)
    sitting.do(BO, actions.Resume())


def leave_alone_for(sitting, duration):
    for who in (BO, CY):
        sitting.do(who, actions.GoAway())
    sitting.wait(duration)
    for who in (BO, CY):
        sitting.do(who, actions.ComeBack())


STOPS = [SlowGame.be_off, pause_for, lose_the_channel_for, leave_alone_for]
every_kind_of_stop = pytest.mark.parametrize("stop", STOPS)


def time_left(sitting):
    return sitting.table.clock.deadline - sitting.context.now


def reminders(sitting):
    return [ask for ask in sitting.all(Ask) if ask.occasion == "reminder"]


@every_kind_of_stop
def test_after_a_stop_the_clock_goes_on_with_what_was_left(stop):
    sitting = SlowGame()
    sitting.wait(7 * HOUR)
    stop(sitting, 30 * HOUR)
    assert time_left(sitting) == 17 * HOUR
    sitting.wait(17 * HOUR - SECOND)
    assert sitting.table.waits_for(ANN) and len(reminders(sitting)) == 2
    sitting.wait(SECOND)
    assert sitting.all(WentAway)[-1] == WentAway(ANN, "missed")


@every_kind_of_stop
@pytest.mark.parametrize(("pace", "limit", "least"), [("days", DAY, HOUR), ("live", LIVE_LIMIT, MINUTE)])
def test_what_was_left_is_made_up_to_an_hour_or_a_live_minute_once_a_wait(stop, pace, limit, least):
    sitting = SlowGame(pace=pace, limit=limit)
    sitting.wait(limit - 10 * SECOND)
    stop(sitting, HOUR)
    assert time_left(sitting) == least
    sitting.wait(least - 5 * SECOND)
    stop(sitting, HOUR)
    assert time_left(sitting) == 5 * SECOND


def test_a_stop_that_left_enough_does_not_use_up_the_making_up():
    sitting = SlowGame()
    pause_for(sitting, HOUR)
    sitting.wait(DAY - MINUTE)
    sitting.be_off(HOUR)
    assert time_left(sitting) == HOUR


def test_the_next_wait_has_its_whole_limit_whatever_was_stopped_before_it():
    sitting = SlowGame()
    sitting.wait(20 * HOUR)
    sitting.do(BO, actions.Pause())
    sitting.do(ANN, actions.Leave())
    sitting.do(BO, actions.Resume())
    assert time_left(sitting) == DAY


def test_downtime_sends_nothing_and_brings_go_on_without_no_nearer():
    sitting = SlowGame()
    assert sitting.be_off(13 * HOUR).notices == ()
    sitting.wait(12 * HOUR - SECOND)
    assert sitting.refusal(BO, actions.GoOnWithout(sitting.table.prompt)) is Refusal.MUST_WAIT
    sitting.wait(SECOND)
    assert sitting.do(BO, actions.GoOnWithout(sitting.table.prompt)).events[0].reason == "passed-over"


def test_a_hold_up_of_half_a_minute_stops_no_clock():
    sitting = SlowGame()
    sitting.be_off(SHORTEST_STOP)
    assert sitting.table.clock.deadline == NOON + DAY


def test_a_hold_up_that_is_reported_twice_or_began_before_the_wait_is_given_back_once():
    sitting = SlowGame()
    sitting.jump(3 * HOUR)
    for _ in range(2):
        sitting.do(NOBODY, actions.HeldUp(NOON - DAY))
        assert time_left(sitting) == DAY


def test_downtime_in_the_players_night_moves_nothing():
    sitting = SlowGame(preferences={ANN: NIGHTS})
    deadline = sitting.table.clock.deadline
    sitting.wait(11 * HOUR)
    sitting.be_off(8 * HOUR)
    assert sitting.table.clock.deadline == deadline


def test_a_call_in_the_night_has_its_first_reminder_as_the_night_ends():
    sitting, morning = SlowGame(preferences={CY: NIGHTS}), NOON + 20 * HOUR
    sitting.wait(10.5 * HOUR)
    sitting.step()
    earlier = len(reminders(sitting))
    assert sitting.table.clock.reminder_at == morning
    sitting.wait(9.5 * HOUR)
    assert [ask.to for ask in reminders(sitting)[earlier:]] == [CY]
    # Twenty and twenty-four waking hours after that morning.
    assert (sitting.table.clock.reminder_at, sitting.table.clock.deadline) == (
        morning + 30 * HOUR,
        morning + 34 * HOUR,
    )


def test_quiet_hours_that_were_stored_with_no_zone_are_in_utc():
    sitting = SlowGame(preferences={ANN: Preferences(quiet="22:00-08:00")})
    assert sitting.table.clock.deadline == NOON + 44 * HOUR


@pytest.mark.parametrize("together", [True, False])
def test_round_one_table_all_but_a_performer_are_reminded_after_half_a_minute(together):
    sitting, waits = SlowGame(pace="live", limit=LIVE_LIMIT, together=together), {}
    while len(waits) < 4:
        waits[sitting.game.phase] = sitting.table.clock.reminder_at - sitting.context.now
        sitting.step()
    assert waits.pop(Phase.PERFORM) == LIVE_LIMIT / 2
    assert set(waits.values()) == {30 * SECOND if together else LIVE_LIMIT / 2}


def test_round_one_table_there_is_one_reminder_and_the_usual_deadline():
    sitting = SlowGame(pace="live", limit=LIVE_LIMIT, together=True)
    sitting.wait(LIVE_LIMIT - SECOND)
    assert len(reminders(sitting)) == 1 and time_left(sitting) == SECOND


def test_with_no_limit_a_look_is_due_every_day_and_sends_nothing():
    sitting = SlowGame(limit=None)
    sitting.wait(2 * DAY)
    sent = len(sitting.notices)
    for _ in range(3):
        assert sitting.table.due_at == sitting.context.now + DAY
        sitting.wait(DAY)
    assert len(sitting.notices) == sent and sitting.table.waits_for(ANN)


@pytest.mark.parametrize("seed", range(30))
def test_a_deadline_comes_when_the_player_has_had_their_whole_limit_and_at_most_an_hour_more(seed):
    """The time that Ann has had is counted here by the quarter of an hour, without the clock."""
    rng, quarter = Random(seed), 15 * MINUTE
    limit = rng.choice([12, 24, 72]) * HOUR
    asleep, had = set(), timedelta(0)
    sitting = SlowGame(limit=limit, preferences={ANN: Preferences("UTC", "off")})
    while sitting.table.waits_for(ANN):
        assert had <= limit + HOUR and len(reminders(sitting)) <= 2
        luck = rng.random() * (limit / quarter)
        if luck < 6:
            rng.choice(STOPS)(sitting, rng.randint(1, 200) * quarter)
        elif luck < 9:
            start, hours = rng.randrange(24), rng.randint(1, 12)
            asleep = {(start + hour) % 24 for hour in range(hours)}
            chosen = Preferences("UTC", f"{start:02}:00-{(start + hours) % 24:02}:00")
            earlier = sitting.context.preferences
            sitting.context = replace(sitting.context, preferences={ANN: chosen})
            sitting.do(NOBODY, actions.SettingsChanged(earlier))
        else:
            had += quarter * (sitting.context.now.hour not in asleep)
            sitting.wait(quarter)
    assert WentAway(ANN, "missed") in sitting.events and limit <= had <= limit + HOUR
