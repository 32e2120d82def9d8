"""`/spasmager rehearse`: a player's next activity, seen and answered ahead."""

from bot.client import Spasmager
from bot.engine.game import Phase
from bot.storage.records import Record
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from bot.table.secrets import secret_posts
from cogs.delivery.rendering import withdraw_unshown, without_barred
from cogs.interaction.answer_form import ask_for_answer, receive_answer
from cogs.interaction.context import Call
from cogs.interaction.finding import find_game, suggest_games
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Message, component_id
from cogs.messages.rehearsal import rehearsal


async def rehearse(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    await _draw(call, (await find_game(call, game)).id)


async def rehearse_tapped(call: Call, game_id: int) -> None:
    await call.acknowledge()
    await _draw(call, game_id)


async def prepare(call: Call, game_id: int, card: str) -> None:
    record = await call.load(game_id)
    table, seat = record.table, record.table.seat_of(record.number_of(call.person.user_id))
    if table.ending or not seat:
        raise Refused(Refusal.OVER if table.ending else Refusal.NOT_SEATED)
    if not (table.game and table.game.drawn_ahead.get(seat.colour) == card):
        raise Refused(Refusal.CARD_GONE)
    await call.require(record, "writes")
    voice = await call.voice(record, [seat.rehearsal] if seat.rehearsal else [])
    form, earlier = component_id("prepared", game_id, card), voice.posts.get(seat.rehearsal or 0)
    await ask_for_answer(call, form, "form-rehearsal-title", voice.activity(card, seat.colour), earlier)


async def prepared(call: Call, game_id: int, card: str) -> None:
    post = await receive_answer(call)
    record = await call.load(game_id)
    table, game = record.table, record.table.game
    if game and game.phase is Phase.PERFORM and game.activities[0] == card:
        # They landed on an activity while the form was open.
        landed = actions.Perform(table.prompt, "answered")
        await call.act(game_id, landed, lambda _: call.rewrite(call.words("rehearsal-performed")), post=post)
    else:
        await call.rewrite(
            await _shown(call, await call.act(game_id, actions.Rehearse(card), post=post, loaded=record))
        )


async def unprepare(call: Call, game_id: int, post: int) -> None:
    await call.acknowledge()
    await call.rewrite(await _shown(call, await call.act(game_id, actions.DropRehearsal(post))))


async def _draw(call: Call, game_id: int) -> None:
    record = await call.act(game_id, actions.DrawAhead())
    while await _withdrew_card_of_barred(call, record):
        record = await call.act(game_id, actions.DrawAhead())
    await call.reply(await _shown(call, record))


async def _withdrew_card_of_barred(call: Call, record: Record) -> bool:
    """If the caller has drawn a secret card whose author may not write in the game now."""
    seat, game = record.table.seat_of(record.number_of(call.person.user_id)), record.table.game
    assert seat and game
    if not (drawn := secret_posts([game.drawn_ahead.get(seat.colour)])):
        return False
    voice = await call.voice(record)
    allowed = await without_barred(call.services.line, voice, drawn, None)
    return (await withdraw_unshown(call.bot, voice, allowed, drawn)).record.version != record.version


async def _shown(call: Call, record: Record) -> Message:
    seat = record.table.seat_of(record.number_of(call.person.user_id))
    assert seat
    return rehearsal(await call.voice(record, [seat.rehearsal] if seat.rehearsal else []), seat.holder)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "rehearse", rehearse, game=suggest_games)
    add_taps(bot, rehearse=rehearse_tapped, prepare=prepare, prepared=prepared, unprepare=unprepare)
