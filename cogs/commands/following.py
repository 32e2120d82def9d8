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
    subscriptions, render = ctx.stores.subscriptions, await ctx.names(stored)
    if not await subscriptions.follows(game_id, user_id):
        await subscriptions.follow(game_id, user_id, ctx.texts.language, now)
    if (first := await subscriptions.of_person(game_id, user_id)) and first.news == "first":
        await ctx.services.digests.send_one(first, ctx.known_rights)
    if not (following := await subscriptions.of_person(game_id, user_id)):
        raise UserError("follow-no-dms")
    how = "off" if following.preferences.digest == "off" else "later" if following.news == "first" else "sent"
    settings = button(ctx.texts("menu-notifications"), "notifications", "me")
    done = say(ctx.texts(f"done-follow-{how}", game=render.title())) + row(unfollow_button(render), settings)
    await ctx.reply(done + await next_step_for(ctx, stored))


async def unfollow(ctx: InteractionContext, game_id: int) -> None:
    """Stop following a game and its rematches. It works even for someone who can no longer see the game."""
    await ctx.acknowledge()
    stored, user_id = await ctx.load(game_id), ctx.person.user_id
    await ctx.stores.subscriptions.unfollow(stored.series, user_id)
    ctx.note, ctx.has_acted = ctx.texts("done-unfollow", game=(await ctx.names(stored)).title()), True


async def setup(bot: Spasmager) -> None:
    add_taps(bot, follow=follow, unfollow=unfollow)
