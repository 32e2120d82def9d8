"""A player's grade cards, for their eyes only."""

from dataclasses import replace

from bot.engine.cards import GradeCard
from bot.table.events import Performed
from bot.table.state import Table
from cogs.messages.layout import Message, Style, button, card, link_button, row, say, while_waiting
from cogs.messages.prompt import deadline
from cogs.messages.text import plain, small
from cogs.messages.voice import ACCENTS, GOLD, Voice

_LETTERS = "ABC"
# Cut so that an activity, an answer and three cards always fit one message.
_CARD_ROOM, _ANSWER_ROOM = 520, 600


def posts_for_judge(table: Table) -> list[int]:
    return [table.performance.post] if table.performance and table.performance.by_person else []


def hand(voice: Voice, who: int) -> Message:
    """The choice of a card for the judge, and for anyone else just their cards."""
    if voice.table.is_judging(who):
        return _judging(voice, who)
    intro = say(voice.words("hand-intro", players=plain(voice.names(), 300)))
    return intro + _cards(voice, voice.table.hand_of(who)) + _way_back(voice)


def after_judging(voice: Voice, who: int) -> Message:
    cards = voice.table.hand_of(who)
    if not cards:
        return say(voice.words("hand-played-last")) + _way_back(voice)
    first, second, drawn = cards
    kept = say(small(voice.words("hand-kept", first=first.grade, second=second.grade)))
    return say(voice.words("hand-played")) + _cards(voice, (drawn,)) + kept + _way_back(voice)


def _judging(voice: Voice, who: int) -> Message:
    table, words = voice.table, voice.words
    game, performance = table.game, table.performance
    assert game and performance
    shown = card(
        words("judge-heading", who=voice.player(game.player)),
        small(plain(voice.cards.texts[performance.card], _CARD_ROOM)),
        *_what_was_performed(voice, performance),
        colour=ACCENTS[game.player],
    )
    choices, buttons = [], []
    for letter, choice in zip(_LETTERS, table.hand_of(who), strict=True):
        move, heading = game.grade_move(choice), words("grade-heading", grade=choice.grade)
        effect = voice.effect(choice.effect, move) + (
            f" {words('judge-would-win')}" if game.wins(move) else ""
        )
        choices.append(f"**{letter} · {heading}**\n{effect}\n{_text(voice, choice)}")
        label = words("button-grade", letter=letter, grade=choice.grade)
        buttons.append(button(label, "grade", voice.record.id, table.prompt, choice.id, style=Style.primary))
    comment = button(words("button-comment"), "comment", voice.record.id, table.prompt)
    message = shown + while_waiting(
        "\n\n".join((words("judge-choose"), *choices, *map(small, deadline(voice))))
    )
    message += row(*buttons) + row(comment, link_button(words("button-to-game"), voice.link))
    return replace(message, prompt=table.prompt)


def _what_was_performed(voice: Voice, performance: Performed) -> list[str]:
    post, where = voice.posts.get(performance.post), voice.post_link(performance.post)
    lines = [f"**{plain(post.text, _ANSWER_ROOM)}**"] if post and post.text else []
    if where:
        return [*lines, voice.words("judge-see", link=where)]
    return lines or ([] if performance.by_person else [voice.words(f"judge-{performance.how}")])


def _cards(voice: Voice, cards: tuple[GradeCard, ...]) -> Message:
    paragraphs = []
    for held in cards:
        heading = voice.words("grade-heading", grade=held.grade)
        paragraphs.append(f"**{heading}** · {voice.effect(held.effect)}\n{_text(voice, held)}")
    return card("\n\n".join(paragraphs), colour=GOLD)


def _text(voice: Voice, held: GradeCard) -> str:
    return f"> {plain(voice.cards.texts[held.id], _CARD_ROOM)}"


def _way_back(voice: Voice) -> Message:
    return row(link_button(voice.words("button-to-game"), voice.link))
