"""The one next thing that a person could write or laugh at."""

from collections.abc import Collection

from bot.reports.history import past_activities
from bot.table.refusals import Refused
from bot.table.state import Activity
from bot.table.writing.audience import activity_to_answer
from cogs.messages.afterwards.looking_back import Answer, answer_in_brief, best_answers, card_line, judge_of
from cogs.messages.buttons import answer_too_button, laugh_at_buttons, rehearse_button
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Message, card, row, say
from cogs.messages.text import plain, small


def offer_to_write(render: RenderContext, who: int | None) -> Message:
    """Offer their own next card; or else the card that is open; or nothing."""
    if can_rehearse(render, who):
        return say(small(render.texts("rehearsal-offer"))) + row(rehearse_button(render))
    if activity := card_to_answer(render, who):
        text = render.texts(
            "digest-open-card", card=plain(render.activity(activity.card, activity.colour), 300)
        )
        return card(text, colour=GOLD) + row(answer_too_button(render, activity.number))
    return Message()


def offer_to_laugh(render: RenderContext, who: int | None, laughed: Collection[int]) -> Message:
    """Offer the best answer that they could still laugh at, if there is one."""
    for past, _, post in to_laugh_at(render, who, laughed):
        if shown := answer_in_brief(render, post, 400):
            lines = card_line(render, past.card, past.colour, 200), shown
            return card(*lines, colour=GOLD) + row(*laugh_at_buttons(render, [post]))
    return Message()


def can_rehearse(render: RenderContext, who: int | None) -> bool:
    """Whether this is a player with time on their hands and no answer ready."""
    table, seat = render.table, render.table.seat_of(who)
    if not (seat and table.game and table.status == "playing" and table.setup.pace == "days"):
        return False
    spare_card = seat.colour in table.game.drawn_ahead or len(table.game.activities) > 1
    return spare_card and seat.rehearsal is None and not table.waits_for(who)


def card_to_answer(render: RenderContext, who: int | None) -> Activity | None:
    """The card that is open now, or else the latest, if this person could answer it."""
    return next(
        (activity for activity in render.table.activities[-1:] if can_answer(render, activity, who)), None
    )


def can_answer(render: RenderContext, activity: Activity, who: int | None) -> bool:
    """Whether a person may answer another's card, and has not."""
    table = render.table
    if table.ending or not (render.stored.onlookers_answer or table.seat_of(who)):
        return False
    try:
        activity_to_answer(table, activity.number, who)
    except Refused:
        return False
    return all(extra.who != who for extra in activity.extras) and render.can_show_card(activity.card)


def to_laugh_at(render: RenderContext, who: int | None, seen: Collection[int]) -> list[Answer]:
    """Others' posted answers that this person has neither judged nor `seen`, the best first."""
    answers = best_answers(render, past_activities(render.events), render.posts.laughs_so_far())
    return [
        answer
        for answer in answers
        if answer.post not in seen
        and (who is None or who not in (answer.who, judge_of(render, answer)))
        and render.posts.message_of(answer.post)
    ]
