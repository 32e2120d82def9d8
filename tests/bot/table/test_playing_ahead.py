"""Cards that are drawn ahead, and how many hand-overs playing ahead saves."""

from dataclasses import replace
from itertools import groupby
from random import Random
from statistics import median

import pytest

from bot.boards.loading import load_board
from bot.decks.builtin import builtin_deck
from bot.decks.card_set import CardSet
from bot.decks.deck import Card, Deck
from bot.engine.events import ActivityDrawn
from bot.engine.game import Phase
from bot.simulation import Played, report, simulate
from bot.table import actions
from bot.table.draft import NOBODY
from bot.table.events import AutoMoved, Performed
from bot.table.notices import Returned
from bot.table.preferences import Preferences
from bot.table.refusals import Refusal, Refused
from bot.table.state import Secret
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame, deck_of

ON_AUTO = dict.fromkeys(range(1, 7), Preferences(moves="auto"))


def test_the_card_drawn_ahead_is_neither_the_one_on_the_table_nor_anyone_elses_and_stays_the_same():
    sitting = SlowGame()
    on_table = sitting.game.activities[0]
    held = {who: sitting.rehearse(who) for who in (ANN, BO, CY)}
    assert len({on_table, *held.values()}) == 4 and sitting.game.phase is Phase.PERFORM
    sitting.do(CY, actions.DropRehearsal(sitting.table.seat_of(CY).rehearsal))
    assert sitting.rehearse(CY) == held[CY]
    assert sitting.refusal(CY, actions.Rehearse(held[BO])) is Refusal.CARD_GONE
    assert [event.card for event in sitting.all(ActivityDrawn)] == [on_table], "no event tells of them"

    sitting.step()
    sitting.step(rolls=[3])
    assert [(event.who, event.card) for event in sitting.all(Performed)] == [(ANN, on_table), (CY, held[CY])]
    assert sitting.table.is_judging(BO) and sitting.table.seat_of(ANN).rehearsal


@pytest.mark.parametrize("going", [actions.Leave(), actions.Stop()])
def test_a_rehearsal_goes_back_to_its_author_with_its_seat_or_its_game(going):
    sitting = SlowGame()
    sitting.rehearse(ANN)
    post = sitting.table.seat_of(ANN).rehearsal
    assert not sitting.do(ANN, going).dropped_posts
    assert sitting.all(Returned) == [Returned(ANN, (post,), "unused")]


@pytest.mark.parametrize("size", [1, 2, 3, 6])
def test_however_people_come_go_swap_and_rehearse_no_card_is_lost_or_held_twice(size):
    cards, rng, newcomers = deck_of(*map(str, range(size))), Random(size), iter(range(EVE, 999))
    for seed in range(4):
        sitting = SlowGame(4, cards=cards, seed=seed, variant=1 + seed % 2, manager=True)
        while not sitting.table.ending:
            who, chance = rng.choice(sitting.table.seats).holder, rng.random()
            try:
                if chance < 0.4:
                    sitting.rehearse(who)
                elif chance < 0.5:
                    sitting.reply(actions.Swap)
                elif chance < 0.55:
                    sitting.do(ANN, actions.Offer(who, newcomer := next(newcomers)))
                    sitting.do(newcomer, actions.Accept(sitting.table.offers[newcomer]))
                    seat = sitting.table.seat_of(newcomer)
                    assert seat.rehearsal is None and seat.colour not in sitting.game.drawn_ahead
                elif chance < 0.57:
                    sitting.do(who, actions.Leave())
                else:
                    sitting.step()
            except Refused as refused:
                assert refused.reason in (Refusal.NO_CARD_TO_SPARE, Refusal.ILLEGAL, Refusal.ALREADY_SWAPPED)
            game = sitting.game
            assert game.activities
            assert sorted([*game.activities, *game.drawn_ahead.values()]) == sorted(cards.activities)
            assert all(seat.colour in game.drawn_ahead for seat in sitting.table.seats if seat.rehearsal)


def test_moves_on_auto_are_those_of_a_good_player_and_only_for_who_has_asked():
    def play(preferences):
        sitting = SlowGame(variant=1, preferences=preferences)
        while not sitting.table.ending:
            sitting.step()
        return sitting

    by_hand, helped = play({}), play({ANN: Preferences(moves="auto")})
    assert not by_hand.all(AutoMoved) and {event.who for event in helped.all(AutoMoved)} == {ANN}
    assert [event for event in helped.events if not isinstance(event, AutoMoved)] == by_hand.events


def steps_taken(players, seed, *, ahead):
    """A seed gives the same game either way, since no card of this deck draws a name."""
    cards = CardSet(Deck((*[Card("activity", "Sing")] * 20, *builtin_deck("mixed", "en").grades)))
    sitting = SlowGame(players, cards=cards, seed=seed, rolls=(), preferences=ON_AUTO if ahead else {})
    played = Played(sitting.game)
    while seat := sitting.table.waiting_for:
        for other in sitting.table.seats:
            just_acted = not played.steps or played.steps[-1][0] == other.colour
            if ahead and just_acted and other.rehearsal is None:
                sitting.rehearse(other.holder)
        played.steps.append((seat.colour, sitting.game.phase))
        sitting.step()
    return played


@pytest.mark.parametrize(("players", "most"), [(4, 19), (6, 27)])
def test_playing_ahead_saves_the_hand_overs_that_the_simulation_counts_on(players, most):
    needed = [
        len(list(groupby(colour for colour, _ in steps_taken(players, seed, ahead=True).steps)))
        for seed in range(15)
    ]
    assert median(needed) <= most
    for seed in range(4):
        plain = steps_taken(players, seed, ahead=False)
        # The game's first activity is drawn as it starts, before anyone can rehearse, which can cost two.
        assert needed[seed] - 2 <= plain.hand_overs(ahead=True) < plain.hand_overs(ahead=False)


def test_the_simulation_reports_hand_overs_with_and_without_playing_ahead():
    lines = report(simulate(5, 4, 2, load_board("short"), seed=1), 4, None, None)
    plain, ahead = (float(line.split("median ")[1].split(",")[0]) for line in lines if "hand-overs" in line)
    assert 0 < ahead < plain


def test_a_withdrawn_secret_card_is_not_drawn_ahead():
    sitting, secret = SlowGame(cards=deck_of("Sing", "Dance")), Secret(-1, BO)
    game = replace(sitting.game, activities=(secret.card, *sitting.game.activities))
    sitting.table = replace(sitting.table, game=game, secrets=(secret,), lowest_post=-1)
    sitting.do(NOBODY, actions.Withdraw((secret.post,)))
    assert sitting.rehearse(BO) != secret.card
    assert sitting.refusal(CY, actions.DrawAhead()) is Refusal.NO_CARD_TO_SPARE
