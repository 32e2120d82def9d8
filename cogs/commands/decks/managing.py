"""`/spasmager deck …`: a server's own decks."""

import discord
from discord import app_commands

from bot.client import Spasmager, localised
from bot.decks.builtin import BUILTIN_DECKS, builtin_deck
from bot.decks.deck import MAX_CARD_LENGTH, Deck
from bot.decks.files.writing import write_deck, write_template
from bot.decks.names import builtin_named, file_stem, matching_name
from bot.storage.deck_store import VERSION_LENGTH, DeckChanged
from cogs.commands.decks import cards as deck_cards
from cogs.commands.decks import importing as deck_import
from cogs.commands.decks.choice import how_to_play
from cogs.commands.decks.rights import name_for_writing, require_unmuted, suggest_readable, typed_card
from cogs.commands.lobby.game_defaults import usual_game_warnings
from cogs.interaction import forms
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.decks import previews as deck_previews
from cogs.messages.decks.cards import browse_button, call_to_write
from cogs.messages.layout import Message, Style, Upload, button, component_id, row, say, with_local_commands
from cogs.messages.text import plain, small


async def add(ctx: InteractionContext, name: str) -> None:
    """Add a card to a deck. A manager's card may make a new deck."""
    if ctx.person.manager and not await ctx.stores.decks.name_like(ctx.guild_id, name):
        require_unmuted(ctx)
        await _open_card_form(ctx, "card", await name_for_writing(ctx, name))
    else:
        await add_to_existing(ctx, name)


async def add_to_existing(ctx: InteractionContext, given: str) -> None:
    require_unmuted(ctx)
    if not (name := matching_name(given, await _writable_decks(ctx))):
        raise UserError("decks-unknown" if ctx.person.manager else "decks-not-open", name=plain(given, 100))
    await _open_card_form(ctx, "cardfor", name)


async def _open_card_form(ctx: InteractionContext, action: str, name: str) -> None:
    field = forms.text_field(ctx.texts("decks-form-text"), MAX_CARD_LENGTH)
    hint = discord.ui.TextDisplay[discord.ui.LayoutView](small(ctx.texts("decks-names-hint")))
    await forms.open_form(ctx, component_id(action, name), ctx.texts("decks-form-title"), field, hint)


async def add_card(ctx: InteractionContext, name: str) -> None:
    await _save_card(ctx, name, may_create=True)


async def add_card_to_existing(ctx: InteractionContext, name: str) -> None:
    await _save_card(ctx, name, may_create=False)


async def _save_card(ctx: InteractionContext, name: str, *, may_create: bool) -> None:
    text = forms.submitted_text(ctx)
    await ctx.acknowledge()
    require_unmuted(ctx)
    card, person, texts, decks = typed_card(ctx, text), ctx.person, ctx.texts, ctx.stores.decks
    before = await decks.load(ctx.guild_id, name)
    if before is None and person.manager and not may_create:
        raise UserError("decks-unknown", name=plain(name))
    deck = await decks.add_card(
        ctx.guild_id, name, card, author=person.user_id, only_if_open=not person.manager
    )
    outcome = "cards-repeated" if deck == before else "decks-card-added"
    added = say(texts(outcome, name=plain(name), count=len(deck.activities)), f"> {plain(card.text, 600)}")
    added += say(*deck_previews.warnings(texts, Deck((card,))), how_to_play(texts, name))
    another = button(texts("decks-button-add-another"), "add", name, style=Style.success)
    await ctx.reply(added + row(another, browse_button(texts, name)))


async def open_deck(ctx: InteractionContext, name: str) -> None:
    """Open a deck to everyone's cards. The reply is the invitation to the channel."""
    name = await name_for_writing(ctx, name)
    require_unmuted(ctx)
    # Before the public answer is begun, so that a refusal is private.
    await ctx.stores.decks.set_open(ctx.guild_id, name, is_open=True)
    invitation = call_to_write(ctx.texts, name, how_to_play(ctx.texts, name))
    await ctx.reply(with_local_commands(invitation, ctx.texts), private=False)


async def close_deck(ctx: InteractionContext, name: str) -> None:
    await ctx.acknowledge()
    name, _ = await _own_deck(ctx, name)
    await ctx.stores.decks.set_open(ctx.guild_id, name, is_open=False)
    await ctx.reply(ctx.texts("decks-closed", name=plain(name)))


async def export(ctx: InteractionContext, name: str) -> None:
    await ctx.acknowledge()
    texts = ctx.texts
    is_own = await ctx.stores.decks.name_like(ctx.managed_guild_id, name)
    if not is_own and (built_in := builtin_named(name)):
        name, deck = texts(f"deck-{built_in}"), builtin_deck(built_in, texts.language)
        # The prefix makes it a name that the file can be imported under.
        text, stem = texts("decks-exported-built-in", name=name), file_stem(f"spasmager {name}")
    else:
        name, deck = await _own_deck(ctx, name)
        if not deck.cards:
            raise UserError("decks-empty", name=plain(name))
        text, stem = texts("decks-exported", name=plain(name)), file_stem(name)
    workbook = await ctx.services.drawing_threads.slowly(write_deck, deck, texts.language)
    await ctx.reply_with_file(text, Upload(f"{stem}.xlsx", workbook))


async def template(ctx: InteractionContext) -> None:
    await ctx.acknowledge()
    ctx.require_manager()
    workbook = await ctx.services.drawing_threads.slowly(write_template, ctx.texts.language)
    text = f"{ctx.texts('decks-template')} {ctx.texts('decks-names-hint')}"
    await ctx.reply_with_file(text, Upload("spasmager.xlsx", workbook))


async def delete(ctx: InteractionContext, name: str) -> None:
    await ctx.acknowledge()
    await ctx.reply(await _deletion_question(ctx, *await _own_deck(ctx, name)))


async def delete_confirmed(ctx: InteractionContext, name: str) -> None:
    """Delete a deck.

    After the name comes the version that was shown. Older buttons have none, and so ask again.
    """
    await ctx.acknowledge()
    # A name may hold colons, but is never longer than a version.
    name, shown = name.rsplit(":", 1) if len(name) > VERSION_LENGTH else (name, "")
    try:
        existed = await ctx.stores.decks.delete(ctx.managed_guild_id, name, shown=shown)
    except DeckChanged as now:
        question = await _deletion_question(ctx, name, now.deck)
        await ctx.rewrite(say(ctx.texts("decks-delete-again", name=plain(name))) + question)
    else:
        outcome = "decks-deleted" if existed else "decks-already-deleted"
        await ctx.rewrite(ctx.texts(outcome, name=plain(name)))


async def _suggest_all_decks(ctx: InteractionContext, typed: str) -> dict[str, str]:
    built_in = {name: ctx.texts(f"deck-{name}-about") for name in BUILTIN_DECKS}
    return await suggest_readable(ctx, typed) | built_in


async def _suggest_open_decks(ctx: InteractionContext, _: str) -> dict[str, str]:
    return {name: name for name in await ctx.stores.decks.open_decks(ctx.interaction.guild_id or 0)}


async def _writable_decks(ctx: InteractionContext, typed: str = "") -> dict[str, str]:
    return await (suggest_readable if ctx.person.manager else _suggest_open_decks)(ctx, typed)


async def _own_deck(ctx: InteractionContext, given: str) -> tuple[str, Deck]:
    guild_id, decks = ctx.managed_guild_id, ctx.stores.decks
    if (name := await decks.name_like(guild_id, given)) and (deck := await decks.load(guild_id, name)):
        return name, deck
    raise UserError(
        "decks-built-in-name" if builtin_named(given) else "decks-unknown", name=plain(given, 100)
    )


async def _deletion_question(ctx: InteractionContext, name: str, deck: Deck) -> Message:
    return deck_previews.deletion_question(ctx.texts, name, deck, await usual_game_warnings(ctx, name, None))


async def setup(bot: Spasmager) -> None:
    group = app_commands.Group(name=localised("command-deck"), description=localised("command-deck-about"))
    bot.slash.add_command(group)
    deck_import.add_to(bot, group)
    add_command(group, "add", add, name=_writable_decks)
    deck_cards.add_to(bot, group)
    add_command(group, "open", open_deck, name=suggest_readable)
    add_command(group, "close", close_deck, name=_suggest_open_decks)
    add_command(group, "export", export, name=_suggest_all_decks)
    add_command(group, "delete", delete, name=suggest_readable)
    add_command(group, "template", template)
    add_taps(bot, add=add_to_existing, card=add_card, cardfor=add_card_to_existing, delete=delete_confirmed)
