"""What the game asks for now, with its buttons."""

from dataclasses import replace

from bot.engine.game import Game, Phase
from bot.engine.moves import Move, Obstacle, Options
from bot.table.notices import Alert
from cogs.messages.layout import Item, Message, Style, button, card, row, say, while_waiting
from cogs.messages.text import large, small, timestamp
from cogs.messages.voice import ACCENTS, EMOJI, Voice


def prompt(voice: Voice, alert: Alert, *, hand_button: bool = True, lead: str | None = None) -> Message:
    """The live prompt. A judge who is about to get a DM needs no `hand_button`."""
    table, words = voice.table, voice.words
    game, seat = table.game, table.waiting_for
    assert game and seat
    user_id = voice.record.user_of(seat.holder) if alert != "none" else None
    who = f"{EMOJI[seat.colour]} <@{user_id}>" if user_id else voice.person(seat.holder)
    if game.phase is Phase.JUDGE and not hand_button:
        note = say(words("judge-is-choosing", judge=who))
        return note + replace(row(*back), prompt=table.prompt) if (back := back_button(voice)) else note
    ask = words(f"prompt-{game.phase}", who=who, roll=game.roll, performer=voice.player(game.player))
    message = say(lead) if lead else Message()
    if game.phase is Phase.PERFORM:
        message += activity_card(voice, game.player, game.activities[0])
    message += while_waiting(ask, *map(small, (*reasons(voice, game.options), *deadline(voice)))) + controls(
        voice
    )
    return replace(message, ping=user_id, silent=alert == "silent" or voice.is_asleep(seat.holder))


def controls(voice: Voice) -> Message:
    assert voice.table.game
    return replace(row(*_buttons(voice, voice.table.game), *back_button(voice)), prompt=voice.table.prompt)


def pause_prompt(voice: Voice) -> Message:
    table, words = voice.table, voice.words
    assert table.closes_at
    all_away = all(seat.away for seat in table.humans)
    resume = (
        [] if all_away else [button(words("button-resume"), "resume", voice.record.id, style=Style.primary)]
    )
    note = while_waiting(small(words("pause-closes", when=timestamp(table.closes_at))))
    return replace(note + row(*resume, *back_button(voice)), prompt=table.prompt)


def activity_card(voice: Voice, colour: str, card_id: str) -> Message:
    heading = voice.words("activity-heading", who=voice.player(colour))
    return card(heading, large(voice.cards.texts[card_id]), colour=ACCENTS[colour])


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


def _buttons(voice: Voice, game: Game) -> list[Item]:
    words, here = voice.words, (voice.record.id, voice.table.prompt)
    match game.phase:
        case Phase.ROLL:
            return [button(words("button-roll"), "roll", *here, style=Style.primary)]
        case Phase.MOVE:
            return [
                button(
                    _move_label(voice, game, move),
                    "move",
                    *here,
                    move.piece,
                    style=Style.success if game.wins(move) else Style.primary,
                )
                for move in game.options.moves
            ]
        case Phase.PERFORM:
            swap = [] if voice.table.swapped else [button(words("button-swap"), "swap", *here)]
            return [
                button(words("button-answer"), "answer", *here, style=Style.primary),
                button(words("button-done"), "done", *here, style=Style.success),
                *swap,
                button(words("button-skip"), "skip", *here),
            ]
        case _:
            return [button(words("button-hand"), "hand", *here, style=Style.primary)]


def _move_label(voice: Voice, game: Game, move: Move) -> str:
    board = game.board
    if game.wins(move):
        kind = "win"
    else:
        kind = "activity" if board.is_activity(move.to) else "arrow" if board.arrow(move.to) else "plain"
    return voice.words(f"button-move-{kind}", piece=move.piece, to=voice.place(move.to))
