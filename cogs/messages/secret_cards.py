"""Who wrote a secret card."""

from bot.table.secrets import post_of
from bot.table.subjects import Authorship
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, button, classic, leftover, row, say
from cogs.messages.text import plain, small


def authorship(render: RenderContext, subject: Authorship) -> Message:
    number, text = post_of(subject.card), render.activity(subject.card, subject.colour)
    if not (written := render.submissions.read(number)):
        return leftover(text)
    told = say(render.texts("secret-author", who=render.person(written.author)), small(plain(text, 1100)))
    return classic(told + row(button(render.texts("button-keep-secret"), "keep", render.stored.id, number)))
