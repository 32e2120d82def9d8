"""Who may read and write a server's decks, and what they are told when a card is refused."""

import discord

from bot.decks.deck import Card
from bot.decks.files.sheets import text_faults
from bot.decks.files.spelling import clean_text
from bot.decks.names import builtin_named
from bot.decks.problems import Problem
from bot.storage.deck_store import DeckSummary
from cogs.discord_api.access import Rights
from cogs.interaction.context import InteractionContext, UserError
from cogs.messages.text import plain, size

MAX_NAME = 32


def require_unmuted(ctx: InteractionContext, *, writing: bool = True) -> None:
    """Refuse someone who may not post here, since a card is posted in its author's stead."""
    interaction, member = ctx.interaction, ctx.interaction.user
    if not isinstance(member, discord.Member):
        raise UserError("server-only")
    in_thread = isinstance(interaction.channel, discord.Thread)
    rights = Rights.of(member, interaction.permissions, in_thread=in_thread)
    if not (rights.writes if writing and not ctx.person.manager else rights.acts):
        raise UserError("decks-muted")


async def readable_decks(ctx: InteractionContext) -> list[DeckSummary]:
    """All the decks for a manager. Others get the open ones, and those that hold cards of theirs."""
    guild_id, decks = ctx.interaction.guild_id or 0, ctx.stores.decks
    every = await decks.summaries(guild_id)
    if ctx.person.manager:
        return every
    theirs = await decks.decks_with_cards_by(guild_id, ctx.person.user_id)
    return [deck for deck in every if deck.open or deck.name in theirs]


async def suggest_readable(ctx: InteractionContext, _: str) -> dict[str, str]:
    return {deck.name: deck.name for deck in await readable_decks(ctx)}


async def name_for_writing(ctx: InteractionContext, given: str) -> str:
    """The name of the deck that a manager means, or one that a new deck may have."""
    if existing := await ctx.stores.decks.name_like(ctx.managed_guild_id, given):
        return existing
    name = " ".join(clean_text(given).split())
    if builtin_named(name):
        raise UserError("decks-built-in-name", name=plain(name, 100))
    if not 0 < size(name) <= MAX_NAME:
        raise UserError("decks-bad-name", limit=MAX_NAME)
    return name


def typed_card(ctx: InteractionContext, typed: str) -> Card:
    """An activity from a form, cleaned and limited as those in a file."""
    text = clean_text(typed)
    if faults := text_faults(text):
        cause, value = faults[0]
        raise UserError("decks-bad-card", problem=plain(Problem(cause, value=value).describe(ctx.texts)))
    return Card("activity", text)
