"""Choosing how a file is read, in the import's preview."""

import pytest
from sqlalchemy import insert

from bot.decks.deck import MAX_CARDS, Card, Deck
from bot.storage import codec
from bot.storage.models import deck_drafts
from tests.bot.decks.samples import ROWS, workbook
from tests.bot.decks.test_layout import CHARADES
from tests.cogs.decks.test_deck_cards import import_cards, tap, write
from tests.cogs.decks.test_decks import imported, preview, stored


async def choose(party, shown, action, *indexes):
    return await party.boss.select(shown, list(map(str, indexes)), custom_id=shown.id_of(action))


async def saved(party, shown):
    await party.click(party.boss, shown, "import")
    return [card.text for card in (await stored(party)).activities]


async def test_the_manager_points_at_the_column_even_after_a_restart(party):
    shown = await preview(party, CHARADES.encode())
    assert "> - Whistling" in shown.text and "2 columns: A “Kettle”, B “Noun”" in shown.text
    await party.restart()
    await choose(party, shown, "deckcolumns", 0)
    assert "> - Kettle" in shown.text and await stored(party) is None
    await tap(party, party.boss, shown, "first row is a heading")
    assert "The heading “Kettle · Noun" in shown.text
    another_reading = shown.id_of("deckread")
    assert await saved(party, shown) == ["Owl", "Ski"]
    assert "has been used" in party.private(await party.click_gone(party.boss, shown, another_reading)).text
    assert not await party.bot.stores.database.rows(deck_drafts.select())


async def test_lines_can_be_kept_whole_and_several_columns_taken(party):
    shown = await preview(party, b"Hop,Dans\nSyng,Tegn\n")
    await tap(party, party.boss, shown, "whole line")
    assert "> - Hop,Dans" in shown.text and "deckcolumns" not in shown.actions
    await tap(party, party.boss, shown, "Split lines")
    await choose(party, shown, "deckcolumns", 0, 1)
    assert await saved(party, shown) == ["Hop", "Dans", "Syng", "Tegn"]


async def test_a_sheet_that_was_left_out_can_be_taken(party):
    shown = await preview(party, workbook(Cards=ROWS, More=[["Moo"], ["Baa"]]), "Julefest.xlsx")
    assert "The sheet “More”" in shown.text
    await choose(party, shown, "decksheets", 0, 1)
    assert (await saved(party, shown))[2:] == ["Moo", "Baa"]


async def test_a_refusal_for_the_wrong_column_offers_the_others(party):
    shown = await preview(party, f"Kettle,{'It whistles. ' * 50}\nOwl,It hoots\n".encode())
    assert "is too long" in shown.text and "import" not in shown.actions
    await choose(party, shown, "deckcolumns", 0)
    assert await saved(party, shown) == ["Kettle", "Owl"]


async def test_a_column_of_roles_can_be_switched_off_and_a_pick_replaces_the_guess(party):
    shown = await preview(party, b"Tekst;Karakter\nHop;Pirat\nSyng;Konge\n")
    assert "is not a grade" in shown.text and "import" not in shown.actions
    [options] = [part["options"] for part in shown.parts if "options" in part]
    assert [(bool(each.get("emoji")), bool(each.get("default"))) for each in options] == [
        (True, False),
        (False, False),
    ]
    await choose(party, shown, "deckcolumns", 0)
    assert await saved(party, shown) == ["Hop", "Syng"]


async def test_a_list_can_keep_its_marks_or_its_titles(party):
    shown = await preview(party, b"Moo\n1. Hop\n2. Sing\n", "Julefest.md")
    assert "The heading “Moo”" in shown.text and "> - Hop" in shown.text
    await tap(party, party.boss, shown, "Keep bullets")
    assert "> - Hop" not in shown.text and "Hop" in shown.text
    await tap(party, party.boss, shown, "Remove bullets")
    await tap(party, party.boss, shown, "headings are cards")
    assert await saved(party, shown) == ["Moo", "Hop", "Sing"]


async def test_a_button_with_fewer_choices_in_its_id_works(party):
    shown = await preview(party, b"Hop high\nSing low\n")
    await party.click_gone(party.boss, shown, shown.id_of("deckread").removesuffix("."))
    assert await saved(party, shown) == ["Sing low"]


async def test_a_file_is_added_to_the_deck_as_it_is_now_and_nothing_is_doubled(party):
    grade = Card("grade", "Hm", "7", "+1")
    await import_cards(party, "Moo", "Hop", grade, name="Julefest")
    shown = await preview(party, b"text,grade,effect\nHop\nSing\nHm,7,1\nOh,4,0\nOh,4,0\n")
    assert "adds the 3 that are new" in shown.text and "1 card will be lost" in shown.text
    await write(party, party.boss, "Baa", name="Julefest")
    await tap(party, party.boss, shown, "Add to the deck")
    shared = await party.bot.stores.decks.load_shared(party.guild.id, "Julefest")
    assert [card.text for card in shared.deck.cards] == ["Moo", "Hop", "Hm", "Baa", "Sing", "Oh", "Oh"]
    assert list(shared.authors.values()) == [party.boss.id] and "is saved" in shown.text


async def test_a_file_that_would_overfill_the_deck_adds_nothing(party):
    await import_cards(party, *map(str, range(MAX_CARDS - 1)), name="Julefest")
    shown = await preview(party, b"Hop\nSing\n")
    assert "no room" in party.private(await tap(party, party.boss, shown, "Add to the deck")).text
    assert len((await stored(party)).cards) == MAX_CARDS - 1


@pytest.mark.parametrize(("count", "advice"), [(9, "Julefest + built-in"), (10, "Julefest")])
async def test_a_small_deck_is_advised_only_with_the_built_in_cards(party, count, advice):
    shown = await preview(party, "".join(f"Hop {n} times\n" for n in range(count)).encode())
    await party.click(party.boss, shown, "import")
    assert f"pick **{advice}** under" in shown.text


async def test_a_draft_without_its_file_can_be_confirmed(party):
    shown, cards = await preview(party), codec.DECK.dump(Deck((Card("activity", "Moo"),)))
    draft = {"token": "0123456789abcdef-1", "guild_id": party.guild.id, "name": "Old", "cards": cards}
    await party.bot.stores.database.change(
        insert(deck_drafts).values(**draft, created_at=party.env.now().timestamp())
    )
    await party.click_gone(party.boss, shown, f"spasmager:import:{draft['token']}")
    assert (await stored(party, "Old")).cards == (Card("activity", "Moo"),)


async def test_a_danish_manager_gets_the_problems_under_a_danish_name(party):
    party.strict.set_locale(party.boss.id, "da")
    refusal = await preview(party, b"text,grade,effect\n" + b"Fint,8,1\n" * 11)
    assert [file.filename for file in refusal.attachments] == ["fejl.txt"]


@pytest.mark.parametrize("name", ["Blandet", "kun-tekst", "Same room"])
async def test_no_new_deck_can_hide_a_built_in_one(party, name):
    assert "is a built-in deck" in (await preview(party, name=name)).text
    for command in ("deck add", "deck open"):
        assert "is a built-in deck" in party.private(await party.slash(party.boss, command, name=name)).text


@pytest.mark.parametrize("language", ["en-US", "da"])
@pytest.mark.parametrize("grade", ["7", "*" * 99], ids=["preview", "refusal"])
async def test_the_fullest_preview_and_refusal_fit_in_a_message(party, language, grade):
    name, long = "*" * 32, "*🐸" * 70
    await imported(party, "\n".join(f"{n}{long}" for n in range(9)).encode(), "a.txt", name=name)
    await party.slash(party.boss, "defaults", deck=name)
    typos = "".join(f"{{player{n}{'_' * 40}}}" for n in range(5))
    extra = [f"{n}{long}" for n in range(45)]
    rows = [[f"{n}{long}"] for n in range(3)] + [["text", "grade", "effect", "type", *extra]]
    rows += [[f"{typos}{long}{n % 5}"] for n in range(9)] + [[f"{{judge}}{long}", grade, "1"]] * 5
    rows += [[long, grade, "", "spare"]] * 6
    sheets = {f"{'_' * 28}{n}": [extra, extra] for n in range(17)}
    data = workbook(**{"_" * 31: rows, "Activities": [extra]}, **sheets, hidden=list(sheets)[:5])
    party.strict.set_locale(party.boss.id, language)
    shown = party.replies(await party.slash(party.boss, "deck import", file=("a.xlsx", data), name=name))[0]
    assert {"decksheets", "deckcolumns"} < set(shown.actions) and ("import" in shown.actions) == (
        grade == "7"
    )
    assert 3000 < len(shown.text.encode("utf-16-le")) // 2 <= 4000


async def test_the_fullest_list_of_decks_fits_in_a_message(party):
    party.strict.set_locale(party.boss.id, "da")
    for number in range(25):
        await import_cards(party, name=f"{'*' * 30}{number}")
        await party.bot.stores.decks.set_open(party.guild.id, f"{'*' * 30}{number}", is_open=True)
    assert party.private(await party.slash(party.boss, "deck list")).text.count("åbent for alle") == 25
