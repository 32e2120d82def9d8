"""A player's next activity, for their eyes only."""

from cogs.messages.context import ACCENTS, GOLD, Voice
from cogs.messages.layout import Item, Message, Style, button, card, row, say
from cogs.messages.text import large, largest, small


def rehearse_button(voice: Voice, who: int | None) -> list[Item]:
    """For a player with time on their hands and no answer ready."""
    table, seat = voice.table, voice.table.seat_of(who)
    if not (seat and table.game and table.status == "playing" and table.setup.pace == "days"):
        return []
    spare_card = seat.colour in table.game.drawn_ahead or len(table.game.activities) > 1
    if seat.rehearsal is not None or table.waits_for(who) or not spare_card:
        return []
    return [button(voice.words("button-rehearse"), "rehearse", voice.record.id)]


def rehearsal(voice: Voice, who: int) -> Message:
    words, game, seat = voice.words, voice.table.game, voice.table.seat_of(who)
    assert game and seat
    card_id, post = game.drawn_ahead[seat.colour], voice.posts.get(seat.rehearsal or 0)
    message = say(words("rehearsal-title", game=voice.title()))
    message += card(large(f"🎭 {voice.activity(card_id, seat.colour)}"), colour=ACCENTS[seat.colour])
    if not post:
        answer = button(
            words("button-rehearsal-answer"), "prepare", voice.record.id, card_id, style=Style.primary
        )
        return message + say(small(words("rehearsal-note"))) + row(answer)
    lines = [largest(post.text)] if post.text else []
    message += card(*lines, *([words("rehearsal-picture")] if post.filename else []), colour=GOLD)
    change = button(words("button-rehearsal-change"), "prepare", voice.record.id, card_id)
    drop = button(words("button-rehearsal-drop"), "unprepare", voice.record.id, seat.rehearsal)
    return message + say(small(words("rehearsal-ready"))) + row(change, drop)
