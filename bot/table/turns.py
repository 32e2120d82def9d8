"""A player's own steps: the answers to prompts."""

from dataclasses import replace
from typing import assert_never

from bot.engine import game as rules
from bot.engine.game import Phase
from bot.table import offers
from bot.table.actions import Comment, GiveGrade, MovePiece, Perform, Roll, Swap, TurnAction
from bot.table.draft import Draft
from bot.table.events import Commented, How, Performed, Swapped
from bot.table.refusals import Refusal, Refused
from bot.table.state import Table
from bot.table.writing import computers


def check_asked(table: Table, prompt: int) -> None:
    """Refuse unless the game waits for an answer to this prompt."""
    if table.status == "over":
        raise Refused(Refusal.OVER)
    if table.status == "paused":
        raise Refused(Refusal.PAUSED)
    if not table.asks(prompt):
        raise Refused(Refusal.STALE)


def check_reply(table: Table, participant: int | None, prompt: int) -> None:
    """Refuse unless the game waits for this person's answer to this prompt."""
    check_asked(table, prompt)
    if not table.waits_for(participant):
        raise Refused(Refusal.NOT_YOUR_TURN if table.seat_of(participant) else Refusal.NOT_SEATED)


def reply(draft: Draft, action: TurnAction) -> None:
    check_reply(draft.table, draft.context.actor, action.prompt)
    seat = draft.own_seat
    activity = draft.table.open_activity
    draft.change_seat(seat.colour, acted=activity.number if activity else action.prompt)
    offers.lapse_for_active_holder(draft, seat)
    match action:
        case Roll():
            roll(draft)
        case MovePiece(_, piece):
            draft.take(rules.move(draft.game, piece))
        case Swap():
            if draft.table.swapped:
                raise Refused(Refusal.ALREADY_SWAPPED)
            draft.record(Swapped(seat.holder))
            draft.reveal()
            draft.take(rules.draw_another(draft.game))
            draft.table = replace(draft.table, swapped=True)
        case Perform(_, how):
            draft.new_post = action.prompt, seat.holder
            perform(draft, how)
        case Comment(_, take_back):
            if draft.game.phase is not Phase.JUDGE:
                raise Refused(Refusal.ILLEGAL)
            draft.table = replace(draft.table, commented=None if take_back else action.prompt)
            if take_back:
                draft.dropped_posts.append(action.prompt)
            else:
                draft.new_post = action.prompt, seat.holder
        case GiveGrade(_, card, shown):
            chosen = next((held for held in draft.table.hand_of(seat.holder) if held.id == card), None)
            if chosen and shown and shown != str(draft.game.grade_move(chosen).to):
                raise Refused(Refusal.BOARD_CHANGED)
            draft.reveal()
            if draft.table.commented == action.prompt:
                draft.record(Commented(seat.holder, action.prompt))
            draft.take(rules.judge(draft.game, card))
        case _:
            assert_never(action)


def roll(draft: Draft) -> None:
    draft.take(rules.roll(draft.game, draft.context.rng.randint(1, 6)))


def perform(draft: Draft, how: How, post: int | None = None) -> None:
    """Finish the activity. `post` is a rehearsal's; any other answer is kept under its prompt's number."""
    if draft.waiting_seat.computer:
        computers.answer_own_card(draft)
    else:
        computers.answer_too(draft)
    table, game = draft.table, draft.game
    activity = table.open_activity.number if table.open_activity else table.prompt
    performance = Performed(
        draft.waiting_seat.holder, game.activities[0], how, post or table.prompt, activity=activity
    )
    draft.record(performance)
    draft.table = replace(draft.table, performance=performance)
    if not performance.has_post:
        draft.reveal()
    draft.take(rules.finish_activity(game, [seat.colour for seat in table.seats if seat.away]))


def take_posted_performance(draft: Draft, prompt: int | None) -> bool:
    """Count what the performer has posted in the thread under this prompt, though they never tapped Done."""
    if not (draft.table.asks(prompt) and draft.game.phase is Phase.PERFORM):
        return False
    draft.new_post = draft.table.prompt, draft.waiting_seat.holder
    perform(draft, "done")
    return True
