"""`/spasmager export` and `/spasmager forget`: seeing and erasing what the bot knows of a person."""

import json

from bot.client import Spasmager
from bot.table import actions
from cogs.delivery import erasing
from cogs.interaction.confirming import confirm
from cogs.interaction.context import InteractionContext
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Upload


async def export(ctx: InteractionContext) -> None:
    await ctx.acknowledge()
    stored = json.dumps(await ctx.stores.people.export(ctx.person.user_id), ensure_ascii=False, indent=2)
    await ctx.reply_with_file(ctx.texts("done-export"), Upload("spasmager.json", stored.encode()))


async def forget(ctx: InteractionContext) -> None:
    await confirm(ctx, ctx.texts("confirm-forget"), ctx.texts("button-forget"), "forget", "me")


async def forget_confirmed(ctx: InteractionContext) -> None:
    """Withdraw all that the caller wrote, leave their games, and erase them, before anyone is told."""
    await ctx.acknowledge()
    user_id, stores, left = ctx.person.user_id, ctx.stores, 0
    for game_id in await stores.people.games_with(user_id):
        stored, written = await ctx.load(game_id), await stores.posts.of_game(game_id)
        if who := stored.number_of(user_id):
            theirs = {post: each for post, each in written.items() if each.author == who}
            await erasing.remove_kept_cards(ctx.bot, stored, theirs.values())
            await ctx.bot.games.act(game_id, actions.Forget(who, tuple(theirs)))
            left += not stored.table.ending and stored.table.seat_of(who) is not None
    changed = await stores.people.erase(user_id, ctx.bot.games.now())
    try:
        await ctx.rewrite(ctx.texts("done-forget", games=left))
    finally:
        for game_id in changed:
            await ctx.services.publish(game_id)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "forget", forget)
    add_command(bot.slash, "export", export)
    add_taps(bot, forget=forget_confirmed)
