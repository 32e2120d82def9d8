"""Who may read and write a server's decks, and what they are told when a card is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.decks.deck import Card
from bot.decks.files.reading import read_activity
from bot.decks.problems import DeckError
from bot.storage.deck_store import CardChanged, DeckClosed, DeckSummary, RepeatedCard
from cogs.discord_api.access import Rights
from cogs.interaction.context import Call, Mistake
from cogs.messages.text import plain


def require_unmuted(call: Call, *, writing: bool = True) -> None:
    """A card is posted in its author's stead, so whoever may not post here may not write one."""
    interaction, member = call.interaction, call.interaction.user
    if not isinstance(member, discord.Member):
        raise Mistake("server-only")
    in_thread = isinstance(interaction.channel, discord.Thread)
    rights = Rights.of(member, interaction.permissions, in_thread=in_thread)
    if not (rights.writes if writing and not call.person.manager else rights.acts):
        raise Mistake("decks-muted")


async def readable_decks(call: Call) -> list[DeckSummary]:
    """For a member: the open decks, and the closed ones that hold cards of theirs."""
    guild_id, decks = call.interaction.guild_id or 0, call.stores.decks
    every = await decks.summaries(guild_id)
    if call.person.manager:
        return every
    theirs = await decks.decks_with_cards_by(guild_id, call.person.user_id)
    return [deck for deck in every if deck.open or deck.name in theirs]


def typed_card(call: Call, text: str) -> Card:
    try:
        return read_activity(text)
    except DeckError as error:
        raise Mistake("decks-bad-card", problem=plain(error.problems[0].describe(call.words))) from None


@contextmanager
def changing_deck(name: str) -> Iterator[None]:
    """Puts the store's refusals into words."""
    try:
        yield
    except DeckClosed:
        raise Mistake("decks-not-open", name=plain(name, 100)) from None
    except CardChanged:
        raise Mistake("cards-changed") from None
    except RepeatedCard:
        raise Mistake("cards-repeated", name=plain(name)) from None
