"""Messages that notify. Their first line gives the news, and what is wanted, in 100 characters."""

from collections.abc import Iterable
from dataclasses import replace

from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, classic, say
from cogs.messages.text import small


def headline(render: RenderContext, news: str, reader: int | None = None) -> str:
    return f"{news} · {render.title(reader)}."


def notification(
    render: RenderContext, who: int, first_line: str, rest: Message, *, silent: bool = False
) -> Message:
    """For one person, who is pinged if the line mentions them. It also tells them of new laughs."""
    person = render.stored.participants[who]
    if person.new_laughs:
        laughs = render.texts("new-laughs", count=person.new_laughs)
        # A prompt's small print goes with its buttons.
        rest += say(laughs if rest.prompt is None else small(laughs))
    return replace(
        classic(say(first_line) + rest),
        ping=person.user_id if f"<@{person.user_id}>" in first_line else None,
        silent=silent or render.is_asleep(who),
        laughs_heard={who: person.laughs} if person.new_laughs else {},
    )


def notifications_for(
    render: RenderContext, people: Iterable[int], first_line: str, rest: Message
) -> list[Message]:
    """Each is mentioned once: those in their quiet hours by a silent line that goes ahead."""
    users = {who: user_id for who in people if (user_id := render.stored.user_of(who))}
    asleep = [user_id for who, user_id in users.items() if render.is_asleep(who)]
    awake = [user_id for user_id in users.values() if user_id not in asleep]

    def for_these(user_ids: list[int], more: Message, *, silent: bool) -> Message:
        mentions = [" ".join(f"<@{user_id}>" for user_id in user_ids)] if user_ids else []
        return replace(classic(say(first_line, *mentions) + more), also_ping=tuple(user_ids), silent=silent)

    # An empty message keeps the other one's place, so that a retry in the morning skips the right ones.
    if not awake:
        return [Message(), for_these(asleep, rest, silent=True)]
    return [
        for_these(asleep, Message(), silent=True) if asleep else Message(),
        for_these(awake, rest, silent=False),
    ]
