"""A deck's cards, a page at a time and one by one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from discord import ui

from bot.decks.deck import Card
from bot.decks.editing import cards_by_key, has_words
from bot.games import Person
from bot.i18n import Texts
from bot.storage.deck_store import SharedDeck
from cogs.messages.layout import Item, Message, Style, button, component_id, row, say
from cogs.messages.text import clip, plain, quote, small

# A row holds a button for each.
PAGE_SIZE, _CARD_ROOM = 5, 600
# What a button's id has room for beside a deck's name.
MAX_SEARCH = 25


@dataclass(frozen=True)
class Listing:
    """A page of a deck: of all its cards, those with some words, or those by one author.

    It begins `after` the card with that key, if the deck still has it, and else at the position `start`.
    """

    name: str
    search: str = ""
    author: int | None = None
    start: int = 0
    after: str = ""

    @classmethod
    def searching(cls, name: str, typed: str) -> "Listing":
        return cls(name, clip(" ".join(typed.replace(":", " ").split()), MAX_SEARCH).removesuffix("…"))

    @classmethod
    def from_id(cls, text: str) -> "Listing":
        place, author, search, name = text.split(":", 3)
        # An id with no dot counts in pages.
        start, dot, after = place.partition(".")
        return cls(
            name, search, int(author) if author else None, int(start) * (1 if dot else PAGE_SIZE), after
        )

    def __str__(self) -> str:
        """The page as a part of a button's id. The name comes last, as it may hold colons."""
        return f"{self.start}.{self.after}:{self.author or ''}:{self.search}:{self.name}"


def may_change(shared: SharedDeck, key: str, reader: Person) -> bool:
    return reader.manager or shared.authors.get(key) == reader.user_id


def may_write_in(shared: SharedDeck, reader: Person) -> bool:
    return reader.manager or shared.open


def page(texts: Texts, shared: SharedDeck, listing: Listing, reader: Person) -> Message:
    if not may_write_in(shared, reader):
        listing = replace(listing, search="", author=reader.user_id)
    found = {
        key: card
        for key, card in cards_by_key(shared.deck).items()
        if listing.author in (None, shared.authors.get(key))
        and (not listing.search or has_words(card, listing.search))
    }
    keys = list(found)
    start = keys.index(listing.after) + 1 if listing.after in found else listing.start
    start = start if start < len(keys) else max(0, len(keys) - PAGE_SIZE)
    listing, shown = replace(listing, start=start, after=""), keys[start:][:PAGE_SIZE]
    before, left = ceil(start / PAGE_SIZE), ceil(len(keys[start:]) / PAGE_SIZE)
    facts = [_what_is_listed(texts, listing, reader, len(found))]
    if shown != keys:
        facts.append(texts("cards-page", page=before + 1, pages=before + left))
    facts.append(texts("decks-is-open" if shared.open else "decks-is-closed"))
    message = say(texts("decks-preview", name=plain(shared.name)), small(" · ".join(facts)))
    pencils = []
    for number, key in enumerate(shown, 1):
        message += say(f"`{number}` {marks(found[key])}{plain(found[key].text, _CARD_ROOM)}")
        if may_change(shared, key, reader):
            pencils.append(button(f"✏️{number}", "cardshow", key, listing))
    message += row(*pencils)
    if shown != keys:
        back = max(0, start - PAGE_SIZE)
        earlier = replace(listing, start=back, after=keys[back - 1] if back else "")
        message += row(
            _page_button(texts("cards-button-previous"), earlier, leads_on=before > 0),
            _page_button(texts("cards-button-next"), replace(listing, after=shown[-1]), leads_on=left > 1),
        )
    return message + _page_controls(texts, shared, listing, reader)


def one_card(texts: Texts, shared: SharedDeck, key: str, listing: Listing, reader: Person) -> Message:
    author = shared.authors.get(key)
    message = say(texts("decks-preview", name=plain(shared.name))) + _in_full(texts, shared, key)
    if author:
        message += say(small(texts("cards-written-by", author=f"<@{author}>")))
    controls = [
        button(texts("cards-button-remove"), "cardask", key, listing),
        button(texts("cards-button-back"), "cards", listing),
    ]
    if may_write_in(shared, reader):
        controls.insert(0, button(texts("cards-button-edit"), "cardedit", key, listing, style=Style.primary))
    message += row(*controls)
    if author and author not in (reader.user_id, listing.author):
        message += row(button(texts("cards-button-theirs"), "cards", Listing(shared.name, author=author)))
    return message


def removal_question(
    texts: Texts, shared: SharedDeck, key: str, listing: Listing, cautions: Sequence[str]
) -> Message:
    question = say(texts("cards-confirm-remove", name=plain(shared.name))) + _in_full(texts, shared, key)
    return (
        question
        + say(*cautions, small(texts("cards-remove-note")))
        + row(
            button(texts("cards-button-really-remove"), "carddrop", key, listing, style=Style.danger),
            button(texts("button-cancel"), "cardshow", key, listing),
        )
    )


def call_to_write(texts: Texts, name: str, how_to_play: str) -> Message:
    write = button(texts("cards-button-write"), "add", name, style=Style.success)
    return say(texts("decks-opened", name=plain(name)), how_to_play) + row(write, browse_button(texts, name))


def browse_button(texts: Texts, name: str) -> Item:
    return button(texts("cards-button-browse"), "cards", Listing(name))


def marks(card: Card) -> str:
    """What comes before a grade card's text."""
    return (card.grade and f"**{card.grade}** ") + (card.effect and f"({card.effect}) ")


def _in_full(texts: Texts, shared: SharedDeck, key: str) -> Message:
    card = cards_by_key(shared.deck)[key]
    copies = shared.deck.everything.count(card)
    text = say(*filter(None, (marks(card), quote(card.text))))
    return text + say(small(texts("cards-copies", count=copies))) if copies > 1 else text


def _what_is_listed(texts: Texts, listing: Listing, reader: Person, count: int) -> str:
    if listing.search:
        return texts("cards-found", count=count, search=plain(listing.search))
    if listing.author == reader.user_id:
        return texts("cards-mine", count=count)
    if listing.author:
        return texts("cards-by", count=count, author=f"<@{listing.author}>")
    return texts("cards-all", count=count)


def _page_button(label: str, to: Listing, *, leads_on: bool) -> Item:
    """It stays at the end of the deck, so that the other one does not move under the thumb."""
    return ui.Button(label=label, custom_id=component_id("cards", to), disabled=not leads_on)


def _page_controls(texts: Texts, shared: SharedDeck, listing: Listing, reader: Person) -> Message:
    if not may_write_in(shared, reader):
        return Message()
    name = shared.name
    controls = [button(texts("cards-button-write"), "add", name, style=Style.success)]
    if len(shared.deck.cards) > PAGE_SIZE:
        controls.append(button(texts("cards-button-search"), "cardfind", name))
    if listing.search or listing.author:
        controls.append(button(texts("cards-button-all"), "cards", Listing(name)))
    elif 0 < list(shared.authors.values()).count(reader.user_id) < len(shared.deck.cards):
        controls.append(button(texts("cards-button-mine"), "cards", Listing(name, author=reader.user_id)))
    return row(*controls)
