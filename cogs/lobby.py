"""`/spasmager new`, and the lobby's buttons."""

from datetime import timedelta
from typing import Any, Literal

from discord import app_commands

from bot.boards import BOARDS, load_board
from bot.client import Spasmager, localised
from bot.decks.builtin import BUILTIN_DECKS, builtin_deck, with_builtin_cards
from bot.decks.names import builtin_named
from bot.engine.variant import Variant
from bot.i18n import LANGUAGES, Words
from bot.table import actions
from bot.table.clock import DAYS_LIMIT, LIVE_LIMIT
from bot.table.state import Pace, Setup
from cogs.common.call import Call, Mistake
from cogs.common.routing import Handler, add_command, add_taps
from cogs.common.venues import thread_advice, venue_here
from cogs.common.zone_offer import offer_zone, zone_offer
from cogs.messages.layout import say
from cogs.messages.text import plain


async def new(
    call: Call,
    variant: Literal[1, 2] = 2,
    board: str = "short",
    pace: Literal["days", "live"] = "days",
    language: str | None = None,
    limit: Literal["12", "24", "72", "none"] | None = None,
    deck: str = "mixed",
) -> None:
    await call.acknowledge()
    language = language or call.words.language
    call.words = Words(call.person.language or language)
    venue = venue_here(call)
    time_limit = None if call.bot.settings.demo else _time_limit(pace, limit)
    deck_name, card_set = await _freeze_deck(call, deck, language)
    setup = Setup(Variant(variant), load_board(board), pace, language, time_limit, deck_name)
    call.game_id = await call.bot.games.create(venue, call.person, setup, card_set)
    await call.services.sender.deliver(call.game_id)
    opened = say(call.words("lobby-opened"), *thread_advice(call))
    await call.reply(opened + await zone_offer(call, await call.stores.games.load(call.game_id)))


def _time_limit(pace: Pace, chosen: str | None) -> timedelta | None:
    if chosen == "none":
        return None
    if pace == "live" and chosen:
        raise Mistake("live-limit")
    return LIVE_LIMIT if pace == "live" else timedelta(hours=int(chosen)) if chosen else DAYS_LIMIT


async def _freeze_deck(call: Call, given: str, language: str) -> tuple[str, str]:
    """The deck's name, and the card set that the game will keep."""
    decks = call.stores.decks
    if name := await decks.name_like(call.guild_id, given):
        own = await decks.load(call.guild_id, name)
        if own:
            return name, await decks.freeze(with_builtin_cards(own, language), call.guild_id)
    if name := builtin_named(given):
        return name, await decks.freeze(builtin_deck(name, language), None)
    raise Mistake("no-such-deck", name=plain(given, 100))


async def suggest_decks(call: Call, _: str) -> dict[str, str]:
    own = await call.stores.decks.summaries(call.interaction.guild_id or 0)
    built_in = {name: call.words(f"deck-{name}-about") for name in BUILTIN_DECKS}
    return built_in | {deck.name: deck.name for deck in own}


def _lobby_button(action: actions.AnyAction) -> Handler:
    async def tap(call: Call, game_id: int) -> None:
        await call.acknowledge()
        record = await call.act(game_id, action)
        if record.table.seat_of(record.number_of(call.person.user_id)):
            await offer_zone(call, record)

    return tap


async def colour(call: Call, game_id: int) -> None:
    await call.acknowledge()
    data: Any = call.interaction.data
    await offer_zone(call, await call.act(game_id, actions.Join(data["values"][0])))


async def start(call: Call, game_id: int) -> None:
    await call.acknowledge()
    await call.tap(game_id, actions.Start())


async def setup(bot: Spasmager) -> None:
    app_commands.choices(
        board=[
            app_commands.Choice(name=localised(f"choice-board-{name}", name), value=name) for name in BOARDS
        ],
        language=[app_commands.Choice(name=Words(code)("language-name"), value=code) for code in LANGUAGES],
    )(add_command(bot.slash, "new", new, deck=suggest_decks))
    add_taps(
        bot,
        join=_lobby_button(actions.Join()),
        youngest=_lobby_button(actions.ClaimYoungest()),
        leave=_lobby_button(actions.Leave(lobby_only=True)),
        computer=_lobby_button(actions.AddComputer()),
        uncomputer=_lobby_button(actions.RemoveComputer()),
        colour=colour,
        start=start,
    )
