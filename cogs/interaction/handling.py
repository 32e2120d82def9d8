"""The one handler around every command, button and form. It tells a user's mistake from our bug."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.client import DiscordFailure, Spasmager
from bot.storage.codec import UnknownFormat
from bot.storage.connecting.engines import DatabaseError
from bot.table.refusals import Refusal, Refused
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.outcome import show_outcome
from cogs.interaction.rights import rights_of
from cogs.messages.buttons import back_button, follow_button, menu_button, new_game_button, to_the_game
from cogs.messages.layout import Item, Message, row, say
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
    Refusal.MUST_WAIT,
}
_FOR_WANT_OF_A_SEAT = {Refusal.FULL, Refusal.STARTED, Refusal.NOT_SEATED}


async def handle(
    interaction: discord.Interaction[Spasmager], work: Callable[[InteractionContext], Awaitable[None]]
) -> None:
    ctx = InteractionContext(interaction)
    with ctx.bot.working():
        try:
            await _explaining(ctx, work)
            await show_outcome(ctx)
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
    """Say why, and offer the caller their way on: back to their seat, to follow the game, or its menu."""
    exists = ctx.game_id and refused.reason is not Refusal.NO_GAME
    stored = ctx.about(await ctx.stores.games.load(ctx.game_id)) if ctx.game_id and exists else None
    message = say(ctx.texts(f"refusal-{refused.reason}", **refused.details))
    if stored is None or not (await rights_of(ctx, stored)).sees:
        return message + await which_game(ctx)
    render, reader = await ctx.names(stored), stored.number_of(ctx.person.user_id)
    table, seat, controls = stored.table, stored.table.seat_of(reader), list[Item]()
    if refused.reason in _WITH_STATUS:
        message += say(status(render, reader))
        controls += [] if table.ending else [menu_button(render)]
        if ctx.interaction.channel_id != stored.home_channel_id and not table.unreachable:
            controls.append(to_the_game(render))
    if seat and seat.away and not table.ending:
        message += say(ctx.texts("games-away"))
        controls.insert(0, back_button(render))
    elif not (seat or table.ending) and refused.reason in _FOR_WANT_OF_A_SEAT:
        second_table = (
            [new_game_button(ctx.texts, "button-second-table")] if refused.reason is Refusal.FULL else []
        )
        follows = await ctx.stores.subscriptions.follows(stored.id, ctx.person.user_id)
        controls = [*second_table, *([] if follows else [follow_button(render)]), *controls]
    return message + await which_game(ctx) + row(*controls)


def _handed_back(ctx: InteractionContext) -> Message:
    return say(ctx.texts("your-text"), plain(ctx.typed)) if ctx.typed else Message()


async def _apologise(ctx: InteractionContext, key: str) -> None:
    try:
        await ctx.reply(say(ctx.texts(key)) + _handed_back(ctx))
    except (DiscordFailure, discord.InteractionResponded) as error:
        log.warning("Game %s: the apology failed too: %s", ctx.game_id, error)
