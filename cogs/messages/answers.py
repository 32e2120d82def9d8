"""Answers in the thread: the performer's under its card, and others' under that, each with a laugh button."""

from dataclasses import replace

from bot.storage.records import Submission
from bot.table.subjects import Extras, Performance, Watch
from cogs.messages.board import MAX_ALT_TEXT
from cogs.messages.context import ACCENTS, GOLD, RenderContext
from cogs.messages.layout import (
    AnswerPicture,
    Item,
    Message,
    Upload,
    button,
    card,
    classic,
    picture,
    row,
    say,
    watching,
    with_button,
)
from cogs.messages.text import clip, largest, plain, small

_ROOM_FOR_A_CARD, _ROOM_FOR_A_CARD_IN_BRIEF = 1100, 200


def laugh_button(render: RenderContext, post: int) -> Item:
    return button(f"😂 {render.submissions.laughs(post) or ''}".strip(), "laugh", render.stored.id, post)


def metoo_button(render: RenderContext) -> list[Item]:
    if not (activity := render.table.open_activity):
        return []
    label = render.texts("button-metoo", count=len(activity.extras))
    return [button(label, "metoo", render.stored.id, activity.number)]


def performance(render: RenderContext, subject: Performance) -> Message:
    """A card and its answer. Until the grade, it names the judge and lets others answer too."""
    texts, table, performed = render.texts, render.table, subject.performed
    who, answer = render.person(performed.who), render.submissions.read(performed.post)
    message = say(f"🎭 **{plain(render.activity(performed.card, subject.colour), _ROOM_FOR_A_CARD)}**")
    if not answer:
        lines = [who, _missing(render, performed.post)]
    elif performed.how == "done":
        where = render.link_to(answer)
        lines = [texts("story-done-link", who=who, link=where) if where else texts("story-done", who=who)]
    else:
        lines = [who, *([largest(answer.text)] if answer.text else [])]
        message += answer_picture(render, performed.post, answer)
    controls = [laugh_button(render, performed.post)] if answer else []
    if table.game and not table.ending and table.performance == performed:
        judge = render.person(table.holders[table.game.waiting_for])
        lines.append(small(texts("judge-is-choosing", judge=judge)))
        controls += metoo_button(render)
        message += watching(Watch.EVERYTHING)
    return classic(message + card(*lines, colour=ACCENTS[subject.colour]) + row(*controls))


def extras(render: RenderContext, subject: Extras) -> Message:
    texts, has_picture = render.texts, subject.extras[0].picture
    shown = [(extra, answer) for extra in subject.extras if (answer := render.submissions.read(extra.post))]
    if not shown:
        gone = say(small(_missing(render, subject.extras[0].post)))
        return replace(gone, classic=has_picture, is_leftover=True)
    heading = [small(texts("extras-heading"))]
    if subject.with_card:
        heading.append(
            f"🎭 **{plain(render.activity(subject.card, subject.colour), _ROOM_FOR_A_CARD_IN_BRIEF)}**"
        )
    message = say(*heading)
    if has_picture:
        [(extra, answer)] = shown
        words = card(render.person(extra.who), *([largest(answer.text)] if answer.text else []), colour=GOLD)
        return classic(
            message
            + answer_picture(render, extra.post, answer)
            + words
            + row(laugh_button(render, extra.post))
        )
    for extra, answer in shown:
        message += with_button(
            f"{render.person(extra.who)}: {plain(answer.text)}", laugh_button(render, extra.post)
        )
    return message


def answer_picture(render: RenderContext, post: int, answer: Submission) -> Message:
    """An answer's picture, if it has one. Its alt text is what its author wrote with it."""
    if not answer.filename:
        return Message()
    description = (
        answer.description or answer.text or render.texts("alt-answer", name=render.name(answer.author))
    )
    return picture(Upload(answer.filename, AnswerPicture(post), clip(description, MAX_ALT_TEXT)))


def _missing(render: RenderContext, post: int) -> str:
    return render.texts("answer-withheld" if render.submissions.exists(post) else "answer-withdrawn")
