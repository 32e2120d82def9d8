"""What the game asks for now, with its buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.board import GOAL
from bot.engine.events import Graded
from bot.engine.game import Game, Phase
from bot.engine.moves import Move, Obstacle, Options
from bot.table.notices import Alert
from bot.table.secrets import post_of
from cogs.messages.answers import metoo_button
from cogs.messages.context import RenderContext
from cogs.messages.layout import Item, Message, Style, button, classic, row, say, while_waiting
from cogs.messages.notifications import headline, notification
from cogs.messages.text import SECRET_MARK, large, small, timestamp


def prompt(
    render: RenderContext,
    alert: Alert,
    *,
    hand_button: bool = True,
    lead: str | None = None,
    news: Sequence[str] = (),
    graded: Graded | None = None,
    reminder: bool = False,
    in_dm: bool = False,
) -> Message:
    """The live prompt, short enough for a phone to show whole. It has no picture for that reason.

    `graded` and `news` are what has just happened to its player. A judge who is about to get a DM needs
    no `hand_button`.
    """
    table, texts = render.table, render.texts
    game, seat = table.game, table.waiting_for
    assert game and seat
    if game.phase is Phase.JUDGE and not hand_button:
        note = classic(say(small(texts("judge-is-choosing", judge=render.person(seat.holder)))))
        return note + replace(row(*back), prompt=table.prompt) if (back := back_button(render)) else note
    who = (
        render.short_name(seat.holder)
        if in_dm
        else render.person(seat.holder)
        if alert == "none"
        else render.mention(seat.holder)
    )
    ask = texts(f"ask-{game.phase}", performer=render.short_name(render.holders[game.player]))
    if graded:
        judge = render.short_name(render.holders[graded.judge])
        first = texts(
            f"news-graded-and-asked-{table.setup.variant}",
            who=who,
            grade=graded.card.grade,
            judge=judge,
            ask=ask,
        )
    else:
        first = texts("news-reminder" if reminder else "news-asked", who=who, ask=ask)
    lines, secret = list(news), None
    if game.phase is Phase.MOVE:
        lines.append(texts("prompt-rolled", roll=game.roll))
    if game.phase is Phase.PERFORM:
        secret = post_of(game.activities[0])
        mark = SECRET_MARK if secret else "🎭"
        lines.append(large(f"{mark} {render.activity(game.activities[0], game.player)}"))
    hint = texts.get(f"hint-{game.phase}-dm" if in_dm else f"hint-{game.phase}")
    small_print = " ".join(filter(None, (lead, hint, *reasons(render, game.options), *deadline(render))))
    lines += [small(small_print)] if small_print else []
    rest = (say(*lines) if lines else Message()) + controls(render, in_dm=in_dm)
    rest = replace(rest, quotes=(secret,) if secret and not in_dm else ())
    first = headline(render, first, seat.holder if in_dm else None)
    if alert == "none":
        return replace(classic(say(first) + rest), silent=True)
    return notification(render, seat.holder, first, rest, silent=alert == "silent")


def controls(render: RenderContext, *, in_dm: bool = False) -> Message:
    assert render.table.game
    *upper, lowest = _buttons(render, render.table.game, in_dm)
    rows = [*upper, [*lowest, *back_button(render)]]
    return replace(sum((row(*buttons) for buttons in rows), Message()), prompt=render.table.prompt)


def pause_prompt(render: RenderContext) -> Message:
    table, texts = render.table, render.texts
    assert table.closes_at
    all_away = all(seat.away for seat in table.humans)
    resume = (
        [] if all_away else [button(texts("button-resume"), "resume", render.stored.id, style=Style.primary)]
    )
    note = while_waiting(small(texts("pause-closes", when=timestamp(table.closes_at))))
    return replace(note + row(*resume, *back_button(render)), prompt=table.prompt)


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


def back_button(render: RenderContext) -> list[Item]:
    anyone_away = any(seat.away for seat in render.table.seats)
    return [button(render.texts("button-back"), "back", render.stored.id)] if anyone_away else []


def _buttons(render: RenderContext, game: Game, in_dm: bool) -> list[list[Item]]:
    texts, here = render.texts, (render.stored.id, render.table.prompt)
    match game.phase:
        case Phase.ROLL:
            return [[button(texts("button-roll"), "roll", *here, style=Style.primary)]]
        case Phase.MOVE:
            return [[_move_button(render, game, move)] for move in game.options.moves]
        case Phase.PERFORM:
            swap = [] if render.table.swapped else [button(texts("button-swap"), "swap", *here)]
            # The thumb was last on the lowest row, so Skip stays off it, and at the far end of its own.
            return [
                [
                    button(texts("button-answer"), "answer", *here, style=Style.primary),
                    button(texts("button-done"), "done", *here, style=Style.success),
                    button(texts("button-skip"), "skip", *here),
                ],
                [*swap, *(() if in_dm else metoo_button(render))],
            ]
        case _:
            return [[button(texts("button-hand"), "hand", *here, style=Style.primary)]]


def _move_button(render: RenderContext, game: Game, move: Move) -> Item:
    board = game.board
    if move.to == GOAL:
        kind = "win" if game.wins(move) else "goal"
    else:
        kind = "activity" if board.is_activity(move.to) else "arrow" if board.arrow(move.to) else "plain"
    label = render.texts(f"button-move-{kind}", piece=move.piece, to=render.place(move.to))
    style = Style.success if kind == "win" else Style.primary
    return button(label, "move", render.stored.id, render.table.prompt, move.piece, style=style)
