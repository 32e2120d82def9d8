"""`/spasmager defaults`: the game that a bare `/spasmager new` opens on a server."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from bot.boards.loading import BOARDS
from bot.decks.deck import Deck
from bot.engine.game import MIN_PLAYERS
from bot.engine.variant import Variant
from bot.storage.deck_choice import (
    USUAL_DECK,
    DeckChoice,
    as_played,
    find_deck,
    own_name_in,
    playable_cards,
)
from bot.storage.server_store import GameDefaults
from bot.table.refusals import Refusal, Refused
from bot.table.state import Pace
from cogs.commands.decks.choice import require_deck
from cogs.interaction.context import InteractionContext
from cogs.messages.layout import Message, button, row, say
from cogs.messages.text import plain, small


@dataclass(frozen=True)
class UsualGame:
    """The game that a bare `new` opens. `lost_deck` is the name of a default deck that has been deleted."""

    deck: DeckChoice
    board: str
    variant: Variant
    pace: Pace
    lost_deck: str | None = None

    def notes(self, ctx: InteractionContext) -> list[str]:
        return [ctx.texts("defaults-lost-deck", name=plain(self.lost_deck))] if self.lost_deck else []


async def usual_game(ctx: InteractionContext, chosen: GameDefaults | None = None) -> UsualGame:
    """The server's defaults, and the bot's own where it has none or they are gone."""
    chosen = chosen or await ctx.stores.servers.game_defaults(ctx.guild_id)
    deck = await find_deck(ctx.stores.decks, ctx.guild_id, chosen.deck) if chosen.deck else None
    return UsualGame(
        deck or USUAL_DECK,
        chosen.board if chosen.board in BOARDS else "short",
        Variant(chosen.variant or Variant.usual()),
        chosen.pace or "days",
        None if deck else chosen.deck and own_name_in(chosen.deck),
    )


async def usual_game_warnings(ctx: InteractionContext, name: str, after: Deck | None) -> list[str]:
    """What it would do to the server's usual game if a deck became `after`, or with None were deleted."""
    usual, texts = await usual_game(ctx), ctx.texts
    if name not in (usual.deck.own, usual.lost_deck):
        return []
    if after is None:
        return [texts("defaults-would-lose-deck")]
    grades = len(as_played(after, usual.deck.built_in, texts.language).grades)
    if not usual.variant.can_deal(grades, MIN_PLAYERS):
        return [texts("defaults-would-lack-grades", count=grades)]
    return []


async def defaults(
    ctx: InteractionContext,
    deck: str | None = None,
    board: str | None = None,
    variant: int | None = None,
    pace: Literal["days", "live"] | None = None,
) -> None:
    await ctx.acknowledge()
    servers = ctx.stores.servers
    chosen = await servers.game_defaults(ctx.guild_id)
    given = asdict(GameDefaults(deck, board, variant, pace))
    changes: dict[str, Any] = {name: value for name, value in given.items() if value}
    if changes:
        ctx.require_manager()
        if deck:
            changes["deck"] = (await require_deck(ctx, deck)).value
        chosen = replace(chosen, **changes)
        await _check_playable(ctx, await usual_game(ctx, chosen))
        await servers.set_game_defaults(ctx.guild_id, chosen)
    await ctx.reply(await _overview(ctx, chosen, changed=bool(changes)))


async def reset(ctx: InteractionContext) -> None:
    """The reply says what the defaults were, so that they can be chosen again."""
    await ctx.acknowledge()
    guild_id, before = ctx.managed_guild_id, await usual_game(ctx)
    await ctx.stores.servers.set_game_defaults(guild_id, GameDefaults())
    was = say(small(ctx.texts("defaults-were", choices=" · ".join(_choices(ctx, before)))))
    await ctx.rewrite(await _overview(ctx, GameDefaults(), changed=True) + was)


async def _check_playable(ctx: InteractionContext, usual: UsualGame) -> None:
    grades = len(
        (await playable_cards(ctx.stores.decks, ctx.guild_id, usual.deck, ctx.texts.language)).grades
    )
    if not usual.variant.can_deal(grades, MIN_PLAYERS):
        raise Refused(Refusal.DECK_TOO_SMALL, cards=grades, players=MIN_PLAYERS)


def _choices(ctx: InteractionContext, usual: UsualGame) -> list[str]:
    texts = ctx.texts
    board = texts.get(f"board-name-{usual.board}") or plain(usual.board)
    return [
        texts("defaults-deck", deck=plain(usual.deck.label(texts))),
        texts("defaults-board", board=board),
        texts("defaults-variant", variant=int(usual.variant)),
        texts("defaults-pace", pace=usual.pace),
    ]


async def _overview(ctx: InteractionContext, chosen: GameDefaults, *, changed: bool) -> Message:
    texts, usual = ctx.texts, await usual_game(ctx, chosen)
    message = say(
        texts("defaults-title", changed=int(changed)),
        *(f"- {choice}" for choice in _choices(ctx, usual)),
    )
    message += say(*usual.notes(ctx), small(texts("defaults-note")))
    if ctx.person.manager and chosen != GameDefaults():
        message += row(button(texts("defaults-button-reset"), "defaults"))
    return message
