"""People who leave, hand over, step away, pause or stop."""

from dataclasses import replace

from bot.engine import game as rules
from bot.engine.board import COLOURS
from bot.table import absence, lobby, offers
from bot.table.actions import (
    Accept,
    ComeBack,
    Decline,
    Gone,
    Leave,
    Offer,
    Pause,
    Remove,
    Resume,
    Stop,
    WithdrawOffer,
)
from bot.table.draft import NOBODY, Draft
from bot.table.events import (
    CameBack,
    Declined,
    Ended,
    Left,
    NewHost,
    Paused,
    TookSeat,
)
from bot.table.notices import AddToThread, Hand, Lobby, Told
from bot.table.refusals import Refusal, Refused
from bot.table.state import Seat
from bot.table.writing.secrets import without_withdrawn

_PAUSES_TOLD = 2


def leave(draft: Draft, action: Leave) -> None:
    if action.lobby_only:
        lobby.require_lobby(draft)
    _unseat(draft, draft.own_seat)


def remove(draft: Draft, action: Remove) -> None:
    draft.require_host()
    seat = _seat_held_by(draft, action.holder)
    _tell_of_removal(draft, seat, by=draft.context.actor)
    _unseat(draft, seat)


def _tell_of_removal(draft: Draft, seat: Seat, by: int) -> None:
    """Tell a person who loses their seat by somebody else's choice."""
    if not seat.computer and seat.holder != by:
        silent = not draft.may_notify(f"removed {seat.holder}", 1)
        draft.notices.append(Told(seat.holder, "removed", silent))


def drop_out(draft: Draft, who: int) -> None:
    """Someone who is being forgotten gives up their seat, and any that is on offer to them."""
    offers.lapse(draft, lambda invitee, _: invitee == who)
    if seat := draft.table.seat_of(who):
        _unseat(draft, seat)


def offer(draft: Draft, action: Offer) -> None:
    draft.require_started()
    absence.require_host_or_long_wait(draft)
    seat = _seat_held_by(draft, action.holder)
    if not (seat.away or draft.table.waits_for(seat.holder)):
        draft.require_host()
    if draft.table.seat_of(action.to):
        raise Refused(Refusal.ALREADY_SEATED)
    _check_no_hand_known(draft, action.to, seat.colour)
    offers.make(draft, action.to, seat)


def withdraw_offer(draft: Draft, action: WithdrawOffer) -> None:
    colour = offers.colour_on_offer(draft, action.to)
    if colour != action.colour:
        raise Refused(Refusal.NO_OFFER)
    terms = draft.table.offer_terms.get(action.to)
    if draft.context.actor not in (draft.table.holders[colour], terms and terms.by):
        draft.require_host()
    offers.lapse(draft, lambda who, _: who == action.to)


def accept(draft: Draft, _: Accept) -> None:
    """Take a seat. Its hand goes with it, so swapping people never improves one; its rehearsal does not."""
    newcomer = draft.context.actor
    seat = draft.table.seat_at(offers.colour_on_offer(draft, newcomer))
    draft.record(TookSeat(newcomer, seat.colour, seat.holder))
    if terms := draft.table.offer_terms.get(newcomer):
        _tell_of_removal(draft, seat, terms.by)
    draft.hand_back_rehearsal(seat)
    draft.table = replace(
        draft.table,
        seats=tuple(
            Seat(newcomer, seat.colour) if other.colour == seat.colour else other
            for other in draft.table.seats
        ),
        game=rules.put_back(draft.game, seat.colour),
        former={**draft.table.former, seat.holder: seat.colour},
    )
    _vacated(draft, seat)
    if draft.game.waiting_for == seat.colour:
        draft.new_wait()
    draft.notices.append(AddToThread())
    if draft.game.hands:
        draft.notices.append(Hand(newcomer))


def decline(draft: Draft, _: Decline) -> None:
    draft.record(Declined(draft.context.actor))
    offers.lapse(draft, lambda who, _: who == draft.context.actor)


def gone(draft: Draft, action: Gone) -> None:
    """Take a player who can no longer see the game out of its lobby, or else give them a stand-in."""
    seat = draft.table.seat_of(action.who)
    if draft.table.ending or not seat:
        return
    if draft.table.game is None:
        _unseat(draft, seat)
        return
    if not seat.away:
        absence.send_away(draft, seat, "gone")
    _pass_on_hosting(draft, seat)


def come_back(draft: Draft, _: ComeBack) -> None:
    if not draft.own_seat.away:
        raise Refused(Refusal.NOT_AWAY)
    _return_to_seat(draft, draft.own_seat)


def pause(draft: Draft, _: Pause) -> None:
    _require_player_or_manager(draft)
    draft.require_started()
    if draft.table.pause:
        raise Refused(Refusal.PAUSED)
    if draft.waiting_seat.holder != draft.context.actor:
        tell_of_pause(draft, draft.waiting_seat)
    draft.pause(Paused("dispute", draft.context.actor))


def tell_of_pause(draft: Draft, waited_for: Seat) -> None:
    """Tell the player who is waited for that the game has paused, the first few times in one wait."""
    if draft.may_notify(f"pause {draft.table.prompt}", _PAUSES_TOLD):
        draft.notices.append(Told(waited_for.holder, "paused"))


def resume(draft: Draft, _: Resume) -> None:
    _require_player_or_manager(draft)
    table = draft.table
    if not table.pause and not table.unreachable:
        raise Refused(Refusal.NOT_PAUSED)
    draft.table = replace(draft.table, unreachable=None)
    if table.game is None:
        draft.table = lobby.plan_nudge(draft.table, draft.context.now)
        draft.notices.append(Lobby())
        return
    if table.unreachable:
        draft.notices.append(AddToThread())
    seat = table.seat_of(draft.context.actor)
    if seat and seat.away:
        _return_to_seat(draft, seat)
    elif table.pause and table.pause.reason == "all-away" and not table.unreachable:
        raise Refused(Refusal.ALL_AWAY)
    draft.unpause()


def stop(draft: Draft, _: Stop) -> None:
    absence.require_host_or_long_wait(draft)
    draft.end(Ended("stopped", by=draft.context.actor))


def _unseat(draft: Draft, seat: Seat) -> None:
    game, actor = draft.table.game, draft.context.actor
    left = Left(seat.holder, seat.colour, seat.holder if actor == NOBODY else actor)
    draft.hand_back_rehearsal(seat)
    if game and game.player == seat.colour:
        draft.reveal()
    if game or actor != seat.holder:
        draft.record(left)
    trail = draft.table.position.after(left).trail
    draft.table = replace(
        draft.table,
        seats=tuple(other for other in draft.table.seats if other.colour != seat.colour),
        trail=trail,
    )
    if game:
        former = {**draft.table.former, seat.holder: seat.colour}
        draft.table = replace(
            draft.table, game=without_withdrawn(rules.withdraw(game, seat.colour), draft.table), former=former
        )
        if seat.colour in (game.player, game.waiting_for):
            draft.new_wait()
    if not draft.table.humans:
        draft.end(Ended("abandoned"))
    elif game and len(draft.table.seats) == 1:
        draft.end(Ended("walkover", draft.table.seats[0].colour))
    else:
        _vacated(draft, seat)


def _vacated(draft: Draft, seat: Seat) -> None:
    """Tidy up after a seat's holder: their secret cards go, offers lapse, and hosting passes on clockwise."""
    draft.hand_back_secrets(lambda secret: secret.author == seat.holder)
    offers.lapse(draft, lambda who, colour: colour == seat.colour or draft.table.seat_of(who))
    _pass_on_hosting(draft, seat)


def _pass_on_hosting(draft: Draft, seat: Seat) -> None:
    others = [other for other in draft.table.humans if other.holder != seat.holder]
    if draft.table.host == seat.holder and others:
        here = COLOURS.index(seat.colour)
        heir = min(others, key=lambda s: (s.away, (COLOURS.index(s.colour) - here) % len(COLOURS)))
        draft.record(NewHost(heir.holder))
        if heir.holder != draft.context.actor:
            # A lobby waits for its host, and a game under way does not.
            draft.notices.append(Told(heir.holder, "host", silent=draft.table.game is not None))
        draft.table = replace(draft.table, host=heir.holder)


def _check_no_hand_known(draft: Draft, participant: int, colour: str) -> None:
    """Refuse a seat to someone who has held another hand: no peeking, and no leaving for better cards."""
    if draft.game.hands and draft.table.former.get(participant, colour) != colour:
        raise Refused(Refusal.KNOWS_A_HAND)


def _seat_held_by(draft: Draft, holder: int) -> Seat:
    seat = draft.table.seat_of(holder)
    if seat is None:
        raise Refused(Refusal.NO_SUCH_PLAYER)
    return seat


def _require_player_or_manager(draft: Draft) -> None:
    if not draft.context.manager and not draft.table.seat_of(draft.context.actor):
        raise Refused(Refusal.NOT_SEATED)


def _return_to_seat(draft: Draft, seat: Seat) -> None:
    draft.record(CameBack(seat.holder))
    offers.lapse_for_active_holder(draft, seat)
    draft.change_seat(seat.colour, away=False)
