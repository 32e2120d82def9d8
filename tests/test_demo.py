import asyncio
import re
import signal
import socket
import sys
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import discord
import pytest
from playwright.async_api import expect
from typer.testing import CliRunner

from bot.cli import app
from bot.demo.commands import CommandReader, TypingError
from bot.demo.opening import open_demo
from bot.demo.scripts import replacements
from bot.demo.starting import ONLOOKER, PLAYERS
from bot.errors import SetupError
from bot.i18n import LANGUAGES, Texts, language_of
from tests.support.demo_page import demo_in, visiting_the_demo
from tests.support.pictures import blank_pictures

ANSWER = "Kære chef, mit langskib er punkteret."


@pytest.fixture(autouse=True)
def no_drawing():
    with blank_pictures():
        yield


async def test_a_newcomer_finds_the_way_through_a_game_on_a_phone(tmp_path):
    async with visiting_the_demo(tmp_path, "da") as visitor:
        party = visitor.party
        # Anna's first roll lands on an activity.
        party.dice.rolls = [3]
        await expect((await visitor.buttons())["start"][0]).to_be_in_viewport()
        await visitor.tap("start")
        await visitor.sees("startede en tråd")
        await visitor.follow_the_turn()
        await expect(visitor.place).to_have_text(party.thread.name)
        await expect((await visitor.buttons())["answer"][0]).to_be_in_viewport()
        await visitor.tap("answer")
        form = visitor.page.locator(".modal-dialog")
        await expect(form).to_contain_text("Formularen sendes til Spasmager")
        await expect(form.locator(".button-secondary, .button-primary")).to_have_text(["Annullér", "Indsend"])
        await visitor.fill_in_form(ANSWER)

        await visitor.act(visitor.banners.filter(has_text="📱 Bo").first.click)
        await expect(visitor.person).to_have_text("Bo")
        await expect(visitor.place).to_have_text(visitor.texts("demo-dms"))
        await visitor.sees(ANSWER)
        await visitor.tap("grade")
        await visitor.act(visitor.page.locator(".link-button").last.click)
        await expect(visitor.place).to_have_text(party.thread.name)

        # The bot edits at most once a second, so the second count needs the clock to move.
        await visitor.tap("laugh")
        await visitor.become(ONLOOKER)
        await visitor.tap("laugh")
        await expect((await visitor.buttons())["laugh"][0]).to_contain_text("2")

        notified = await visitor.notifications.count()
        for _ in range(3):
            await visitor.wait()
        assert await visitor.notifications.count() > notified, "a reminder"

        await party.play_until()
        assert all(each.text for each in visitor.demo.people.notifications.sent)
        await visitor.become(ONLOOKER)
        await expect((await visitor.buttons())["rematch"][0]).to_be_in_viewport()
        # simcord alone would load eight.
        pictures = await visitor.pictures()
        assert len(pictures) > 8 and all(pictures)


async def test_commands_can_be_typed_or_picked_in_danish_on_a_phone(tmp_path):
    async with visiting_the_demo(tmp_path, "da") as visitor:
        await visitor.type("/spasmager hjælp")
        await visitor.act(lambda: visitor.page.keyboard.press("Enter"))
        await expect((await visitor.buttons())["rule"][0]).to_be_in_viewport()
        await expect(visitor.last).to_contain_text("Anna brugte /spasmager")
        await expect(visitor.last).to_contain_text("Kun du kan se dette")

        await visitor.type("/spasmager new variant:3")
        await visitor.send()
        await expect(visitor.problem).to_contain_text("1, 2")
        await visitor.type("/spasmager nyt variant:1")
        await visitor.send()
        await expect(visitor.problem).to_be_hidden()
        await expect((await visitor.buttons())["solo"][0]).to_be_in_viewport()

        await visitor.type("/spasmager kortsæt importér")
        await visitor.page.keyboard.press("Enter")
        async with visitor.page.expect_file_chooser() as chooser:
            await visitor.page.locator(".command-file-choose").click()
        deck = {"name": "Jul.txt", "mimeType": "text/plain", "buffer": b"Syng om en kylling"}
        await (await chooser.value).set_files(deck)
        await visitor.send()
        await expect((await visitor.buttons())["import"][0]).to_be_in_viewport()
        await visitor.tap("import")
        assert await visitor.party.bot.stores.decks.load(visitor.party.guild.id, "Jul")

        # A field suggests something before it is typed in, and no value pushes Send off the screen.
        await visitor.type("/spasmager kortsæt eksportér")
        await visitor.page.keyboard.press("Enter")
        await expect(visitor.page.locator(".command-pill-label")).to_have_text("navn")
        await expect(visitor.page.locator(".command-suggestion", has_text="Jul")).to_be_visible()
        await visitor.page.locator(".command-option-input").fill("Julefrokost " * 5)
        await expect(visitor.send_button).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("language", "width"), [("da", 340), ("en", 390)])
async def test_every_command_is_listed_whole_and_leaves_send_on_a_phones_screen(tmp_path, language, width):
    async with visiting_the_demo(tmp_path, language, width=width, height=640) as visitor:
        await visitor.type("/")
        await expect(visitor.commands.first).to_be_visible()
        names = await visitor.commands.all_text_contents()
        assert len(names) > 30
        assert await visitor.cut_off(".command-entry strong, .command-entry-description") == []
        for name in names:
            await visitor.type(name)
            # A real tap waits for the page to stand still, which adds up.
            await visitor.commands.get_by_text(name, exact=True).dispatch_event("click")
            await expect(visitor.page.locator(".command-chip")).to_have_text(name)
            assert await visitor.cut_off("#send-message, .command-chip, .command-context-close") == [], name
            await visitor.page.locator(".command-context-close").dispatch_event("click")


async def test_a_seat_can_be_offered_from_suggestions_or_from_lists_on_a_narrow_phone(tmp_path):
    async with visiting_the_demo(tmp_path, "da", width=340, height=640) as visitor:
        page, party = visitor.page, visitor.party
        party.dice.rolls = [3]
        await party.begin()
        await visitor.become(PLAYERS[0])
        await visitor.go_to(party.thread.name)

        # A form that was cancelled must not keep the people from being listed.
        await visitor.tap("answer")
        await page.locator(".modal-dialog").get_by_role("button", name="Annullér").click()

        await visitor.type("/spasmager tilb")
        await visitor.commands.click()
        await visitor.act(visitor.suggestions.filter(has_text="Clara").click)
        # A finger stays down long enough for the field to notice that it is left empty.
        await visitor.suggestions.get_by_text(ONLOOKER).click(delay=100)
        await expect(page.locator(".command-option-input")).to_have_value(re.compile("Clara"))
        await expect(page.locator(".command-error")).to_have_count(0)
        await expect(visitor.send_button).to_be_in_viewport(ratio=1)
        await visitor.send()
        await visitor.sees("tilbyder dig pladsen efter Clara")

        # The list of people takes the place of the list of seats.
        await visitor.tap("menu")
        await visitor.pick(visitor.texts("menu-offer"))
        await visitor.pick(re.compile(r"Bo$"))
        people = page.locator(".select-trigger").last
        await expect(people).to_have_text(visitor.texts("demo-page-choose"))
        await visitor.act(people.click)
        await expect(visitor.problem).to_be_hidden()
        await visitor.act(page.locator(".select-option:visible", has_text=ONLOOKER).click)
        await visitor.sees("tilbyder dig pladsen efter Bo")


async def test_a_tapped_suggestion_closes_its_list_and_enter_then_sends(tmp_path):
    async with visiting_the_demo(tmp_path, "en", width=340, height=640) as visitor:
        await visitor.type("/spasmager rul")
        await visitor.commands.click()
        await visitor.suggestions.get_by_text("topic").click()
        topic = await visitor.suggestions.last.text_content()
        await visitor.suggestions.last.click()
        await expect(visitor.suggestions).to_have_count(0)
        await expect(visitor.page.locator(".command-option-input")).to_have_value(topic)
        await expect(visitor.send_button).to_be_in_viewport(ratio=1)
        await visitor.act(lambda: visitor.page.keyboard.press("Enter"))
        await expect(visitor.last).to_contain_text(topic)


async def test_a_deadline_counts_down_and_tomorrow_is_not_the_day_after(tmp_path):
    async with visiting_the_demo(tmp_path, "da") as visitor:
        env = visitor.demo.env
        tomorrow_night, in_three_days = (
            discord.utils.format_dt(env.now() + timedelta(hours=hours), "R") for hours in (37, 72)
        )
        room = env.bot.get_partial_messageable(visitor.demo.room.id)
        await room.send(f"{tomorrow_night} {in_three_days}")
        await visitor.become(PLAYERS[0])
        times = visitor.last.locator(".discord-timestamp")
        await expect(times).to_have_text(["om 37 timer", "om 3 dage"])
        await visitor.wait()
        await expect(times).to_have_text(["om 31 timer", "om 3 dage"])


async def test_the_onlooker_follows_and_can_use_the_digest_and_the_menu(tmp_path):
    async with visiting_the_demo(tmp_path, "en") as visitor:
        party, texts = visitor.party, visitor.texts
        party.dice.rolls = [3]
        await party.click(party.ann, party.lobby, "start")
        await party.step(answer=ANSWER)
        await party.wait(hours=20)
        await visitor.wait()
        await visitor.act(visitor.banners.filter(has_text=f"📱 {ONLOOKER}").click)
        await visitor.sees(ANSWER)
        await visitor.tap("laugh")
        await visitor.tap("metoo")
        await visitor.fill_in_form("Pillaging from home.")
        [*_, activity] = (await party.table()).activities
        assert (await party.stored()).number_of(party.eve.id) in [extra.who for extra in activity.extras]

        await visitor.become(PLAYERS[0])
        await visitor.go_to(party.thread.name)
        await visitor.tap("menu")
        await visitor.pick(texts("menu-pause"))
        assert (await party.table()).pause

        await visitor.type("/spasmager help")
        await visitor.send()
        await visitor.pick(texts("help-title-hosts"))
        await visitor.last.locator(".command-mention").last.click()
        await expect(visitor.page.locator("#channel-composer-input")).to_have_value(
            re.compile("^/spasmager ")
        )


def test_simcord_still_has_all_that_the_demo_replaces_in_its_page():
    folder = files("simcord.preview") / "static"
    source = "".join(
        file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith((".js", ".html"))
    )
    assert [old for old, _ in replacements(Texts("da")) if old not in source] == []


async def test_it_opens_today_and_outside_the_danish_quiet_hours_whatever_the_time(tmp_path):
    async with open_demo(Texts("da"), tmp_path / "demo.db") as demo:
        opened = demo.env.now().astimezone(ZoneInfo("Europe/Copenhagen"))
    assert opened.date() == datetime.now(UTC).date() and opened.hour in (10, 11)


async def test_notifications_are_what_a_lock_screen_would_show(tmp_path):
    async with open_demo(Texts("en"), tmp_path / "demo.db") as demo:
        (anna, bo, *_), bot, sent = demo.viewers, demo.env.bot, demo.people.notifications.sent
        room, pings = bot.get_partial_messageable(demo.room.id), discord.AllowedMentions(users=[bo])
        sent.clear()
        await room.send(f"Nobody hears of {anna.mention}", allowed_mentions=pings)
        await room.send(f"Nor of this, {bo.mention}", allowed_mentions=pings, silent=True)
        news = await room.send(f"**Go**,\n\n{bo.mention}!\n-# {'ha' * 60}", allowed_mentions=pings)
        await news.edit(content=f"Edited, {bo.mention}", allowed_mentions=pings)
        layout = discord.ui.LayoutView().add_item(discord.ui.TextDisplay(f"Your turn, {bo.mention}"))
        await room.send(view=layout, allowed_mentions=pings)
        await bot.get_partial_messageable(anna.user.dm_channel.id).send("*Psst*")

        assert [(each.user_id, each.title, each.text) for each in sent] == [
            (bo.id, "Spasmager (#spasmager)", f"Go, @Bo! {'ha' * 45}…"),
            (bo.id, "Spasmager (#spasmager)", ""),
            (anna.id, "Spasmager", "Psst"),
        ]


async def test_a_command_typed_in_full_is_read_or_gets_its_fault_named(tmp_path):
    async with open_demo(Texts("da"), tmp_path / "demo.db") as demo:
        commands = demo.env.backend.visible_commands(user_id=demo.viewers[0].id, channel_id=demo.room.id)
    reader = CommandReader(commands, {"Bo": 7}, Texts("da"))
    for typed, path, options in [
        ("/spasmager new variant:2", "new", {"variant": "2"}),
        (" /Spasmager nyt  bræt: langt variant:1 ", "new", {"board": "long", "variant": "1"}),
        ("/spasmager stats player:@bo", "stats", {"player": "7"}),
        ("/spasmager settings timezone:UTC+01:00", "settings", {"timezone": "UTC+01:00"}),
        ("/spasmager deck export name:Jul hos Bo", "deck export", {"name": "Jul hos Bo"}),
    ]:
        request = reader.read(typed)
        assert (request["path"], request["options"]) == (["spasmager", *path.split()], options)
    for typed, fault in [
        ("/", "ikke en kommando.*spasmager"),
        ("/spasmager nwe", "ikke en kommando.*nyt"),
        ("/spasmager deck", "ikke en kommando.*importér"),
        ("/spasmager new 2", "feltnavn foran “2”"),
        ("/spasmager new varient:2", "“varient”.*variant"),
        ("/spasmager new variant:", "1, 2"),
        ("/spasmager stats player:Ib", "“@Ib”.*@Bo"),
        ("/spasmager deck export", "mangler “navn:”"),
        ("/spasmager deck import name:Jul", "er en fil"),
    ]:
        with pytest.raises(TypingError, match=fault):
            reader.read(typed)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_names_its_discord_locale(language):
    assert language_of(discord.Locale(Texts(language)("demo-locale"))) == language


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell script")
async def test_it_opens_the_browser_keeps_off_the_real_settings_and_cleans_up_after_ctrl_c(tmp_path):
    (tmp_path / ".env").write_bytes(b"SPASMAGER_SWEEP_SECONDS=\xff never")
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text('#!/bin/sh\necho "$1" > opening && mv opening opened\n')
    browser.chmod(0o755)
    async with demo_in(tmp_path, BROWSER=str(browser), SPASMAGER_LEASE_SECONDS="never") as demo:
        url = await demo.url()
        async with asyncio.timeout(60):
            while not opened.exists():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        assert opened.read_text().strip() == url
        assert list(demo.temporary.glob("*/demo.db"))

        demo.process.send_signal(signal.SIGINT)
        assert (await demo.exit_code(), demo.errors) == (0, "")
        assert not list(demo.temporary.iterdir())
        # The database that the environment names.
        assert not (tmp_path / "spasmager.db").exists()


async def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        with pytest.raises(SetupError, match=f"Port {port} is taken"):
            async with open_demo(Texts("en"), tmp_path / "demo.db", port):
                pass


def test_without_the_extra_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = CliRunner().invoke(app, ["demo", "--no-browser"])
    [line] = result.output.splitlines()
    assert result.exit_code == 1
    assert 'pip install ".[demo]"' in line
