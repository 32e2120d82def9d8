"""`/spasmager deck cards` and `list`: browsing and searching a deck, and rewording or removing a card."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Spasmager
from bot.decks.deck import MAX_CARD_LENGTH, MAX_DECKS, Deck
from bot.decks.editing import card_key, cards_by_key, with_card_replaced
from bot.decks.names import builtin_named
from bot.storage.deck_store import SharedDeck
from cogs.commands.decks.rights import readable_decks, require_unmuted, suggest_readable, typed_card
from cogs.commands.lobby.game_defaults import usual_game_warnings
from cogs.interaction import forms
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.decks import cards as deck_cards
from cogs.messages.decks import previews as deck_previews
from cogs.messages.decks.cards import MAX_SEARCH, Listing, may_change, may_write_in
from cogs.messages.layout import Message, component_id, row, say
from cogs.messages.text import plain, small

# Escaping can double a name, and a full list must fit in one message.
_NAME_ROOM = 48
# A form's id ends in a mark of its content, so it has less room than a button's.
_SEARCH_ROOM_IN_A_FORM = MAX_SEARCH - 10


async def list_decks(ctx: InteractionContext) -> None:
    await ctx.acknowledge()
    await ctx.reply(await _deck_list(ctx))


async def cards(ctx: InteractionContext, name: str | None = None, search: str = "") -> None:
    await ctx.acknowledge()
    if name is None:
        readable = await readable_decks(ctx)
        if len(readable) != 1:
            await ctx.reply(await _deck_list(ctx, search))
            return
        name = readable[0].name
    stored_name = await ctx.stores.decks.name_like(ctx.guild_id, name)
    if not stored_name and builtin_named(name):
        raise UserError("cards-built-in")
    await ctx.reply(await _page(ctx, Listing.searching(stored_name or name, search)))


async def pick_deck(ctx: InteractionContext, search: str) -> None:
    await ctx.acknowledge()
    await ctx.rewrite(await _page(ctx, Listing(ctx.selected or "", search)))


async def show_page(ctx: InteractionContext, listing: str) -> None:
    await ctx.acknowledge()
    tapped = ctx.interaction.message
    # The invitation to write is everyone's, and stays as it is.
    answer = ctx.rewrite if tapped and tapped.flags.ephemeral else ctx.reply
    await answer(await _page(ctx, Listing.from_id(listing)))


async def open_search(ctx: InteractionContext, name: str) -> None:
    field = forms.text_field(ctx.texts("cards-search-label"), MAX_SEARCH, required=False)
    await forms.open_form(ctx, component_id("cardseek", name), ctx.texts("cards-search-title"), field)


async def show_found(ctx: InteractionContext, name: str) -> None:
    await show_page(ctx, str(Listing.searching(name, forms.submitted_text(ctx))))


async def show_card(ctx: InteractionContext, key: str, listing: str) -> None:
    await ctx.acknowledge()
    place = Listing.from_id(listing)
    if shared := await _deck_with(ctx, key, place):
        await ctx.rewrite(deck_cards.one_card(ctx.texts, shared, key, place, ctx.person))


async def open_editor(ctx: InteractionContext, key: str, listing: str) -> None:
    require_unmuted(ctx)
    place = Listing.from_id(listing)
    if shared := await _deck_with(ctx, key, place):
        if not may_write_in(shared, ctx.person):
            raise UserError("decks-not-open", name=plain(shared.name))
        texts, card = ctx.texts, cards_by_key(shared.deck)[key]
        field = forms.text_field(texts("cards-edit-label"), MAX_CARD_LENGTH, filled=card.text)
        place = replace(place, search=place.search[:_SEARCH_ROOM_IN_A_FORM])
        await forms.open_form(ctx, component_id("cardsave", key, place), texts("cards-edit-title"), field)


async def save_card(ctx: InteractionContext, key: str, listing: str) -> None:
    typed = forms.submitted_text(ctx)
    await ctx.acknowledge()
    require_unmuted(ctx)
    place, text, texts = Listing.from_id(listing), typed_card(ctx, typed).text, ctx.texts
    old = await ctx.stores.decks.change_card(ctx.guild_id, place.name, key, text, member=_member(ctx))
    new, ctx.typed = replace(old, text=text), ""
    if shared := await _deck_with(ctx, card_key(new), place):
        # The old text is shown, so that an edit can be taken back.
        notes = [texts("cards-saved"), small(texts("cards-was", text=plain(old.text, 1100)))]
        notes = notes if new != old else [texts("cards-same")]
        notes += deck_previews.warnings(texts, Deck((new,)))
        await ctx.rewrite(say(*notes) + deck_cards.one_card(texts, shared, card_key(new), place, ctx.person))


async def ask_to_remove(ctx: InteractionContext, key: str, listing: str) -> None:
    await ctx.acknowledge()
    place = Listing.from_id(listing)
    if shared := await _deck_with(ctx, key, place):
        after = with_card_replaced(shared.deck, cards_by_key(shared.deck)[key], None)
        cautions = await usual_game_warnings(ctx, shared.name, after)
        await ctx.rewrite(deck_cards.removal_question(ctx.texts, shared, key, place, cautions))


async def remove_card(ctx: InteractionContext, key: str, listing: str) -> None:
    await ctx.acknowledge()
    require_unmuted(ctx, writing=False)
    place = Listing.from_id(listing)
    if shared := await _deck_with(ctx, key, place):
        old = await ctx.stores.decks.change_card(ctx.guild_id, place.name, key, None, member=_member(ctx))
        shared = await ctx.stores.decks.load_shared(ctx.guild_id, place.name) or shared
        removed = say(ctx.texts("cards-removed", text=plain(old.text, 150)))
        await ctx.rewrite(removed + deck_cards.page(ctx.texts, shared, place, ctx.person))


def _member(ctx: InteractionContext) -> int | None:
    return None if ctx.person.manager else ctx.person.user_id


async def _readable_deck(ctx: InteractionContext, name: str) -> SharedDeck:
    shared, reader = await ctx.stores.decks.load_shared(ctx.guild_id, name), ctx.person
    if shared is None:
        raise UserError("decks-unknown", name=plain(name, 100))
    if not (may_write_in(shared, reader) or reader.user_id in shared.authors.values()):
        raise UserError("decks-not-open", name=plain(name))
    return shared


async def _page(ctx: InteractionContext, listing: Listing) -> Message:
    shared = await _readable_deck(ctx, listing.name)
    if listing.author and not ctx.person.manager:
        listing = replace(listing, author=ctx.person.user_id)
    return deck_cards.page(ctx.texts, shared, listing, ctx.person)


async def _deck_with(ctx: InteractionContext, key: str, listing: Listing) -> SharedDeck | None:
    """The deck, if the card is as it was shown and the caller's to change. If not, the page is shown anew."""
    shared = await _readable_deck(ctx, listing.name)
    if key in cards_by_key(shared.deck) and may_change(shared, key, ctx.person):
        return shared
    if not ctx.interaction.response.is_done():
        await ctx.acknowledge()
    await ctx.rewrite(say(ctx.texts("cards-changed")) + await _page(ctx, listing))
    return None


async def _deck_list(ctx: InteractionContext, search: str = "") -> Message:
    manages, texts = ctx.person.manager, ctx.texts
    readable, built_in = await readable_decks(ctx), texts("decks-list-built-in")
    if not (manages or readable):
        raise UserError("decks-none-open" if ctx.interaction.guild_id else "server-only")
    lines = [
        texts("decks-list-title" if manages else "decks-list-yours", count=len(readable), limit=MAX_DECKS)
    ]
    for deck in readable:
        counts = {"activities": deck.activities or built_in, "grades": deck.grades or built_in}
        facts = texts("decks-list-row", name=plain(deck.name, _NAME_ROOM), **counts)
        lines.append(f"{facts} · {texts('decks-is-open')}" if deck.open else facts)
    message = say(*lines, small(texts("decks-list-note" if manages else "decks-list-member-note")))
    if readable:
        message += row(
            discord.ui.Select(
                custom_id=component_id("cardsof", Listing.searching("", search).search),
                placeholder=texts("decks-list-pick"),
                options=[discord.SelectOption(label=deck.name) for deck in readable],
            )
        )
    return message


def add_to(bot: Spasmager, group: app_commands.Group) -> None:
    add_command(group, "cards", cards, name=suggest_readable)
    add_command(group, "list", list_decks)
    add_taps(
        bot,
        cards=show_page,
        cardsof=pick_deck,
        cardfind=open_search,
        cardseek=show_found,
        cardshow=show_card,
        cardedit=open_editor,
        cardsave=save_card,
        cardask=ask_to_remove,
        carddrop=remove_card,
    )
