"""`/spasmager deck …`: a server's own decks."""

import re
from pathlib import PurePath

import discord
from discord import app_commands

from bot.client import Spasmager, localised
from bot.decks.builtin import BUILTIN_DECKS, builtin_deck, with_builtin_cards
from bot.decks.deck import MAX_CARD_LENGTH, MAX_DECKS, MAX_FILE_BYTES, Deck
from bot.decks.problems import DeckError, file_too_large
from bot.decks.reading import read_activity, read_deck
from bot.decks.writing import write_deck, write_template
from bot.engine.game import players_served
from cogs.common import forms
from cogs.common.call import Call, Mistake
from cogs.common.confirming import confirm
from cogs.common.routing import add_command, add_taps
from cogs.messages.layout import Message, Style, Upload, button, component_id, row, say
from cogs.messages.text import clip, plain, size, small

MAX_NAME = 32
_PROBLEMS_SHOWN, _CARDS_SHOWN = 10, 3


async def import_deck(call: Call, file: discord.Attachment, name: str | None = None) -> None:
    await call.acknowledge()
    guild_id, words = call.managed_guild_id, call.words
    name = await _name_for_writing(call, name or clip(PurePath(file.filename).stem, MAX_NAME))
    try:
        if file.size > MAX_FILE_BYTES:
            raise file_too_large()
        deck = await call.services.painter.slowly(read_deck, await file.read(), file.filename)
    except DeckError as error:
        await _report(call, error)
        return
    replaces = await call.stores.decks.name_like(guild_id, name)
    token = await call.stores.decks.save_draft(guild_id, name, deck, call.bot.games.now())
    keep = button(words("button-import"), "import", token, style=Style.success)
    preview = _preview(call, name, deck) + say(words("deck-replaces" if replaces else "deck-unchanged"))
    await call.reply(preview + row(keep, button(words("button-cancel"), "discard", token)))


async def keep_draft(call: Call, token: str) -> None:
    await call.acknowledge()
    name = await call.stores.decks.settle_draft(call.managed_guild_id, token, keep=True)
    await call.rewrite(call.words("deck-saved", name=plain(name)))


async def discard_draft(call: Call, token: str) -> None:
    await call.acknowledge()
    await call.stores.decks.settle_draft(call.managed_guild_id, token, keep=False)
    await call.rewrite(call.words("cancelled"))


async def add(call: Call, name: str) -> None:
    name = await _name_for_writing(call, name)
    field = forms.text_field(call.words("form-card-text"), MAX_CARD_LENGTH)
    await forms.open_form(call, component_id("card", name), call.words("form-card-title"), field)


async def add_card(call: Call, name: str) -> None:
    text = forms.submitted_text(call)
    await call.acknowledge()
    guild_id = call.managed_guild_id
    try:
        card = read_activity(text)
    except DeckError as error:
        raise Mistake("bad-card", problem=plain(error.problems[0].describe(call.words))) from None
    deck = await call.stores.decks.add_card(guild_id, name, card)
    added = say(
        call.words("deck-card-added", name=plain(name), count=len(deck.activities)), f"> {plain(text, 600)}"
    )
    await call.reply(added + row(button(call.words("button-add-another"), "add", name)))


async def export(call: Call, name: str) -> None:
    await call.acknowledge()
    guild_id, language = call.managed_guild_id, call.words.language
    if name in BUILTIN_DECKS:
        deck: Deck | None = builtin_deck(name, language)
    else:
        name = await _existing_name(call, name)
        deck = await call.stores.decks.load(guild_id, name)
    assert deck
    workbook = await call.services.painter.slowly(write_deck, deck, language)
    await call.reply_with_file(
        call.words("deck-exported", name=plain(name)), Upload(_filename(name), workbook)
    )


async def template(call: Call) -> None:
    await call.acknowledge()
    call.require_manager()
    workbook = await call.services.painter.slowly(write_template, call.words.language)
    await call.reply_with_file(call.words("deck-template"), Upload("spasmager.xlsx", workbook))


async def list_decks(call: Call) -> None:
    await call.acknowledge()
    own, words = await call.stores.decks.summaries(call.managed_guild_id), call.words
    lines = [words("deck-list-title", count=len(own), limit=MAX_DECKS)]
    lines += [
        words("deck-list-row", name=plain(d.name), activities=d.activities, grades=d.grades) for d in own
    ]
    await call.reply(say(*lines, small(words("deck-list-note"))))


async def delete(call: Call, name: str) -> None:
    await call.acknowledge()
    name = await _existing_name(call, name)
    question = call.words("confirm-delete-deck", name=plain(name))
    await confirm(call, question, call.words("button-delete-deck"), "delete", name)


async def delete_confirmed(call: Call, name: str) -> None:
    await call.acknowledge()
    if not await call.stores.decks.delete(call.managed_guild_id, name):
        raise Mistake("no-such-deck", name=plain(name))
    await call.rewrite(call.words("deck-deleted", name=plain(name)))


async def suggest_own_decks(call: Call, _: str) -> dict[str, str]:
    return {
        deck.name: deck.name for deck in await call.stores.decks.summaries(call.interaction.guild_id or 0)
    }


async def _existing_name(call: Call, given: str) -> str:
    name = await call.stores.decks.name_like(call.managed_guild_id, given)
    if name is None:
        raise Mistake("no-such-deck", name=plain(given, 100))
    return name


async def _name_for_writing(call: Call, given: str) -> str:
    guild_id, name = call.managed_guild_id, " ".join(given.split())
    if not 0 < size(name) <= MAX_NAME:
        raise Mistake("bad-deck-name", limit=MAX_NAME)
    if name.casefold() in BUILTIN_DECKS:
        raise Mistake("built-in-deck-name", name=plain(name))
    return await call.stores.decks.name_like(guild_id, name) or name


def _preview(call: Call, name: str, deck: Deck) -> Message:
    words, playable = call.words, with_builtin_cards(deck, call.words.language)
    lines = [words("deck-preview", name=plain(name)), words("deck-activities", count=len(deck.activities))]
    lines += [f"> {plain(card.text, 200)}" for card in deck.activities[:_CARDS_SHOWN]]
    lines.append(words("deck-grades", count=len(deck.grades)))
    lines += [
        f"> **{card.grade}** ({card.effect}) {plain(card.text, 200)}" for card in deck.grades[:_CARDS_SHOWN]
    ]
    return say(*lines, words("deck-serves", players=players_served(len(playable.grades))))


async def _report(call: Call, error: DeckError) -> None:
    """All the problems at once: in a file, if they are too many for a message."""
    problems = [problem.describe(call.words) for problem in error.problems]
    shown = (f"- {plain(line, 330)}" for line in problems[:_PROBLEMS_SHOWN])
    await call.reply(say(call.words("deck-refused"), *shown))
    if len(problems) > _PROBLEMS_SHOWN:
        listing = Upload("errors.txt", "\n".join(problems).encode("utf-8-sig"))
        await call.reply_with_file(call.words("deck-more-problems", count=len(problems)), listing)


def _filename(name: str) -> str:
    """Discord drops other letters from a file's name."""
    spelt = name.casefold().translate({ord("æ"): "ae", ord("ø"): "oe", ord("å"): "aa"})
    return ("-".join(re.findall(r"[a-z0-9]+", spelt)) or "deck") + ".xlsx"


async def setup(bot: Spasmager) -> None:
    group = app_commands.Group(name=localised("command-deck"), description=localised("command-deck-about"))
    bot.slash.add_command(group)
    add_command(group, "import", import_deck)
    for command in (add, export, delete):
        add_command(group, command.__name__, command, name=suggest_own_decks)
    add_command(group, "list", list_decks)
    add_command(group, "template", template)
    add_taps(
        bot, add=add, card=add_card, discard=discard_draft, delete=delete_confirmed, **{"import": keep_draft}
    )
