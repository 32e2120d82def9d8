"""Who wrote a secret card."""

from dataclasses import replace

from bot.table.secrets import post_of
from cogs.messages.context import Voice
from cogs.messages.layout import Message, button, ordinary, row, say
from cogs.messages.text import plain, small


def authorship(voice: Voice, card: str, colour: str, *, unless_shown: bool = False) -> Message:
    number = post_of(card) or 0
    post = voice.posts.get(number)
    if unless_shown and not (post and post.text and not post.shown_in):
        return Message()
    if not (post and post.text):
        return ordinary(say(small(voice.words("secret-withdrawn"))))
    told = say(
        voice.words("secret-author", who=voice.person(post.author)),
        small(plain(voice.activity(card, colour), 1100)),
    )
    return replace(
        ordinary(told + row(button(voice.words("button-keep-secret"), "keep", voice.record.id, number))),
        posts=(number,),
    )
