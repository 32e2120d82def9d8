"""Choosing a game's deck in a command or a list."""

from bot.decks.builtin import BUILTIN_DECKS
from bot.i18n import Texts
from bot.storage.deck_choice import USUAL_DECK, DeckChoice, find_deck, own_name_in
from cogs.interaction.context import InteractionContext, UserError
from cogs.messages.text import plain, small


def how_to_play(texts: Texts, name: str, *, alone: bool = False) -> str:
    """Say what to pick for a game. A deck that is still being written needs the built-in cards too."""
    choice = DeckChoice(None if alone else USUAL_DECK.built_in, name)
    return small(texts("decks-how-to-play", deck=plain(choice.label(texts))))


async def require_deck(ctx: InteractionContext, given: str) -> DeckChoice:
    if choice := await find_deck(ctx.stores.decks, ctx.guild_id, given):
        return choice
    raise UserError("no-such-deck", name=plain(own_name_in(given), 100))


async def suggest_decks(ctx: InteractionContext, _: str) -> dict[str, str]:
    own = [deck.name for deck in await ctx.stores.decks.summaries(ctx.interaction.guild_id or 0)]
    choices = [DeckChoice(built_in, name) for built_in in (None, USUAL_DECK.built_in) for name in own]
    built_in = {name: ctx.texts(f"deck-{name}-about") for name in BUILTIN_DECKS}
    return built_in | {choice.value: choice.label(ctx.texts) for choice in choices}
