"""Changing a lobby's game, in a private panel for its host."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Unpack

import discord
from discord import ui

from bot.boards.loading import BOARDS, load_board
from bot.engine.variant import Variant
from bot.games import Details
from bot.storage.deck_choice import (
    USUAL_DECK,
    DeckChoice,
    find_deck,
    freeze_deck,
)
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.clock import DAYS_LIMIT, LIVE_LIMIT
from bot.table.lobby import free_colours
from bot.table.refusals import Refusal, Refused
from bot.table.state import Pace, Setup
from cogs.commands.decks.choice import require_deck, suggest_decks
from cogs.commands.lobby.game_defaults import usual_game
from cogs.interaction.acting import act, with_host_present
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import load_game
from cogs.messages.layout import Item, Message, button, component_id, row, say
from cogs.messages.text import clip

_MOST_OPTIONS = 25
_LIMITS = ("12", "24", "72", "none")


def time_limit(pace: Pace, chosen: str | None = None) -> timedelta | None:
    """A game's limit: the number of hours that was `chosen`, or none, or else the usual one for its pace."""
    if chosen == "none":
        return None
    if pace == "live" and chosen:
        raise UserError("live-limit")
    return LIVE_LIMIT if pace == "live" else timedelta(hours=int(chosen)) if chosen else DAYS_LIMIT


async def open_panel(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    stored = await with_host_present(ctx, await load_game(ctx, game_id))
    if stored.table.status != "lobby":
        raise Refused(Refusal.OVER if stored.table.ending else Refusal.STARTED)
    if stored.number_of(ctx.person.user_id) != stored.table.host and not ctx.person.manager:
        raise Refused(Refusal.HOST_ONLY)
    await ctx.reply(await _panel(ctx, stored))


async def change(ctx: InteractionContext, game_id: int, what: str) -> None:
    await ctx.acknowledge()
    stored, picked = await load_game(ctx, game_id), ctx.selected or ""
    if what == "secrets":
        await _change(ctx, stored, actions.AllowSecrets(picked == "on"))
        return
    setup, card_set, deck = _changed(stored.table.setup, what, picked), stored.card_set, None
    if what == "deck":
        deck = await require_deck(ctx, picked)
    elif setup.together and not stored.table.setup.together:
        deck = DeckChoice("room")
    elif stored.table.setup.together and not setup.together and setup.deck == "room":
        deck = (await usual_game(ctx)).deck
    if deck:
        name, card_set = await freeze_deck(ctx.stores.decks, stored.guild_id, deck, setup.language)
        setup = replace(setup, deck=name)
    await _change(ctx, stored, actions.ChangeSetup(setup), card_set=card_set)


async def add_computer(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    await _change(ctx, await ctx.load(game_id), actions.AddComputer())


async def remove_computer(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    await _change(ctx, await ctx.load(game_id), actions.RemoveComputer())


async def _change(
    ctx: InteractionContext, stored: StoredGame, action: actions.AnyAction, **details: Unpack[Details]
) -> None:
    await ctx.rewrite(await _panel(ctx, await act(ctx, stored, action, **details)))


def _changed(setup: Setup, what: str, picked: str) -> Setup:
    match what:
        case "variant":
            return replace(setup, variant=Variant(int(picked)))
        case "board" if picked in BOARDS:
            return replace(setup, board=load_board(picked))
        case "limit" if picked in _LIMITS and setup.pace == "days":
            return replace(setup, limit=time_limit("days", picked))
        case "channel":
            return replace(setup, channel_digest=picked == "on")
        case "pace" if picked == "days" and setup.pace == "live":
            return replace(setup, pace="days", together=False, limit=setup.days_limit)
        case "pace" if picked != "days" and setup.pace == "days":
            return replace(
                setup, pace="live", together=picked == "together", limit=LIVE_LIMIT, days_limit=setup.limit
            )
        case "pace":
            return replace(setup, together=picked == "together")
    return setup


async def _panel(ctx: InteractionContext, stored: StoredGame) -> Message:
    texts, setup = ctx.texts, stored.table.setup

    def choice(what: str, labels: Mapping[str, str], chosen: str) -> Message:
        # The chosen one is kept where a server has more decks than a list holds.
        values = [value for n, value in enumerate(labels, 1) if n < _MOST_OPTIONS or value == chosen]
        options = [
            discord.SelectOption(label=clip(labels[value], 100), value=value, default=value == chosen)
            for value in values
        ]
        select: Item = ui.Select(custom_id=component_id("setting", stored.id, what), options=options)
        return row(select)

    deck = await find_deck(ctx.stores.decks, stored.guild_id, setup.deck) or USUAL_DECK

    def switch(what: str, *, is_on: bool) -> Message:
        return choice(
            what, {value: texts(f"setup-{what}-{value}") for value in ("on", "off")}, "on" if is_on else "off"
        )

    paces = {pace: texts(f"setup-pace-{pace}") for pace in ("days", "live", "together")}
    boards = {name: texts.get(f"choice-board-{name}") or name for name in BOARDS}
    panel = (
        say(texts("setup-title"))
        + choice("pace", paces, "together" if setup.together else setup.pace)
        + choice(
            "variant", {str(each): texts(f"setup-variant-{each}") for each in Variant}, str(setup.variant)
        )
        + choice("board", boards, setup.board.name)
        + choice("deck", {deck.value: deck.label(texts)} | await suggest_decks(ctx, ""), deck.value)
        + switch("secrets", is_on=stored.table.takes_secrets)
    )
    if setup.pace == "days":
        limit = str(setup.limit // timedelta(hours=1)) if setup.limit else "none"
        panel += choice("limit", {hours: texts("setup-limit", hours=hours) for hours in _LIMITS}, limit)
        panel += switch("channel", is_on=setup.channel_digest)
    add = [button(texts("button-add-computer"), "computer", stored.id)] if free_colours(stored.table) else []
    has_computer = any(seat.computer for seat in stored.table.seats)
    return panel + row(
        *add, *[button(texts("button-remove-computer"), "uncomputer", stored.id)] * has_computer
    )
