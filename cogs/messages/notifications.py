"""Messages that notify. Their first line gives the news, and what is wanted, in 100 characters."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, classic, say
from cogs.messages.text import small


def headline(render: RenderContext, news: str, reader: int | None = None) -> str:
    return f"{news} · {render.title(reader)}."


def notification(
    render: RenderContext, who: int, first_line: str, rest: Message, *, silent: bool = False
) -> Message:
    """A message for one person, who is pinged if the line mentions them. It also tells them of new laughs."""
    user_id, laughs = render.stored.user_of(who), render.new_laughs.get(who)
    if laughs:
        rest += say(small(render.texts("new-laughs", count=laughs))) + Message(new_laughs={who: laughs})
    return replace(
        classic(say(first_line) + rest),
        pings=(user_id,) if user_id and f"<@{user_id}>" in first_line else (),
        silent=silent or render.is_asleep(who),
    )


def notification_for_all(
    render: RenderContext, people: Sequence[int], first_line: str, rest: Message
) -> Message:
    """A message that mentions several people. It is silent if they are all in their quiet hours."""
    user_ids = tuple(filter(None, map(render.stored.user_of, people)))
    mentions = [" ".join(f"<@{user_id}>" for user_id in user_ids)] if user_ids else []
    silent = all(map(render.is_asleep, people))
    return replace(classic(say(first_line, *mentions) + rest), pings=user_ids, silent=silent)
