"""The menu's button, and those of its entries that run a slash command on its game."""

from collections.abc import Awaitable, Callable

import discord
from discord import ui

from bot.client import Spasmager
from bot.table import actions
from cogs.commands import looking_back, play, seats
from cogs.interaction.acting import act
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.finding import seat_labels
from cogs.interaction.outcome import own_menu
from cogs.interaction.rights import load_game
from cogs.interaction.routing import Router, add_taps
from cogs.messages.layout import Item, component_id, row, say

_COMMANDS: dict[str, Callable[[InteractionContext, str], Awaitable[None]]] = {
    "away": seats.away,
    "board": play.board,
    "hand": play.hand,
    "leave": seats.leave,
    "pause": seats.pause,
    "recap": looking_back.recap,
    "resume": seats.resume,
    "stop": seats.stop,
}


async def open_menu(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    await ctx.reply(await own_menu(ctx, await load_game(ctx, game_id)))


async def pick_from_list(ctx: InteractionContext, game_id: int) -> None:
    """Do as if the button were tapped whose id is the picked option's value."""
    ctx.game_id = game_id
    await Router.of(ctx.bot).dispatch(ctx, ctx.selected or "")


async def run_command(ctx: InteractionContext, game_id: int, name: str) -> None:
    if name not in _COMMANDS:
        raise UserError("unknown-button")
    await _COMMANDS[name](ctx, str(game_id))


async def channel_digest(ctx: InteractionContext, game_id: int, allowed: int) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.AllowChannelDigest(bool(allowed)))
    ctx.note = ctx.texts("done-channel-digest", allowed=allowed)


async def ask_whose_seat(ctx: InteractionContext, game_id: int, purpose: str) -> None:
    """Ask which seat to `offer`, or whom to `remove`."""
    await ctx.acknowledge()
    render = await ctx.names(await load_game(ctx, game_id))
    options = [discord.SelectOption(label=label, value=value) for value, label in seat_labels(render).items()]
    seat: Item = ui.Select(custom_id=component_id("seat", game_id, purpose), options=options)
    await ctx.rewrite(say(ctx.texts(f"whose-seat-{purpose}")) + row(seat))


async def seat_picked(ctx: InteractionContext, game_id: int, purpose: str) -> None:
    if purpose == "remove":
        await seats.remove(ctx, ctx.selected or "", str(game_id))
        return
    await ctx.acknowledge()
    person: Item = ui.UserSelect(custom_id=component_id("invitee", game_id, ctx.selected))
    await ctx.rewrite(say(ctx.texts("offer-to-whom")) + row(person))


async def invitee_picked(ctx: InteractionContext, game_id: int, seat: str) -> None:
    await ctx.acknowledge()
    if not (member := await ctx.services.api.member(ctx.guild_id, int(ctx.selected or 0))):
        raise UserError("cannot-see-the-game")
    await seats.offer_seat(ctx, seat, member, str(game_id))


async def setup(bot: Spasmager) -> None:
    add_taps(bot, menu=open_menu, more=pick_from_list, do=run_command, channeldigest=channel_digest)
    add_taps(bot, whose=ask_whose_seat, seat=seat_picked, invitee=invitee_picked)
