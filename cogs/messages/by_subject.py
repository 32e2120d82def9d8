"""From a subject to its message, for the first send and for every edit."""

from dataclasses import replace
from typing import assert_never

from bot.table import notices, subjects
from bot.table.subjects import Subject, Watch
from cogs.messages import notes
from cogs.messages.afterwards import results
from cogs.messages.context import RenderContext
from cogs.messages.digest import digest
from cogs.messages.layout import Message, say, watching
from cogs.messages.lobby import lobby
from cogs.messages.notifications import headline
from cogs.messages.play import answers
from cogs.messages.play.direct_prompts import direct_prompt
from cogs.messages.play.extra_answers import extras, late_answers
from cogs.messages.play.grades import authorship, grade
from cogs.messages.play.prompt import controls
from cogs.messages.play.turns import is_live, turns
from cogs.messages.text import clip

_LONGEST_THREAD_NAME = 100


def message_of(render: RenderContext, subject: Subject) -> Message:
    match subject:
        case notices.Lobby():
            return lobby(render, subject.series)
        case notices.AddToThread():
            return notes.at_the_table(render)
        case notices.Invitation():
            return notes.invitation(render, subject)
        case subjects.Turns():
            return turns(render, subject)
        case subjects.DirectPrompt():
            return direct_prompt(render, subject)
        case subjects.Performance():
            return answers.performance(render, subject)
        case subjects.Extras():
            return extras(render, subject)
        case subjects.LateAnswers():
            return late_answers(render, subject)
        case subjects.Erased():
            return Message()
        case subjects.Grade():
            return grade(render, subject)
        case subjects.Authorship():
            return authorship(render, subject)
        case subjects.Digest():
            return digest(render, subject)
        case subjects.Ending():
            return results.ending(render, subject)
        case subjects.Victory():
            return results.victory(render, subject)
        case subjects.Rematch():
            return notes.rematch(render, subject)
        case subjects.Personal():
            return notes.personal(render, subject)
        case subjects.OlderMessage():
            return notes.older_message(render, subject)
        case subjects.ThreadName():
            return say(thread_name(render, subject)) + watching(Watch.ERASURE)
    assert_never(subject)


def thread_name(render: RenderContext, subject: subjects.ThreadName) -> str:
    players = ", ".join(map(render.name, subject.players))
    return clip(f"🎲 {render.title()}" + (f": {players}" if players else ""), _LONGEST_THREAD_NAME)


def reader_of(subject: Subject) -> int | None:
    """The participant whose DM a subject is for, and in whose language it is."""
    if isinstance(subject, subjects.Personal):
        return subject.to if subject.in_dm else None
    return (
        subject.to if isinstance(subject, subjects.DirectPrompt | subjects.Digest | subjects.Ending) else None
    )


def bare(render: RenderContext, subject: Subject) -> Message:
    """The live buttons of a message that a bug keeps from being made."""
    table, message = (
        render.table,
        Message(classic=not isinstance(subject, notices.Lobby | subjects.Extras | subjects.LateAnswers)),
    )
    in_thread = isinstance(subject, subjects.Turns) and subject.prompt and is_live(table, subject.prompt)
    if in_thread or (isinstance(subject, subjects.DirectPrompt) and table.asks(subject.number)):
        message += controls(render) + watching(Watch.EVERYTHING)
        if (seat := table.waiting_for) and (user_id := render.stored.user_of(seat.holder)):
            message += Message(pings=(user_id,), silent=render.is_asleep(seat.holder))
    elif isinstance(subject, subjects.Ending) and subject.whole and subject.part != "diploma":
        message += results.ending_buttons(render, in_dm=bool(subject.to))
    return message


def stripped(render: RenderContext, message: Message) -> Message:
    """A message that Discord refuses, with nothing left but its buttons and its pings."""
    mentions = " ".join(f"<@{user_id}>" for user_id in message.pings)
    first = [headline(render, render.texts("news-lost", who=mentions))] if mentions else []
    rest = message.buttons_under("\n".join([*first, render.texts("message-lost")]))
    return replace(rest, silent=message.silent or not mentions)
