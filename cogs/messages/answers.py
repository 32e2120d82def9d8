"""Answers in the thread: the performer's, and others' under it, each with its laugh button."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table.events import Extra, Performed, Revealed
from cogs.messages.context import ACCENTS, GOLD, RenderContext
from cogs.messages.layout import Item, Message, Upload, button, card, classic, picture, row, say, with_button
from cogs.messages.text import largest, plain, small

# Escaping can double an answer, and a name and the heading come on top.
_EXTRAS_IN_A_MESSAGE, _ROOM_FOR_EXTRAS, _ROOM_FOR_A_NAME = 10, 3500, 100


def laugh_button(render: RenderContext, post: int) -> Item:
    count = render.posts[post].laughs if post in render.posts else 0
    return button(f"😂 {count}", "laugh", render.stored.id, post)


def metoo_button(render: RenderContext) -> list[Item]:
    if not (activity := render.table.open_activity):
        return []
    label = render.texts("button-metoo", count=len(activity.extras))
    return [button(label, "metoo", render.stored.id, activity.number)]


def performance(render: RenderContext, performed: Performed, colour: str) -> Message:
    """A rehearsed answer had no prompt, so while it is judged, this is where others can answer too."""
    texts, table, who = render.texts, render.table, render.person(performed.who)
    lines = [texts("answer-heading", who=who, card=plain(render.activity(performed.card, colour), 1100))]
    judging = not table.ending and table.performance == performed
    if judging and table.game:
        lines.append(texts("judge-is-choosing", judge=render.person(table.holders[table.game.left])))
    message = say(small("\n".join(lines)))
    post = render.posts.get(performed.post)
    if performed.how == "done" and not (post and post.withdrawn):
        where = render.post_link(performed.post)
        bow = texts("story-done-link", who=who, link=where) if where else texts("story-done", who=who)
        message += card(bow, colour=ACCENTS[colour])
    else:
        message += _answer(render, performed.who, performed.post, ACCENTS[colour])
    laugh = [] if post and post.withdrawn else [laugh_button(render, performed.post)]
    return replace(
        classic(message + row(*laugh, *(metoo_button(render) if judging and performed.rehearsed else ()))),
        posts=(performed.post,),
    )


def extras(render: RenderContext, revealed: Revealed) -> list[Message]:
    return [
        extras_together(render, revealed.card, revealed.colour, group) for group in _groups(revealed.extras)
    ]


def extras_together(render: RenderContext, card_id: str, colour: str, group: Sequence[Extra]) -> Message:
    """Several in words, or one with a picture."""
    texts, posts = render.texts, tuple(extra.post for extra in group)
    about = f" · {plain(render.activity(card_id, colour), 70)}" if group[0].late else ""
    shown = [extra for extra in group if extra.post in render.posts and render.posts[extra.post].has_words]
    if not shown:
        if not any(post in render.posts and render.posts[post].shown_in for post in posts):
            return Message()
        return replace(say(small(texts("answer-withdrawn"))), classic=group[0].picture, posts=posts)
    if group[0].picture:
        [extra] = group
        message = say(small(texts("extra-heading", who=render.person(extra.who)) + about))
        message = classic(
            message + _answer(render, extra.who, extra.post, GOLD) + row(laugh_button(render, extra.post))
        )
    else:
        message = say(small(texts("extras-heading") + about))
        for extra in shown:
            text = f"{render.person(extra.who)}: {plain(render.posts[extra.post].text)}"
            message += with_button(text, laugh_button(render, extra.post))
    apart = [extras_together(render, card_id, colour, [extra]) for extra in shown] if len(shown) > 1 else []
    return replace(message, posts=posts, if_refused=apart)


def _answer(render: RenderContext, who: int, number: int, colour: int) -> Message:
    post = render.posts.get(number)
    if not (post and post.has_words):
        return say(small(render.texts("answer-withdrawn")))
    message = card(largest(post.text), colour=colour) if post.text else Message()
    if post.picture and post.filename:
        message += picture(
            Upload(post.filename, post.picture), render.texts("alt-answer", name=render.name(who))
        )
    return message


def _groups(all_extras: Sequence[Extra]) -> list[list[Extra]]:
    """By what the event says alone, so that a retry after a withdrawal makes the same messages."""
    groups: list[list[Extra]] = []
    for extra in (extra for extra in all_extras if not extra.picture):
        together = [*groups[-1], extra] if groups else []
        room = sum(2 * other.length + _ROOM_FOR_A_NAME for other in together)
        if together and len(together) <= _EXTRAS_IN_A_MESSAGE and room <= _ROOM_FOR_EXTRAS:
            groups[-1] = together
        else:
            groups.append([extra])
    return groups + [[extra] for extra in all_extras if extra.picture]
