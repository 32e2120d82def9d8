"""Applying the caller's action to a game, and showing everyone what came of it."""

from typing import Unpack

from bot.games import Details
from bot.storage.records import StoredGame
from bot.table import actions
from cogs.delivery.lease_keeper import lease_end
from cogs.interaction.context import InteractionContext
from cogs.interaction.rights import require

_FOR_THE_HOST = (
    actions.Start
    | actions.AddComputer
    | actions.RemoveComputer
    | actions.AllowSecrets
    | actions.AllowChannelDigest
    | actions.ChangeSetup
    | actions.Offer
)


async def act(
    ctx: InteractionContext, game: StoredGame | int, action: actions.AnyAction, **details: Unpack[Details]
) -> StoredGame:
    """Check the caller's rights, store the change, and publish it. Returns the game as the action left it."""
    stored = await ctx.load(game) if isinstance(game, int) else ctx.about(game)
    # Anyone may leave, even someone who has been shut out.
    if not isinstance(action, actions.Leave):
        has_words = any(post.has_words for post in details.get("posts", ()))
        await require(ctx, stored, "writes" if has_words else "acts")
    if isinstance(action, _FOR_THE_HOST):
        stored = await with_host_present(ctx, stored)
    ctx.has_acted = True
    stored, claim = await ctx.bot.games.act_and_claim(
        stored, action, ctx.person, lease_end(ctx.bot), **details
    )
    ctx.typed = ""
    claimed = (stored, claim) if claim else None
    await ctx.services.publish(stored.id, ctx.known_rights, claimed, update_tapped(ctx, stored))
    # A lobby's change owes no message, whose sending would have told the sweep of this.
    if stored.table.nudge_at:
        ctx.bot.dispatch("work_due", stored.table.nudge_at)
    return stored


async def update_tapped(ctx: InteractionContext, stored: StoredGame) -> bool:
    """Bring the tapped message up to date by the reply, which is free. Returns whether it changed."""
    tapped = ctx.interaction.message
    if tapped is None or tapped.flags.ephemeral:
        return False
    return await ctx.services.updater.update_tapped(
        stored, tapped.id, ctx.person.user_id, ctx.known_rights, ctx.edit_tapped
    )


async def with_host_present(ctx: InteractionContext, stored: StoredGame) -> StoredGame:
    """Pass hosting on if the host has gone, before a player is told that only the host may."""
    table, host_id, user_id = stored.table, stored.user_of(stored.table.host), ctx.person.user_id
    if table.ending or host_id == user_id or not table.seat_of(stored.number_of(user_id)):
        return stored
    if host_id and (await ctx.known_rights.of(stored, host_id)).sees:
        return stored
    await ctx.bot.games.act(stored.id, actions.Gone(table.host))
    await ctx.services.publish(stored.id)
    return await ctx.load(stored.id)
