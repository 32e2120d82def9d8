"""A rematch's lobby knows who sat where, and starts by itself once they are all back."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.table import actions
from bot.table.draft import NOBODY
from bot.table.events import Started
from bot.table.lobby import open_lobby, starts_by_itself
from bot.table.notices import Nudge
from bot.table.refusals import Refusal
from bot.table.state import Seat
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame
from tests.support.positions import CARDS, HOUR, NOON

SECOND, TEN_MINUTES = timedelta(seconds=1), timedelta(minutes=10)
REGULARS = Seat(ANN, "orange"), Seat(BO, "red", youngest=True), Seat(CY, "teal")


def rematch(*joining, regulars=REGULARS, computers=0, pace="days"):
    sitting = SlowGame(1, started=False, pace=pace)
    sitting.table = open_lobby(sitting.table.setup, len(CARDS.grades), NOON, computers, regulars)
    for who in joining:
        sitting.do(who, actions.Join())
    return sitting


def test_people_keep_their_colour_and_who_is_youngest_and_others_take_other_colours():
    seats = rematch(EVE, CY, BO, computers=2).table.seats
    assert set(REGULARS) < set(seats) and len({seat.colour for seat in seats}) == 6


def test_a_regulars_colour_is_given_away_when_it_is_asked_for_or_no_other_is_left():
    sitting = rematch(computers=2)
    sitting.do(EVE, actions.Join("red"))
    sitting.do(BO, actions.Join())
    sitting.do(EVE + 1, actions.Join())
    assert (sitting.table.holders["red"], sitting.table.holders["teal"]) == (EVE, EVE + 1)
    assert sitting.table.seat_of(BO).youngest


def test_it_starts_by_itself_ten_minutes_after_its_lobby_last_changed():
    sitting = rematch(BO, CY)
    sitting.jump(TEN_MINUTES - SECOND)
    sitting.do(EVE, actions.Join())
    assert sitting.table.due_at == sitting.context.now + TEN_MINUTES
    sitting.jump(TEN_MINUTES - SECOND)
    assert sitting.refusal(NOBODY, actions.Start()) is Refusal.HOST_STARTS
    sitting.jump(SECOND)
    assert sitting.refusal(BO, actions.Start()) is Refusal.HOST_STARTS
    sitting.do(NOBODY, actions.Start())
    [started] = sitting.all(Started)
    assert started.by_itself and started.first == BO


def test_it_starts_by_itself_once_its_lost_channel_has_been_replaced():
    sitting = rematch(BO, CY)
    sitting.do(NOBODY, actions.LoseChannel("deleted"))
    sitting.jump(TEN_MINUTES)
    sitting.do(NOBODY, actions.Tick())
    sitting.do(BO, actions.Resume())
    assert sitting.table.due_at == sitting.context.now + TEN_MINUTES
    sitting.jump(TEN_MINUTES)
    sitting.do(NOBODY, actions.Start())
    assert sitting.all(Started)[0].by_itself


def test_the_host_can_start_it_sooner():
    sitting = rematch(BO, CY)
    sitting.do(ANN, actions.Start())
    assert not sitting.all(Started)[0].by_itself and not sitting.table.nudge_at


@pytest.mark.parametrize("leaves_again", [False, True])
def test_if_someone_stays_out_the_host_is_nudged_as_in_any_lobby(leaves_again):
    sitting = rematch(BO, EVE)
    for action in (actions.Join(), actions.Leave()) * leaves_again:
        sitting.do(CY, action)
    sitting.jump(3 * HOUR)
    assert sitting.refusal(NOBODY, actions.Start()) is Refusal.HOST_STARTS
    assert sitting.do(NOBODY, actions.Tick()).notices == (Nudge(),)


def test_one_who_was_away_at_the_end_is_not_waited_for_and_is_not_away_if_they_join():
    regulars = (*REGULARS[:2], replace(REGULARS[2], away=True))
    assert starts_by_itself(rematch(BO, regulars=regulars).table)
    assert rematch(CY, regulars=regulars).table.seat_of(CY) == REGULARS[2]


def test_neither_a_live_rematch_nor_one_persons_nor_a_first_game_starts_by_itself():
    live, first = rematch(BO, CY, pace="live"), rematch(BO, CY, regulars=())
    alone = rematch(EVE, regulars=REGULARS[:1], computers=2)
    assert not any(starts_by_itself(sitting.table) for sitting in (live, first, alone))
