"""The one handler around every command, button and form. It tells a user's mistake from our bug."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.client import DiscordFailure, Spasmager
from bot.storage.codec import UnknownFormat
from bot.storage.engines import DatabaseError
from bot.table.refusals import Refusal, Refused
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import rights_of
from cogs.messages.layout import Message, link_button, row, say
from cogs.messages.status import status
from cogs.messages.text import plain, small

log = logging.getLogger(__name__)

# After these, what the caller needs to know is who or what the game is waiting for.
_WITH_STATUS = {
    Refusal.STALE,
    Refusal.NOT_YOUR_TURN,
    Refusal.NOT_SEATED,
    Refusal.ILLEGAL,
    Refusal.STARTED,
    Refusal.NOT_STARTED,
    Refusal.PAUSED,
    Refusal.NOT_PAUSED,
    Refusal.NOT_AWAY,
    Refusal.NO_OFFER,
    Refusal.HOST_STARTS,
    Refusal.OVER,
}


async def handle(
    interaction: discord.Interaction[Spasmager], work: Callable[[InteractionContext], Awaitable[None]]
) -> None:
    ctx = InteractionContext(interaction)
    with ctx.bot.working():
        try:
            await _explaining(ctx, work)
        except DiscordFailure as error:
            log.warning("Game %s: an interaction failed: %s", ctx.game_id, error)
            await _apologise(ctx, "try-again")
        except DatabaseError as error:
            log.warning("Game %s: the database failed an interaction: %s", ctx.game_id, error)
            await _apologise(ctx, "database-away")
        except UnknownFormat as error:
            log.error("Game %s: %s", ctx.game_id, error)
            await _apologise(ctx, "newer-format")
        except Exception:
            log.exception("Game %s: an interaction hit a bug", ctx.game_id)
            await _apologise(ctx, "apology")


async def _explaining(ctx: InteractionContext, work: Callable[[InteractionContext], Awaitable[None]]) -> None:
    try:
        if ctx.bot.stopping:
            raise UserError("restarting")
        await work(ctx)
    except UserError as error:
        await ctx.reply(
            say(ctx.texts(error.key, **error.arguments)) + await which_game(ctx) + _handed_back(ctx)
        )
    except Refused as refused:
        await ctx.reply(await _refusal(ctx, refused) + _handed_back(ctx))


async def which_game(ctx: InteractionContext) -> Message:
    """A line that names the game which a reply is about, if the caller is not where it is played."""
    try:
        stored = await ctx.stores.games.load(ctx.game_id) if ctx.game_id else None
    except Refused:
        return Message()
    if stored is None or ctx.interaction.channel_id == stored.home_channel_id:
        return Message()
    reader = stored.number_of(ctx.person.user_id)
    # The others are named only to someone who sits with them.
    return say(small((await ctx.names(stored)).title(reader if stored.table.seat_of(reader) else None)))


async def _refusal(ctx: InteractionContext, refused: Refused) -> Message:
    exists = ctx.game_id and refused.reason is not Refusal.NO_GAME
    stored = ctx.about(await ctx.stores.games.load(ctx.game_id)) if ctx.game_id and exists else None
    text = ctx.texts(f"refusal-{refused.reason}", **refused.details)
    if stored is None or refused.reason not in _WITH_STATUS or not (await rights_of(ctx, stored)).sees:
        return say(text) + await which_game(ctx)
    render, reader = await ctx.names(stored), stored.number_of(ctx.person.user_id)
    lines, seat = [text, status(render, reader)], stored.table.seat_of(reader)
    if stored.table.waits_for(reader) or (seat and seat.away and not stored.table.ending):
        lines.append(ctx.texts("find-buttons"))
    elsewhere = ctx.interaction.channel_id != stored.home_channel_id and not stored.table.unreachable
    way_there = row(*([link_button(ctx.texts("button-to-game"), render.link)] if elsewhere else []))
    return say(*lines) + await which_game(ctx) + way_there


def _handed_back(ctx: InteractionContext) -> Message:
    return say(ctx.texts("your-text"), plain(ctx.typed)) if ctx.typed else Message()


async def _apologise(ctx: InteractionContext, key: str) -> None:
    try:
        await ctx.reply(say(ctx.texts(key)) + _handed_back(ctx))
    except (DiscordFailure, discord.InteractionResponded) as error:
        log.warning("Game %s: the apology failed too: %s", ctx.game_id, error)
