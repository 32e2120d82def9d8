"""Steps that nobody taps: the bot's rolls and only-moves, rehearsals, stand-ins, and computer players."""

from bot.engine import game as rules
from bot.engine.game import Phase
from bot.engine.strategy import best_move, middle_card
from bot.table import turns
from bot.table.draft import Draft
from bot.table.events import AutoMoved, Paused, StoodIn
from bot.table.secrets import is_withdrawn


def play_on(draft: Draft) -> None:
    """Play until the game needs a person, and start their clock."""
    while draft.table.status == "playing":
        game, seat = draft.game, draft.waiting_seat
        moves = game.options.moves
        if game.phase is Phase.PERFORM and is_withdrawn(draft.table, game.activities[0]):
            draft.reveal()
            draft.take(rules.draw_another(game))
        # A card that is still drawn ahead is their next one, and not the one on the table.
        elif game.phase is Phase.PERFORM and seat.rehearsal and seat.colour not in game.drawn_ahead:
            draft.change_seat(seat.colour, rehearsal=None)
            turns.perform(draft, "answered", seat.rehearsal)
        elif draft.table.unreachable:
            draft.pause(Paused("channel"))
        elif all(human.away for human in draft.table.humans):
            draft.pause(Paused("all-away"))
        elif game.phase is Phase.ROLL and draft.table.setup.pace == "days":
            turns.roll(draft)
        elif len(moves) == 1 and not game.wins(moves[0]):
            draft.take(rules.move(game, moves[0].piece))
        elif seat.computer or seat.away:
            stand_in(draft, at_deadline=False)
        elif moves and draft.waiting_preferences.moves == "auto":
            draft.record(AutoMoved(seat.holder))
            draft.take(rules.move(game, best_move(game).piece))
        else:
            if draft.table.clock is None:
                draft.start_clock()
            return


def stand_in(draft: Draft, *, at_deadline: bool) -> None:
    """Take the waiting seat's step, or pause if that would end a game which nobody is watching."""
    seat, trial = draft.waiting_seat, draft.fork()
    if draft.game.phase is Phase.JUDGE:
        trial.reveal()
    if not seat.computer:
        trial.record(StoodIn(seat.holder, at_deadline))
    _take_step(trial)
    winner = trial.table.ending and trial.table.ending.winner
    unwatched = trial.table.turns_since_tap >= len(draft.table.seats)
    if winner and unwatched and (not seat.computer or draft.table.seat_at(winner).away):
        # A roll that was made stays made, so that pausing never rolls again.
        if draft.game.phase is Phase.ROLL:
            draft.take(rules.roll(draft.game, trial.game.roll))
        draft.pause(Paused("unwatched"))
    else:
        draft.table, draft.events, draft.notices = trial.table, trial.events, trial.notices


def _take_step(draft: Draft) -> None:
    computer = draft.waiting_seat.computer
    match draft.game.phase:
        case Phase.ROLL | Phase.MOVE:
            # Rolling and moving are one step, or a live turn would cost two deadlines.
            if draft.game.phase is Phase.ROLL:
                turns.roll(draft)
            if draft.game.options.moves:
                draft.take(rules.move(draft.game, best_move(draft.game).piece))
        case Phase.PERFORM:
            turns.perform(draft, "computer" if computer else "missed")
        case Phase.JUDGE:
            hand = draft.game.hands[draft.game.left]
            card = draft.context.rng.choice(hand) if computer else middle_card(hand)
            draft.take(rules.judge(draft.game, card.id))
