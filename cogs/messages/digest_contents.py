"""Choosing what a digest shows: as much that its reader has not seen as a phone's screen holds."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import ceil

from bot.table.state import Activity
from bot.table.subjects import Digest
from cogs.messages.afterwards.looking_back import Answer
from cogs.messages.context import RenderContext
from cogs.messages.next_step import can_answer, can_rehearse, to_laugh_at
from cogs.messages.status import can_go_on_without, race_of

# In letters. What is longer is cut.
LONGEST_CARD, LONGEST_ANSWER = 130, 180
_LETTERS_IN_A_LINE, _LINES, _MOST_ANSWERS = 38, 14, 3
# What goes with an author's name, and with a card that is offered by itself.
_ROOM_FOR_A_MARK, _ROOM_FOR_AN_OFFER = 5, 50


def todays_digest(
    render: RenderContext, digest: Digest, seen: Collection[int], last_message: int, last_activity: int
) -> Digest | None:
    """Fill in a digest. None if no answer has come since that message, and no card to try since that one."""
    who, table = digest.to, render.table
    unseen = to_laugh_at(render, who, seen)
    late = {extra.post for answer in unseen for extra in answer.activity.extras if extra.late}
    new = [
        answer
        for answer in unseen
        if answer.post in late or render.posts.message_of(answer.post) > last_message
    ]
    newest = next((each for each in reversed(table.activities) if can_answer(render, each, who)), None)
    if not (new or (newest and newest.number > last_activity) or digest.news == "first"):
        return None
    # The card of the best new answer is on the screen anyway, so it is the first choice to try.
    leading = (each for each in table.activities if new and each.number == new[0].activity.number)
    offered = next((each for each in leading if can_answer(render, each, who)), newest)
    return replace(
        digest,
        posts=tuple(
            answer.post
            for answer in _screenful(render, _by_turn(render, new, unseen), offered)
            if render.posts.read(answer.post)
        ),
        activity=offered.number if offered else None,
        offers_rehearsal=can_rehearse(render, who),
        overdue=table.prompt if can_go_on_without(render, who) else None,
        race=race_of(render) if table.game else (),
    )


def _by_turn(render: RenderContext, new: Sequence[Answer], unseen: Sequence[Answer]) -> list[Answer]:
    """The best new answer, the one that has waited longest for any digest, and then the rest."""
    passed_over = (
        answer for answer in unseen if answer not in new[:1] and not render.posts.is_digested(answer.post)
    )
    longest = sorted(passed_over, key=lambda answer: render.posts.message_of(answer.post))[:1]
    return list({answer.post: answer for answer in (*new[:1], *longest, *new, *unseen)}.values())


def _screenful(render: RenderContext, candidates: Sequence[Answer], offered: Activity | None) -> list[Answer]:
    """As many as fit, by their turn; or with the first one's card first, if that makes room for more."""
    same_card_first = sorted(candidates, key=lambda answer: answer.activity is not candidates[0].activity)
    fillings: list[list[Answer]] = [[], []]
    for chosen, order in zip(fillings, (candidates, same_card_first), strict=True):
        for answer in order:
            fits = len(chosen) < _MOST_ANSWERS and _lines(render, [*chosen, answer], offered) <= _LINES
            if (fits or not chosen) and render.can_show_card(answer.activity.card):
                chosen.append(answer)
    return max(fillings, key=len)


def _lines(render: RenderContext, answers: Sequence[Answer], offered: Activity | None) -> int:
    measured = replace(render, posts=render.posts.unnoted())
    cards = {answer.activity.number: (answer.activity.card, answer.activity.colour) for answer in answers}
    lengths = [min(len(measured.activity(*card)), LONGEST_CARD) for card in cards.values()]
    lengths += [
        min(render.posts.length_of(answer.post), LONGEST_ANSWER) + len(render.name(answer.who))
        for answer in answers
    ]
    if offered:
        text = measured.activity(offered.card, offered.colour)
        lengths.append(0 if offered.number in cards else min(len(text), LONGEST_CARD) + _ROOM_FOR_AN_OFFER)
    return sum(ceil((length + _ROOM_FOR_A_MARK) / _LETTERS_IN_A_LINE) for length in lengths)
