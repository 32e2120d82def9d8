"""Showing the caller what came of their tap, and what is next for them. Every interaction ends here."""

import discord

from bot.storage.records import StoredGame
from bot.table.refusals import Refused
from cogs.interaction.context import InteractionContext
from cogs.interaction.rights import rights_of
from cogs.interaction.showing import rendered
from cogs.messages.layout import Message, say
from cogs.messages.menu import Caller, menu
from cogs.messages.play.hand import hand


async def show_outcome(ctx: InteractionContext) -> None:
    """Draw a private message again once it is tapped, or else tell the call's note.

    A message that the bot has sent is kept true by `act`. A handler that has replaced one has said it all.
    """
    tapped, response = ctx.interaction.message, ctx.interaction.response
    if ctx.has_redrawn:
        return
    note = say(ctx.note) if ctx.note else Message()
    is_private = (
        tapped
        and tapped.flags.ephemeral
        and response.type is discord.InteractionResponseType.deferred_message_update
    )
    if is_private and ctx.game_id and (ctx.has_acted or ctx.is_from_the_menu):
        if (message := note + await _as_it_is_now(ctx, ctx.game_id)).items:
            await ctx.rewrite(message)
    elif ctx.note:
        await ctx.reply(note)


async def own_menu(ctx: InteractionContext, stored: StoredGame) -> Message:
    person = ctx.person
    caller = Caller(
        stored.number_of(person.user_id),
        manages=person.manager and person.guild_id == stored.guild_id,
        follows=await ctx.stores.subscriptions.follows(stored.id, person.user_id),
        in_server=person.guild_id == stored.guild_id,
    )
    return await rendered(ctx, stored, lambda render: menu(render, caller))


async def _as_it_is_now(ctx: InteractionContext, game_id: int) -> Message:
    """The caller's menu, which has their turn's buttons; or the judge's cards in place of an older copy."""
    try:
        stored, tapped = await ctx.load(game_id), ctx.interaction.message
    except Refused:
        return Message()
    who = stored.number_of(ctx.person.user_id)
    if not (await rights_of(ctx, stored)).sees:
        return Message()
    if who and stored.table.is_judging(who) and tapped and not tapped.flags.components_v2:
        return await rendered(ctx, stored, lambda render: hand(render, who))
    return await own_menu(ctx, stored)
