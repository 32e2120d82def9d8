"""An offer names its seat, can be withdrawn, and lapses."""

import pytest

from bot.table import actions
from bot.table.clock import OFFER_LIFE
from bot.table.refusals import Refusal
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame


def test_an_invitation_gives_the_seat_that_it_names_or_none():
    sitting = SlowGame()
    for holder in (BO, CY):
        sitting.do(ANN, actions.Offer(holder, EVE))
    for old in (actions.Accept("teal"), actions.Accept("")):
        assert sitting.refusal(EVE, old) is Refusal.NO_OFFER
    sitting.do(EVE, actions.Accept("yellow"))
    assert sitting.table.holders == {"red": ANN, "teal": BO, "yellow": EVE}


ENDS_OF_AN_OFFER = {
    "withdrawn by the host": lambda sitting: sitting.do(ANN, actions.WithdrawOffer(EVE, "yellow")),
    "withdrawn by the holder": lambda sitting: sitting.do(CY, actions.WithdrawOffer(EVE, "yellow")),
    "left too long": lambda sitting: sitting.wait(OFFER_LIFE),
    "the holder plays": lambda sitting: (sitting.step(), sitting.step()),
    "the holder comes back": lambda sitting: [
        sitting.do(CY, a) for a in (actions.GoAway(), actions.ComeBack())
    ],
    "the holder leaves": lambda sitting: sitting.do(CY, actions.Leave()),
}


@pytest.mark.parametrize("end", ENDS_OF_AN_OFFER)
def test_an_offer_that_has_ended_unseats_nobody(end):
    sitting = SlowGame(limit=None)
    sitting.do(ANN, actions.Offer(CY, EVE))
    assert sitting.refusal(BO, actions.WithdrawOffer(EVE, "yellow")) is Refusal.HOST_ONLY
    ENDS_OF_AN_OFFER[end](sitting)
    assert sitting.refusal(EVE, actions.Accept("yellow")) is Refusal.NO_OFFER


def test_a_host_who_offers_their_own_seat_can_play_on_until_it_is_taken():
    sitting = SlowGame()
    sitting.do(ANN, actions.Offer(ANN, EVE))
    sitting.step()
    sitting.do(EVE, actions.Accept("red"))
    assert sitting.table.holders["red"] == EVE
