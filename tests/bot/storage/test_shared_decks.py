"""Several people writing in one deck."""

import asyncio

from bot.decks.deck import Card
from bot.decks.editing import card_key
from bot.storage.deck_store import CardChanged
from tests.support.backstage import GUILD

AUTHOR = 1_234_567_890_123_456_789
MOO = Card("activity", "Moo")


async def test_cards_added_at_once_all_arrive_and_of_two_edits_one_wins(stage, other):
    stores = stage.stores.decks, other.stores.decks
    await stores[0].set_open(GUILD, "Ours", is_open=True)
    cards = [MOO, MOO, *(Card("activity", f"Card {number}") for number in range(6))]
    await asyncio.gather(
        *(
            stores[number % 2].add_card(GUILD, "ours", card, author=AUTHOR + number, only_if_open=True)
            for number, card in enumerate(cards)
        )
    )
    edits = (store.change_card(GUILD, "Ours", card_key(MOO), f"Baa {n}") for n, store in enumerate(stores))
    assert {type(outcome) for outcome in await asyncio.gather(*edits, return_exceptions=True)} == {
        Card,
        CardChanged,
    }
    shared = await stores[0].load_shared(GUILD, "Ours")
    assert len(shared.deck.cards) == 7 and shared.authors.keys() == set(map(card_key, shared.deck.cards))


async def test_a_forgotten_author_is_in_no_table_and_the_card_stays(stage):
    decks, people = stage.stores.decks, stage.stores.people
    await decks.freeze(await decks.add_card(GUILD, "Ours", MOO, author=AUTHOR), GUILD)
    assert [card["text"] for card in (await people.export(AUTHOR))["cards_in_decks"]] == ["Moo"]
    await people.erase(AUTHOR, stage.now)
    assert str(AUTHOR) not in repr(await stage.rows()) and not any((await people.export(AUTHOR)).values())
    assert (await decks.load(GUILD, "Ours")).cards == (MOO,)


async def test_a_withdrawn_card_leaves_every_deck_where_it_is_its_authors(stage):
    decks, baa = stage.stores.decks, Card("activity", "Baa")
    authors = {"One": AUTHOR, "Two": AUTHOR, "Theirs": AUTHOR + 1, "Imported": None}
    for name, author in authors.items():
        await decks.add_card(GUILD, name, MOO, author=author)
    await decks.add_card(GUILD, "One", baa, author=AUTHOR)
    await decks.remove_cards_like(GUILD, "Moo", AUTHOR)
    assert [(await decks.load(GUILD, name)).cards for name in authors] == [(baa,), (), (MOO,), (MOO,)]
    assert await decks.decks_with_cards_by(GUILD, AUTHOR) == {"One"}
