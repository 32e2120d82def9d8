"""`/spasmager rehearse`: a player's next activity, seen and answered ahead."""

from bot.client import Spasmager
from bot.engine.game import Phase
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from bot.table.secrets import secret_posts
from cogs.delivery.rendering import withdraw_unshown, without_barred
from cogs.interaction.answer_form import ask_for_answer, receive_answer
from cogs.interaction.context import InteractionContext
from cogs.interaction.finding import find_game, suggest_games
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Message, component_id
from cogs.messages.rehearsal import rehearsal


async def rehearse(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    await _draw(ctx, (await find_game(ctx, game)).id)


async def rehearse_tapped(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    await _draw(ctx, game_id)


async def prepare(ctx: InteractionContext, game_id: int, card: str) -> None:
    stored = await ctx.load(game_id)
    table, seat = stored.table, stored.table.seat_of(stored.number_of(ctx.person.user_id))
    if table.ending or not seat:
        raise Refused(Refusal.OVER if table.ending else Refusal.NOT_SEATED)
    if not (table.game and table.game.drawn_ahead.get(seat.colour) == card):
        raise Refused(Refusal.CARD_GONE)
    await ctx.require(stored, "writes")
    render = await ctx.render_context(stored, [seat.rehearsal] if seat.rehearsal else [])
    form, earlier = component_id("prepared", game_id, card), render.posts.get(seat.rehearsal or 0)
    await ask_for_answer(ctx, form, "form-rehearsal-title", render.activity(card, seat.colour), earlier)


async def prepared(ctx: InteractionContext, game_id: int, card: str) -> None:
    post = await receive_answer(ctx)
    stored = await ctx.load(game_id)
    table, game = stored.table, stored.table.game
    if game and game.phase is Phase.PERFORM and game.activities[0] == card:
        # They landed on an activity while the form was open.
        landed = actions.Perform(table.prompt, "answered")
        await ctx.act(game_id, landed, lambda _: ctx.rewrite(ctx.texts("rehearsal-performed")), post=post)
    else:
        await ctx.rewrite(
            await _shown(ctx, await ctx.act(game_id, actions.Rehearse(card), post=post, loaded=stored))
        )


async def unprepare(ctx: InteractionContext, game_id: int, post: int) -> None:
    await ctx.acknowledge()
    await ctx.rewrite(await _shown(ctx, await ctx.act(game_id, actions.DropRehearsal(post))))


async def _draw(ctx: InteractionContext, game_id: int) -> None:
    stored = await ctx.act(game_id, actions.DrawAhead())
    while await _withdrew_card_of_barred(ctx, stored):
        stored = await ctx.act(game_id, actions.DrawAhead())
    await ctx.reply(await _shown(ctx, stored))


async def _withdrew_card_of_barred(ctx: InteractionContext, stored: StoredGame) -> bool:
    """If the caller has drawn a secret card whose author may not write in the game now."""
    seat, game = stored.table.seat_of(stored.number_of(ctx.person.user_id)), stored.table.game
    assert seat and game
    if not (drawn := secret_posts([game.drawn_ahead.get(seat.colour)])):
        return False
    render = await ctx.render_context(stored)
    allowed = await without_barred(ctx.services.api, render, drawn, None)
    return (await withdraw_unshown(ctx.bot, render, allowed, drawn)).stored.version != stored.version


async def _shown(ctx: InteractionContext, stored: StoredGame) -> Message:
    seat = stored.table.seat_of(stored.number_of(ctx.person.user_id))
    assert seat
    return rehearsal(
        await ctx.render_context(stored, [seat.rehearsal] if seat.rehearsal else []), seat.holder
    )


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "rehearse", rehearse, game=suggest_games)
    add_taps(bot, rehearse=rehearse_tapped, prepare=prepare, prepared=prepared, unprepare=unprepare)
