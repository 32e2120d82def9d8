"""A player's grade cards, for their eyes only."""

from dataclasses import replace

from bot.engine.cards import GradeCard
from bot.engine.game import Game
from bot.storage.records import Post
from bot.table.events import Performed
from bot.table.state import Table
from cogs.messages.context import ACCENTS, GOLD, Voice
from cogs.messages.layout import Item, Message, Style, Upload, button, card, link_button, picture, row, say
from cogs.messages.notifications import calling, headline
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


def hand(voice: Voice, who: int, *, reminder: bool = False) -> Message:
    """The choice of a card for the judge, and for anyone else just their cards."""
    if voice.table.is_judging(who):
        return _judging(voice, who, reminder)
    rest = (
        say(small(voice.words("hand-intro")))
        + _cards(voice, voice.table.hand_of(who))
        + _way_back(voice, who)
    )
    return calling(voice, who, headline(voice, voice.words("news-hand"), who), rest)


def after_judging(voice: Voice, who: int) -> Message:
    cards = voice.table.hand_of(who)
    if not cards:
        return say(voice.words("hand-played-last")) + _way_back(voice, who)
    first, second, drawn = cards
    kept = say(voice.words("hand-played", first=first.grade, second=second.grade))
    return kept + _cards(voice, (drawn,)) + _way_back(voice, who)


def _judging(voice: Voice, who: int, reminder: bool) -> Message:
    table, words = voice.table, voice.words
    game, performance = table.game, table.performance
    assert game and performance
    news = words("news-judge", reminder=int(reminder), performer=voice.short_name(voice.holders[game.player]))
    # The answer's first words are what the lock screen shows next.
    answer = voice.posts.get(performance.post, Post()).text if performance.by_person else ""
    lines = [*([f"“{plain(answer, 80)}”"] if answer else []), *map(small, deadline(voice))]
    message = (say(*lines) if lines else Message()) + _performance(voice, performance, game.player)
    comment = voice.posts.get(table.prompt) if table.commented == table.prompt else None
    choices = [
        _choice(voice, game, letter, held) for letter, held in zip(_LETTERS, table.hand_of(who), strict=True)
    ]
    paragraphs = [small(standings_in_words(voice)), *(text for text, _ in choices)]
    paragraphs += [words("judge-comment", comment=plain(comment.text))] if comment else []
    message += card("\n\n".join(paragraphs), colour=GOLD) + row(*(control for _, control in choices))
    label = words("button-change-comment" if comment else "button-comment")
    message += row(
        button(label, "comment", voice.record.id, table.prompt),
        link_button(words("button-to-game"), voice.link),
    )
    return replace(calling(voice, who, headline(voice, news, who), message), prompt=table.prompt)


def _choice(voice: Voice, game: Game, letter: str, held: GradeCard) -> tuple[str, Item]:
    words, move = voice.words, game.grade_move(held)
    effect = voice.effect(held.effect, move) + (f" {words('judge-would-win')}" if game.wins(move) else "")
    text = f"**{letter} · {words('grade-heading', grade=held.grade)}**\n{effect}\n{_text(voice, held)}"
    label = words("button-grade", letter=letter, grade=held.grade)
    return text, button(
        label, "grade", voice.record.id, voice.table.prompt, held.id, move.to, style=Style.primary
    )


def _performance(voice: Voice, performance: Performed, colour: str) -> Message:
    words, post = voice.words, voice.posts.get(performance.post) if performance.by_person else None
    lines = [small(f"🎭 {plain(voice.activity(performance.card, colour), _CARD_ROOM)}")]
    shown = Message()
    if post and post.picture and post.filename:
        shown = picture(
            Upload(post.filename, post.picture), words("alt-answer", name=voice.name(performance.who))
        )
    if post and post.text:
        lines.append(largest(post.text) if post.text.count("\n") < 20 else plain(post.text))
    if (where := voice.post_link(performance.post)) and post and (performance.how == "done" or post.filename):
        lines.append(words("judge-see", link=where))
    elif not (post and post.has_words):
        lines.append(words(f"judge-{performance.how}"))
    if post and post.laughs:
        lines.append(words("laughs", count=post.laughs))
    return shown + card(*lines, colour=ACCENTS[colour])


def _cards(voice: Voice, cards: tuple[GradeCard, ...]) -> Message:
    paragraphs = []
    for held in cards:
        heading = voice.words("grade-heading", grade=held.grade)
        paragraphs.append(f"**{heading}** · {voice.effect(held.effect)}\n{_text(voice, held)}")
    return card("\n\n".join(paragraphs), colour=GOLD)


def _text(voice: Voice, held: GradeCard) -> str:
    return f"> {plain(voice.grade_text(held), _CARD_ROOM)}"


def _way_back(voice: Voice, who: int) -> Message:
    return row(*rehearse_button(voice, who), link_button(voice.words("button-to-game"), voice.link))
