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
from cogs.messages.context import Voice
from cogs.messages.layout import Item, Message, Style, button, ordinary, row, say, while_waiting
from cogs.messages.notifications import calling, headline
from cogs.messages.text import SECRET_MARK, large, small, timestamp


def prompt(
    voice: Voice,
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
    table, words = voice.table, voice.words
    game, seat = table.game, table.waiting_for
    assert game and seat
    if game.phase is Phase.JUDGE and not hand_button:
        note = ordinary(say(small(words("judge-is-choosing", judge=voice.person(seat.holder)))))
        return note + replace(row(*back), prompt=table.prompt) if (back := back_button(voice)) else note
    who = (
        voice.short_name(seat.holder)
        if in_dm
        else voice.person(seat.holder)
        if alert == "none"
        else voice.mention(seat.holder)
    )
    ask = words(f"ask-{game.phase}", performer=voice.short_name(voice.holders[game.player]))
    if graded:
        judge = voice.short_name(voice.holders[graded.judge])
        first = words(
            f"news-graded-and-asked-{table.setup.variant}",
            who=who,
            grade=graded.card.grade,
            judge=judge,
            ask=ask,
        )
    else:
        first = words("news-reminder" if reminder else "news-asked", who=who, ask=ask)
    lines, secret = list(news), None
    if game.phase is Phase.MOVE:
        lines.append(words("prompt-rolled", roll=game.roll))
    if game.phase is Phase.PERFORM:
        secret = post_of(game.activities[0])
        mark = SECRET_MARK if secret else "🎭"
        lines.append(large(f"{mark} {voice.activity(game.activities[0], game.player)}"))
    hint = words.get(f"hint-{game.phase}-dm" if in_dm else f"hint-{game.phase}")
    small_print = " ".join(filter(None, (lead, hint, *reasons(voice, game.options), *deadline(voice))))
    lines += [small(small_print)] if small_print else []
    rest = (say(*lines) if lines else Message()) + controls(voice, in_dm=in_dm)
    rest = replace(rest, quotes=(secret,) if secret and not in_dm else ())
    first = headline(voice, first, seat.holder if in_dm else None)
    if alert == "none":
        return replace(ordinary(say(first) + rest), silent=True)
    return calling(voice, seat.holder, first, rest, silent=alert == "silent")


def controls(voice: Voice, *, in_dm: bool = False) -> Message:
    assert voice.table.game
    *upper, lowest = _buttons(voice, voice.table.game, in_dm)
    rows = [*upper, [*lowest, *back_button(voice)]]
    return replace(sum((row(*buttons) for buttons in rows), Message()), prompt=voice.table.prompt)


def pause_prompt(voice: Voice) -> Message:
    table, words = voice.table, voice.words
    assert table.closes_at
    all_away = all(seat.away for seat in table.humans)
    resume = (
        [] if all_away else [button(words("button-resume"), "resume", voice.record.id, style=Style.primary)]
    )
    note = while_waiting(small(words("pause-closes", when=timestamp(table.closes_at))))
    return replace(note + row(*resume, *back_button(voice)), prompt=table.prompt)


def reasons(voice: Voice, options: Options) -> list[str]:
    """Why a piece must move, and why others cannot: one line, or none."""
    board = voice.table.setup.board
    bound = [move for move in options.moves if board.arrow(move.origin)]
    found = [
        *(voice.words("reason-arrow", piece=move.piece, count=len(bound)) for move in bound),
        *(
            voice.words(f"reason-{why}", piece=piece)
            for piece, why in options.obstacles
            if why is not Obstacle.ARROW_FIRST
        ),
    ]
    return [" ".join(found)] if found else []


def deadline(voice: Voice) -> list[str]:
    clock = voice.table.clock
    return [voice.words("deadline", when=timestamp(clock.deadline))] if clock and clock.deadline else []


def back_button(voice: Voice) -> list[Item]:
    anyone_away = any(seat.away for seat in voice.table.seats)
    return [button(voice.words("button-back"), "back", voice.record.id)] if anyone_away else []


def _buttons(voice: Voice, game: Game, in_dm: bool) -> list[list[Item]]:
    words, here = voice.words, (voice.record.id, voice.table.prompt)
    match game.phase:
        case Phase.ROLL:
            return [[button(words("button-roll"), "roll", *here, style=Style.primary)]]
        case Phase.MOVE:
            return [[_move_button(voice, game, move)] for move in game.options.moves]
        case Phase.PERFORM:
            swap = [] if voice.table.swapped else [button(words("button-swap"), "swap", *here)]
            # The thumb was last on the lowest row, so Skip stays off it, and at the far end of its own.
            return [
                [
                    button(words("button-answer"), "answer", *here, style=Style.primary),
                    button(words("button-done"), "done", *here, style=Style.success),
                    button(words("button-skip"), "skip", *here),
                ],
                [*swap, *(() if in_dm else metoo_button(voice))],
            ]
        case _:
            return [[button(words("button-hand"), "hand", *here, style=Style.primary)]]


def _move_button(voice: Voice, game: Game, move: Move) -> Item:
    board = game.board
    if move.to == GOAL:
        kind = "win" if game.wins(move) else "goal"
    else:
        kind = "activity" if board.is_activity(move.to) else "arrow" if board.arrow(move.to) else "plain"
    label = voice.words(f"button-move-{kind}", piece=move.piece, to=voice.place(move.to))
    style = Style.success if kind == "win" else Style.primary
    return button(label, "move", voice.record.id, voice.table.prompt, move.piece, style=style)
