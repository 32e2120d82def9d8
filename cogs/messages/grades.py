"""A grade as it is read out."""

from bot.table.subjects import Grade, Watch
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Message, button, card, classic, row, say, watching
from cogs.messages.notifications import headline, notification
from cogs.messages.text import plain


def grade(render: RenderContext, subject: Grade) -> Message:
    """The judge's comment, and the card with what it does."""
    texts, graded, how = render.texts, subject.graded, render.how_graded(subject.graded)
    comment = render.submissions.read(subject.comment)
    rest = say(f"💬 {plain(comment.text)}") if comment else Message()
    rest += card(
        f"### {texts('grade-heading', grade=graded.card.grade)}",
        plain(render.cards.texts[graded.wording or graded.card.id]),
        f"**{render.effect(graded.card.effect, graded.move)}**",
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
    if render.table.setup.pace == "days":
        rest += row(button(texts("button-next-step"), "next", render.stored.id))
    rest += watching(Watch.ERASURE)
    # If the game is over, the ending is the news.
    silent = bool(render.table.ending) or not seat or seat.away
    return notification(render, subject.who, headline(render, news), rest, silent=silent)
