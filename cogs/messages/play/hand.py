"""A player's grade cards, for their eyes only."""

from bot.engine.board import GOAL
from bot.engine.cards import BACK_TO_START, GradeCard
from bot.engine.game import Game
from bot.engine.moves import Move
from cogs.messages.buttons import laugh_button, menu_button, next_step_button, to_the_game
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Item, Message, Style, button, card, row, say
from cogs.messages.notifications import headline, notification
from cogs.messages.play.answers import answer_picture
from cogs.messages.play.narration import is_stopped
from cogs.messages.play.prompt import deadline
from cogs.messages.status import race_in_a_line
from cogs.messages.text import plain, size, small

_LETTERS = "ABC"
# Cut so that an activity, a whole answer and three cards always fit one message.
_CARD_ROOM, _ANSWER_ROOM = 520, 1200
# An answer of more lines is run together, so that the cards stay in view.
_ANSWER_LINES = 5
# A longer answer and its activity get smaller letters, for the same reason.
_LONGEST_IN_FULL_SIZE = 120


def hand(render: RenderContext, who: int, *, reminder: bool = False) -> Message:
    """The choice of a card for the judge, and for anyone else just their cards."""
    if render.table.is_judging(who):
        return _judging(render, who, reminder)
    rest = _cards(render, render.table.hand_of(who), small(render.texts("hand-intro")))
    return notification(render, who, headline(render, render.texts("news-hand"), who), rest + way_on(render))


def after_judging(render: RenderContext, who: int) -> Message:
    """What takes the place of the choice once it is made: the cards that the judge holds now."""
    cards = render.table.hand_of(who)
    if not cards:
        return say(render.texts("hand-played-last")) + way_on(render)
    return say(render.texts("hand-played")) + _cards(render, cards) + way_on(render)


def _judging(render: RenderContext, who: int, reminder: bool) -> Message:
    """The answer comes right after the first line, so that a lock screen shows its start."""
    table, texts = render.table, render.texts
    game, performed = table.game, table.performance
    assert game and performed
    news = texts("news-judge", reminder=int(reminder), performer=render.short_name(performed.who))
    answer = render.posts.read(performed.post) if performed.has_post else None
    whole = plain(answer.text) if answer else ""
    fits = size(whole) <= _ANSWER_ROOM and whole.count("\n") < _ANSWER_LINES
    lines = [f"“{whole if fits else plain(answer.text, _ANSWER_ROOM)}”"] if answer and answer.text else []
    activity = f"🎭 {plain(render.activity(performed.card, game.player), _CARD_ROOM)}"
    if size(whole) > _LONGEST_IN_FULL_SIZE:
        lines, activity = [small(line) for line in lines], small(activity)
    if answer and (where := render.link_to(answer)) and not (whole and fits and not answer.filename):
        lines.append(texts("judge-see", link=where))
    elif not lines:
        withheld = performed.has_post and not (answer or render.posts.is_withdrawn(performed.post))
        lines.append(texts("answer-withheld" if withheld else f"judge-{performed.how}"))
    message = say(*lines) + (answer_picture(render, performed.post, answer) if answer else Message())
    choices = [
        _choice(render, game, letter, held) for letter, held in zip(_LETTERS, table.hand_of(who), strict=True)
    ]
    comment = render.posts.read(table.prompt) if table.commented == table.prompt else None
    paragraphs = [activity, *(text for text, _ in choices)]
    paragraphs += [texts("judge-comment", comment=plain(comment.text))] if comment else []
    paragraphs.append(small(" ".join([race_in_a_line(render), *deadline(render)])))
    message += card(*paragraphs, colour=GOLD) + row(*(control for _, control in choices))
    label = texts("button-change-comment" if comment else "button-comment")
    message += row(
        *([laugh_button(render, performed.post)] if answer else []),
        button(label, "comment", render.stored.id, table.prompt),
        menu_button(render),
    )
    return notification(
        render, who, headline(render, news), message, silent=table.is_watched and not reminder
    )


def _choice(render: RenderContext, game: Game, letter: str, held: GradeCard) -> tuple[str, Item]:
    texts, move = render.texts, game.grade_move(held)
    wording, win = plain(render.grade_text(held), _CARD_ROOM), f" **{texts('judge-would-win')}**"
    text = f"**{letter} · {held.grade}** ({_effect(render, held, move)}) {wording}{win * game.wins(move)}"
    label = texts("button-grade", letter=letter, grade=held.grade)
    here = render.stored.id, render.table.prompt
    return text, button(label, "grade", *here, held.id, move.to, style=Style.primary)


def _effect(render: RenderContext, held: GradeCard, move: Move) -> str:
    """A card's effect in a few letters, and whether it would take the piece to the goal or be stopped."""
    if held.effect == BACK_TO_START:
        return render.effect(held.effect)
    outcome = "goal" if move.to == GOAL else "stopped" if is_stopped(held.effect, move) else "plain"
    return render.texts(f"judge-effect-{outcome}", effect=held.effect, taken=len(move.path) - 1)


def _cards(render: RenderContext, cards: tuple[GradeCard, ...], *notes: str) -> Message:
    """Grades and effects. Each card's joke is kept for when the judge is choosing."""
    lines = (
        f"**{render.texts('grade-heading', grade=held.grade)}** · {render.effect(held.effect)}"
        for held in cards
    )
    return card(*lines, *notes, colour=GOLD)


def way_on(render: RenderContext) -> Message:
    """The buttons under a DM that asks for nothing."""
    has_time_to_spare = render.table.setup.pace == "days" and not (
        render.table.ending or render.table.is_solo
    )
    return row(*[next_step_button(render)] * has_time_to_spare) + row(
        to_the_game(render), menu_button(render)
    )
