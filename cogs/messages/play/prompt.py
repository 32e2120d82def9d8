"""What the game asks for now, with its buttons."""

from bot.decks.builtin import ways_to_perform
from bot.engine.board import GOAL
from bot.engine.game import Game, Phase
from bot.engine.moves import Move, Obstacle, Options
from bot.table.subjects import Prompt
from bot.table.writing.secrets import post_of
from cogs.messages.buttons import (
    back_button,
    hand_button,
    menu_button,
    metoo_button,
    more_time_button,
    resume_button,
)
from cogs.messages.context import ACCENTS, RenderContext
from cogs.messages.layout import Item, Message, Style, button, card, row
from cogs.messages.notifications import headline
from cogs.messages.status import status
from cogs.messages.text import SECRET_MARK, large, plain, small, timestamp

_ROOM_ON_A_LOCK_SCREEN = 60


def call(render: RenderContext, prompt: Prompt) -> str:
    """The lines that call the player, and that their notification shows."""
    table, texts = render.table, render.texts
    game, seat = table.game, table.waiting_for
    assert game and seat
    who = render.person(seat.holder) if prompt.alert == "none" else render.mention(seat.holder)
    ask = texts(f"ask-{game.phase}", performer=render.short_name(table.holders[game.player]))
    if grade := prompt.grade:
        key = f"news-graded-and-asked-{render.how_graded(grade.graded)}"
        news = texts(
            key, who=who, grade=grade.graded.card.grade, judge=render.short_name(grade.judge), ask=ask
        )
    else:
        news = texts("news-reminder" if prompt.occasion == "reminder" else "news-asked", who=who, ask=ask)
    # The comment and the card themselves are in an embed, which no notification shows.
    previews = []
    if grade and (comment := render.posts.read(grade.comment)):
        previews.append(f"💬 {plain(comment.text, _ROOM_ON_A_LOCK_SCREEN)}")
    if game.phase is Phase.PERFORM and prompt.alert == "ping":
        activity = render.activity(game.activities[0], game.player)
        previews.append(f"🎭 {plain(activity, _ROOM_ON_A_LOCK_SCREEN)}")
    return "\n".join([headline(render, news), *map(small, previews)])


def task(
    render: RenderContext,
    *news: str,
    lead: str | None = None,
    in_dm: bool = False,
    with_deadline: bool = True,
) -> Message:
    """What the player is to do, and the buttons for it: short enough for a phone to show whole."""
    texts, game = render.texts, render.table.game
    assert game
    lines, who = list(news), render.person(render.table.holders[game.waiting_for])
    if game.phase is Phase.PERFORM:
        mark = SECRET_MARK if post_of(game.activities[0]) else "🎭"
        lines += [
            texts("prompt-perform", who=who),
            large(f"{mark} {render.activity(game.activities[0], game.player)}"),
        ]
    else:
        lines.append(texts(f"prompt-{game.phase}", who=who, roll=game.roll))
    hint = texts.get(f"hint-{game.phase}")
    if game.phase is Phase.PERFORM and render.table.setup.together:
        lines.append(texts("how-to-together"))
    elif game.phase is Phase.PERFORM:
        way = ways_to_perform(render.table.setup.language).get(render.cards.texts.get(game.activities[0], ""))
        where = texts("post-in-game" if in_dm else "post-here")
        lines += [texts(f"how-to-{way}", where=where)] if way else []
        hint = " ".join(
            [
                *([] if way else [texts("how-to-type", where=where)]),
                *([] if in_dm or render.table.is_solo else [texts("hint-others")]),
            ]
        )
    due = deadline(render) if with_deadline else []
    small_print = " ".join(filter(None, (lead, hint, *reasons(render, game.options), *due)))
    lines += [small(small_print)] if small_print else []
    return card(*lines, colour=ACCENTS[game.waiting_for]) + controls(render, in_dm=in_dm)


def controls(render: RenderContext, *, in_dm: bool = False) -> Message:
    """The buttons of the live prompt, or of the pause. Those for everyone else come last, in grey."""
    table = render.table
    assert table.game
    if table.pause:
        return row(
            back_button(render) if table.pause.reason == "all-away" else resume_button(render),
            menu_button(render),
        )
    own = _buttons(render, table.game)
    if in_dm:
        return sum((row(*buttons) for buttons in own), Message())
    if table.game.phase is Phase.ROLL:
        return row(*own[0], menu_button(render))
    return sum((row(*buttons) for buttons in own), Message()) + row(
        *metoo_button(render), menu_button(render)
    )


def pause_note(render: RenderContext) -> Message:
    assert render.table.closes_at
    closes = render.texts("pause-closes", when=timestamp(render.table.closes_at))
    return card(status(render), small(closes)) + controls(render)


def what_became_of(render: RenderContext, number: int, *, in_thread: bool = False) -> str:
    """Say why a prompt, or this copy of it, asks for nothing now."""
    table = render.table
    if table.prompt == number:
        return render.texts("outcome-paused" if table.pause else "outcome-repeated")
    outcome = table.unanswered.get(number, "moved-on" if in_thread else "answered")
    return render.texts(f"outcome-{outcome}")


def reasons(render: RenderContext, options: Options) -> list[str]:
    """Why a piece must move, and why others cannot: one line, or none."""
    board = render.table.setup.board
    bound = [move for move in options.moves if board.arrow(move.origin)]
    found = [
        *(render.texts("reason-arrow", piece=move.piece, count=len(bound)) for move in bound),
        *(
            render.texts(f"reason-{why}", piece=piece)
            for piece, why in options.obstacles
            if why is not Obstacle.ARROW_FIRST
        ),
    ]
    return [" ".join(found)] if found else []


def deadline(render: RenderContext) -> list[str]:
    clock = render.table.clock
    return [render.texts("deadline", when=timestamp(clock.deadline))] if clock and clock.deadline else []


def _buttons(render: RenderContext, game: Game) -> list[list[Item]]:
    """The rows for the player who is called. What they lack, such as Skip, is in the menu."""
    texts, here = render.texts, (render.stored.id, render.table.prompt)
    match game.phase:
        case Phase.ROLL:
            return [[button(texts("button-roll"), "roll", *here, style=Style.primary)]]
        case Phase.MOVE:
            return [[_move_button(render, game, move)] for move in game.options.moves]
        case Phase.PERFORM:
            swap = [] if render.table.swapped else [button(texts("button-swap"), "swap", *here)]
            done = button(texts("button-done"), "done", *here, style=Style.success)
            return [[answer_button(render), done, *(more_time_button(render) or swap)]]
        case _:
            return [[hand_button(render), *more_time_button(render)]]


def answer_button(render: RenderContext) -> Item:
    return button(
        render.texts("button-answer"), "answer", render.stored.id, render.table.prompt, style=Style.primary
    )


def _move_button(render: RenderContext, game: Game, move: Move) -> Item:
    board = game.board
    if move.to == GOAL:
        kind = "win" if game.wins(move) else "goal"
    else:
        kind = "activity" if board.is_activity(move.to) else "arrow" if board.arrow(move.to) else "plain"
    label = render.texts(f"button-move-{kind}", piece=move.piece, to=render.place(move.to))
    style = Style.success if kind == "win" else Style.primary
    return button(label, "move", render.stored.id, render.table.prompt, move.piece, style=style)
