"""Following a game without a seat in it."""

from bot.client import Spasmager
from bot.table.refusals import Refusal, Refused
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.next_steps import next_step_for
from cogs.interaction.rights import load_game
from cogs.interaction.routing import add_taps
from cogs.interaction.showing import require_let_in
from cogs.messages.buttons import unfollow_button
from cogs.messages.layout import button, row, say


async def follow(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    stored, user_id, now = await load_game(ctx, game_id), ctx.person.user_id, ctx.bot.games.now()
    if stored.table.ending:
        raise Refused(Refusal.OVER)
    if stored.table.seat_of(stored.number_of(user_id)):
        raise UserError("follow-seated")
    await require_let_in(ctx, stored)
    await ctx.stores.subscriptions.follow(game_id, user_id, ctx.texts.language, now)
    is_off = (await ctx.stores.people.preferences(user_id)).digest == "off"
    done = ctx.texts(
        "done-follow-but-off" if is_off else "done-follow", game=(await ctx.names(stored)).title()
    )
    settings = button(ctx.texts("menu-notifications"), "notifications", "me")
    controls = row(unfollow_button(await ctx.names(stored)), settings)
    await ctx.reply(say(done) + controls + await next_step_for(ctx, stored))


async def unfollow(ctx: InteractionContext, game_id: int) -> None:
    """Stop following. It works even for someone who can no longer see the game."""
    await ctx.acknowledge()
    stored, user_id = await ctx.load(game_id), ctx.person.user_id
    if not stored.table.seat_of(stored.number_of(user_id)):
        await ctx.stores.subscriptions.remove(game_id, user_id)
    await ctx.rewrite(ctx.texts("done-unfollow", game=(await ctx.names(stored)).title()))


async def setup(bot: Spasmager) -> None:
    add_taps(bot, follow=follow, unfollow=unfollow)
