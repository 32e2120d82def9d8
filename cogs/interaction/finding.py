"""Which game, and which of its players, a command means."""

import re
from collections.abc import Callable

import discord

from bot.storage.records import StoredGame
from bot.table.refusals import Refusal, Refused
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import load_game, rights_of
from cogs.messages.context import EMOJI, RenderContext


async def games_in_reach(ctx: InteractionContext) -> list[StoredGame]:
    """The open games in which the caller has a seat, and on a server also those that they can see."""
    if ctx.interaction.guild_id is None:
        return await ctx.stores.games.open_with_user(ctx.person.user_id)
    stored_games = await ctx.stores.games.open_in_server(ctx.interaction.guild_id)
    return [
        stored for stored in stored_games if _has_seat(ctx, stored) or (await rights_of(ctx, stored)).sees
    ]


def nearest(ctx: InteractionContext, stored_games: list[StoredGame]) -> list[StoredGame]:
    """The games played in this channel; else those opened in it; else the caller's. Theirs come first."""
    here = ctx.interaction.channel_id
    mine = [stored for stored in stored_games if _has_seat(ctx, stored)]
    candidates = (
        [stored for stored in mine if stored.home_channel_id == here],
        [stored for stored in mine if stored.channel_id == here],
        [stored for stored in stored_games if stored.home_channel_id == here],
        [stored for stored in stored_games if stored.channel_id == here],
        mine,
    )
    return next(filter(None, candidates), [])


async def games_meant(
    ctx: InteractionContext, chosen: str | None, prefer: Callable[[StoredGame], object] | None = None
) -> list[StoredGame]:
    """The games that a command can mean. In a game's thread it is that game, even if it is over."""
    if chosen and ctx.interaction.message:
        # A button that runs a command names its game by id.
        return [await load_game(ctx, int(chosen))]
    stored_games, here = await games_in_reach(ctx), ctx.interaction.channel
    if chosen:
        # Some clients send a suggestion's label, which begins with the game's number, instead of its value.
        number = re.match(r"\D*(\d{1,9})\b", chosen)
        by_id = [stored for stored in stored_games if str(stored.id) == chosen]
        return by_id or [stored for stored in stored_games if number and stored.number == int(number[1])]
    if isinstance(here, discord.Thread):
        if in_thread := [stored for stored in stored_games if stored.home_channel_id == here.id]:
            stored_games = in_thread
        elif finished := await ctx.stores.games.latest_at(here.id, here.guild.id):
            return [finished]
    preferred = list(filter(prefer, stored_games)) if prefer else []
    # A manager may rescue a game that they have no seat in, from wherever they are.
    return nearest(ctx, preferred) or (preferred if ctx.person.manager else []) or nearest(ctx, stored_games)


async def find_game(
    ctx: InteractionContext, chosen: str | None, prefer: Callable[[StoredGame], object] | None = None
) -> StoredGame:
    found = await games_meant(ctx, chosen, prefer)
    if len(found) != 1:
        raise UserError("which-game" if found else "no-such-game" if chosen else "no-game-here")
    return ctx.about(found[0])


async def find_game_to_look_back_on(ctx: InteractionContext, chosen: str | None) -> StoredGame:
    """As `find_game`, but with no open game to mean, the last that was played in or under this channel."""
    channel_id, guild_id = ctx.interaction.channel_id, ctx.interaction.guild_id
    finished = None
    if channel_id and guild_id and not (chosen or await games_meant(ctx, None)):
        finished = await ctx.stores.games.latest_at(channel_id, guild_id)
    return ctx.about(finished) if finished else await find_game(ctx, chosen)


async def suggest_games(ctx: InteractionContext, _: str) -> dict[str, str]:
    stored_games = await games_in_reach(ctx)
    near = nearest(ctx, stored_games)
    labels = {}
    for stored in sorted(stored_games, key=lambda stored: stored not in near):
        render = await ctx.names(stored)
        labels[str(stored.id)] = (
            f"{render.title()} · {ctx.texts(f'game-{stored.table.status}')} · {render.names()}"
        )
    return labels


def _has_seat(ctx: InteractionContext, stored: StoredGame) -> bool:
    return stored.table.seat_of(stored.number_of(ctx.interaction.user.id)) is not None


def _seat_label(render: RenderContext, colour: str) -> str:
    return f"{EMOJI[colour]} {render.name(render.holders[colour])}"


async def find_seat(ctx: InteractionContext, stored: StoredGame, given: str) -> int:
    """A seat's holder: picked from the suggestions, or typed as a name, a colour or a mention."""
    render, wanted = await ctx.names(stored), given.strip().casefold()
    holders = [
        seat.holder
        for seat in stored.table.seats
        if wanted.removeprefix("@")
        in (render.name(seat.holder).casefold(), seat.colour, render.colour(seat.colour))
        or wanted
        in (
            f"#{seat.holder}",
            _seat_label(render, seat.colour).casefold(),
            f"<@{stored.user_of(seat.holder)}>",
        )
    ]
    if len(holders) != 1:
        raise Refused(Refusal.NO_SUCH_PLAYER)
    return holders[0]


async def suggest_seats(ctx: InteractionContext, _: str) -> dict[str, str]:
    """Suggest the seats, since Discord's list of members lacks computers and those who have left."""
    chosen = ctx.interaction.namespace.game
    try:
        render = await ctx.names(await find_game(ctx, chosen))
    except UserError:
        return {}
    return seat_labels(render)


def seat_labels(render: RenderContext) -> dict[str, str]:
    """Each seat's label, by a value that `find_seat` takes."""
    return {f"#{seat.holder}": _seat_label(render, seat.colour) for seat in render.table.seats}
