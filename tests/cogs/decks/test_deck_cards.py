"""Decks that a whole server writes: opening, browsing, searching, editing and removing."""

import json
from datetime import timedelta

import discord
import pytest

from bot.decks.deck import Card, Deck
from bot.storage import codec


async def open_deck(party, name="Ours"):
    await party.slash(party.boss, "deck open", name=name)
    return party.last


async def write(party, member, text, name="Ours"):
    form = await party.slash(member, "deck add", name=name)
    return party.private(await party.submit(member, form, text=text))


async def browse(party, member, **options):
    return party.private(await party.slash(member, "deck cards", **options))


async def pick(party, member, **options):
    """The first card that they may change."""
    shown = await browse(party, member, **options)
    await party.click(member, shown, "cardshow")
    return shown


async def edit(party, member, shown, text):
    return await party.submit(member, await party.click(member, shown, "cardedit"), text=text)


async def tap(party, member, shown, label):
    [custom_id] = [part["custom_id"] for part in shown.parts if label in part.get("label", "")]
    return await member.click(shown, custom_id=custom_id)


async def stored(party, name="Ours"):
    return await party.bot.stores.decks.load_shared(party.guild.id, name)


async def texts(party):
    return [card.text for card in (await stored(party)).deck.cards]


async def import_cards(party, *cards, name="Ours"):
    decks, guild_id = party.bot.stores.decks, party.guild.id
    deck = Deck(tuple(Card("activity", card) if isinstance(card, str) else card for card in cards))
    await decks.settle_draft(
        guild_id, await decks.save_draft(guild_id, name, deck, party.env.now()), keep=True
    )


@pytest.fixture
async def anns_card(party):
    await open_deck(party)
    await write(party, party.ann, "Moo")


async def test_opening_a_deck_invites_the_channel_to_write_in_it(party):
    assert "Manage Server" in party.private(await party.slash(party.ann, "deck open", name="Ours")).text
    invitation = await open_deck(party)
    assert "Help write Ours" in invitation.text and not invitation.notifies
    await party.restart()
    added = await party.submit(party.ann, await party.click(party.ann, invitation, "add"), text="Moo")
    assert "now has 1 activity" in party.private(added).text
    seen_by_bo = party.private(await party.click(party.bo, invitation, "cards"))
    assert "Moo" in seen_by_bo.text and "cardshow" not in seen_by_bo.actions
    assert "Moo" not in invitation.text


async def test_a_member_is_offered_only_the_open_decks(party):
    await import_cards(party, "Hush", name="Closed")
    await open_deck(party)
    for command in ("add", "cards"):
        choices = await party.ann.autocomplete(party.room, f"spasmager deck {command}", "name", "")
        assert [choice["value"] for choice in choices] == ["Ours"]
        refusal = party.private(await party.slash(party.ann, f"deck {command}", name="closed"))
        assert "Manage Server" in refusal.text and "Hush" not in refusal.text
    assert "Closed" not in party.private(await party.slash(party.ann, "deck list")).text


@pytest.mark.parametrize("change", ["close", "delete"])
async def test_a_form_that_outlives_the_open_deck_adds_nothing_and_hands_the_text_back(party, change):
    await open_deck(party)
    form = await party.slash(party.ann, "deck add", name="ours")
    asked = party.private(await party.slash(party.boss, f"deck {change}", name="Ours"))
    if change == "delete":
        await party.click(party.boss, asked, "delete")
    refusal = party.private(await party.submit(party.ann, form, text="Moo"))
    assert "open to everyone" in refusal.text and "Moo" in refusal.text
    assert await stored(party) is None if change == "delete" else await texts(party) == []


async def test_pages_show_every_card_once_with_the_newest_first(party):
    await import_cards(party, *(f"Card {number}." for number in range(14)))
    shown, read = await browse(party, party.boss), []
    for page in (1, 2, 3):
        assert f"14 cards · page {page} of 3" in shown.text
        read += [line[4:] for line in shown.text.splitlines() if line.startswith("`")]
        if page < 3:
            await tap(party, party.boss, shown, "Next")
    assert read == [f"Card {number}." for number in reversed(range(14))]
    await party.click(party.boss, shown, "cardshow")
    await tap(party, party.boss, shown, "Back")
    assert "page 3 of 3" in shown.text


async def test_cards_are_searched_by_the_command_and_by_a_form(party):
    await import_cards(party, "Syng om blåbær", "Tegn: en BLÅ kat", *"abcdef")
    shown = await browse(party, party.boss, search="blaa")
    assert "2 cards with “blaa”" in shown.text
    await party.submit(party.boss, await party.click(party.boss, shown, "cardfind"), text="kat tegn:")
    assert "BLÅ kat" in shown.text and "Syng" not in shown.text
    await tap(party, party.boss, shown, "Show all")
    assert "8 cards" in shown.text


async def test_among_several_decks_one_is_picked_and_the_search_is_kept(party):
    await import_cards(party, "Moo", "Baa")
    await import_cards(party, "Hush", name="a: b")
    for search, name, found in (("moo", "Ours", "1 card with"), ("", "a: b", "Hush")):
        shown = await browse(party, party.boss, **({"search": search} if search else {}))
        await party.boss.select(shown, [name], custom_id=shown.id_of("cardsof"))
        assert found in shown.text


async def test_an_author_or_a_manager_edits_a_card_and_it_keeps_its_author(party, anns_card):
    shown = await pick(party, party.ann)
    await edit(party, party.ann, shown, "Moo at {plyer}")
    assert "It said: Moo" in shown.text and "write {player}" in shown.text
    shown = await pick(party, party.boss)
    await edit(party, party.boss, shown, "Baa")
    assert f"Written by <@{party.ann.id}>" in shown.text and not shown.pinged
    assert await texts(party) == ["Baa"] and [*(await stored(party)).authors.values()] == [party.ann.id]


async def test_a_manager_finds_all_of_one_authors_cards_and_a_member_their_own(party, anns_card):
    await write(party, party.bo, "Baa")
    await write(party, party.ann, "Oink")
    for member, shown, label in (
        (party.boss, await pick(party, party.boss), "All their cards"),
        (party.ann, await browse(party, party.ann), "Mine"),
    ):
        await tap(party, member, shown, label)
        assert "Moo" in shown.text and "Oink" in shown.text and "Baa" not in shown.text


async def test_a_grade_card_keeps_its_effect_and_copies_change_together(party):
    grade = Card("grade", "Fine", "7", "+2")
    await import_cards(party, grade, grade)
    shown = await pick(party, party.boss)
    assert "has 2 of this card" in shown.text
    await edit(party, party.boss, shown, "Splendid")
    assert (await stored(party)).deck.cards == (Card("grade", "Splendid", "7", "+2"),) * 2


async def test_removing_asks_first_and_names_the_card(party, anns_card):
    shown = await pick(party, party.ann)
    await party.click(party.ann, shown, "cardask")
    assert "from **Ours**?\n> Moo" in shown.text and await texts(party) == ["Moo"]
    await party.click(party.ann, shown, "carddrop")
    assert "Removed: Moo" in shown.text and "No cards yet" in shown.text
    assert await texts(party) == [] and not (await stored(party)).authors
    assert "no cards yet" in party.private(await party.slash(party.boss, "deck export", name="Ours")).text


async def test_a_card_changed_since_it_was_shown_is_neither_removed_nor_overwritten(party, anns_card):
    asked = await pick(party, party.boss)
    form = await party.click(party.boss, asked, "cardedit")
    await party.click(party.boss, asked, "cardask")
    await edit(party, party.ann, await pick(party, party.ann), "Baa")
    await party.click(party.boss, asked, "carddrop")
    assert "edited or removed since" in asked.text and "Baa" in asked.text
    assert "Oink" in party.private(await party.submit(party.boss, form, text="Oink")).text
    assert await texts(party) == ["Baa"]


async def test_nobody_takes_over_a_card_by_repeating_it(party, anns_card):
    assert "has that card already" in (await write(party, party.bo, "Moo")).text
    await write(party, party.bo, "Baa")
    refusal = party.private(await edit(party, party.bo, await pick(party, party.bo), "Moo"))
    assert "has that card already" in refusal.text and await texts(party) == ["Moo", "Baa"]
    assert sorted((await stored(party)).authors.values()) == [party.ann.id, party.bo.id]


async def test_a_former_manager_changes_no_card_of_another(party, anns_card):
    shown = await pick(party, party.boss)
    form = await party.click(party.boss, shown, "cardedit")
    await party.click(party.boss, shown, "cardask")
    party.env.backend.get_member(party.guild.id, party.boss.id).role_ids.clear()
    await party.click(party.boss, shown, "carddrop")
    await party.submit(party.boss, form, text="Baa")
    assert await texts(party) == ["Moo"]


async def test_in_a_closed_deck_an_author_sees_and_removes_only_their_own(party, anns_card):
    await write(party, party.bo, "Baa")
    form = await party.click(party.ann, await pick(party, party.ann), "cardedit")
    await party.slash(party.boss, "deck close", name="ours")
    assert "open to everyone" in party.private(await party.submit(party.ann, form, text="Oink")).text
    assert "Baa" not in (await browse(party, party.ann, search="baa")).text
    shown = await pick(party, party.ann)
    assert "cardedit" not in shown.actions
    await party.click(party.ann, shown, "cardask")
    await party.click(party.ann, shown, "carddrop")
    assert "Removed" in shown.text and "Baa" not in shown.text and await texts(party) == ["Baa"]


@pytest.mark.parametrize("how", ["timed out", "muted"])
async def test_someone_who_may_not_post_writes_no_card(party, anns_card, how):
    adding = await party.slash(party.ann, "deck add", name="Ours")
    editing = await party.click(party.ann, await pick(party, party.ann), "cardedit")
    backend = party.env.backend
    if how == "muted":
        for role in backend.get_guild(party.guild.id).roles.values():
            role.permissions &= ~discord.Permissions(send_messages=True).value
    else:
        until = party.env.now() + timedelta(hours=1)
        backend.get_member(party.guild.id, party.ann.id).timed_out_until = until.isoformat()
    for form in (adding, editing):
        assert "doesn't let you post" in party.private(await party.submit(party.ann, form, text="Rude")).text
    assert await texts(party) == ["Moo"]


async def test_an_import_keeps_the_deck_open_and_the_authors_of_the_cards_that_stay(party, anns_card):
    await write(party, party.bo, "Baa")
    await import_cards(party, "Oink", "Moo")
    shared = await stored(party)
    assert shared.open and [*shared.authors.values()] == [party.ann.id]


async def test_an_author_is_exported_and_forgotten_and_the_card_stays(party, anns_card):
    await write(party, party.bo, "Baa")
    exported = json.loads(party.private(await party.slash(party.ann, "export")).file())
    assert exported["cards_in_decks"] == [{"guild_id": party.guild.id, "deck": "Ours", "text": "Moo"}]
    await party.confirmed(party.ann, "forget", "forget")
    shared = await stored(party)
    assert await texts(party) == ["Moo", "Baa"] and [*shared.authors.values()] == [party.bo.id]
    assert str(party.bo.id) not in codec.DECK.dump(shared.deck)
    await party.confirmed(party.boss, "deck delete", "delete", name="Ours")
    assert not any((await party.bot.stores.people.export(party.bo.id)).values())


@pytest.mark.parametrize("locale", ["en-US", "da"])
async def test_the_longest_cards_names_and_searches_fit(party, locale):
    party.strict.set_locale(party.boss.id, locale)
    name, long = "*:" * 16, "@everyone" + "*" * 488
    await import_cards(party, *(Card("grade", f"{long}{n}", "12", "start") for n in range(700)), name=name)
    shown = await pick(party, party.boss, search="*" * 200)
    await edit(party, party.boss, shown, "*\n" * 250)
    await party.click(party.boss, shown, "cardask")
    await party.click(party.boss, shown, "carddrop")
    assert shown.actions.count("cardshow") == 5 and not shown.mentions_everyone
    assert len((await stored(party, name)).deck.cards) == 699


async def test_neither_an_old_invitation_nor_an_old_form_brings_back_a_deleted_deck(party):
    invitation = await open_deck(party)
    form = await party.click(party.boss, invitation, "add")
    await party.confirmed(party.boss, "deck delete", "delete", name="Ours")
    assert "no deck called" in party.private(await party.click(party.boss, invitation, "add")).text
    refusal = party.private(await party.submit(party.boss, form, text="Moo"))
    assert "no deck called" in refusal.text and "Moo" in refusal.text and await stored(party) is None


@pytest.mark.parametrize(("search", "found"), [("cafe", "Åbn en café"), ("naïve", "Be naive")])
async def test_a_search_ignores_accents(party, search, found):
    await import_cards(party, "Åbn en café", "Be naive")
    shown = await browse(party, party.boss, search=search)
    assert "1 card with" in shown.text and found in shown.text


async def test_a_typed_activity_is_cleaned_and_limited_as_one_in_a_file(party):
    await write(party, party.boss, "\ufeff Ga\u030a\xa0hjem\x00\r\nsom 👩‍🔬 \n")
    assert "has no text" in (await write(party, party.boss, "\u200b")).text
    assert await texts(party) == ["Gå hjem\nsom 👩‍🔬"]


async def test_a_danish_invitation_names_the_command_in_danish(party):
    party.strict.set_locale(party.boss.id, "da")
    invitation = await open_deck(party)
    assert "**Ours + indbyggede** under `kortsæt` i **/spasmager nyt**" in invitation.text
