"""Paging through a deck skips no card, though others change the deck meanwhile."""

import pytest

from bot.decks.deck import Card
from bot.decks.editing import card_key
from tests.cogs.decks.test_deck_cards import browse, import_cards, tap

CARDS = [f"Card {number}." for number in range(17)]


@pytest.fixture
async def shown(party):
    await import_cards(party, *reversed(CARDS))
    return await browse(party, party.boss)


def listed(shown):
    return [line[4:] for line in shown.text.splitlines() if line.startswith("`")]


async def remove(party, *numbers):
    for number in numbers:
        key = card_key(Card("activity", CARDS[number]))
        await party.bot.stores.decks.change_card(party.guild.id, "Ours", key, None, member=None)


async def read_on(party, shown, label):
    """The cards on this page, and on all that the button leads to."""
    read = listed(shown)
    while not next(part for part in shown.parts if label in part.get("label", "")).get("disabled"):
        await tap(party, party.boss, shown, label)
        read += listed(shown)
    return read


@pytest.mark.parametrize("removed", [[0], [1, 2, 3]])
async def test_the_next_page_begins_after_the_last_card_shown(party, shown, removed):
    await remove(party, *removed)
    assert await read_on(party, shown, "Next") == CARDS
    assert "page 4 of 4" in shown.text


@pytest.mark.parametrize("removed", [[4], [0, 3, 4], [0, 1, 2, 3, 4]])
async def test_no_card_is_skipped_when_the_last_one_shown_is_gone_too(party, shown, removed):
    await remove(party, *removed)
    assert set(await read_on(party, shown, "Next")) == set(CARDS)


@pytest.mark.parametrize("removed", [0, 9, 12, 15])
async def test_no_card_is_skipped_on_the_way_back(party, shown, removed):
    await read_on(party, shown, "Next")
    await remove(party, removed)
    assert set(await read_on(party, shown, "Previous")) >= set(CARDS) - {CARDS[removed]}


async def test_a_new_card_repeats_none(party, shown):
    await party.bot.stores.decks.add_card(party.guild.id, "Ours", Card("activity", "Newest"))
    assert await read_on(party, shown, "Next") == CARDS


async def test_an_earlier_releases_button_leads_to_its_page(party, shown):
    await party.click_gone(party.boss, shown, "spasmager:cards:2:::Ours")
    assert listed(shown) == CARDS[10:15] and "page 3 of 4" in shown.text


async def test_the_ids_of_the_largest_decks_last_pages_fit(party):
    name, search = "n" * 32, "s" * 25
    await import_cards(party, *(f"{search} {number}" for number in range(2000)), name=name)
    shown = await browse(party, party.boss)
    await party.click_gone(party.boss, shown, f"spasmager:cards:398::{search}:{name}")
    assert "page 399 of 400" in shown.text and max(map(len, shown.ids)) <= 100
    await party.click(party.boss, shown, "cardshow")
    assert len((await party.click(party.boss, shown, "cardedit")).modal["custom_id"]) <= 100
