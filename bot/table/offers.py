"""Offers of a seat: how they are made, and how they end."""

from collections.abc import Callable
from dataclasses import replace

from bot.table.actions import Accept, Decline
from bot.table.clock import OFFER_LIFE
from bot.table.draft import Draft
from bot.table.events import Offered
from bot.table.notices import Invitation
from bot.table.refusals import Refusal, Refused
from bot.table.state import OfferTerms, Seat

_PINGS_FOR_ONE_PERSON = 2


def make(draft: Draft, to: int, seat: Seat) -> None:
    table, context = draft.table, draft.context
    offered, terms = (
        Offered(to, seat.colour, seat.holder, context.actor),
        OfferTerms(context.actor, context.now + OFFER_LIFE),
    )
    draft.record(offered)
    draft.table = replace(
        draft.table, offers={**table.offers, to: seat.colour}, offer_terms={**table.offer_terms, to: terms}
    )
    draft.notices.append(
        Invitation(offered, silent=not draft.may_notify(f"offer {to}", _PINGS_FOR_ONE_PERSON))
    )


def colour_on_offer(draft: Draft, who: int) -> str:
    terms = draft.table.offer_terms.get(who)
    if who not in draft.table.offers or (terms and terms.lapses_at <= draft.context.now):
        raise Refused(Refusal.NO_OFFER)
    return draft.table.offers[who]


def require_named(draft: Draft, action: Accept | Decline) -> None:
    """Refuse an answer to an invitation for another seat than the one on offer.

    An invitation that names no seat is older than any offer with terms.
    """
    actor = draft.context.actor
    named = (colour_on_offer(draft, actor), None) + (() if actor in draft.table.offer_terms else ("",))
    if action.colour not in named:
        raise Refused(Refusal.NO_OFFER)


def lapse(draft: Draft, which: Callable[[int, str], object]) -> None:
    """End the offers for which `which`, given the invitee and the colour, is true."""
    if draft.table.offers:
        kept = {who: colour for who, colour in draft.table.offers.items() if not which(who, colour)}
        terms = {who: terms for who, terms in draft.table.offer_terms.items() if who in kept}
        draft.table = replace(draft.table, offers=kept, offer_terms=terms)


def lapse_for_active_holder(draft: Draft, seat: Seat) -> None:
    """End the offers that others have made of a seat, since its holder has come back or played."""
    own = {who for who, terms in draft.table.offer_terms.items() if terms.by == seat.holder}
    lapse(draft, lambda who, colour: colour == seat.colour and who not in own)
