"""Finding the one next thing that the caller could write or laugh at, to put under a reply."""

from bot.storage.records import StoredGame
from cogs.interaction.context import InteractionContext
from cogs.interaction.showing import rendered
from cogs.messages.layout import Message
from cogs.messages.next_step import next_step


async def next_step_for(ctx: InteractionContext, stored: StoredGame) -> Message:
    """The offer, or an empty message. A live game has none, since its next thing is on everyone's screen."""
    if stored.table.setup.pace == "live":
        return Message()
    who = stored.number_of(ctx.person.user_id)
    laughed = await ctx.stores.submissions.laughed_at_by(stored.id, ctx.person.user_id)
    return await rendered(ctx, stored, lambda render: next_step(render, who, laughed), looks_back=True)


async def offer_next_step(ctx: InteractionContext, stored: StoredGame) -> None:
    if (offer := await next_step_for(ctx, stored)).items:
        await ctx.reply(offer)
