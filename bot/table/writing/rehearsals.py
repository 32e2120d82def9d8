"""Drawing one's next activity ahead, and answering it before landing on it."""

from dataclasses import replace

from bot.engine import game as rules
from bot.engine.game import RuleError
from bot.table.actions import DrawAhead, DropRehearsal, Rehearse
from bot.table.draft import Draft
from bot.table.refusals import Refusal, Refused
from bot.table.writing.secrets import deck_cards_in_pile


def draw_ahead(draft: Draft, _: DrawAhead) -> None:
    seat = draft.own_seat
    if draft.table.setup.pace == "live":
        raise Refused(Refusal.LIVE_GAME)
    try:
        game = rules.draw_ahead(draft.game, seat.colour)
    except RuleError:
        raise Refused(Refusal.NO_CARD_TO_SPARE) from None
    # Secret cards can be withdrawn, so the card that the pile keeps must be the deck's.
    if not deck_cards_in_pile(game, draft.table):
        raise Refused(Refusal.NO_CARD_TO_SPARE)
    draft.table = replace(draft.table, game=game)
    if seat.rehearsal is None:
        draft.cast(game, game.drawn_ahead[seat.colour], seat.colour)


def rehearse(draft: Draft, action: Rehearse) -> None:
    seat = draft.own_seat
    if draft.game.drawn_ahead.get(seat.colour) != action.card:
        raise Refused(Refusal.CARD_GONE)
    draft.dropped_posts += [seat.rehearsal] if seat.rehearsal else []
    post = draft.number_a_post()
    draft.change_seat(seat.colour, rehearsal=post, encore=action.encore)
    draft.new_post = post, seat.holder


def drop_rehearsal(draft: Draft, action: DropRehearsal) -> None:
    """Erase the rehearsed answer that its author was looking at. The card stays theirs."""
    seat = draft.own_seat
    if seat.rehearsal != action.post:
        raise Refused(Refusal.REHEARSAL_CHANGED if seat.rehearsal else Refusal.CARD_GONE)
    draft.dropped_posts.append(action.post)
    draft.change_seat(seat.colour, rehearsal=None)
