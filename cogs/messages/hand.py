"""A player's grade cards, for their eyes only."""

from dataclasses import replace

from bot.engine.cards import GradeCard
from bot.engine.game import Game
from bot.storage.records import Submission
from bot.table.events import Performed
from bot.table.state import Table
from cogs.messages.context import ACCENTS, GOLD, RenderContext
from cogs.messages.layout import Item, Message, Style, Upload, button, card, link_button, picture, row, say
from cogs.messages.notifications import headline, notification
from cogs.messages.prompt import deadline
from cogs.messages.rehearsal import rehearse_button
from cogs.messages.status import standings_in_words
from cogs.messages.text import largest, plain, small

_LETTERS = "ABC"
# Cut so that an activity, a whole answer and three cards always fit one message.
_CARD_ROOM = 520


def posts_for_judge(table: Table) -> list[int]:
    performance = [table.performance.post] if table.performance and table.performance.by_person else []
    return performance + ([table.prompt] if table.commented == table.prompt else [])


def hand(render: RenderContext, who: int, *, reminder: bool = False) -> Message:
    """The choice of a card for the judge, and for anyone else just their cards."""
    if render.table.is_judging(who):
        return _judging(render, who, reminder)
    rest = (
        say(small(render.texts("hand-intro")))
        + _cards(render, render.table.hand_of(who))
        + _way_back(render, who)
    )
    return notification(render, who, headline(render, render.texts("news-hand"), who), rest)


def after_judging(render: RenderContext, who: int) -> Message:
    cards = render.table.hand_of(who)
    if not cards:
        return say(render.texts("hand-played-last")) + _way_back(render, who)
    first, second, drawn = cards
    kept = say(render.texts("hand-played", first=first.grade, second=second.grade))
    return kept + _cards(render, (drawn,)) + _way_back(render, who)


def _judging(render: RenderContext, who: int, reminder: bool) -> Message:
    table, texts = render.table, render.texts
    game, performance = table.game, table.performance
    assert game and performance
    news = texts(
        "news-judge", reminder=int(reminder), performer=render.short_name(render.holders[game.player])
    )
    # The answer's first words are what the lock screen shows next.
    answer = render.posts.get(performance.post, Submission()).text if performance.by_person else ""
    lines = [*([f"“{plain(answer, 80)}”"] if answer else []), *map(small, deadline(render))]
    message = (say(*lines) if lines else Message()) + _performance(render, performance, game.player)
    comment = render.posts.get(table.prompt) if table.commented == table.prompt else None
    choices = [
        _choice(render, game, letter, held) for letter, held in zip(_LETTERS, table.hand_of(who), strict=True)
    ]
    paragraphs = [small(standings_in_words(render)), *(text for text, _ in choices)]
    paragraphs += [texts("judge-comment", comment=plain(comment.text))] if comment else []
    message += card("\n\n".join(paragraphs), colour=GOLD) + row(*(control for _, control in choices))
    label = texts("button-change-comment" if comment else "button-comment")
    message += row(
        button(label, "comment", render.stored.id, table.prompt),
        link_button(texts("button-to-game"), render.link),
    )
    return replace(notification(render, who, headline(render, news, who), message), prompt=table.prompt)


def _choice(render: RenderContext, game: Game, letter: str, held: GradeCard) -> tuple[str, Item]:
    texts, move = render.texts, game.grade_move(held)
    effect = render.effect(held.effect, move) + (f" {texts('judge-would-win')}" if game.wins(move) else "")
    text = f"**{letter} · {texts('grade-heading', grade=held.grade)}**\n{effect}\n{_text(render, held)}"
    label = texts("button-grade", letter=letter, grade=held.grade)
    return text, button(
        label, "grade", render.stored.id, render.table.prompt, held.id, move.to, style=Style.primary
    )


def _performance(render: RenderContext, performance: Performed, colour: str) -> Message:
    texts, post = render.texts, render.posts.get(performance.post) if performance.by_person else None
    lines = [small(f"🎭 {plain(render.activity(performance.card, colour), _CARD_ROOM)}")]
    shown = Message()
    if post and post.picture and post.filename:
        shown = picture(
            Upload(post.filename, post.picture), texts("alt-answer", name=render.name(performance.who))
        )
    if post and post.text:
        lines.append(largest(post.text) if post.text.count("\n") < 20 else plain(post.text))
    if (
        (where := render.post_link(performance.post))
        and post
        and (performance.how == "done" or post.filename)
    ):
        lines.append(texts("judge-see", link=where))
    elif not (post and post.has_words):
        lines.append(texts(f"judge-{performance.how}"))
    if post and post.laughs:
        lines.append(texts("laughs", count=post.laughs))
    return shown + card(*lines, colour=ACCENTS[colour])


def _cards(render: RenderContext, cards: tuple[GradeCard, ...]) -> Message:
    paragraphs = []
    for held in cards:
        heading = render.texts("grade-heading", grade=held.grade)
        paragraphs.append(f"**{heading}** · {render.effect(held.effect)}\n{_text(render, held)}")
    return card("\n\n".join(paragraphs), colour=GOLD)


def _text(render: RenderContext, held: GradeCard) -> str:
    return f"> {plain(render.grade_text(held), _CARD_ROOM)}"


def _way_back(render: RenderContext, who: int) -> Message:
    return row(*rehearse_button(render, who), link_button(render.texts("button-to-game"), render.link))
