"""A game that the first release stored gains an audience from its next activity."""

import sqlite3
from contextlib import closing

from bot.engine.game import Phase
from bot.storage import codec
from bot.table import actions
from bot.table.events import Performed, Revealed
from tests.bot.storage.make_fixture import CHANNELS, FIXTURES
from tests.bot.table.slow_game import EVE, SlowGame


def test_a_stored_game_plays_on_with_rehearsals_and_extra_answers():
    sitting, file = SlowGame(), FIXTURES / "format-1.sqlite"
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        [[state]] = database.execute("SELECT state FROM games WHERE channel_id = ?", [CHANNELS["perform"]])
    sitting.table = codec.TABLE.load(state)
    assert sitting.game.phase is Phase.PERFORM and sitting.table.open_activity is None
    performer = sitting.table.waiting_for.holder
    card = sitting.rehearse(performer)
    assert sitting.table.waits_for(performer), "the rehearsal is for their next card"
    while not sitting.table.open_activity:
        sitting.step()
    sitting.do(EVE, actions.AnswerToo(sitting.table.open_activity.number))
    while not sitting.table.ending:
        sitting.step()
    assert [extra.who for each in sitting.all(Revealed) for extra in each.extras if extra.who > 0] == [EVE]
    assert [(event.who, event.card) for event in sitting.all(Performed) if event.rehearsed] == [
        (performer, card)
    ]
