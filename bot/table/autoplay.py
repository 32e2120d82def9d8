"""Steps that nobody taps: the bot's rolls and only-moves, rehearsals, stand-ins, and computer players."""

from bot.engine import game as rules
from bot.engine.game import Phase
from bot.engine.strategy import best_move
from bot.table import absence, turns
from bot.table.draft import Draft
from bot.table.events import AutoMoved, CardReplaced, Paused
from bot.table.writing.secrets import is_withdrawn


def play_on(draft: Draft) -> None:
    """Play until the game needs a person, and start their clock."""
    pause = draft.table.pause
    if pause and pause.reason == "all-away" and draft.table.has_company and not draft.table.unreachable:
        draft.unpause()
    while draft.table.status == "playing":
        game, seat = draft.game, draft.waiting_seat
        moves = game.options.moves
        if game.phase is Phase.PERFORM and is_withdrawn(draft.table, game.activities[0]):
            draft.reveal()
            draft.record(CardReplaced())
            draft.take(rules.draw_another(game))
        # A card that is still drawn ahead is their next one, and not the one on the table.
        elif game.phase is Phase.PERFORM and seat.rehearsal and seat.colour not in game.drawn_ahead:
            draft.change_seat(seat.colour, rehearsal=None)
            turns.perform(draft, "answered", seat.rehearsal)
        elif draft.table.unreachable:
            draft.pause(Paused("channel"))
        elif not draft.table.has_company:
            absence.wait_for_company(draft)
        elif seat.away:
            absence.stand_in(draft)
        elif game.phase is Phase.ROLL and draft.table.setup.pace == "days":
            turns.roll(draft)
        elif len(moves) == 1 and not game.wins(moves[0]):
            draft.take(rules.move(game, moves[0].piece))
        elif seat.computer:
            _play_for_computer(draft)
        elif moves and draft.waiting_preferences.moves == "auto":
            draft.record(AutoMoved(seat.holder))
            draft.take(rules.move(game, best_move(game).piece))
        else:
            if draft.table.clock is None:
                draft.start_clock()
            return


def _play_for_computer(draft: Draft) -> None:
    game = draft.game
    match game.phase:
        case Phase.ROLL:
            turns.roll(draft)
        case Phase.MOVE:
            draft.take(rules.move(game, best_move(game).piece))
        case Phase.PERFORM:
            turns.perform(draft, "answered")
        case Phase.JUDGE:
            draft.reveal()
            draft.take(rules.judge(game, draft.context.rng.choice(game.hands[game.waiting_for]).id))
