"""`/spasmager deck …`, and playing with a deck."""

import pytest

from bot.decks.builtin import builtin_deck
from bot.decks.card_set import CardSet
from bot.decks.deck import MAX_FILE_BYTES, Card
from bot.engine.game import Phase
from tests.cogs.steps import diploma_message, thread_text, walkover

DANISH_EXCEL = (
    "Type;Tekst;Karakter;Effekt\r\nAktivitet;=1+1 er et digt om æbler;;\r\n;;;\r\n"
    + "".join(f"Karakter;Censor nr. {number} så på uret;0;-2\r\n" for number in range(6))
).encode("cp1252")


async def preview(party, data=DANISH_EXCEL, filename="Julefest.csv", **options):
    return party.private(await party.slash(party.boss, "deck import", file=(filename, data), **options))


async def imported(party, *file, **options):
    await party.click(party.boss, await preview(party, *file, **options), "import")


async def stored(party, name="Julefest"):
    return await party.bot.stores.decks.load(party.guild.id, name)


async def test_an_import_changes_nothing_until_it_is_confirmed_even_after_a_restart(party):
    shown = await preview(party)
    assert "digt om æbler" in shown.text and "up to 2 players" in shown.text and await stored(party) is None
    await party.restart(hours=2)
    confirm = shown.id_of("import")
    await party.click(party.boss, shown, "import")
    assert (await stored(party)).grades[0] == Card("grade", "Censor nr. 0 så på uret", "00", "-2")
    assert "has been used" in party.private(await party.click_gone(party.boss, shown, confirm)).text


async def test_a_cancelled_import_is_dropped(party):
    shown = await preview(party)
    await party.click(party.boss, shown, "discard")
    assert "Nothing was changed" in shown.text and await stored(party) is None


async def test_errors_come_all_at_once_and_leave_the_old_deck(party):
    await imported(party)
    old = await stored(party)
    refusal = await preview(party, b"type,text,grade,effect\n" + b"grade,Fine,8,+1\n" * 40)
    assert "All 40" in refusal.text and "Row 41" in refusal.file().decode()
    assert "Row 2" in (await preview(party, b"type,text,grade,effect\ngrade,Fine,7,lots\n")).text
    assert "5 MB" in (await preview(party, bytes(MAX_FILE_BYTES + 1))).text and await stored(party) == old


async def test_the_export_and_the_template_import_again(party):
    await imported(party, name="Blåbær")
    export = party.private(await party.slash(party.boss, "deck export", name="blåbær"))
    await imported(party, export.file(), "copy.xlsx")
    assert await stored(party, "copy") == await stored(party, "Blåbær")
    template = party.private(await party.slash(party.boss, "deck template"))
    assert "up to 6 players" in (await preview(party, template.file(), "new.xlsx")).text


async def test_activities_are_added_in_a_form_and_play_with_the_built_in_grades(party):
    added = party.private(
        await party.submit(party.boss, await party.slash(party.boss, "deck add", name="A: b"), text="Moo")
    )
    await party.submit(party.boss, await party.click(party.boss, added, "add"), text="Baa")
    assert "**A: b** · activities: 2" in party.private(await party.slash(party.boss, "deck list")).text
    await party.start(deck="a: B")
    for _ in range(5):
        await party.play_until(Phase.PERFORM)
        await party.step()
    told = thread_text(party)
    assert told.count("🎭 **Moo**") > 1 and told.count("🎭 **Baa**") > 1, "a tiny pile cycles"


async def test_a_game_keeps_its_cards_when_the_deck_is_deleted(party):
    await imported(party)
    await party.start(deck="Julefest", rolls=[3])
    await party.confirmed(party.boss, "deck delete", "delete", name="Julefest")
    await party.restart()
    await party.step(answer="Nå")
    await party.step()
    await walkover(party)
    [diploma] = diploma_message(party).pictures
    assert await stored(party) is None and "digt om æbler" in diploma["description"]


async def test_a_deck_too_small_to_deal_is_refused_before_the_game_starts(party):
    await imported(party)
    lobby = await party.open(party.bo, party.cy, deck="Julefest")
    assert "6 in all, which isn't enough for 3" in lobby.text
    assert (
        "6 in all, which isn't enough for 3"
        in party.private(await party.click(party.ann, lobby, "start")).text
    )
    await imported(party, b"type,text,grade,effect\ngrade,Fine,7,+1\n")
    assert "has 1 in all" in party.private(await party.slash(party.ann, "new", deck="Julefest")).text


@pytest.mark.parametrize("deck", ["typing", "room"])
async def test_the_built_in_decks_are_offered_and_played(party, deck):
    choices = await party.ann.autocomplete(party.room, "spasmager new", "deck", "")
    assert [choice["value"] for choice in choices] == ["mixed", "typing", "room"]
    await party.start(deck=deck, language="da")
    cards = await party.bot.stores.decks.card_set((await party.stored()).card_set)
    assert cards.texts == CardSet(builtin_deck(deck, "da")).texts


async def test_decks_are_for_managers(party):
    named = [(command, {"name": "x"}) for command in ("add", "export", "delete")]
    for command, options in (*named, ("import", {"file": ("x.txt", b"Moo")}), ("list", {}), ("template", {})):
        assert (
            "Manage Server" in party.private(await party.slash(party.ann, f"deck {command}", **options)).text
        )


async def test_a_server_has_at_most_25_decks(party):
    for number in range(25):
        await party.bot.stores.decks.add_card(party.guild.id, f"{'_' * 30}{number}", Card("activity", "Moo"))
    assert "25 decks, which is the limit" in (await preview(party)).text
    assert "25 of 25" in party.private(await party.slash(party.boss, "deck list")).text


async def add(party, text, name="Julefest"):
    await party.bot.stores.decks.add_card(party.guild.id, name, Card("activity", text))


@pytest.mark.parametrize("existed", [True, False])
async def test_an_old_preview_names_the_cards_added_since_before_it_replaces_them(party, existed):
    if existed:
        await imported(party)
    shown = await preview(party)
    await add(party, "Added later", "jule fest")
    await party.click(party.boss, shown, "import")
    assert "Nothing is imported yet" in shown.text and "1 card will be lost**:\n> - Added later" in shown.text
    [summary] = await party.bot.stores.decks.summaries(party.guild.id)
    assert (await stored(party, summary.name)).cards[-1].text == "Added later"
    await party.click(party.boss, shown, "import")
    assert "is saved" in shown.text and len((await stored(party, summary.name)).cards) == 7


async def test_deleting_asks_again_if_the_deck_has_changed(party):
    name = "a:" + "b" * 30
    await add(party, "Moo", name)
    asked = party.private(await party.slash(party.boss, "deck delete", name=name.upper()))
    await add(party, "Baa", name)
    await party.click(party.boss, asked, "delete")
    assert "Nothing is deleted yet" in asked.text and "Baa" in asked.text and await stored(party, name)
    await party.click(party.boss, asked, "delete")
    assert "has been deleted" in asked.text and await stored(party, name) is None


async def test_buttons_without_a_version_work_but_erase_nothing_unseen(party):
    shown = await preview(party)
    await party.click_gone(party.boss, shown, shown.id_of("import").rpartition(":")[0])
    assert await stored(party)
    shown = await preview(party, b"Moo")
    await party.click_gone(party.boss, shown, shown.id_of("import").rpartition(":")[0])
    assert "7 cards will be lost" in shown.text and len((await stored(party)).cards) == 7
    await party.click_gone(party.boss, shown, "spasmager:delete:Julefest")
    assert "and its 7 cards?" in shown.text
    await party.click(party.boss, shown, "delete")
    assert await stored(party) is None


async def test_a_misspelt_name_gets_a_warning_in_a_file_and_in_the_form(party):
    assert "write {judge}" in (await preview(party, b"Bribe {jugde}")).text
    form = await party.slash(party.boss, "deck add", name="Ours")
    assert "write {player}" in party.private(await party.submit(party.boss, form, text="Hug {plyer}")).text


async def test_an_export_comes_back_under_its_decks_name(party):
    await add(party, "Moo", "Blåbær!")
    export = party.private(await party.slash(party.boss, "deck export", name="blaabaer !"))
    assert "in place of **Blåbær!**" in (await preview(party, export.file(), "blaabaer.xlsx")).text


async def test_a_built_in_deck_is_exported_by_its_label_and_never_deleted(party):
    [*_, choice] = await party.boss.autocomplete(party.room, "spasmager deck export", "name", "")
    export = party.private(await party.slash(party.boss, "deck export", name=choice["name"]))
    await imported(party, export.file())
    assert await stored(party) == builtin_deck("room", "en")
    assert "can't be changed" in party.private(await party.slash(party.boss, "deck delete", name="room")).text
