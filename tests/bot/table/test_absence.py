"""Absence costs the others one wait, and gains nobody anything."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from bot.engine.events import ActivityDrawn, Dealt, Graded, Moved, Passed
from bot.engine.game import Phase
from bot.reports import recap
from bot.reports.history import past_activities
from bot.table import actions
from bot.table.absence import may_go_on_without
from bot.table.draft import NOBODY
from bot.table.events import Ended, PassedOver, Paused, Performed, WentAway
from bot.table.notices import Ask, Returned, Told
from bot.table.preferences import Preferences
from bot.table.refusals import Refusal, Refused
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame, deck_of
from tests.support.positions import HOUR, NOON

SECOND, DAY = timedelta(seconds=1), 24 * HOUR
NIGHTS = Preferences("UTC", "22:00-08:00")
# The last piece is on an activity field, three steps from the goal.
ALMOST_HOME = [31, "goal", "goal"]


def go_on(sitting, **facts):
    return actions.GoOnWithout(sitting.table.prompt, **facts)


def judged_by_cy(**options):
    sitting = SlowGame(**options)
    sitting.step()
    assert sitting.table.is_judging(CY)
    return sitting


def test_a_player_who_never_comes_back_costs_the_others_one_deadline_and_is_told_once():
    sitting = SlowGame(preferences={ANN: NIGHTS})
    sitting.wait(44 * HOUR - SECOND)
    assert sitting.table.waits_for(ANN)
    sitting.wait(SECOND)
    while not sitting.table.ending:
        assert not sitting.table.waits_for(ANN)
        sitting.step()
    assert sitting.all(Told) == [Told(ANN, "away")]
    assert sitting.table.ending.winner != "red"
    assert [event.player for event in sitting.all(ActivityDrawn)].count("red") == 1
    assert all("red" not in (event.player, event.judge) for event in sitting.all(Graded))


def test_a_performer_who_misses_the_deadline_gets_no_grade_and_no_judge_is_called():
    sitting = SlowGame()
    card = sitting.game.activities[0]
    sitting.wait(DAY, rolls=[3])
    assert sitting.all(PassedOver) == [PassedOver(ANN, card)] and sitting.game.activities[-1] == card
    assert not sitting.all(Graded) and not any(ask.judging for ask in sitting.all(Ask))
    assert sitting.game.pieces["red"][0] == 3 and sitting.game.player == "yellow"


def test_a_player_who_is_away_draws_no_card():
    sitting = SlowGame(variant=1)
    sitting.do(CY, actions.GoAway())
    sitting.step(rolls=[3, 3])
    assert sitting.game.board.is_activity(sitting.game.pieces["yellow"][0])
    assert [event.player for event in sitting.all(ActivityDrawn)] == ["red", "teal"]


def test_a_player_who_skips_is_graded():
    sitting = SlowGame()
    sitting.reply(actions.Perform, "skipped")
    sitting.step()
    assert [event.player for event in sitting.all(Graded)] == ["red"] and not sitting.table.seat_of(ANN).away


def test_an_answer_that_an_away_player_has_rehearsed_is_graded_once_and_can_win():
    sitting = SlowGame(cards=deck_of("Sing", "Hum", effect="+3"))
    card = sitting.rehearse(CY)
    sitting.do(CY, actions.GoAway())
    sitting.put(Phase.MOVE, roll=1, red=[], yellow=[10, "goal", "goal"])
    sitting.reply(actions.MovePiece, 1, rolls=[1])
    assert [(event.who, event.card, event.rehearsed) for event in sitting.all(Performed)] == [
        (CY, card, True)
    ]
    assert sitting.table.is_judging(BO)
    sitting.step()
    assert sitting.table.ending == Ended("won", "yellow")


@pytest.mark.parametrize("how", ["deadline", "asked", "passed over"])
def test_a_performance_that_was_posted_is_graded_and_can_win(how):
    sitting = SlowGame(variant=1, cards=deck_of("Sing", effect="+3"))
    sitting.put(Phase.PERFORM, red=ALMOST_HOME)
    prompt = sitting.table.prompt
    if how == "passed over":
        sitting.put(Phase.PERFORM, red=[31])
    sitting.wait(DAY - SECOND)
    sitting.jump(SECOND)
    sitting.do(
        *{
            "deadline": (NOBODY, actions.Tick(prompt)),
            "asked": (ANN, actions.GoAway(prompt)),
            "passed over": (BO, go_on(sitting, posted=prompt)),
        }[how]
    )
    assert sitting.all(Performed)[0].how == "done" and sitting.game.pieces["red"][0] == "goal"
    assert not sitting.all(WentAway)
    assert sitting.table.ending == (None if how == "passed over" else Ended("won", "red"))


def test_a_stand_in_with_only_the_winning_move_passes_and_its_player_can_come_back_and_win():
    sitting = SlowGame(variant=1)
    sitting.put(Phase.MOVE, roll=3, red=ALMOST_HOME)
    sitting.wait(DAY, rolls=[3])
    assert sitting.all(Passed) == [Passed("red", 3)] and sitting.game.pieces["red"][0] == 31
    sitting.do(ANN, actions.ComeBack())
    sitting.step(rolls=[3])
    sitting.step(rolls=[3])
    sitting.reply(actions.MovePiece, 1)
    assert sitting.table.ending == Ended("won", "red")


def test_a_stand_in_takes_any_piece_home_but_the_last():
    sitting = SlowGame()
    sitting.put(Phase.MOVE, roll=3, red=[31, "goal"])
    sitting.wait(DAY, rolls=[3])
    assert sitting.all(Moved)[1].move.to == "goal"


def test_judging_passes_to_the_next_player_who_is_there_who_is_called_and_picks_from_their_own_hand():
    sitting = judged_by_cy()
    cys, bos = sitting.table.hand_of(CY), sitting.table.hand_of(BO)
    sitting.wait(DAY)
    ask = sitting.all(Ask)[-1]
    assert (ask.occasion, ask.by_dm, ask.to, ask.judging) == ("turn", True, BO, True)
    assert sitting.table.clock.deadline == NOON + 2 * DAY
    assert sitting.refusal(BO, actions.GiveGrade(ask.prompt, cys[0].id)) is Refusal.ILLEGAL
    sitting.reply(actions.GiveGrade, bos[0].id)
    assert sitting.table.hand_of(CY) == cys and sitting.all(Dealt)[-1].player == "teal"
    [mark] = recap.marks(sitting.events)
    assert (mark.judge, mark.held) == (BO, tuple(card.id for card in bos))
    [past] = past_activities(sitting.events)
    assert (past.judge, past.stood_in) == (BO, False)


def test_a_judge_who_is_away_already_is_never_called():
    sitting = SlowGame()
    sitting.do(CY, actions.GoAway())
    sitting.step()
    assert [ask.to for ask in sitting.all(Ask)] == [BO] and sitting.table.is_judging(BO)


def test_a_judge_who_comes_back_leaves_the_grade_to_their_substitute_unless_that_one_goes():
    for going in (actions.GoAway(), actions.Leave()):
        sitting = judged_by_cy()
        sitting.do(CY, actions.GoAway())
        prompt = sitting.table.prompt
        sitting.do(CY, actions.ComeBack())
        assert sitting.table.is_judging(BO) and sitting.table.prompt == prompt
        sitting.do(BO, going)
        assert sitting.table.is_judging(CY) and sitting.all(Ask)[-1].to == CY


def test_a_judges_saved_comment_goes_back_to_them_and_is_not_the_substitutes():
    sitting = judged_by_cy()
    prompt = sitting.table.prompt
    sitting.reply(actions.Comment)
    sitting.wait(DAY)
    sitting.step()
    assert sitting.all(Returned) == [Returned(CY, (prompt,), "unused")]
    assert past_activities(sitting.events)[0].comment is None


@pytest.mark.parametrize("players", [2, 3])
def test_with_nobody_there_but_the_performer_the_grade_waits_for_a_judge(players):
    sitting = SlowGame(players)
    sitting.step()
    sitting.wait(DAY * (players - 1))
    assert sitting.table.pause == Paused("all-away") and not sitting.all(Graded)
    sitting.do(BO, actions.ComeBack())
    sitting.step()
    assert [mark.judge for mark in recap.marks(sitting.events)] == [BO]


def test_in_variant_1_the_next_player_who_is_there_reads_out_the_grade():
    sitting = SlowGame(variant=1)
    sitting.do(CY, actions.GoAway())
    sitting.step()
    assert sitting.all(Graded)[0].judge == "teal"


@pytest.mark.parametrize(
    ("limit", "preferences", "hours"),
    [(24, None, 12), (16, None, 12), (72, None, 36), (None, None, 48), (24, NIGHTS, 22)],
)
def test_the_others_can_go_on_after_half_the_limit_and_twelve_of_the_players_waking_hours(
    limit, preferences, hours
):
    theirs = {ANN: preferences} if preferences else {BO: NIGHTS}
    sitting = SlowGame(limit=limit and limit * HOUR, preferences=theirs)
    sitting.wait(hours * HOUR - SECOND)
    assert sitting.refusal(BO, go_on(sitting)) is Refusal.MUST_WAIT
    sitting.wait(SECOND)
    decision = sitting.do(BO, go_on(sitting))
    assert decision.events[0] == WentAway(ANN, "passed-over", by=BO)
    assert decision.notices[-1] == Told(ANN, "away") and not sitting.table.waits_for(ANN)


def test_only_another_player_who_is_there_can_go_on_and_only_from_the_prompt_that_they_saw():
    sitting = SlowGame(4)
    sitting.do(CY, actions.GoAway())
    sitting.wait(12 * HOUR)
    seen = go_on(sitting)
    refusals = [sitting.refusal(who, seen) for who in (ANN, CY, EVE)]
    assert refusals == [Refusal.MUST_WAIT, Refusal.MUST_WAIT, Refusal.NOT_SEATED]
    sitting.do(ANN, actions.Pause())
    assert sitting.refusal(BO, seen) is Refusal.PAUSED
    sitting.do(ANN, actions.Resume())
    sitting.step()
    assert sitting.refusal(BO, seen) is Refusal.STALE


def test_nobody_goes_on_without_a_player_in_a_live_game():
    table = SlowGame(limit=None).table
    live = replace(table, setup=replace(table.setup, pace="live"))
    assert [may_go_on_without(each, BO, NOON + 2 * DAY, None) for each in (table, live)] == [True, False]


@pytest.mark.parametrize(
    ("phase", "roll", "effect", "offered"),
    [
        (Phase.MOVE, 3, "0", False),
        (Phase.MOVE, 1, "0", True),
        (Phase.PERFORM, 1, "+3", False),
        (Phase.PERFORM, 1, "+2", True),
    ],
)
def test_nobody_can_go_on_without_a_player_whose_move_or_grade_could_win(phase, roll, effect, offered):
    sitting = SlowGame(cards=deck_of("Sing", effect=effect))
    sitting.put(phase, roll=roll, red=ALMOST_HOME)
    assert may_go_on_without(sitting.table, BO, NOON + 12 * HOUR, None) is offered


def test_a_performer_cannot_go_on_without_their_own_judge_but_a_third_player_can():
    sitting = judged_by_cy(players=4)
    sitting.wait(12 * HOUR)
    assert sitting.refusal(ANN, go_on(sitting)) is Refusal.MUST_WAIT
    sitting.do(4, go_on(sitting))
    sitting.wait(12 * HOUR)
    assert sitting.table.is_judging(BO) and sitting.refusal(ANN, go_on(sitting)) is Refusal.MUST_WAIT


def test_one_who_steps_away_is_told_silently_and_one_who_cannot_see_the_game_is_not_told():
    sitting = SlowGame(4)
    for action in (actions.GoAway(), actions.ComeBack(), actions.GoAway()):
        sitting.do(BO, action)
    sitting.do(NOBODY, actions.Gone(CY))
    assert sitting.all(Told) == [Told(BO, "away", silent=True)]


def test_a_player_who_goes_away_a_second_time_is_told_again():
    sitting = SlowGame(2)
    sitting.wait(DAY)
    sitting.do(ANN, actions.ComeBack())
    sitting.wait(DAY)
    assert sitting.table.pause and sitting.all(Told).count(Told(ANN, "away")) == 2


def test_whoever_is_waited_for_hears_of_another_players_pause_but_not_without_limit():
    sitting = SlowGame()
    for who, told in ((ANN, 0), (BO, 1), (CY, 2), (BO, 2)):
        sitting.do(who, actions.Pause())
        sitting.do(who, actions.Resume())
        assert sitting.all(Told) == [Told(ANN, "paused")] * told


def test_whoever_is_waited_for_hears_of_a_lost_channel():
    sitting = judged_by_cy()
    sitting.do(NOBODY, actions.LoseChannel("locked"))
    assert sitting.all(Told) == [Told(CY, "paused")]


def test_whoever_is_removed_hears_of_it_even_if_that_ends_the_game():
    sitting = SlowGame()
    sitting.do(CY, actions.Leave())
    sitting.do(ANN, actions.Remove(BO))
    assert sitting.table.ending and sitting.all(Told) == [Told(BO, "removed")]


@pytest.mark.parametrize(("holder", "told"), [(BO, [Told(BO, "removed")]), (ANN, [])])
def test_whoever_has_their_seat_given_away_by_another_hears_of_it(holder, told):
    sitting = SlowGame()
    sitting.do(ANN, actions.Offer(holder, EVE))
    sitting.do(EVE, actions.Accept())
    assert sitting.all(Told) == told


def upset(sitting, rng):
    """One thing that people do, or fail to do. It may be refused."""
    table = sitting.table
    who = rng.choice(table.humans).holder
    match rng.choice(["step"] * 8 + ["silence", "late", "away", "back", "back", "rehearse", "gone", "leave"]):
        case "step" if table.waiting_for:
            sitting.step()
        case "silence" if table.clock:
            sitting.wait(table.clock.deadline - sitting.context.now)
            assert not sitting.table.waits_for(table.waiting_for.holder)
        case "late":
            sitting.wait(13 * HOUR)
            sitting.do(who, go_on(sitting))
        case "away":
            sitting.do(who, actions.GoAway())
        case "back":
            sitting.do(who, actions.ComeBack())
        case "rehearse":
            sitting.rehearse(who)
        case "gone":
            sitting.do(NOBODY, actions.Gone(who))
        case "leave" if len(table.humans) > 2:
            sitting.do(who, actions.Leave())


def check_wait(sitting, before, events):
    table, game = sitting.table, sitting.game
    cards = [*game.grades, *(card for hand in game.hands.values() for card in hand)]
    assert sorted(cards) == sorted(sitting.context.cards.grades)
    there = [seat for seat in table.humans if not seat.away]
    if seat := table.waiting_for:
        assert len(there) >= 2
        assert not (seat.away or seat.computer) and table.clock.deadline > sitting.context.now
        assert game.phase is not Phase.JUDGE or seat.colour != game.player
    elif table.pause:
        assert len(there) < 2
    elif table.seat_at(table.ending.winner).away:
        assert isinstance(events[-3], Graded | Dealt), "only the grade of their own answer wins for them"
    absent = {seat.colour for seat in before.seats if seat.away and seat in table.seats}
    for event in events:
        assert not (isinstance(event, ActivityDrawn) and event.player in absent)
        assert not (isinstance(event, Graded) and (event.judge in absent or event.top_card))


@pytest.mark.parametrize("seed", range(40))
def test_no_sequence_of_absences_stalls_a_game_that_two_players_want_to_finish(seed):
    rng = Random(seed)
    people = rng.randint(2, 5)
    sitting = SlowGame(people, computers=rng.randint(0, 1), variant=rng.choice([1, 2]), seed=seed)
    for _ in range(rng.randint(10, 120)):
        before, seen = sitting.table, len(sitting.events)
        with suppress(Refused):
            upset(sitting, rng)
        check_wait(sitting, before, sitting.events[seen:])
        if sitting.table.ending:
            return
    last = rng.sample(sitting.table.humans, 2)
    for seat in last:
        if seat.away and not sitting.table.ending:
            sitting.do(seat.holder, actions.ComeBack())
    missed = []
    for _ in range(1000):
        if not (seat := sitting.table.waiting_for):
            break
        if seat.holder in [each.holder for each in last]:
            sitting.step()
        else:
            missed.append(seat.holder)
            sitting.wait(sitting.table.clock.deadline - sitting.context.now)
    assert sitting.table.ending.reason == "won" and len(missed) == len(set(missed))
