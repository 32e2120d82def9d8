"""Answers by others than the performer. They move no piece and change no grade."""

from dataclasses import replace

from bot.table.actions import AnswerToo
from bot.table.draft import Draft
from bot.table.events import Extra, Revealed
from bot.table.refusals import Refusal, Refused
from bot.table.state import Activity, Table
from bot.table.writing.secrets import is_withdrawn

MAX_EXTRAS = 50


def activity_to_answer(table: Table, number: int, who: int | None) -> Activity:
    activity = next((activity for activity in table.activities if activity.number == number), None)
    if activity is None or is_withdrawn(table, activity.card):
        raise Refused(Refusal.ACTIVITY_CLOSED)
    if who is not None and table.holders.get(activity.colour) == who:
        raise Refused(Refusal.OWN_ACTIVITY)
    if any(extra.who == who for extra in activity.extras):
        if not activity.sealed:
            raise Refused(Refusal.ANSWERED_TOO)
    elif len(activity.extras) >= MAX_EXTRAS:
        raise Refused(Refusal.ACTIVITY_FULL, limit=MAX_EXTRAS)
    return activity


def answer_too(draft: Draft, action: AnswerToo) -> None:
    """Take an answer to another's card. A second replaces a sealed one, and a late one is shown at once."""
    who = draft.context.actor
    activity = activity_to_answer(draft.table, action.activity, who)
    extra = Extra(who, draft.number_a_post(), action.length, action.picture, late=not activity.sealed)
    draft.new_post = extra.post, who
    draft.dropped_posts += [earlier.post for earlier in activity.extras if earlier.who == who]
    others = (other for other in activity.extras if other.who != who)
    draft.change_activity(replace(activity, extras=(*others, extra)))
    # A finished game tries its channel again, since nobody can resume it.
    if draft.table.ending:
        draft.table = replace(draft.table, unreachable=None)
    if not activity.sealed:
        draft.record(Revealed(activity.number, activity.card, activity.colour, (extra,)))
