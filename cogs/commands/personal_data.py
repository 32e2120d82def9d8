"""`/spasmager export` and `/spasmager forget`: seeing and erasing what the bot knows of a person."""

import json

from bot.client import Spasmager
from bot.table import actions
from bot.table.refusals import Refused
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
    await ctx.acknowledge()
    person, left = ctx.person, 0
    # First, since leaving can end a game, and an ending shows what was sealed and quotes the best answer.
    await ctx.stores.people.erase_posts(person.user_id)
    for stored in await ctx.stores.games.open_with_user(person.user_id):
        ctx.game_id = stored.id
        try:
            await ctx.bot.games.act(stored.id, actions.Leave(), person)
        except Refused:
            # It ended, or they were removed from it, a moment ago.
            continue
        left += 1
        # Now, while the thread can still be told who it was that left.
        await ctx.services.sender.deliver(stored.id)
    await ctx.stores.people.erase(person.user_id)
    await ctx.rewrite(ctx.texts("done-forget", games=left))


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "forget", forget)
    add_command(bot.slash, "export", export)
    add_taps(bot, forget=forget_confirmed)
