"""Others' answers to a card: a few in the thread, and all of them privately, a page at a time."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.reports.history import PastActivity, past_activities
from bot.table.events import Extra
from bot.table.subjects import Extras, LateAnswers, Watch
from cogs.messages.afterwards.looking_back import card_line
from cogs.messages.buttons import laugh_at_buttons, laugh_button
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Item, Message, button, card, classic, row, say, watching, with_button
from cogs.messages.play.answers import answer_picture, missing
from cogs.messages.text import largest, plain, size, small

# So many of a card's extra answers stand in the thread.
IN_THE_THREAD = 3
_ROOM_FOR_THE_CARD, _ON_A_PAGE, _ROOM_ON_A_PAGE, _LONGEST_LATE_ANSWER = 200, 3, 400, 900
_Entry = tuple[PastActivity, Extra]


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
    more = _more_button(render, subject.activity, others)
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


def late_answers(render: RenderContext, subject: LateAnswers) -> Message:
    """A card's late answers: the first few in words, and a button for the rest, long ones and pictures."""
    answers = {extra.post: answer for extra in subject.extras if (answer := render.posts.read(extra.post))}
    if not answers:
        gone = say(small(missing(render, subject.extras[0].post))) + watching(Watch.ERASURE)
        return replace(gone, is_leftover=True)
    message = say(
        small(render.texts("extras-heading")),
        card_line(render, subject.card, subject.colour, _ROOM_FOR_THE_CARD),
    )
    in_words = [
        post
        for post, answer in answers.items()
        if not answer.filename and size(plain(answer.text)) <= _LONGEST_LATE_ANSWER
    ]
    for post in in_words[:IN_THE_THREAD]:
        message += with_button(
            f"{render.person(answers[post].author)}: {plain(answers[post].text)}", laugh_button(render, post)
        )
    return message + row(
        *_more_button(render, subject.activity, len(answers) - len(in_words[:IN_THE_THREAD]))
    )


def page_of_extras(render: RenderContext, number: int, page: int, reader_id: int) -> Message:
    """One page of a card's answers, in an order of the reader's own, so that none is last for everyone.

    Those that stand in the thread come late, since the reader has just seen them. A new one comes last.
    """
    past = next((past for past in past_activities(render.events) if past.number == number), None)
    in_time = [extra for extra in past.extras if not extra.late] if past else []
    order = sorted(
        in_time,
        key=lambda extra: (extra in in_time[:IN_THE_THREAD], Random(f"{reader_id} {extra.post}").random()),
    )
    answers = (
        [(past, extra) for extra in (*order, *(extra for extra in past.extras if extra.late))] if past else []
    )
    return _page(render, _in_pages(answers), page, "extras", render.stored.id, number)


def page_of_the_encore(render: RenderContext, page: int) -> Message:
    """The rehearsals that were never performed, one a page."""
    pages = [[(past, past.extras[0])] for past in past_activities(render.events) if past.encore]
    return say(render.texts("encore-title")) + _page(render, pages, page, "encore", render.stored.id)


def _more_button(render: RenderContext, activity: int, count: int) -> list[Item]:
    label = render.texts("button-more-answers", count=count)
    return [button(label, "extras", render.stored.id, activity)] if count else []


def _in_pages(answers: Sequence[_Entry]) -> list[list[_Entry]]:
    pages, room = list[list[_Entry]](), 0
    for past, extra in answers:
        room -= extra.length
        if not pages or room < 0 or len(pages[-1]) == _ON_A_PAGE or extra.picture or pages[-1][0][1].picture:
            pages.append([])
            room = _ROOM_ON_A_PAGE - extra.length
        pages[-1].append((past, extra))
    return pages


def _page(
    render: RenderContext, pages: Sequence[Sequence[_Entry]], wanted: int, action: str, *arguments: int
) -> Message:
    """Show a page of answers. Withdrawn ones keep their place, so that no other moves past the reader."""
    left = {
        number: standing
        for number, page in enumerate(pages, 1)
        if (standing := [(past, extra) for past, extra in page if render.posts.exists(extra.post)])
    }
    if not left:
        return classic(say(render.texts("answer-gone")))
    numbers = list(left)
    place = next((index for index, number in enumerate(numbers) if number >= wanted), len(numbers) - 1)
    entries = left[numbers[place]]
    message = say(card_line(render, entries[0][0].card, entries[0][0].colour, _ROOM_FOR_THE_CARD))
    for _, extra in entries:
        answer = render.posts.read(extra.post)
        words = plain(answer.text) if answer else missing(render, extra.post)
        message += card(render.person(extra.who), *filter(None, [words]), colour=GOLD)
        message += answer_picture(render, extra.post, answer) if answer else Message()
    if len(numbers) > 1:
        message += say(small(render.texts("page-of", page=place + 1, pages=len(numbers))))
    turns = (
        button(render.texts(f"button-{key}"), action, *arguments, numbers[to])
        for key, to in (("previous", place - 1), ("next", place + 1))
        if 0 <= to < len(numbers)
    )
    return classic(
        message + row(*laugh_at_buttons(render, [extra.post for _, extra in entries])) + row(*turns)
    )
