"""Changing a lobby's variant, board, pace, deck and secret cards, in a private panel for its host."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

import discord
from discord import ui

from bot.boards.loading import BOARDS, load_board
from bot.engine.variant import Variant
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.clock import DAYS_LIMIT, LIVE_LIMIT
from bot.table.refusals import Refusal, Refused
from bot.table.state import Pace
from cogs.commands.decks.choice import USUAL_DECK, find_deck, freeze_deck, require_deck, suggest_decks
from cogs.interaction.acting import act, with_host_present
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import load_game
from cogs.messages.layout import Item, Message, component_id, row, say
from cogs.messages.text import clip

_MOST_OPTIONS = 25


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
    setup, card_set = stored.table.setup, stored.card_set
    if what == "secrets":
        await ctx.rewrite(await _panel(ctx, await act(ctx, stored, actions.AllowSecrets(picked == "on"))))
        return
    if what == "variant":
        setup = replace(setup, variant=Variant(int(picked)))
    elif what == "board" and picked in BOARDS:
        setup = replace(setup, board=load_board(picked))
    elif what == "pace" and picked != setup.pace:
        pace: Pace = "live" if picked == "live" else "days"
        setup = replace(setup, pace=pace, limit=time_limit(pace))
    elif what == "deck":
        deck, card_set = await freeze_deck(
            ctx.stores.decks, stored.guild_id, await require_deck(ctx, picked), setup.language
        )
        setup = replace(setup, deck=deck)
    await ctx.rewrite(
        await _panel(ctx, await act(ctx, stored, actions.ChangeSetup(setup), card_set=card_set))
    )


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
    return (
        say(texts("setup-title"))
        + choice(
            "variant",
            {str(int(each)): texts(f"setup-variant-{each}") for each in Variant},
            str(int(setup.variant)),
        )
        + choice(
            "board", {name: texts.get(f"choice-board-{name}") or name for name in BOARDS}, setup.board.name
        )
        + choice("pace", {pace: texts(f"setup-pace-{pace}") for pace in ("days", "live")}, setup.pace)
        + choice("deck", {deck.value: deck.label(texts)} | await suggest_decks(ctx, ""), deck.value)
        + choice(
            "secrets",
            {value: texts(f"setup-secrets-{value}") for value in ("on", "off")},
            "on" if stored.table.takes_secrets else "off",
        )
    )
