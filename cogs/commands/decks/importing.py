"""`/spasmager deck import`: reading a file as the manager chooses, and saving what they were shown."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

import discord
from discord import app_commands

from bot.client import Spasmager, calling_discord
from bot.decks.deck import MAX_FILE_BYTES, Deck
from bot.decks.files.layout import Choices
from bot.decks.files.reading import read_deck_file
from bot.decks.files.sheets import Reading
from bot.decks.names import file_stem
from bot.decks.problems import DeckError, Problem, file_too_large
from bot.storage.deck_store import DeckChanged, DeckUpload
from cogs.commands.decks.rights import MAX_NAME, name_for_writing
from cogs.commands.lobby.game_defaults import usual_game_warnings
from cogs.interaction.context import InteractionContext
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.decks import previews as deck_previews
from cogs.messages.decks.reading import choices_from_id, how_it_was_read
from cogs.messages.layout import Message, Upload, button, row, say
from cogs.messages.text import clip, plain


async def import_deck(ctx: InteractionContext, file: discord.Attachment, name: str | None = None) -> None:
    await ctx.acknowledge()
    guild_id = ctx.managed_guild_id
    name = await name_for_writing(ctx, name or await _name_from_file(ctx, file))
    try:
        if file.size > MAX_FILE_BYTES:
            raise file_too_large()
        with calling_discord():
            upload = DeckUpload(name, file.filename, await file.read())
        reading = await _read(ctx, upload, Choices())
    except DeckError as error:
        await ctx.reply(deck_previews.refusal(ctx.texts, error.problems))
        return
    token = await ctx.stores.decks.save_upload(guild_id, upload, ctx.bot.games.now())
    await ctx.reply(await _outcome(ctx, name, reading, token, Choices()))
    await _list_problems(ctx, reading.problems)


async def pick_sheets(ctx: InteractionContext, token: str, choices: str) -> None:
    await _read_again(ctx, token, replace(choices_from_id(choices), sheets=_picked(ctx)))


async def pick_columns(ctx: InteractionContext, token: str, choices: str) -> None:
    await _read_again(ctx, token, replace(choices_from_id(choices), columns=_picked(ctx)))


async def read_as(ctx: InteractionContext, token: str, choices: str) -> None:
    await _read_again(ctx, token, choices_from_id(choices))


async def keep_draft(ctx: InteractionContext, token: str) -> None:
    """Import a previewed deck.

    After the token comes the version that the preview would replace. Older buttons have none.
    """
    await ctx.acknowledge()
    token, _, shown = token.partition(":")
    try:
        name = await ctx.stores.decks.settle_draft(ctx.managed_guild_id, token, keep=True, shown=shown)
    except DeckChanged as now:
        assert now.draft
        preview = await _preview(ctx, now.name, now.draft, token, Message())
        await ctx.rewrite(say(ctx.texts("decks-import-again", name=plain(now.name))) + preview)
    else:
        await ctx.rewrite(ctx.texts("decks-saved", name=plain(name)))


async def discard_draft(ctx: InteractionContext, token: str) -> None:
    await ctx.acknowledge()
    await ctx.stores.decks.settle_draft(ctx.managed_guild_id, token, keep=False)
    await ctx.rewrite(ctx.texts("cancelled"))


def _picked(ctx: InteractionContext) -> frozenset[int]:
    data: Any = ctx.interaction.data
    return frozenset(map(int, data["values"]))


async def _read(ctx: InteractionContext, upload: DeckUpload, choices: Choices) -> Reading:
    return await ctx.services.drawing_threads.slowly(read_deck_file, upload.content, upload.filename, choices)


async def _read_again(ctx: InteractionContext, token: str, choices: Choices) -> None:
    await ctx.acknowledge()
    upload = await ctx.stores.decks.load_upload(ctx.managed_guild_id, token)
    try:
        reading = await _read(ctx, upload, choices)
    except DeckError as error:
        # The preview stays, so that the manager can go on from the choices that worked.
        await ctx.reply(deck_previews.refusal(ctx.texts, error.problems))
        return
    await ctx.rewrite(await _outcome(ctx, upload.name, reading, token, choices))
    await _list_problems(ctx, reading.problems)


async def _outcome(
    ctx: InteractionContext, name: str, reading: Reading, upload: str, choices: Choices
) -> Message:
    """The preview, or the refusal.

    A refusal has the controls too, since the problems may be those of the wrong column.
    """
    texts, how = ctx.texts, how_it_was_read(ctx.texts, reading, upload, choices)
    if reading.problems:
        cancel = row(button(texts("button-cancel"), "discard", upload))
        return deck_previews.refusal(texts, reading.problems) + how + cancel
    token = await ctx.stores.decks.save_draft(ctx.guild_id, name, reading.deck, ctx.bot.games.now(), upload)
    return await _preview(ctx, name, reading.deck, token, how)


async def _preview(ctx: InteractionContext, name: str, deck: Deck, token: str, how: Message) -> Message:
    old, warnings = (
        await ctx.stores.decks.load(ctx.guild_id, name),
        await usual_game_warnings(ctx, name, deck),
    )
    question = deck_previews.import_question(ctx.texts, name, deck, token, old, warnings)
    return deck_previews.first_cards(ctx.texts, name, deck) + how + question


async def _list_problems(ctx: InteractionContext, problems: list[Problem]) -> None:
    """Send all the problems in a file, if they are too many for a message."""
    if len(problems) > deck_previews.PROBLEMS_SHOWN:
        texts = ctx.texts
        lines = "\n".join(problem.describe(texts) for problem in problems)
        listing = Upload(texts("decks-problems-file"), lines.encode("utf-8-sig"))
        await ctx.reply_with_file(texts("decks-more-problems", count=len(problems)), listing)


async def _name_from_file(ctx: InteractionContext, file: discord.Attachment) -> str:
    """Name a deck after its file. An export comes back under its deck's name."""
    # Discord keeps the name in the title when it has dropped letters such as æøå from the file's.
    stem = file.title or PurePath(file.filename).stem
    own = await ctx.stores.decks.summaries(ctx.guild_id)
    exported = [deck.name for deck in own if file_stem(deck.name) == stem]
    return exported[0] if len(exported) == 1 else clip(stem, MAX_NAME)


def add_to(bot: Spasmager, group: app_commands.Group) -> None:
    add_command(group, "import", import_deck)
    add_taps(bot, decksheets=pick_sheets, deckcolumns=pick_columns, deckread=read_as)
    add_taps(bot, discard=discard_draft, **{"import": keep_draft})
