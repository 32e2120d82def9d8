"""Who wrote a secret card."""

from dataclasses import replace

from bot.table.secrets import post_of
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, button, classic, row, say
from cogs.messages.text import plain, small


def authorship(render: RenderContext, card: str, colour: str, *, unless_shown: bool = False) -> Message:
    number = post_of(card) or 0
    post = render.posts.get(number)
    if unless_shown and not (post and post.text and not post.shown_in):
        return Message()
    if not (post and post.text):
        return classic(say(small(render.texts("secret-withdrawn"))))
    told = say(
        render.texts("secret-author", who=render.person(post.author)),
        small(plain(render.activity(card, colour), 1100)),
    )
    return replace(
        classic(told + row(button(render.texts("button-keep-secret"), "keep", render.stored.id, number))),
        posts=(number,),
    )
