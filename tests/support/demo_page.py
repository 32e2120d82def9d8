"""The demo, in this process or in one of its own, and a visitor to its page in Chromium."""

import asyncio
import contextlib
import os
import re
import sys
from pathlib import Path

from playwright.async_api import expect
from simcord.components import walk_components

from bot.demo.opening import open_demo
from bot.games import Person
from bot.i18n import Texts
from bot.table import actions
from tests.support.party import Loaded, Party
from tests.support.phone import browser_on, settled

_ROOT = Path(__file__).parents[2]
_PATIENCE_SECONDS = 120
_WITHOUT_PICTURES = """
import bot.cli, tests.support.pictures
with tests.support.pictures.blank_pictures():
    bot.cli.app()
"""
_CUT_OFF = """all => all.filter(each => {
    const { left, right } = each.getBoundingClientRect();
    return left < 0 || right > innerWidth || each.scrollWidth > each.clientWidth;
}).map(each => each.textContent || each.id)"""


class Demo:
    def __init__(self, process, temporary, errors):
        self.process, self.temporary, self._errors = process, temporary, errors

    @property
    def errors(self):
        return self._errors.read_text(encoding="utf-8")

    async def url(self):
        line = await asyncio.wait_for(self.process.stdout.readline(), _PATIENCE_SECONDS)
        found = re.search(r"http://127\.0\.0\.1:\S+", line.decode())
        assert found, self.errors
        return found[0]

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), _PATIENCE_SECONDS)


@contextlib.asynccontextmanager
async def demo_in(folder, *options, **environment):
    """Its temporary files go to `Demo.temporary`."""
    temporary, errors = folder / "temporary", folder / "errors.log"
    temporary.mkdir()
    with errors.open("wb") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _WITHOUT_PICTURES, "demo", *options),
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(_ROOT), "TMPDIR": str(temporary)} | environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
        )
    try:
        yield Demo(process, temporary, errors)
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


class DemoParty(Party):
    """The demo's people, playing its first game behind the page's back, which is much cheaper."""

    def __init__(self, demo, seed=1):
        self.env, self.room, self.guild = demo.env, demo.room, demo.room.guild
        self.members = {person.id: person for person in demo.viewers}
        self.ann, self.bo, self.cy, self.eve = demo.viewers
        self.game_id = int(self.lobby.id_of("start").split(":")[2])
        self.bot.games.rng = self.dice = Loaded(seed)
        self._tapped = {}
        self.env.backend.subscribers.append(self._note_tapped)

    async def begin(self):
        """Starts the game without its lobby. The next sweep publishes it."""
        await self.bot.games.act(self.game_id, actions.Start(), Person(self.ann.id, "Anna", self.guild.id))
        await self.wait(hours=1)


class Visitor:
    """Does everything on the page. Only to find a button by its action does it look behind it."""

    def __init__(self, page, demo):
        self.page, self.demo, self.texts, self.party = page, demo, demo.texts, DemoParty(demo)
        self.messages = page.locator(".channel-message")
        self.last = self.messages.last
        self.banners = page.locator("#demo-banners .demo-notification")
        self.notifications = page.locator("#demo-phones .demo-notification")
        self.problem = page.locator("#demo-problem")
        self.person = page.locator("#demo-people [aria-current=true] .demo-tab-name")
        self.place = page.locator("#demo-places [aria-current=true]")
        self.turns = page.locator("#demo-turns button")
        self.commands = page.locator(".command-entry strong")
        self.suggestions = page.locator(".command-suggestion-label")
        self.send_button = page.locator("#send-message")

    async def become(self, name):
        await self.act(self.page.locator("#demo-people button", has_text=name).click)

    async def follow_the_turn(self):
        if await self.turns.count():
            await self.act(self.turns.first.click)

    async def go_to(self, place):
        await self.act(self.page.locator("#demo-places button", has_text=place).first.click)

    async def buttons(self):
        """By action, the buttons of the newest message on the page that has that action."""
        stored = {
            str(message.id): message
            for channel in self.demo.env.backend.messages.values()
            for message in channel.values()
        }
        found = {}
        for number in await self.messages.evaluate_all("all => all.map(each => each.dataset.messageId)"):
            drawn = self.page.locator(f'.channel-message[data-message-id="{number}"] .component-button')
            buttons = [part for part in walk_components(stored[number].components) if part["type"] == 2]
            actions = {}
            for index, button in enumerate(buttons):
                if "custom_id" in button and not button.get("disabled"):
                    actions.setdefault(button["custom_id"].split(":")[1], []).append(drawn.nth(index))
            found |= actions
        return found

    async def tap(self, action, index=0):
        await self.act((await self.buttons())[action][index].click)

    async def fill_in_form(self, text):
        await self.page.locator(".modal-dialog textarea").first.fill(text)
        submit = self.texts("demo-page-submit")
        await self.act(self.page.locator(".modal-dialog").get_by_role("button", name=submit).click)

    async def pick(self, label):
        """Picks from the newest list on the page."""
        await self.page.locator(".channel-message .select-trigger").last.click()
        await self.act(self.page.locator(".select-option:visible", has_text=label).click)

    async def wait(self):
        await self.act(self.page.locator("#demo-wait").click)

    async def type(self, text):
        await self.page.locator("#channel-composer-input").fill(text)
        await settled(self.page)

    async def send(self):
        await self.act(self.send_button.click)

    async def cut_off(self, selector):
        """The text of those of these elements that reach past the screen's sides, or hide some of it."""
        return await self.page.locator(selector).evaluate_all(_CUT_OFF)

    async def sees(self, text):
        await expect(self.messages.get_by_text(text).last).to_be_visible()

    async def pictures(self):
        """The width in pixels of each picture that a message should show: 0 if it did not load."""
        return await self.messages.locator("figure, .attachment-inline").evaluate_all(
            "figures => figures.map(figure => figure.querySelector('img')?.naturalWidth ?? 0)"
        )

    async def act(self, gesture):
        async with self.page.expect_response("**/api/action"):
            await gesture()
        await settled(self.page)


@contextlib.asynccontextmanager
async def visiting_the_demo(folder, language, **screen):
    async with open_demo(Texts(language), folder / "demo.db") as demo, browser_on(demo, **screen) as page:
        yield Visitor(page, demo)
        assert not demo.env.errors
