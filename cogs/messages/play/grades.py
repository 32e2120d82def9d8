"""A grade as it is read out, and who wrote the secret card that it ends."""

from bot.table.subjects import Authorship, Grade, Watch
from bot.table.writing.secrets import post_of
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Message, button, card, classic, leftover, row, say, watching
from cogs.messages.notifications import headline, notification
from cogs.messages.play.narration import is_stopped
from cogs.messages.text import plain, small


def grade(render: RenderContext, subject: Grade) -> Message:
    """The judge's comment, and the card. Where the piece ends up is told beside the next board."""
    texts, graded, how = render.texts, subject.graded, render.how_graded(subject.graded)
    comment, effect = render.posts.read(subject.comment), graded.card.effect
    rest = say(f"💬 {plain(comment.text)}") if comment else Message()
    rest += card(
        f"### {texts('grade-heading', grade=graded.card.grade)} · {render.effect(effect)}",
        plain(render.cards.texts[graded.wording or graded.card.id]),
        *([small(texts("grade-stopped"))] if is_stopped(effect, graded.move) else []),
        colour=GOLD,
    )
    if not (subject.pings and render.stored.user_of(subject.who)):
        heading = texts(
            f"story-graded-{how}", judge=render.person(subject.judge), who=render.person(subject.who)
        )
        return classic(say(heading) + rest)
    who, judge = render.mention(subject.who), render.short_name(subject.judge)
    news = texts(f"news-graded-{how}", who=who, judge=judge, grade=graded.card.grade)
    seat = render.table.seat_of(subject.who)
    if render.table.setup.pace == "days" and not render.table.is_solo:
        rest += row(button(texts("button-next-step"), "next", render.stored.id))
    rest += watching(Watch.ERASURE)
    # If the game is over, the ending is the news.
    silent = bool(render.table.ending) or not seat or seat.away or render.table.is_watched
    return notification(render, subject.who, headline(render, news), rest, silent=silent)


def authorship(render: RenderContext, subject: Authorship) -> Message:
    number, text = post_of(subject.card), render.activity(subject.card, subject.colour)
    if not (written := render.posts.read(number)):
        return leftover(text)
    told = say(render.texts("secret-author", who=render.person(written.author)), small(plain(text, 1100)))
    return classic(told + row(button(render.texts("button-keep-secret"), "keep", render.stored.id, number)))
