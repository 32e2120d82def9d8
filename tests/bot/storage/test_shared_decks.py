"""Several people writing in one deck."""

import asyncio

import pytest

from bot.decks.builtin import builtin_deck
from bot.decks.deck import Card
from bot.decks.editing import card_key
from bot.engine.game import Phase
from bot.table import actions
from bot.table.refusals import Refused
from tests.support.backstage import ANN, BO, GUILD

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
        Refused,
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
    await decks.erase_card(GUILD, "Moo", AUTHOR, stage.now)
    assert [(await decks.load(GUILD, name)).cards for name in authors] == [(baa,), (), (MOO,), (MOO,)]
    assert await decks.decks_with_cards_by(GUILD, AUTHOR) == {"One"}


async def game_with(stage, kept=MOO, guild=GUILD):
    """A game that has taken a deck with the author's card and one more."""
    decks = stage.stores.decks
    for card in (Card("activity", "Baa"), *builtin_deck("mixed", "en").grades):
        await decks.add_card(guild, "Ours", card)
    await decks.add_card(guild, "Ours", kept, author=AUTHOR)
    return await stage.start(own="Ours", guild=guild)


async def texts_of(stage, game_id):
    cards = await stage.stores.decks.card_set((await stage.load(game_id)).card_set)
    return [cards.texts[card] for card in cards.activities]


@pytest.mark.parametrize("deck", ["is as it was", "is deleted"])
async def test_a_withdrawn_card_is_erased_from_the_games_that_took_it_for_every_process(stage, other, deck):
    text = 'Moo "100%" \\ på_én/😀\ngang'
    game_id = await game_with(stage, Card("activity", text))
    before = await other.load(game_id)
    assert await texts_of(other, game_id) == ["Baa", text]
    if deck == "is deleted":
        await stage.stores.decks.delete(GUILD, "Ours")
    assert await stage.stores.decks.erase_card(GUILD, text, AUTHOR, stage.now) == [game_id]
    spare = [card.text for card in builtin_deck("mixed", "en").activities]
    assert await texts_of(other, game_id) == ["Baa", "", *spare] and "på_én" not in repr(await stage.rows())
    # A tap that had loaded the game already.
    stored, _ = await other.games.act_and_claim(before, actions.Pause(), BO)
    assert "a2" not in stored.table.game.activities
    await stage.act(game_id, actions.Resume(), ANN)
    assert (await stage.play_until(game_id, Phase.OVER)).ending.reason == "won"


async def test_a_game_whose_only_card_is_withdrawn_goes_on_with_the_built_in_ones(stage):
    decks, mixed = stage.stores.decks, builtin_deck("mixed", "da")
    for card in (*mixed.grades, MOO):
        await decks.add_card(GUILD, "Ours", card, author=AUTHOR)
    game_id = await stage.start(own="Ours", language="da")
    await stage.play_until(game_id, Phase.PERFORM)
    await decks.erase_card(GUILD, MOO.text, AUTHOR, stage.now)
    stored = await stage.act(game_id, actions.Withdraw(()))
    texts, game = (await decks.card_set(stored.card_set)).texts, stored.table.game
    assert game.phase is Phase.PERFORM
    assert sorted(texts[card] for card in game.activities) == sorted(card.text for card in mixed.activities)


@pytest.mark.parametrize("whose", ["another member's", "built in", "another server's"])
async def test_a_game_keeps_a_card_with_the_same_text_that_is_not_the_authors(stage, whose):
    card = builtin_deck("room", "da").activities[0] if whose == "built in" else MOO
    game_id = await game_with(stage, card, GUILD + (whose == "another server's"))
    if whose == "another member's":
        await stage.stores.decks.add_card(GUILD, "Theirs", card, author=AUTHOR + 1)
    assert await stage.stores.decks.erase_card(GUILD, card.text, AUTHOR, stage.now) == []
    assert await texts_of(stage, game_id) == ["Baa", card.text]


async def test_a_card_that_is_written_again_after_a_withdrawal_is_in_the_next_game(stage, other):
    decks, deck = stage.stores.decks, await stage.stores.decks.add_card(GUILD, "Ours", MOO, author=AUTHOR)
    await decks.freeze(deck, GUILD)
    await decks.erase_card(GUILD, "Moo", AUTHOR, stage.now)
    assert (await other.stores.decks.card_set(await decks.freeze(deck, GUILD))).texts["a1"] == "Moo"
