"""The table by itself: stand-ins, leavers and computers, in positions that a whole game seldom reaches."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.boards.loading import load_board
from bot.engine.game import Phase
from bot.engine.variant import Variant
from bot.reports import recap
from bot.table import actions
from bot.table.clock import LIVE_LIMIT
from bot.table.decide import decide
from bot.table.draft import NOBODY, Context
from bot.table.events import Ended, Paused, Performed
from bot.table.lobby import open_lobby
from bot.table.notices import Story, Told
from bot.table.refusals import Refusal, Refused
from bot.table.state import Setup
from tests.support.party import Loaded
from tests.support.positions import CARDS, HOUR, NOON, three

ANN, BO, CY, EVE = 1, 2, 3, 4


class Sitting:
    """Ann is red and begins, Cy is yellow and next, Bo is teal."""

    def __init__(self, *guests, computers=0, variant=2, pace="live", seed=1):
        setup = Setup(
            Variant(variant),
            load_board("short"),
            pace,
            "en",
            LIVE_LIMIT if pace == "live" else 24 * HOUR,
            "mixed",
        )
        self.table, self.now, self.dice, self.events = (
            open_lobby(setup, 32, NOON, computers),
            NOON,
            Loaded(seed),
            [],
        )
        for guest in guests:
            self.do(guest, actions.Join())
        self.do(ANN, actions.ClaimYoungest())
        self.do(ANN, actions.Start())

    def do(self, actor, action, rolls=(), manager=False):
        self.dice.rolls = list(rolls)
        decision = decide(self.table, action, Context(self.now, self.dice, CARDS, actor, manager))
        self.table = decision.table
        self.events += decision.events
        return decision

    def refusal(self, actor, action):
        with pytest.raises(Refused) as refused:
            self.do(actor, action)
        return refused.value.reason

    def put(self, phase=Phase.ROLL, player="red", roll=0, **pieces):
        pieces = self.table.game.pieces | {colour: three(*places) for colour, places in pieces.items()}
        game = replace(self.table.game, pieces=pieces, phase=phase, player=player, roll=roll, piece=1)
        self.table = replace(self.table, game=game)

    def miss_deadline(self, rolls=()):
        deadline = self.table.clock.deadline
        while self.now < deadline:
            self.now = self.table.clock.due_at
            decision = self.do(NOBODY, actions.Tick(), rolls)
        return decision

    def reply(self, kind, *arguments, rolls=()):
        return self.do(self.table.waiting_for.holder, kind(self.table.prompt, *arguments), rolls)


def test_a_second_join_spoils_no_button():
    table = open_lobby(Setup(Variant(2), load_board("short"), "days", "en", None, "mixed"), 32, NOON)
    assert decide(table, actions.Join(), Context(NOON, Random(1), CARDS, BO)).table.prompt == table.prompt


def test_in_a_live_game_a_stand_in_rolls_and_moves_at_one_deadline():
    sitting = Sitting(BO, CY)
    sitting.put(red=[21, 33])
    sitting.miss_deadline(rolls=[1])
    assert sitting.table.game.pieces["red"] == (21, "goal", "start") and sitting.table.waits_for(CY)


def test_a_computer_may_win_while_the_bot_rolls_for_its_opponent():
    sitting = Sitting(computers=1, pace="days", variant=1)
    sitting.put(Phase.MOVE, roll=1, red=[32, 21, "goal"], teal=[42, "goal", "goal"])
    sitting.reply(actions.MovePiece, 2, rolls=[2, 4, 1])
    assert sitting.table.ending == Ended("won", "teal")


def test_computers_never_host_and_never_win_by_walkover():
    sitting = Sitting(BO, computers=1)
    sitting.do(ANN, actions.Leave())
    assert sitting.table.host == BO
    sitting.do(BO, actions.Leave())
    assert sitting.table.ending == Ended("abandoned")


def test_a_computer_judges_at_random_among_its_cards():
    places = set()
    for seed in range(20):
        sitting = Sitting(computers=1, seed=seed)
        sitting.put(Phase.PERFORM, red=[13])
        hand = sitting.table.game.hands["teal"]
        events = sitting.reply(actions.Perform, "done").events
        places.add(hand.index(next(event.card for event in events if event.kind == "graded")))
    assert places == {0, 1, 2}


@pytest.mark.parametrize("phase", [Phase.ROLL, Phase.MOVE, Phase.PERFORM, Phase.JUDGE])
def test_when_the_player_in_turn_leaves_the_next_is_called(phase):
    sitting = Sitting(BO, CY)
    sitting.put(phase, roll=1, red=[13])
    story, told = sitting.do(ANN, actions.Leave()).notices
    assert told == Told(CY, "host", silent=True)
    assert (sitting.table.game.phase, sitting.table.host) == (Phase.ROLL, CY) and sitting.table.waits_for(CY)
    assert (story.prompt, story.alert) == (sitting.table.prompt, "ping")


def test_when_a_leaver_frees_an_arrow_the_old_move_is_refused():
    sitting = Sitting(BO, CY)
    sitting.put(Phase.MOVE, roll=1, red=[5, 10, 21], teal=[31, 34])
    sitting.do(BO, actions.Leave())
    assert sitting.refusal(ANN, actions.MovePiece(sitting.table.prompt, 3)) is Refusal.ILLEGAL


def test_a_seat_keeps_its_hand_so_leaving_and_coming_back_gains_nothing():
    sitting = Sitting(BO, CY)
    hand = sitting.table.hand_of(BO)
    for holder, newcomer in ((BO, EVE), (EVE, BO)):
        sitting.do(ANN, actions.Offer(holder, newcomer))
        sitting.do(newcomer, actions.Accept())
        assert (sitting.table.hand_of(newcomer), sitting.table.hand_of(holder)) == (hand, ())
    sitting.do(BO, actions.Leave())
    assert sitting.refusal(BO, actions.Join()) is Refusal.STARTED
    assert sitting.refusal(ANN, actions.Offer(CY, BO)) is Refusal.KNOWS_A_HAND


def test_an_offer_lapses_with_its_seat():
    sitting = Sitting(BO, CY)
    sitting.do(ANN, actions.Offer(BO, EVE))
    sitting.do(BO, actions.Leave())
    assert sitting.refusal(EVE, actions.Accept()) is Refusal.NO_OFFER


def test_honours_count_neither_top_cards_nor_skips():
    sitting = Sitting(BO, variant=1)
    sitting.put(Phase.PERFORM, red=[13])
    sitting.reply(actions.Perform, "skipped")
    [mark] = marks = recap.marks(sitting.events)
    assert mark.performance.who == ANN
    assert recap.best_performance(marks) is None and [mark for mark in marks if mark.judge] == []


@given(st.integers(0, 2**32), st.sampled_from(["days", "live"]), st.sampled_from([1, 2]))
def test_a_game_that_everyone_ignores_pauses_and_nobody_is_ever_waited_for_without_a_clock(
    seed, pace, variant
):
    sitting = Sitting(BO, CY, computers=1, pace=pace, variant=variant, seed=seed)
    while sitting.table.status == "playing":
        seat = sitting.table.waiting_for
        assert not seat.away and not seat.computer and sitting.table.clock.deadline > sitting.now
        for notice in sitting.miss_deadline().notices:
            assert not isinstance(notice, Story) or all(event.kind != "dealt" for event in notice.events)
    assert sitting.table.pause == Paused("all-away") or sitting.table.holders[sitting.table.ending.winner] < 0
    assert all(event.who < 0 for event in sitting.events if isinstance(event, Performed))
