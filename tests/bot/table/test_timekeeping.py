"""What a tick does at each moment of a wait, to the second."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from bot.boards.loading import load_board
from bot.engine.game import Phase
from bot.engine.variant import Variant
from bot.table import actions
from bot.table.actions import LoseChannel, SettingsChanged, Tick
from bot.table.clock import LATE, LIVE_LIMIT, LOBBY_LIFE, OFFER_LIFE, PAUSE_LIFE, Clock
from bot.table.decide import decide
from bot.table.draft import NOBODY, Context
from bot.table.events import Ended, Paused, WentAway
from bot.table.lobby import open_lobby
from bot.table.notices import Ask, HostNote, Nudge
from bot.table.preferences import Preferences
from bot.table.state import Setup
from tests.support.positions import CARDS, HOUR, NOON, performing, three

ANN, BO = 1, 2
SECOND, DAY = timedelta(seconds=1), 24 * HOUR
NEVER_QUIET, NIGHTS = Preferences("UTC", "off"), Preferences("UTC", "22:00-08:00")


class Wait:
    """Since noon, a game waits for Ann to perform; or her lobby, which Bo has joined, waits to start."""

    def __init__(self, limit=DAY, *, started=True):
        pace = "live" if limit == LIVE_LIMIT else "days"
        self.table = open_lobby(Setup(Variant(2), load_board("short"), pace, "en", limit, "mixed"), 32, NOON)
        self.anns = NEVER_QUIET
        self.do(actions.Join(), NOON, BO)
        if started:
            self.do(actions.ClaimYoungest(), NOON, ANN)
            self.do(actions.Start(), NOON, ANN)
            game = replace(self.table.game, player="red", pieces={"red": three(13), "teal": three()})
            self.table = replace(self.table, game=performing(game))

    def do(self, action, now, actor=NOBODY):
        """Returns the notices."""
        preferences = {ANN: self.anns, BO: NEVER_QUIET}
        self.last = decide(self.table, action, Context(now, Random(1), CARDS, actor, preferences=preferences))
        self.table = self.last.table
        return self.last.notices

    def tick(self, now, **facts):
        return self.do(Tick(**facts), now)

    def run_to(self, now, **facts):
        """Tick on time for all that is due before this moment, and then at it."""
        while self.table.due_at < now - LATE:
            self.tick(self.table.due_at)
        return self.tick(now, **facts)

    def choose(self, preferences, now):
        earlier, self.anns = self.anns, preferences
        return self.do(SettingsChanged({ANN: earlier}), now)

    @property
    def times(self):
        return self.table.clock.reminder_at, self.table.clock.deadline


@pytest.mark.parametrize("where", ["dm", "thread", "off"])
def test_each_reminder_comes_at_its_moment_and_where_it_is_wanted(where):
    wait = Wait()
    wait.anns = replace(NEVER_QUIET, reminders=where)
    ask, in_thread = Ask(wait.table.prompt, "reminder"), wait.table.thread_copy
    for sent, moment in enumerate((NOON + 6 * HOUR, NOON + 20 * HOUR), 1):
        assert wait.tick(moment - SECOND) == ()
        reminder = {
            "dm": (replace(ask, by_dm=True, copy=sent, to=ANN),),
            "thread": (replace(ask, copy=in_thread + sent),),
            "off": (),
        }[where]
        assert wait.tick(moment) == reminder and wait.table.clock.reminders_sent == sent
    assert wait.times == (None, NOON + DAY)


def test_the_next_reminder_counts_waking_hours_only():
    wait = Wait()
    wait.anns = NIGHTS
    wait.tick(NOON + 6 * HOUR)
    assert wait.table.clock.reminder_at == NOON + 30 * HOUR


def test_an_offer_that_lapses_leaves_the_deadline_alone():
    wait = Wait(3 * DAY)
    wait.do(actions.Offer(BO, 3), NOON, ANN)
    wait.run_to(NOON + OFFER_LIFE)
    assert wait.times == (NOON + 60 * HOUR, NOON + 3 * DAY) and not wait.table.offers


@pytest.mark.parametrize("overdue", [timedelta(0), LATE])
def test_one_missed_deadline_makes_a_player_away(overdue):
    wait = Wait()
    wait.run_to(NOON + DAY - SECOND)
    assert not wait.table.seat_of(ANN).away
    wait.tick(NOON + DAY + overdue)
    assert wait.last.events[0] == WentAway(ANN, "missed") and wait.table.seat_of(ANN).away


def test_a_deadline_that_is_seen_to_late_leaves_an_hour_and_repeats_no_reminder():
    wait, now = Wait(), NOON + DAY + LATE + SECOND
    wait.run_to(NOON + 20 * HOUR)
    assert wait.tick(now) == () and wait.times == (None, now + HOUR)


def test_a_reminder_that_is_seen_to_late_is_sent_once_and_the_delay_is_not_the_players():
    wait = Wait()
    [ask] = wait.tick(NOON + 22 * HOUR)
    assert ask.occasion == "reminder" and wait.times == (NOON + 36 * HOUR, NOON + 40 * HOUR)


def test_a_performer_who_posted_but_never_tapped_done_has_performed():
    wait = Wait()
    prompt = wait.table.prompt
    wait.run_to(NOON + DAY, posted=prompt)
    assert wait.last.events[0].how == "done" and wait.last.new_post == (prompt, ANN)
    assert not wait.table.seat_of(ANN).away


def test_a_post_counts_only_for_the_activity_that_is_waited_for():
    earlier, judged = Wait(), Wait()
    earlier.run_to(NOON + DAY, posted=earlier.table.prompt - 1)
    assert earlier.table.seat_of(ANN).away
    judged.do(actions.Perform(judged.table.prompt, "skipped"), NOON, ANN)
    assert judged.table.game.phase is Phase.JUDGE
    judged.run_to(NOON + DAY, posted=judged.table.prompt)
    assert judged.table.seat_of(BO).away


def test_one_who_is_gone_is_away_and_hosts_no_more():
    wait = Wait()
    wait.do(actions.Gone(ANN), NOON + HOUR)
    assert wait.last.events[0] == WentAway(ANN, "gone")

    lobby = Wait(started=False)
    lobby.do(actions.Gone(ANN), NOON + HOUR)
    assert lobby.table.host == BO


def test_nothing_falls_due_at_night():
    """Morning is 20 hours after noon."""
    wait = Wait(12 * HOUR)
    wait.anns = NIGHTS
    wait.tick(NOON + 6 * HOUR)
    assert wait.times == (NOON + 20 * HOUR, NOON + 22 * HOUR)
    assert wait.tick(NOON + 12 * HOUR) == () and not wait.table.seat_of(ANN).away


def test_new_quiet_hours_keep_the_time_that_was_left():
    wait = Wait()
    assert wait.choose(NIGHTS, NOON + HOUR) == () and wait.times == (NOON + 6 * HOUR, NOON + 44 * HOUR)
    assert wait.choose(NEVER_QUIET, NOON + 2 * HOUR) == () and wait.times == (NOON + 6 * HOUR, NOON + DAY)


def test_settings_that_move_no_deadline_send_nothing():
    wait, endless, lobby = Wait(), Wait(None), Wait(started=False)
    clock = wait.table.clock
    assert wait.do(SettingsChanged({BO: NIGHTS}), NOON) == ()
    assert wait.choose(replace(NEVER_QUIET, reminders="off"), NOON + 7 * HOUR) == ()
    assert wait.table.clock == clock
    assert endless.choose(Preferences("UTC", "13:00-15:00"), NOON) == ()
    assert endless.table.clock == Clock(NOON, None, NOON + 8 * HOUR)
    assert lobby.choose(NIGHTS, NOON) == ()


def test_a_lost_channel_pauses_the_game_and_notifies_three_times_at_most():
    wait = Wait()
    playing = wait.table
    for silent in (False, False, False, True):
        wait.table = replace(playing, notified=wait.table.notified)
        assert HostNote(silent=silent) in wait.do(LoseChannel("locked"), NOON)
        assert (wait.table.unreachable, wait.last.events) == ("locked", (Paused("channel"),))
    assert wait.do(LoseChannel("deleted"), NOON) == () and wait.table.unreachable == "locked"


def test_nobody_is_told_of_a_lost_channel_if_the_game_moves_at_once_or_is_over():
    moving, over = Wait(started=False), Wait()
    assert moving.do(LoseChannel("deleted", tell=False), NOON) == () and moving.table.status == "lobby"
    over.do(actions.Stop(), NOON, ANN)
    assert over.do(LoseChannel("deleted"), NOON) == ()


@pytest.mark.parametrize(("started", "lost", "told"), [(0, 0, False), (0, 1, True), (1, 1, False)])
def test_only_a_lobby_without_a_channel_needs_a_note_that_it_has_expired(started, lost, told):
    wait = Wait(started=started)
    if lost:
        wait.do(LoseChannel("deleted"), NOON)
    closes_at = NOON + (PAUSE_LIFE if started else LOBBY_LIFE)
    wait.tick(closes_at - SECOND)
    assert not wait.table.ending
    assert (HostNote() in wait.tick(closes_at)) is told and wait.table.ending == Ended("expired")


def test_the_host_is_nudged_once_and_not_at_night():
    lobby = Wait(started=False)
    lobby.anns, morning = NIGHTS, NOON + 44 * HOUR
    assert lobby.tick(morning - HOUR) == () and lobby.table.nudge_at == morning
    assert lobby.tick(morning) == (Nudge(),) and lobby.table.nudge_at is None
    lobby.do(actions.AddComputer(), morning, ANN)
    assert lobby.table.nudge_at is None
    lobby.table = replace(lobby.table, nudge_at=morning)
    assert lobby.tick(morning) == ()


def test_times_that_were_set_while_the_machines_clock_was_ahead_are_set_again():
    wait, lobby, paused, now = Wait(), Wait(started=False), Wait(), NOON - LATE - SECOND
    paused.do(actions.Pause(), NOON, ANN)
    for each in (wait, lobby, paused):
        before = each.table.clock, each.table.closes_at, each.table.nudge_at
        assert each.tick(NOON - LATE) == ()
        assert (each.table.clock, each.table.closes_at, each.table.nudge_at) == before
    assert wait.tick(now) == () and wait.table.clock.deadline == now + DAY
    for each, life in ((lobby, LOBBY_LIFE), (paused, PAUSE_LIFE)):
        each.tick(now)
        assert each.table.closes_at == now + life
    assert lobby.tick(NOON - 365 * DAY) == (Nudge(),)
