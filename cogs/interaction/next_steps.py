"""Finding the one next thing that the caller could write or laugh at, to put under a reply."""

from bot.storage.records import StoredGame
from cogs.interaction.context import InteractionContext
from cogs.interaction.showing import rendered
from cogs.messages.layout import Message, say
from cogs.messages.next_step import offer_to_laugh, offer_to_write


async def next_step_for(ctx: InteractionContext, stored: StoredGame) -> Message:
    """The offer, or an empty message.

    A live game has its next thing on everyone's screen, and an offer would push a person's own prompt off it.
    """
    who = stored.number_of(ctx.person.user_id)
    if stored.table.setup.pace == "live" or stored.table.waits_for(who):
        return Message()
    if (offer := await rendered(ctx, stored, lambda render: offer_to_write(render, who))).items:
        return offer
    laughed = await ctx.stores.posts.laughed_at_by(stored.id, ctx.person.user_id)
    return await rendered(ctx, stored, lambda render: offer_to_laugh(render, who, laughed), looks_back=True)


async def offer_next_step(ctx: InteractionContext, stored: StoredGame) -> None:
    if (offer := await next_step_for(ctx, stored)).items:
        await ctx.rewrite(say(ctx.note) + offer if ctx.note else offer)
        ctx.note = ""
