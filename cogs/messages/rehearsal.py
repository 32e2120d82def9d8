"""A player's next activity, for their eyes only."""

from cogs.messages.context import ACCENTS, GOLD, RenderContext
from cogs.messages.layout import Item, Message, Style, button, card, row, say
from cogs.messages.text import large, largest, small


def rehearse_button(render: RenderContext, who: int | None) -> list[Item]:
    """For a player with time on their hands and no answer ready."""
    table, seat = render.table, render.table.seat_of(who)
    if not (seat and table.game and table.status == "playing" and table.setup.pace == "days"):
        return []
    spare_card = seat.colour in table.game.drawn_ahead or len(table.game.activities) > 1
    if seat.rehearsal is not None or table.waits_for(who) or not spare_card:
        return []
    return [button(render.texts("button-rehearse"), "rehearse", render.stored.id)]


def rehearsal(render: RenderContext, who: int) -> Message:
    texts, game, seat = render.texts, render.table.game, render.table.seat_of(who)
    assert game and seat
    card_id, post = game.drawn_ahead[seat.colour], render.submissions.read(seat.rehearsal)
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
