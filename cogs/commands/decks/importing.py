"""`/spasmager deck import`: reading a file as the manager chooses, and saving what they were shown."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

import discord
from discord import app_commands

from bot.client import Spasmager, calling_discord
from bot.decks.deck import ENOUGH_ACTIVITIES, MAX_FILE_BYTES, Deck
from bot.decks.files.layout import Choices
from bot.decks.files.reading import read_deck_file
from bot.decks.names import file_stem
from bot.decks.problems import Cause, DeckError, Problem
from bot.storage.deck_store import DeckChanged, DeckUpload
from cogs.commands.decks.choice import how_to_play
from cogs.commands.decks.rights import MAX_NAME, name_for_writing, suggest_readable
from cogs.commands.lobby.game_defaults import usual_game_warnings
from cogs.interaction.context import InteractionContext
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.decks import previews as deck_previews
from cogs.messages.decks.reading import choices_from_id, how_it_was_read
from cogs.messages.layout import Message, Upload, button, row, say
from cogs.messages.text import clip, plain


async def import_deck(ctx: InteractionContext, file: discord.Attachment, name: str | None = None) -> None:
    await ctx.acknowledge()
    name = await name_for_writing(ctx, name or await _name_from_file(ctx, file))
    if file.size > MAX_FILE_BYTES:
        await ctx.reply(deck_previews.refusal(ctx.texts, [Problem(Cause.FILE_TOO_LARGE)]))
        return
    with calling_discord():
        content = await file.read()
    await _show_reading(ctx, DeckUpload(name, file.filename, content), Choices())


async def pick_sheets(ctx: InteractionContext, token: str, choices: str) -> None:
    await _read_again(ctx, token, replace(choices_from_id(choices), sheets=_picked(ctx)))


async def pick_columns(ctx: InteractionContext, token: str, choices: str) -> None:
    await _read_again(ctx, token, replace(choices_from_id(choices), columns=_picked(ctx)))


async def read_as(ctx: InteractionContext, token: str, choices: str) -> None:
    await _read_again(ctx, token, choices_from_id(choices))


async def keep_draft(ctx: InteractionContext, token: str) -> None:
    """Import a previewed deck. After the token comes the version that it replaces, except in old buttons."""
    await ctx.acknowledge()
    token, _, shown = token.partition(":")
    try:
        name = await ctx.stores.decks.settle_draft(ctx.managed_guild_id, token, keep=True, shown=shown)
    except DeckChanged as now:
        assert now.draft
        preview = await _preview(ctx, now.name, now.draft, token, Message())
        await ctx.rewrite(say(ctx.texts("decks-import-again", name=plain(now.name))) + preview)
    else:
        await _say_saved(ctx, name)


async def add_draft(ctx: InteractionContext, token: str) -> None:
    await ctx.acknowledge()
    name = await ctx.stores.decks.settle_draft(ctx.managed_guild_id, token, keep=True, add=True)
    await _say_saved(ctx, name)


async def discard_draft(ctx: InteractionContext, token: str) -> None:
    await ctx.acknowledge()
    await ctx.stores.decks.settle_draft(ctx.managed_guild_id, token, keep=False)
    await ctx.rewrite(ctx.texts("cancelled"))


def _picked(ctx: InteractionContext) -> frozenset[int]:
    data: Any = ctx.interaction.data
    return frozenset(map(int, data["values"]))


async def _read_again(ctx: InteractionContext, token: str, choices: Choices) -> None:
    await ctx.acknowledge()
    await _show_reading(ctx, await ctx.stores.decks.load_upload(ctx.managed_guild_id, token), choices, token)


async def _show_reading(
    ctx: InteractionContext, upload: DeckUpload, choices: Choices, token: str = ""
) -> None:
    """Show the preview or the refusal. An upload that has no `token` yet is saved, if it can be read."""
    texts, decks, now = ctx.texts, ctx.stores.decks, ctx.bot.games.now()
    try:
        reading = await ctx.services.drawing_threads.slowly(
            read_deck_file, upload.content, upload.filename, choices
        )
    except DeckError as error:
        # Any preview stays, so that the manager can go on from the choices that worked.
        await ctx.reply(deck_previews.refusal(texts, error.problems))
        return
    token = token or await decks.save_upload(ctx.guild_id, upload, now)
    how, problems = how_it_was_read(texts, reading, token, choices), reading.problems
    if problems:
        # With the controls, since the problems may be those of the wrong column.
        cancel = row(button(texts("button-cancel"), "discard", token))
        await ctx.rewrite(deck_previews.refusal(texts, problems) + how + cancel)
    else:
        draft = await decks.save_draft(ctx.guild_id, upload.name, reading.deck, now, token)
        await ctx.rewrite(await _preview(ctx, upload.name, reading.deck, draft, how))
    if len(problems) > deck_previews.PROBLEMS_SHOWN:
        lines = "\n".join(problem.describe(texts) for problem in problems)
        listing = Upload(texts("decks-problems-file"), lines.encode("utf-8-sig"))
        await ctx.reply_with_file(texts("decks-more-problems", count=len(problems)), listing)


async def _preview(ctx: InteractionContext, name: str, deck: Deck, token: str, how: Message) -> Message:
    old = await ctx.stores.decks.load(ctx.guild_id, name)
    warnings = await usual_game_warnings(ctx, name, deck)
    question = deck_previews.import_question(ctx.texts, name, deck, token, old, warnings)
    return deck_previews.first_cards(ctx.texts, name, deck) + how + question


async def _say_saved(ctx: InteractionContext, name: str) -> None:
    deck = await ctx.stores.decks.load(ctx.guild_id, name) or Deck(())
    # A deck of grade cards alone gets the built-in activities anyway.
    advice = how_to_play(ctx.texts, name, alone=not 0 < len(deck.activities) < ENOUGH_ACTIVITIES)
    await ctx.rewrite(say(ctx.texts("decks-saved", name=plain(name)), advice))


async def _name_from_file(ctx: InteractionContext, file: discord.Attachment) -> str:
    """Name a deck after its file. An export comes back under its deck's name."""
    # Discord keeps the name in the title when it has dropped letters such as æøå from the file's.
    stem = file.title or PurePath(file.filename).stem
    own = await ctx.stores.decks.summaries(ctx.guild_id)
    exported = [deck.name for deck in own if file_stem(deck.name) == stem]
    return exported[0] if len(exported) == 1 else clip(stem, MAX_NAME)


def add_to(bot: Spasmager, group: app_commands.Group) -> None:
    add_command(group, "import", import_deck, name=suggest_readable)
    add_taps(bot, decksheets=pick_sheets, deckcolumns=pick_columns, deckread=read_as)
    add_taps(bot, discard=discard_draft, importmore=add_draft, **{"import": keep_draft})
