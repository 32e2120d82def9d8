"""`/spasmager defaults`: the game that a bare `/spasmager new` opens on a server."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from bot.boards import BOARDS
from bot.engine.game import MIN_PLAYERS
from bot.engine.variant import Variant
from bot.storage.server_store import GameDefaults
from bot.table.refusals import Refusal, Refused
from bot.table.state import Pace
from cogs.commands.deck_choice import USUAL_DECK, DeckChoice, find_deck, playable_cards, require_deck
from cogs.interaction.context import Call
from cogs.messages.layout import Message, button, row, say
from cogs.messages.text import plain, small


@dataclass(frozen=True)
class UsualGame:
    """`lost_deck` is the name of a default deck that has been deleted."""

    deck: DeckChoice
    board: str
    variant: Variant
    pace: Pace
    lost_deck: str | None = None

    def notes(self, call: Call) -> list[str]:
        return [call.words("defaults-lost-deck", name=plain(self.lost_deck))] if self.lost_deck else []


async def usual_game(call: Call, chosen: GameDefaults | None = None) -> UsualGame:
    """The server's defaults, and the bot's own where it has none or they are gone."""
    chosen = chosen or await call.stores.servers.game_defaults(call.guild_id)
    deck = await find_deck(call, chosen.deck) if chosen.deck else None
    return UsualGame(
        deck or USUAL_DECK,
        chosen.board if chosen.board in BOARDS else "short",
        Variant(chosen.variant or 2),
        chosen.pace or "days",
        None if deck else chosen.deck and chosen.deck.removesuffix(f" + {USUAL_DECK.value}"),
    )


async def defaults(
    call: Call,
    deck: str | None = None,
    board: str | None = None,
    variant: Literal[1, 2] | None = None,
    pace: Literal["days", "live"] | None = None,
) -> None:
    await call.acknowledge()
    servers = call.stores.servers
    chosen = await servers.game_defaults(call.guild_id)
    given = asdict(GameDefaults(deck, board, variant, pace))
    changes: dict[str, Any] = {name: value for name, value in given.items() if value}
    if changes:
        call.require_manager()
        if deck:
            changes["deck"] = (await require_deck(call, deck)).value
        chosen = replace(chosen, **changes)
        await _check_playable(call, await usual_game(call, chosen))
        await servers.set_game_defaults(call.guild_id, chosen)
    await call.reply(await _overview(call, chosen, changed=bool(changes)))


async def reset(call: Call) -> None:
    """The reply says what the defaults were, so that they can be chosen again."""
    await call.acknowledge()
    guild_id, before = call.managed_guild_id, await usual_game(call)
    await call.stores.servers.set_game_defaults(guild_id, GameDefaults())
    was = say(small(call.words("defaults-were", choices=" · ".join(_choices(call, before)))))
    await call.rewrite(await _overview(call, GameDefaults(), changed=True) + was)


async def _check_playable(call: Call, usual: UsualGame) -> None:
    grades = len((await playable_cards(call, usual.deck, call.words.language)).grades)
    if not usual.variant.can_deal(grades, MIN_PLAYERS):
        raise Refused(Refusal.DECK_TOO_SMALL, cards=grades, players=MIN_PLAYERS)


def _choices(call: Call, usual: UsualGame) -> list[str]:
    words = call.words
    board = words.get(f"board-name-{usual.board}") or plain(usual.board)
    return [
        words("defaults-deck", deck=plain(usual.deck.label(words))),
        words("defaults-board", board=board),
        words("defaults-variant", variant=int(usual.variant)),
        words("defaults-pace", pace=usual.pace),
    ]


async def _overview(call: Call, chosen: GameDefaults, *, changed: bool) -> Message:
    words, usual = call.words, await usual_game(call, chosen)
    message = say(
        words("defaults-title", changed=int(changed)),
        *(f"- {choice}" for choice in _choices(call, usual)),
    )
    message += say(*usual.notes(call), small(words("defaults-note")))
    if call.person.manager and chosen != GameDefaults():
        message += row(button(words("defaults-button-reset"), "defaults"))
    return message
