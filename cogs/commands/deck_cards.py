"""`/spasmager deck cards` and `list`: browsing and searching a deck, and rewording or removing a card."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.client import Spasmager
from bot.decks.deck import MAX_CARD_LENGTH, MAX_DECKS, Deck
from bot.decks.editing import card_key, cards_by_key
from bot.decks.names import builtin_named
from bot.storage.deck_store import SharedDeck
from cogs.commands.deck_rights import changing_deck, readable_decks, require_unmuted, typed_card
from cogs.interaction import forms
from cogs.interaction.context import Call, Mistake
from cogs.interaction.routing import add_command, add_taps
from cogs.messages import deck_cards, deck_previews
from cogs.messages.deck_cards import MAX_SEARCH, Listing, Reader
from cogs.messages.layout import Message, component_id, row, say
from cogs.messages.text import plain, small


async def list_decks(call: Call) -> None:
    await call.acknowledge()
    await call.reply(await _deck_list(call))


async def cards(call: Call, name: str | None = None, search: str = "") -> None:
    await call.acknowledge()
    if name is None:
        readable = await readable_decks(call)
        if len(readable) != 1:
            await call.reply(await _deck_list(call, search))
            return
        name = readable[0].name
    stored_name = await call.stores.decks.name_like(call.guild_id, name)
    if not stored_name and builtin_named(name):
        raise Mistake("cards-built-in")
    await call.reply(await _page(call, Listing.searching(stored_name or name, search)))


async def pick_deck(call: Call, search: str) -> None:
    await call.acknowledge()
    data: Any = call.interaction.data
    await call.rewrite(await _page(call, Listing(data["values"][0], search)))


async def show_page(call: Call, listing: str) -> None:
    await call.acknowledge()
    tapped = call.interaction.message
    # The invitation to write is everyone's, and stays as it is.
    answer = call.rewrite if tapped and tapped.flags.ephemeral else call.reply
    await answer(await _page(call, Listing.from_id(listing)))


async def open_search(call: Call, name: str) -> None:
    field = forms.text_field(call.words("cards-search-label"), MAX_SEARCH, required=False)
    await forms.open_form(call, component_id("cardseek", name), call.words("cards-search-title"), field)


async def show_found(call: Call, name: str) -> None:
    await show_page(call, str(Listing.searching(name, forms.submitted_text(call))))


async def show_card(call: Call, key: str, listing: str) -> None:
    await call.acknowledge()
    place = Listing.from_id(listing)
    if shared := await _deck_with(call, key, place):
        await call.rewrite(deck_cards.one_card(call.words, shared, key, place, _reader(call)))


async def open_editor(call: Call, key: str, listing: str) -> None:
    require_unmuted(call)
    if shared := await _deck_with(call, key, Listing.from_id(listing)):
        if not _reader(call).may_write_in(shared):
            raise Mistake("decks-not-open", name=plain(shared.name))
        words, card = call.words, cards_by_key(shared.deck)[key]
        field = forms.text_field(words("cards-edit-label"), MAX_CARD_LENGTH, filled=card.text)
        await forms.open_form(call, component_id("cardsave", key, listing), words("cards-edit-title"), field)


async def save_card(call: Call, key: str, listing: str) -> None:
    typed = forms.submitted_text(call)
    await call.acknowledge()
    require_unmuted(call)
    place, text, words = Listing.from_id(listing), typed_card(call, typed).text, call.words
    with changing_deck(place.name):
        old = await call.stores.decks.change_card(call.guild_id, place.name, key, text, member=_member(call))
    new, call.typed = replace(old, text=text), ""
    if shared := await _deck_with(call, card_key(new), place):
        # The old text is shown, so that an edit can be taken back.
        notes = [words("cards-saved"), small(words("cards-was", text=plain(old.text, 1100)))]
        notes = notes if new != old else [words("cards-same")]
        notes += deck_previews.warnings(words, Deck((new,)))
        await call.rewrite(
            say(*notes) + deck_cards.one_card(words, shared, card_key(new), place, _reader(call))
        )


async def ask_to_remove(call: Call, key: str, listing: str) -> None:
    await call.acknowledge()
    place = Listing.from_id(listing)
    if shared := await _deck_with(call, key, place):
        await call.rewrite(deck_cards.removal_question(call.words, shared, key, place))


async def remove_card(call: Call, key: str, listing: str) -> None:
    await call.acknowledge()
    require_unmuted(call, writing=False)
    place = Listing.from_id(listing)
    if shared := await _deck_with(call, key, place):
        with changing_deck(place.name):
            old = await call.stores.decks.change_card(
                call.guild_id, place.name, key, None, member=_member(call)
            )
        shared = await call.stores.decks.load_shared(call.guild_id, place.name) or shared
        removed = say(call.words("cards-removed", text=plain(old.text, 150)))
        await call.rewrite(removed + deck_cards.page(call.words, shared, place, _reader(call)))


def _reader(call: Call) -> Reader:
    return Reader(call.person.user_id, call.person.manager)


def _member(call: Call) -> int | None:
    return None if call.person.manager else call.person.user_id


async def _readable_deck(call: Call, name: str) -> SharedDeck:
    shared, reader = await call.stores.decks.load_shared(call.guild_id, name), _reader(call)
    if shared is None:
        raise Mistake("decks-unknown", name=plain(name, 100))
    if not (reader.may_write_in(shared) or reader.user_id in shared.authors.values()):
        raise Mistake("decks-not-open", name=plain(name))
    return shared


async def _page(call: Call, listing: Listing) -> Message:
    shared = await _readable_deck(call, listing.name)
    if listing.author and not call.person.manager:
        listing = replace(listing, author=call.person.user_id)
    return deck_cards.page(call.words, shared, listing, _reader(call))


async def _deck_with(call: Call, key: str, listing: Listing) -> SharedDeck | None:
    """The deck, if the card is as it was shown and the caller's to change. If not, the page is shown anew."""
    shared = await _readable_deck(call, listing.name)
    if key in cards_by_key(shared.deck) and _reader(call).may_change(shared, key):
        return shared
    if not call.interaction.response.is_done():
        await call.acknowledge()
    await call.rewrite(say(call.words("cards-changed")) + await _page(call, listing))
    return None


async def _deck_list(call: Call, search: str = "") -> Message:
    manages, words = call.person.manager, call.words
    readable, built_in = await readable_decks(call), words("decks-list-built-in")
    if not (manages or readable):
        raise Mistake("decks-none-open" if call.interaction.guild_id else "server-only")
    lines = [
        words("decks-list-title" if manages else "decks-list-yours", count=len(readable), limit=MAX_DECKS)
    ]
    for deck in readable:
        counts = {"activities": deck.activities or built_in, "grades": deck.grades or built_in}
        facts = words("decks-list-row", name=plain(deck.name), **counts)
        lines.append(f"{facts} · {words('decks-is-open')}" if deck.open else facts)
    message = say(*lines, small(words("decks-list-note" if manages else "decks-list-member-note")))
    if readable:
        message += row(
            discord.ui.Select(
                custom_id=component_id("cardsof", Listing.searching("", search).search),
                placeholder=words("decks-list-pick"),
                options=[discord.SelectOption(label=deck.name) for deck in readable],
            )
        )
    return message


async def _suggest_readable_decks(call: Call, _: str) -> dict[str, str]:
    return {deck.name: deck.name for deck in await readable_decks(call)}


def add_to(bot: Spasmager, group: app_commands.Group) -> None:
    add_command(group, "cards", cards, name=_suggest_readable_decks)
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
