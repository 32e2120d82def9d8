"""`/spasmager new`, and the lobby's buttons."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.boards.loading import BOARDS, load_board
from bot.client import Spasmager, localised
from bot.engine.variant import Variant
from bot.games import Venue
from bot.i18n import LANGUAGES, Texts
from bot.storage.deck_choice import (
    USUAL_DECK,
    DeckChoice,
    deck_as_it_is,
    freeze_deck,
)
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.state import Setup
from cogs.commands.decks.choice import require_deck, suggest_decks
from cogs.commands.lobby import changing, game_defaults
from cogs.commands.lobby.venues import may_open, thread_advice, venue_above, venue_here
from cogs.commands.settings.zone_offer import offer_zone
from cogs.interaction.acting import act
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import load_game
from cogs.interaction.routing import Handler, add_command, add_taps
from cogs.messages.buttons import to_the_game
from cogs.messages.layout import Message, row, say
from cogs.messages.lobby import own_seat
from cogs.messages.text import link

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
    await _open(ctx, venue, setup, card_set, *thread_advice(ctx), *([] if deck else usual.notes(ctx)))


async def new_tapped(ctx: InteractionContext) -> None:
    """Open the server's usual game, for someone who could have typed the command here."""
    _require_may_open(ctx)
    await new(ctx)


async def play_with_friends(ctx: InteractionContext) -> None:
    """Open the server's usual game after one alone: above its thread, where the friends will see it."""
    _require_may_open(ctx)
    await ctx.acknowledge()
    usual, language = await game_defaults.usual_game(ctx), ctx.texts.language
    deck, card_set = await freeze_deck(ctx.stores.decks, ctx.guild_id, usual.deck, language)
    setup = Setup(
        usual.variant, load_board(usual.board), usual.pace, language, changing.time_limit(usual.pace), deck
    )
    venue = venue_above(ctx)
    await _open(
        ctx,
        venue,
        setup,
        card_set,
        ctx.texts("lobby-for-friends", link=link(venue.guild_id, venue.channel_id)),
    )


def _require_may_open(ctx: InteractionContext) -> None:
    member, in_thread = ctx.interaction.user, isinstance(ctx.interaction.channel, discord.Thread)
    if isinstance(member, discord.Member) and not may_open(
        member, ctx.interaction.permissions, in_thread=in_thread
    ):
        raise UserError("may-not-open-here")


async def _open(ctx: InteractionContext, venue: Venue, setup: Setup, card_set: str, *notes: str) -> None:
    ctx.game_id = await ctx.bot.games.create(venue, ctx.person, setup, card_set)
    await ctx.services.publish(ctx.game_id)
    stored = await ctx.stores.games.load(ctx.game_id)
    if fault := stored.table.unreachable:
        await act(ctx, stored, actions.Stop())
        raise UserError("lobby-not-posted", why=ctx.texts(f"fault-{fault}"))
    ctx.note = "\n".join([ctx.texts("lobby-opened" if stored.lobby_message_id else "lobby-delayed"), *notes])
    await show_own_seat(ctx, stored)


async def show_own_seat(ctx: InteractionContext, stored: StoredGame) -> None:
    """Ask someone who has sat down whether they are the youngest, and once what time it is where they are."""
    if not (seat := stored.table.seat_of(stored.number_of(ctx.person.user_id))):
        return
    # The menu has the same, and is drawn again by itself.
    if not ctx.is_from_the_menu:
        note, ctx.note = say(ctx.note) if ctx.note else Message(), ""
        await ctx.rewrite(note + own_seat(await ctx.names(stored), seat))
    # Whoever is trying it alone will be done before bedtime, and should see the lobby first.
    if len(stored.table.humans) > 1:
        await offer_zone(ctx, stored)


def _seat_button(action: actions.AnyAction) -> Handler:
    async def tap(ctx: InteractionContext, game_id: int) -> None:
        await ctx.acknowledge()
        await show_own_seat(ctx, await act(ctx, game_id, action))

    return tap


async def colour(ctx: InteractionContext, game_id: int) -> None:
    await _seat_button(actions.Join(ctx.selected))(ctx, game_id)


async def leave(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    stored = await act(ctx, game_id, actions.Leave(lobby_only=True))
    ctx.note = ctx.texts("done-quit", game=(await ctx.names(stored)).title())


async def start(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    # The deck as it is now, since a card may have been removed while the lobby stood.
    deck, card_set = await deck_as_it_is(ctx.stores.decks, stored)
    if not (stored := await act(ctx, stored, actions.Start(deck), card_set=card_set)).table.is_solo:
        await offer_zone(ctx, stored)


async def start_alone(ctx: InteractionContext, game_id: int) -> None:
    """Start against two computers, with cards that they have answers to."""
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    choice = DeckChoice("typing") if stored.table.setup.deck == "typing" else USUAL_DECK
    deck, card_set = await freeze_deck(ctx.stores.decks, stored.guild_id, choice, stored.table.setup.language)
    stored = await act(ctx, stored, actions.StartAlone(deck), card_set=card_set)
    # The thread does not open by itself, and a newcomer does not know to look for one.
    if (stored := await ctx.load(stored.id)).home_channel_id != ctx.interaction.channel_id:
        await ctx.reply(say(ctx.texts("solo-started")) + row(to_the_game(await ctx.names(stored))))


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
        join=_seat_button(actions.Join()),
        youngest=_seat_button(actions.ClaimYoungest()),
        leave=leave,
        computer=changing.add_computer,
        uncomputer=changing.remove_computer,
        solo=start_alone,
        friends=play_with_friends,
        colour=colour,
        start=start,
        new=new_tapped,
        setup=changing.open_panel,
        setting=changing.change,
        defaults=game_defaults.reset,
    )
