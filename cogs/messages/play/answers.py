"""A performer's answer in the thread, under its card and with its laugh button."""

from bot.storage.records import Post
from bot.table.subjects import Performance, Watch
from cogs.messages.buttons import judges_buttons, laugh_button, menu_button, metoo_button
from cogs.messages.context import ACCENTS, RenderContext
from cogs.messages.layout import (
    AnswerPicture,
    Message,
    Upload,
    card,
    classic,
    picture,
    row,
    say,
    watching,
)
from cogs.messages.play.board import MAX_ALT_TEXT
from cogs.messages.text import clip, largest, plain, small

_ROOM_FOR_A_CARD = 1100


def performance(render: RenderContext, subject: Performance) -> Message:
    """A card and its answer. Until the grade, it names the judge and lets others answer too."""
    texts, table, performed = render.texts, render.table, subject.performed
    who, answer = render.person(performed.who), render.posts.read(performed.post)
    message = say(f"🎭 **{plain(render.activity(performed.card, subject.colour), _ROOM_FOR_A_CARD)}**")
    if not answer:
        lines = [who, missing(render, performed.post)]
    elif performed.how == "done":
        where = render.link_to(answer)
        lines = [texts("story-done-link", who=who, link=where) if where else texts("story-done", who=who)]
    else:
        lines = [who, *([largest(answer.text)] if answer.text else [])]
        message += answer_picture(render, performed.post, answer)
    controls, for_the_judge = [laugh_button(render, performed.post)] if answer else [], Message()
    if table.game and not table.ending and table.performance == performed:
        judge = render.person(table.holders[table.game.waiting_for])
        lines.append(small(texts("judge-is-choosing", judge=judge)))
        controls += [*metoo_button(render), menu_button(render)]
        for_the_judge = row(*judges_buttons(render)) + watching(Watch.EVERYTHING)
    return classic(message + card(*lines, colour=ACCENTS[subject.colour]) + for_the_judge + row(*controls))


def answer_picture(render: RenderContext, post: int, answer: Post) -> Message:
    """An answer's picture, if it has one. Its alt text is what its author wrote with it."""
    if not answer.filename:
        return Message()
    description = (
        answer.description or answer.text or render.texts("alt-answer", name=render.name(answer.author))
    )
    return picture(Upload(answer.filename, AnswerPicture(post), clip(description, MAX_ALT_TEXT)))


def missing(render: RenderContext, post: int) -> str:
    return render.texts("answer-withdrawn" if render.posts.is_withdrawn(post) else "answer-withheld")
