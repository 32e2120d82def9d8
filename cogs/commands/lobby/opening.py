"""`/spasmager new`, and the lobby's buttons."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.boards.loading import BOARDS, load_board
from bot.client import Spasmager, localised
from bot.engine.variant import Variant
from bot.i18n import LANGUAGES, Texts
from bot.table import actions
from bot.table.state import Setup
from cogs.commands.decks.choice import freeze_deck, rematch_deck, require_deck, suggest_decks
from cogs.commands.lobby import changing, game_defaults
from cogs.commands.lobby.venues import thread_advice, venue_here
from cogs.commands.settings.zone_offer import offer_zone, zone_offer
from cogs.discord_api.access import Rights
from cogs.interaction.acting import act
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import load_game
from cogs.interaction.routing import Handler, add_command, add_taps
from cogs.messages.layout import say

Limit = Literal["12", "24", "72", "none"]


async def new(
    ctx: InteractionContext,
    variant: int | None = None,
    board: str | None = None,
    pace: Literal["days", "live"] | None = None,
    language: str | None = None,
    limit: Limit | None = None,
    deck: str | None = None,
) -> None:
    """Open a lobby. What is left out is as in the server's usual game."""
    await ctx.acknowledge()
    language = language or ctx.texts.language
    ctx.texts = Texts(ctx.person.language or language)
    venue, usual = venue_here(ctx), await game_defaults.usual_game(ctx)
    # A limit in hours asks for a game over days, also on a server that usually plays live.
    pace = pace or (usual.pace if limit in (None, "none") else "days")
    time_limit = changing.time_limit(pace, limit)
    choice = await require_deck(ctx, deck) if deck else usual.deck
    deck_name, card_set = await freeze_deck(ctx.stores.decks, ctx.guild_id, choice, language)
    rules = Variant(variant or usual.variant), load_board(board or usual.board)
    setup = Setup(*rules, pace, language, time_limit, deck_name)
    ctx.game_id = await ctx.bot.games.create(venue, ctx.person, setup, card_set)
    await ctx.services.publish(ctx.game_id)
    stored = await ctx.stores.games.load(ctx.game_id)
    if fault := stored.table.unreachable:
        await act(ctx, stored, actions.Stop())
        raise UserError("lobby-not-posted", why=ctx.texts(f"fault-{fault}"))
    opened = ctx.texts("lobby-opened" if stored.lobby_message_id else "lobby-delayed")
    notes = *thread_advice(ctx), *([] if deck else usual.notes(ctx))
    await ctx.reply(say(opened, *notes) + await zone_offer(ctx, stored))


async def new_tapped(ctx: InteractionContext) -> None:
    """Open the server's usual game, for someone who could have typed the command here."""
    member, permissions = ctx.interaction.user, ctx.interaction.permissions
    if isinstance(member, discord.Member):
        in_thread = isinstance(ctx.interaction.channel, discord.Thread)
        if not (
            permissions.use_application_commands
            and Rights.of(member, permissions, in_thread=in_thread).writes
        ):
            raise UserError("may-not-open-here")
    await new(ctx)


def _lobby_button(action: actions.AnyAction) -> Handler:
    async def tap(ctx: InteractionContext, game_id: int) -> None:
        await ctx.acknowledge()
        stored = await act(ctx, game_id, action)
        if stored.table.seat_of(stored.number_of(ctx.person.user_id)):
            await offer_zone(ctx, stored)

    return tap


async def colour(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    await offer_zone(ctx, await act(ctx, game_id, actions.Join(ctx.selected)))


async def start(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    # The deck as it is now, since a card may have been removed while the lobby stood.
    deck, card_set = await rematch_deck(ctx, stored)
    await act(ctx, stored, actions.Start(deck), card_set=card_set)


async def setup(bot: Spasmager) -> None:
    boards: list[app_commands.Choice[Any]] = [
        app_commands.Choice(name=localised(f"choice-board-{name}", name), value=name) for name in BOARDS
    ]
    languages = [app_commands.Choice(name=Texts(code)("language-name"), value=code) for code in LANGUAGES]
    variants: list[app_commands.Choice[Any]] = [
        app_commands.Choice(name=localised(f"choice-variant-{each}"), value=each.value) for each in Variant
    ]
    app_commands.choices(variant=variants, board=boards, language=languages)(
        add_command(bot.slash, "new", new, deck=suggest_decks)
    )
    app_commands.choices(variant=variants, board=boards)(
        add_command(bot.slash, "defaults", game_defaults.defaults, deck=suggest_decks)
    )
    add_taps(
        bot,
        join=_lobby_button(actions.Join()),
        youngest=_lobby_button(actions.ClaimYoungest()),
        leave=_lobby_button(actions.Leave(lobby_only=True)),
        computer=_lobby_button(actions.AddComputer()),
        uncomputer=_lobby_button(actions.RemoveComputer()),
        colour=colour,
        start=start,
        new=new_tapped,
        setup=changing.open_panel,
        setting=changing.change,
        defaults=game_defaults.reset,
    )
