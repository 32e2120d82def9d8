"""Others' answers to a card: a few in the thread, and all of them privately, a page at a time."""

from dataclasses import replace
from random import Random

from bot.reports.history import past_activities
from bot.table.subjects import Extras
from cogs.messages.afterwards.looking_back import card_line
from cogs.messages.buttons import laugh_at_button, laugh_button
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Message, button, card, classic, row, say, with_button
from cogs.messages.play.answers import answer_picture, missing
from cogs.messages.text import largest, plain, small

# So many of a card's extra answers stand in the thread.
IN_THE_THREAD = 3
_ROOM_FOR_THE_CARD, _ON_A_PAGE, _ROOM_ON_A_PAGE = 200, 3, 400


def extras(render: RenderContext, subject: Extras) -> Message:
    texts, has_picture = render.texts, any(extra.picture for extra in subject.extras)
    shown = [(extra, answer) for extra in subject.extras if (answer := render.posts.read(extra.post))]
    # Reading the others has their authors checked now, as the button makes them public too.
    others = sum(render.posts.read(post) is not None for post in subject.others)
    if not (shown or others):
        gone = say(small(missing(render, [*(extra.post for extra in subject.extras), *subject.others][0])))
        return replace(gone, classic=has_picture, is_leftover=True)
    heading = [small(texts("extras-heading"))]
    if subject.with_card:
        heading.append(card_line(render, subject.card, subject.colour, _ROOM_FOR_THE_CARD))
    message = say(*heading)
    more = (
        [button(texts("button-more-answers", count=others), "extras", render.stored.id, subject.activity)]
        if others
        else []
    )
    if has_picture and shown:
        [(extra, answer)] = shown
        words = card(render.person(extra.who), *([largest(answer.text)] if answer.text else []), colour=GOLD)
        return classic(
            message
            + answer_picture(render, extra.post, answer)
            + words
            + row(laugh_button(render, extra.post), *more)
        )
    for extra, answer in shown:
        message += with_button(
            f"{render.person(extra.who)}: {plain(answer.text)}", laugh_button(render, extra.post)
        )
    return replace(message + row(*more), classic=has_picture)


def page_of_extras(render: RenderContext, number: int, page: int, reader_id: int) -> Message:
    """One page of a card's answers, in an order of the reader's own, so that none is last for everyone."""
    activity = next((past for past in past_activities(render.events) if past.number == number), None)
    answers = [extra for extra in activity.extras if render.posts.exists(extra.post)] if activity else []
    if not (activity and answers):
        return classic(say(render.texts("answer-gone")))
    # Those that stand in the thread come last, since the reader has just seen them.
    in_thread = {extra.post for extra in activity.extras[:IN_THE_THREAD]}
    answers.sort(key=lambda extra: (extra.post in in_thread, Random(f"{reader_id} {extra.post}").random()))
    pages, room = [[answers[0]]], _ROOM_ON_A_PAGE - answers[0].length
    for extra in answers[1:]:
        room -= extra.length
        if room < 0 or len(pages[-1]) == _ON_A_PAGE or extra.picture or pages[-1][0].picture:
            pages.append([])
            room = _ROOM_ON_A_PAGE - extra.length
        pages[-1].append(extra)
    page = min(max(page, 1), len(pages))
    message, laughs = say(card_line(render, activity.card, activity.colour, _ROOM_FOR_THE_CARD)), []
    for extra in pages[page - 1]:
        answer = render.posts.read(extra.post)
        words = plain(answer.text) if answer else missing(render, extra.post)
        message += card(render.person(extra.who), *filter(None, [words]), colour=GOLD)
        if answer:
            message += answer_picture(render, extra.post, answer)
            laughs.append(laugh_at_button(render, extra.post, extra.who))
    turns = [(key, to) for key, to in (("previous", page - 1), ("next", page + 1)) if 1 <= to <= len(pages)]
    message += say(small(render.texts("page-of", page=page, pages=len(pages)))) + row(*laughs)
    return classic(
        message
        + row(
            *(
                button(render.texts(f"button-{key}"), "extras", render.stored.id, number, to)
                for key, to in turns
            )
        )
    )
