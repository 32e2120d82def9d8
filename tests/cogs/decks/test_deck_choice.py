"""Mixing a server's deck with a built-in one, and a server's usual game."""

from datetime import timedelta

import pytest

from bot.decks.builtin import builtin_deck
from bot.decks.deck import Card
from bot.engine.events import ActivityDrawn
from bot.storage.server_store import GameDefaults
from tests.cogs.decks.test_deck_cards import import_cards, pick
from tests.cogs.decks.test_decks import preview
from tests.cogs.steps import walkover

OURS = [f"Our card {number}" for number in range(10)]


@pytest.fixture(autouse=True)
async def our_deck(party):
    await import_cards(party, *OURS)


async def activities(party):
    cards = await party.bot.stores.decks.card_set((await party.stored()).card_set)
    return {cards.texts[card] for card in cards.activities}


async def chosen(party, **options):
    await party.open(**options)
    setup = (await party.table()).setup
    await party.confirmed(party.ann, "stop", "stop")
    return setup.deck, setup.board.name, setup.variant, setup.pace


async def set_defaults(party, **options):
    return party.private(await party.slash(party.boss, "defaults", **options))


async def test_a_mix_is_suggested_and_its_label_is_accepted_in_any_language(party):
    party.strict.set_locale(party.bo.id, "da")
    [*_, own, mix] = await party.bo.autocomplete(party.room, "spasmager new", "deck", "")
    assert (own["name"], mix["name"]) == ("Ours", "Ours + indbyggede")
    for given in (mix["name"], mix["value"]):
        assert "deck: Ours + built-in" in (await party.open(deck=given)).text
        assert await activities(party) == {*OURS, *(c.text for c in builtin_deck("mixed", "en").activities)}


@pytest.mark.parametrize(
    ("given", "name", "built_in"),
    [("ours+room", "Ours + same room", "room"), ("kun tekst + OURS", "Ours + typing only", "typing")],
)
async def test_a_deck_mixes_with_any_built_in_one(party, given, name, built_in):
    assert f"deck: {name}" in (await party.open(deck=given)).text
    assert await activities(party) == {*OURS, *(c.text for c in builtin_deck(built_in, "en").activities)}


async def test_a_decks_own_name_means_its_cards_alone_even_if_it_reads_like_a_mix(party):
    await import_cards(party, "Moo", name="Ours + room")
    for name, texts in (("Ours", OURS), ("Ours + room", ["Moo"])):
        await party.open(deck=name)
        assert await activities(party) == set(texts)
    assert "no deck called" in party.private(await party.slash(party.ann, "new", deck="Theirs + room")).text


async def test_ten_cards_of_your_own_turn_up_in_a_mixed_game_and_the_unseen_ones_in_the_next(party):
    drawn = []
    for _ in range(2):
        await party.start(deck="Ours + built-in", variant=1)
        await party.play_until()
        cards = await party.bot.stores.decks.card_set((await party.stored()).card_set)
        events = await party.bot.stores.games.events(party.game_id)
        texts = [cards.texts[event.card] for event in events if isinstance(event, ActivityDrawn)]
        assert len(texts) > 3 and [text for text in texts if text in OURS] == texts[::3]
        drawn += texts[::3]
    assert len(set(drawn)) == len(drawn)


async def test_a_bare_new_is_the_servers_usual_game_and_options_still_win(party):
    await set_defaults(party, deck="ours + built-in", board="long")
    shown = await set_defaults(party, variant=1, pace="live")
    assert all(part in shown.text for part in ("Ours + built-in", "long board", "Variant 1", "Live"))
    assert await chosen(party) == ("Ours + built-in", "long", 1, "live")
    usual = {"deck": "mixed", "board": "short", "variant": 2, "pace": "days"}
    assert await chosen(party, **usual) == tuple(usual.values())
    await party.click(party.boss, shown, "defaults")
    assert "Before: Deck: **Ours + built-in**" in shown.text and "defaults" not in shown.actions
    assert await chosen(party) == tuple(usual.values())


async def test_a_limit_in_hours_gives_a_game_over_days_on_a_server_that_plays_live(party):
    await set_defaults(party, pace="live")
    await party.open(limit="12")
    setup = (await party.table()).setup
    assert (setup.pace, setup.limit) == ("days", timedelta(hours=12))


async def test_members_see_the_defaults_and_only_managers_change_them(party):
    await set_defaults(party, deck="Ours")
    assert "Manage Server" in party.private(await party.slash(party.ann, "defaults", deck="room")).text
    shown = party.private(await party.slash(party.ann, "defaults"))
    assert "Deck: **Ours**" in shown.text and not shown.actions


async def test_defaults_that_could_open_no_game_are_refused(party):
    await import_cards(party, Card("grade", "Fine", "7", "+2"), name="Tiny")
    assert "no deck called" in (await set_defaults(party, deck="Theirs", pace="live")).text
    assert "three grade cards" in (await set_defaults(party, deck="Tiny")).text
    assert await party.bot.stores.servers.game_defaults(party.guild.id) == GameDefaults()
    assert "Deck: **Tiny**" in (await set_defaults(party, deck="Tiny", variant=1)).text


@pytest.mark.parametrize("deck", ["Ours", "Ours + mixed"])
async def test_a_default_deck_or_board_that_is_gone_gives_way_to_the_bots(party, deck):
    await party.bot.stores.servers.set_game_defaults(party.guild.id, GameDefaults(deck, "gone", 1))
    await party.confirmed(party.boss, "deck delete", "delete", name="Ours")
    assert "**Ours**, has been deleted" in party.replies(await party.slash(party.ann, "new"))[0].text
    assert "Variant 1 · short board" in party.lobby.text and "deck: mixed" in party.lobby.text


async def test_a_rematch_has_the_deck_as_it_is_now(party):
    await party.start(deck="Ours + typing", variant=1)
    await walkover(party)
    await import_cards(party, "Added since", *OURS[1:])
    await party.click(party.bo, party.with_button("rematch"), "rematch")
    party.game_id = int(party.with_button("start").id_of("start").split(":")[2])
    assert (await party.table()).setup.deck == "Ours + typing only"
    assert {"Added since", OURS[0]} & await activities(party) == {"Added since"}


async def test_a_change_that_would_break_the_usual_game_says_so_first(party):
    grades = [Card("grade", f"Fine {number}", "7", "+2") for number in range(6)]
    await import_cards(party, *grades)

    async def questions():
        removal = await pick(party, party.boss, name="Ours")
        await party.click(party.boss, removal, "cardask")
        replacement = await preview(party, b"text,grade,effect\nFine,7,2", name="Ours")
        deletion = party.private(await party.slash(party.boss, "deck delete", name="Ours"))
        return ["server's usual deck" in shown.text for shown in (removal, replacement, deletion)]

    assert await questions() == [False, False, False]
    await set_defaults(party, deck="Ours")
    assert await questions() == [True, True, True]
    await set_defaults(party, deck="Ours + typing")
    assert await questions() == [False, False, True]


async def test_a_lost_mix_is_named_without_english(party):
    await set_defaults(party, deck="Ours + typing")
    await party.confirmed(party.boss, "deck delete", "delete", name="Ours")
    party.strict.set_locale(party.boss.id, "da")
    assert "**Ours**, er slettet" in (await set_defaults(party)).text
    refusal = (await set_defaults(party, deck="Ours + typing")).text
    assert "Ours" in refusal and "typing" not in refusal


async def test_an_activity_that_a_stored_deck_repeats_is_dealt_once(party):
    await import_cards(party, "Moo", "Baa", "Moo")
    await party.start(deck="Ours")
    assert len((await party.bot.stores.decks.card_set((await party.stored()).card_set)).activities) == 2
