"""`/spasmager rehearse`: a player's next activity, seen and answered ahead."""

from bot.client import Spasmager
from bot.engine.game import Phase
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from cogs.delivery import findings
from cogs.delivery.renderer import Renderer
from cogs.interaction.acting import act
from cogs.interaction.answer_form import ask_for_answer, in_place_of, receive_answer
from cogs.interaction.context import InteractionContext
from cogs.interaction.finding import find_game, suggest_games
from cogs.interaction.next_steps import next_step_for
from cogs.interaction.outcome import own_menu
from cogs.interaction.rights import load_for_a_form, load_game
from cogs.interaction.routing import add_command, add_taps
from cogs.interaction.showing import for_a_form, rendered
from cogs.messages.buttons import menu_button
from cogs.messages.layout import Message, component_id, row, say
from cogs.messages.next_step import can_rehearse
from cogs.messages.play.rehearsal import rehearsal
from cogs.messages.status import status


async def rehearse(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    await _draw(ctx, (await find_game(ctx, game)).id)


async def rehearse_tapped(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    await _draw(ctx, game_id)


async def whats_next(ctx: InteractionContext, game_id: int) -> None:
    """Show the one next thing that the caller could write or laugh at, whenever they tap."""
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    render, who = await ctx.names(stored), stored.number_of(ctx.person.user_id)
    if stored.table.waits_for(who):
        await ctx.reply(await own_menu(ctx, stored))
    elif can_rehearse(render, who):
        await _draw(ctx, game_id)
    elif (offer := await next_step_for(ctx, stored)).items:
        await ctx.reply(offer)
    else:
        await ctx.reply(say(ctx.texts("nothing-next"), status(render, who)) + row(menu_button(render)))


async def prepare(ctx: InteractionContext, game_id: int, card: str) -> None:
    stored = await load_for_a_form(ctx, game_id)
    table, seat = stored.table, stored.table.seat_of(stored.number_of(ctx.person.user_id))
    if table.ending or not seat:
        raise Refused(Refusal.OVER if table.ending else Refusal.NOT_SEATED)
    if not (table.game and table.game.drawn_ahead.get(seat.colour) == card):
        raise Refused(Refusal.CARD_GONE)
    render, form_id = await for_a_form(ctx, stored), component_id("prepared", game_id, card, 1)
    activity, earlier = render.activity(card, seat.colour), render.posts.read(seat.rehearsal)
    await ask_for_answer(
        ctx, form_id, "form-rehearsal-title", activity, earlier, ctx.texts("form-rehearsal-encore")
    )


async def prepared(ctx: InteractionContext, game_id: int, card: str, encore: int = 0) -> None:
    """Take a rehearsal. `encore` is whether its form said that a win can make it public."""
    answer = await receive_answer(ctx)
    stored = await load_game(ctx, game_id)
    table, game, seat = (
        stored.table,
        stored.table.game,
        stored.table.seat_of(stored.number_of(ctx.person.user_id)),
    )
    answer = await in_place_of(ctx, answer, game_id, seat.rehearsal if seat else None)
    if game and game.phase is Phase.PERFORM and game.activities[0] == card:
        # They landed on an activity while the form was open.
        stored = await act(ctx, stored, actions.Perform(table.prompt, "answered"), posts=[answer])
        reply = say(ctx.texts("rehearsal-performed"))
    else:
        stored = await act(ctx, stored, actions.Rehearse(card, bool(encore)), posts=[answer])
        reply = await _shown(ctx, stored)
    await ctx.rewrite(reply + await next_step_for(ctx, stored))


async def unprepare(ctx: InteractionContext, game_id: int, post: int) -> None:
    await ctx.acknowledge()
    try:
        await ctx.rewrite(await _shown(ctx, await act(ctx, game_id, actions.DropRehearsal(post))))
    except Refused as refused:
        if refused.reason is not Refusal.REHEARSAL_CHANGED:
            raise
        await ctx.rewrite(
            say(ctx.texts("refusal-rehearsal-changed")) + await _shown(ctx, await ctx.load(game_id))
        )


async def _draw(ctx: InteractionContext, game_id: int) -> None:
    stored = await load_game(ctx, game_id)
    if stored.table.is_performing(stored.number_of(ctx.person.user_id)):
        await ctx.rewrite(say(ctx.texts("rehearsal-not-now")) + await own_menu(ctx, stored))
        return
    stored = await act(ctx, stored, actions.DrawAhead())
    while await _hand_back_barred_card(ctx, stored):
        stored = await act(ctx, game_id, actions.DrawAhead())
    await ctx.rewrite(await _shown(ctx, stored))


async def _hand_back_barred_card(ctx: InteractionContext, stored: StoredGame) -> bool:
    """Take the caller's next card out of the game if it is a secret one whose author may not post now."""
    seat, game = stored.table.seat_of(stored.number_of(ctx.person.user_id)), stored.table.game
    assert seat and game
    renderer = await Renderer.load(ctx.bot, ctx.services.api, stored, ctx.known_rights)
    return not seat.rehearsal and await findings.hand_back_if_barred(renderer, game.drawn_ahead[seat.colour])


async def _shown(ctx: InteractionContext, stored: StoredGame) -> Message:
    seat = stored.table.seat_of(stored.number_of(ctx.person.user_id))
    assert seat
    return await rendered(ctx, stored, lambda render: rehearsal(render, seat.holder))


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "rehearse", rehearse, game=suggest_games)
    add_taps(
        bot,
        rehearse=rehearse_tapped,
        prepare=prepare,
        prepared=prepared,
        unprepare=unprepare,
        next=whats_next,
    )
