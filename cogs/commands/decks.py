"""`/spasmager deck …`: a server's own decks."""

from dataclasses import replace
from pathlib import PurePath

import discord
from discord import app_commands

from bot.client import Spasmager, calling_discord, localised
from bot.decks.builtin import BUILTIN_DECKS, builtin_deck
from bot.decks.deck import MAX_CARD_LENGTH, MAX_FILE_BYTES, Deck
from bot.decks.files.reading import read_deck
from bot.decks.files.readings import AmbiguousFile
from bot.decks.files.spelling import clean_text
from bot.decks.files.writing import write_deck, write_template
from bot.decks.names import builtin_named, file_stem, is_reserved, matching_name
from bot.decks.problems import DeckError, file_too_large
from bot.storage.deck_store import VERSION_LENGTH, DeckChanged
from cogs.commands import deck_cards
from cogs.commands.deck_choice import USUAL_DECK
from cogs.commands.deck_rights import changing_deck, require_unmuted, typed_card
from cogs.interaction import forms
from cogs.interaction.context import Call, Mistake
from cogs.interaction.routing import add_command, add_taps
from cogs.messages import deck_previews
from cogs.messages.deck_cards import browse_button, invitation
from cogs.messages.layout import Style, Upload, button, component_id, row, say
from cogs.messages.text import clip, plain, size, small

MAX_NAME = 32
_PROBLEMS_SHOWN = 10


async def import_deck(call: Call, file: discord.Attachment, name: str | None = None) -> None:
    await call.acknowledge()
    guild_id, decks = call.managed_guild_id, call.stores.decks
    name = await _name_for_writing(call, name or await _name_from_file(call, file))
    try:
        if file.size > MAX_FILE_BYTES:
            raise file_too_large()
        with calling_discord():
            content = await file.read()
        deck = await call.services.painter.slowly(read_deck, content, file.filename)
    except AmbiguousFile as readings:
        tokens = await decks.save_drafts(guild_id, name, [*readings.decks.values()], call.bot.games.now())
        old = await decks.load(guild_id, name)
        await call.reply(deck_previews.preview_readings(call.words, name, readings.decks, tokens, old))
    except DeckError as error:
        await _report(call, error)
    else:
        token = await decks.save_draft(guild_id, name, deck, call.bot.games.now())
        await call.reply(
            deck_previews.preview(call.words, name, deck, token, await decks.load(guild_id, name))
        )


async def keep_draft(call: Call, token: str) -> None:
    """After the token comes the version that the preview would replace. Older buttons have none."""
    await call.acknowledge()
    token, _, shown = token.partition(":")
    try:
        name = await call.stores.decks.settle_draft(call.managed_guild_id, token, keep=True, shown=shown)
    except DeckChanged as now:
        assert now.draft
        preview = deck_previews.preview(call.words, now.name, now.draft, token, now.deck)
        await call.rewrite(say(call.words("decks-import-again", name=plain(now.name))) + preview)
    else:
        await call.rewrite(call.words("decks-saved", name=plain(name)))


async def discard_draft(call: Call, token: str) -> None:
    await call.acknowledge()
    await call.stores.decks.settle_draft(call.managed_guild_id, token, keep=False)
    await call.rewrite(call.words("cancelled"))


async def add(call: Call, name: str) -> None:
    require_unmuted(call)
    name = await (_name_for_writing if call.person.manager else _open_deck_named)(call, name)
    field = forms.text_field(call.words("decks-form-text"), MAX_CARD_LENGTH)
    hint = discord.ui.TextDisplay[discord.ui.LayoutView](small(call.words("decks-names-hint")))
    await forms.open_form(call, component_id("card", name), call.words("decks-form-title"), field, hint)


async def add_card(call: Call, name: str) -> None:
    text = forms.submitted_text(call)
    await call.acknowledge()
    require_unmuted(call)
    card, person, words, decks = typed_card(call, text), call.person, call.words, call.stores.decks
    before = await decks.load(call.guild_id, name)
    with changing_deck(name):
        deck = await decks.add_card(
            call.guild_id, name, card, author=person.user_id, only_if_open=not person.manager
        )
    outcome = "cards-repeated" if deck == before else "decks-card-added"
    added = say(
        words(outcome, name=plain(name), count=len(deck.activities)),
        f"> {plain(card.text, 600)}",
    )
    how_to_play = small(words("decks-how-to-play", mix=plain(_mix_label(call, name))))
    added += say(*deck_previews.warnings(words, Deck((card,))), how_to_play)
    another = button(words("decks-button-add-another"), "add", name, style=Style.success)
    await call.reply(added + row(another, browse_button(words, name)))


async def open_deck(call: Call, name: str) -> None:
    """The reply is the invitation to the channel."""
    name = await _name_for_writing(call, name)
    require_unmuted(call)
    # Before the public answer is begun, so that a refusal is private.
    await call.stores.decks.set_open(call.guild_id, name, is_open=True)
    await call.reply(invitation(call.words, name, _mix_label(call, name)), private=False)


async def close_deck(call: Call, name: str) -> None:
    await call.acknowledge()
    name, _ = await _own_deck(call, name)
    await call.stores.decks.set_open(call.guild_id, name, is_open=False)
    await call.reply(call.words("decks-closed", name=plain(name)))


async def export(call: Call, name: str) -> None:
    await call.acknowledge()
    words = call.words
    is_own = await call.stores.decks.name_like(call.managed_guild_id, name)
    if not is_own and (built_in := builtin_named(name)):
        name, deck = words(f"deck-{built_in}"), builtin_deck(built_in, words.language)
        # The prefix makes it a name that the file can be imported under.
        text, stem = words("decks-exported-built-in", name=name), file_stem(f"spasmager {name}")
    else:
        name, deck = await _own_deck(call, name)
        if not deck.cards:
            raise Mistake("decks-empty", name=plain(name))
        text, stem = words("decks-exported", name=plain(name)), file_stem(name)
    workbook = await call.services.painter.slowly(write_deck, deck, words.language)
    await call.reply_with_file(text, Upload(f"{stem}.xlsx", workbook))


async def template(call: Call) -> None:
    await call.acknowledge()
    call.require_manager()
    workbook = await call.services.painter.slowly(write_template, call.words.language)
    text = f"{call.words('decks-template')} {call.words('decks-names-hint')}"
    await call.reply_with_file(text, Upload("spasmager.xlsx", workbook))


async def delete(call: Call, name: str) -> None:
    await call.acknowledge()
    await call.reply(deck_previews.deletion_question(call.words, *await _own_deck(call, name)))


async def delete_confirmed(call: Call, name: str) -> None:
    """After the name comes the version that was shown. Older buttons have none, and so ask again."""
    await call.acknowledge()
    # A name may hold colons, but is never longer than a version.
    name, shown = name.rsplit(":", 1) if len(name) > VERSION_LENGTH else (name, "")
    try:
        existed = await call.stores.decks.delete(call.managed_guild_id, name, shown=shown)
    except DeckChanged as now:
        question = deck_previews.deletion_question(call.words, name, now.deck)
        await call.rewrite(say(call.words("decks-delete-again", name=plain(name))) + question)
    else:
        await call.rewrite(
            call.words("decks-deleted" if existed else "decks-already-deleted", name=plain(name))
        )


async def suggest_own_decks(call: Call, _: str) -> dict[str, str]:
    return {
        deck.name: deck.name for deck in await call.stores.decks.summaries(call.interaction.guild_id or 0)
    }


async def _suggest_all_decks(call: Call, typed: str) -> dict[str, str]:
    built_in = {name: call.words(f"deck-{name}-about") for name in BUILTIN_DECKS}
    return await suggest_own_decks(call, typed) | built_in


async def _suggest_open_decks(call: Call, _: str) -> dict[str, str]:
    return {name: name for name in await call.stores.decks.open_decks(call.interaction.guild_id or 0)}


async def _suggest_writable_decks(call: Call, typed: str) -> dict[str, str]:
    return await (suggest_own_decks if call.person.manager else _suggest_open_decks)(call, typed)


def _mix_label(call: Call, name: str) -> str:
    return replace(USUAL_DECK, own=name).label(call.words)


async def _open_deck_named(call: Call, given: str) -> str:
    if name := matching_name(given, await call.stores.decks.open_decks(call.guild_id)):
        return name
    raise Mistake("decks-not-open", name=plain(given, 100))


async def _own_deck(call: Call, given: str) -> tuple[str, Deck]:
    guild_id, decks = call.managed_guild_id, call.stores.decks
    if (name := await decks.name_like(guild_id, given)) and (deck := await decks.load(guild_id, name)):
        return name, deck
    raise Mistake("decks-built-in-name" if builtin_named(given) else "decks-unknown", name=plain(given, 100))


async def _name_from_file(call: Call, file: discord.Attachment) -> str:
    """An export comes back under its deck's name."""
    # Discord keeps the name in the title when it has dropped letters such as æøå from the file's.
    stem = file.title or PurePath(file.filename).stem
    own = await call.stores.decks.summaries(call.guild_id)
    exported = [deck.name for deck in own if file_stem(deck.name) == stem]
    return exported[0] if len(exported) == 1 else clip(stem, MAX_NAME)


async def _name_for_writing(call: Call, given: str) -> str:
    if existing := await call.stores.decks.name_like(call.managed_guild_id, given):
        return existing
    name = " ".join(clean_text(given).split())
    if not 0 < size(name) <= MAX_NAME:
        raise Mistake("decks-bad-name", limit=MAX_NAME)
    if is_reserved(name):
        raise Mistake("decks-built-in-name", name=plain(name))
    return name


async def _report(call: Call, error: DeckError) -> None:
    """All the problems at once: in a file, if they are too many for a message."""
    problems = [problem.describe(call.words) for problem in error.problems]
    shown = (f"- {plain(line, 330)}" for line in problems[:_PROBLEMS_SHOWN])
    await call.reply(say(call.words("decks-refused"), *shown))
    if len(problems) > _PROBLEMS_SHOWN:
        listing = Upload("errors.txt", "\n".join(problems).encode("utf-8-sig"))
        await call.reply_with_file(call.words("decks-more-problems", count=len(problems)), listing)


async def setup(bot: Spasmager) -> None:
    group = app_commands.Group(name=localised("command-deck"), description=localised("command-deck-about"))
    bot.slash.add_command(group)
    add_command(group, "import", import_deck)
    add_command(group, "add", add, name=_suggest_writable_decks)
    deck_cards.add_to(bot, group)
    add_command(group, "open", open_deck, name=suggest_own_decks)
    add_command(group, "close", close_deck, name=_suggest_open_decks)
    add_command(group, "export", export, name=_suggest_all_decks)
    add_command(group, "delete", delete, name=suggest_own_decks)
    add_command(group, "template", template)
    add_taps(
        bot, add=add, card=add_card, discard=discard_draft, delete=delete_confirmed, **{"import": keep_draft}
    )
