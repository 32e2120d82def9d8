"""Nothing that one person can repeat notifies another without limit."""

from dataclasses import replace

import pytest

from bot.table import actions
from bot.table.draft import NOBODY
from bot.table.notices import Ask, HostNote, Invitation, Nudge, Story
from bot.table.preferences import Preferences
from tests.bot.table.slow_game import ANN, BO, CY, EVE, SlowGame
from tests.support.positions import HOUR

ROUNDS = {
    "pause": [(BO, actions.Pause()), (BO, actions.Resume())],
    "away": [(BO, actions.GoAway()), (BO, actions.ComeBack())],
    "board": [(EVE, actions.Show())],
    "offer": [(ANN, actions.Offer(BO, EVE)), (ANN, actions.WithdrawOffer(EVE, "teal"))],
    "decline": [(ANN, actions.Offer(BO, EVE)), (EVE, actions.Decline())],
    "lock": [(NOBODY, actions.LoseChannel("locked")), (BO, actions.Resume())],
    "rehearse": [(BO, actions.DrawAhead())],
    "settings": [
        (NOBODY, actions.SettingsChanged(dict.fromkeys((ANN, CY), Preferences("UTC", "22:00-08:00"))))
    ],
}


def notifies(notice):
    match notice:
        case Story():
            return notice.alert == "ping"
        case Ask():
            return notice.occasion in ("turn", "reminder")
        case Invitation() | HostNote():
            return not notice.silent
    return False


@pytest.mark.parametrize("judging", [False, True])
@pytest.mark.parametrize("name", [*ROUNDS, "me too"])
def test_after_a_few_times_it_is_done_in_silence(name, judging):
    sitting = SlowGame()
    if judging:
        sitting.step()
    one_round = ROUNDS.get(name, [(EVE, actions.AnswerToo(sitting.table.open_activity.number))])
    for actor, action in one_round * 3:
        sitting.do(actor, action)
    later = [notice for actor, action in one_round * 3 for notice in sitting.do(actor, action).notices]
    assert not any(map(notifies, later)) and sitting.table.status == "playing"


def test_joining_and_leaving_nudges_the_host_once():
    sitting = SlowGame(2)
    sitting.table = replace(sitting.table, game=None, clock=None, prompt=0)
    for _ in range(3):
        sitting.do(EVE, actions.Join())
        sitting.wait(4 * HOUR)
        sitting.do(EVE, actions.Leave())
    assert len(sitting.all(Nudge)) == 1
