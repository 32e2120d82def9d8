"""Answers in the thread: the performer's, and others' under it, each with its laugh button."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table.events import Extra, Performed, Revealed
from cogs.messages.context import ACCENTS, GOLD, Voice
from cogs.messages.layout import Item, Message, Upload, button, card, ordinary, picture, row, say, with_button
from cogs.messages.text import largest, plain, small

# Escaping can double an answer, and a name and the heading come on top.
_EXTRAS_IN_A_MESSAGE, _ROOM_FOR_EXTRAS, _ROOM_FOR_A_NAME = 10, 3500, 100


def laugh_button(voice: Voice, post: int) -> Item:
    count = voice.posts[post].laughs if post in voice.posts else 0
    return button(f"😂 {count}", "laugh", voice.record.id, post)


def metoo_button(voice: Voice) -> list[Item]:
    if not (activity := voice.table.open_activity):
        return []
    label = voice.words("button-metoo", count=len(activity.extras))
    return [button(label, "metoo", voice.record.id, activity.number)]


def performance(voice: Voice, performed: Performed, colour: str) -> Message:
    """A rehearsed answer had no prompt, so while it is judged, this is where others can answer too."""
    words, table, who = voice.words, voice.table, voice.person(performed.who)
    lines = [words("answer-heading", who=who, card=plain(voice.activity(performed.card, colour), 1100))]
    judging = not table.ending and table.performance == performed
    if judging and table.game:
        lines.append(words("judge-is-choosing", judge=voice.person(table.holders[table.game.left])))
    message = say(small("\n".join(lines)))
    post = voice.posts.get(performed.post)
    if performed.how == "done" and not (post and post.withdrawn):
        where = voice.post_link(performed.post)
        bow = words("story-done-link", who=who, link=where) if where else words("story-done", who=who)
        message += card(bow, colour=ACCENTS[colour])
    else:
        message += _answer(voice, performed.who, performed.post, ACCENTS[colour])
    laugh = [] if post and post.withdrawn else [laugh_button(voice, performed.post)]
    return replace(
        ordinary(message + row(*laugh, *(metoo_button(voice) if judging and performed.rehearsed else ()))),
        posts=(performed.post,),
    )


def extras(voice: Voice, revealed: Revealed) -> list[Message]:
    return [
        extras_together(voice, revealed.card, revealed.colour, group) for group in _groups(revealed.extras)
    ]


def extras_together(voice: Voice, card_id: str, colour: str, group: Sequence[Extra]) -> Message:
    """Several in words, or one with a picture."""
    words, posts = voice.words, tuple(extra.post for extra in group)
    about = f" · {plain(voice.activity(card_id, colour), 70)}" if group[0].late else ""
    shown = [extra for extra in group if extra.post in voice.posts and voice.posts[extra.post].has_words]
    if not shown:
        if not any(post in voice.posts and voice.posts[post].shown_in for post in posts):
            return Message()
        return replace(say(small(words("answer-withdrawn"))), ordinary=group[0].picture, posts=posts)
    if group[0].picture:
        [extra] = group
        message = say(small(words("extra-heading", who=voice.person(extra.who)) + about))
        message = ordinary(
            message + _answer(voice, extra.who, extra.post, GOLD) + row(laugh_button(voice, extra.post))
        )
    else:
        message = say(small(words("extras-heading") + about))
        for extra in shown:
            text = f"{voice.person(extra.who)}: {plain(voice.posts[extra.post].text)}"
            message += with_button(text, laugh_button(voice, extra.post))
    apart = [extras_together(voice, card_id, colour, [extra]) for extra in shown] if len(shown) > 1 else []
    return replace(message, posts=posts, if_refused=apart)


def _answer(voice: Voice, who: int, number: int, colour: int) -> Message:
    post = voice.posts.get(number)
    if not (post and post.has_words):
        return say(small(voice.words("answer-withdrawn")))
    message = card(largest(post.text), colour=colour) if post.text else Message()
    if post.picture and post.filename:
        message += picture(
            Upload(post.filename, post.picture), voice.words("alt-answer", name=voice.name(who))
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
