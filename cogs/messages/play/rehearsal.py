"""A player's next activity, for their eyes only."""

from cogs.messages.context import ACCENTS, GOLD, RenderContext
from cogs.messages.layout import Message, Style, button, card, row, say
from cogs.messages.text import large, largest, small


def rehearsal(render: RenderContext, who: int) -> Message:
    texts, game, seat = render.texts, render.table.game, render.table.seat_of(who)
    assert game and seat
    card_id, post = game.drawn_ahead[seat.colour], render.posts.read(seat.rehearsal)
    message = say(texts("rehearsal-title", game=render.title()))
    message += card(large(f"🎭 {render.activity(card_id, seat.colour)}"), colour=ACCENTS[seat.colour])
    if not post:
        answer = button(
            texts("button-rehearsal-answer"), "prepare", render.stored.id, card_id, style=Style.primary
        )
        return message + say(small(texts("rehearsal-note"))) + row(answer)
    lines = [largest(post.text)] if post.text else []
    message += card(*lines, *([texts("rehearsal-picture")] if post.filename else []), colour=GOLD)
    change = button(texts("button-rehearsal-change"), "prepare", render.stored.id, card_id)
    drop = button(texts("button-rehearsal-drop"), "unprepare", render.stored.id, seat.rehearsal)
    return message + say(small(texts("rehearsal-ready"))) + row(change, drop)
