"""`spasmager demo` in a process of its own, and a visitor to its page in Chromium."""

import asyncio
import contextlib
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from bot.i18n import Words

_ROOT = Path(__file__).parents[2]
_PATIENCE_SECONDS = 120
_WITH_SEEDED_DICE = """
import random, bot.cli, bot.games
bot.games.SystemRandom = lambda: random.Random(1)
bot.cli.app()
"""
_NO_BACKGROUND_CONNECTIONS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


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
            *(sys.executable, "-c", _WITH_SEEDED_DICE, "demo", *options),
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


class Visitor:
    """Knows only what the page shows."""

    def __init__(self, page, language):
        self.page, self.words = page, Words(language)
        self.messages = page.locator(".channel-message")
        self.last = self.messages.last

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def become(self, name):
        picker = self.page.locator("#viewer-picker")
        if await picker.locator("option:checked").text_content() != name:
            [viewer] = await picker.select_option(label=name)
            await self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=viewer)
            await self.settled()

    async def become_whoever_is_called(self):
        await self.become((await self.last.locator(".mention").last.text_content()).removeprefix("@"))

    async def labels(self):
        """Of the newest message's buttons."""
        return await self.last.locator(".component-button").all_text_contents()

    async def tap(self, label):
        await self._act(self.messages.locator(".component-button").get_by_text(label, exact=True).last.click)

    async def fill_in_form(self, text):
        await self.page.locator(".modal-dialog textarea").fill(text)
        await self._act(self.page.locator(".modal-dialog").get_by_role("button", name="Submit").click)

    async def command(self, name):
        await self.page.locator("#channel-composer-input").fill(f"/spasmager {name}")
        await self.page.locator(".command-entry").first.click()
        await self._act(lambda: self.page.keyboard.press("Enter"))

    async def sees(self, text):
        await expect(self.messages.get_by_text(text).last).to_be_visible()

    async def pictures(self):
        """The width in pixels of each picture that a message should show: 0 if it did not load."""
        return await self.messages.locator("figure").evaluate_all(
            "figures => figures.map(figure => figure.querySelector('img')?.naturalWidth ?? 0)"
        )

    async def _act(self, gesture):
        before = await self.page.evaluate("window.simcordPreview.publishedRevision")
        await gesture()
        await self.page.wait_for_function("old => window.simcordPreview.publishedRevision > old", arg=before)
        await self.settled()


@contextlib.asynccontextmanager
async def visiting(demo, language, width=430, height=640):
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_NO_BACKGROUND_CONNECTIONS)
        try:
            page = await browser.new_page(viewport={"width": width, "height": height})
            page.set_default_timeout(_PATIENCE_SECONDS * 1000)
            expect.set_options(timeout=_PATIENCE_SECONDS * 1000)
            await page.goto(await demo.url())
            visitor = Visitor(page, language)
            await visitor.settled()
            yield visitor
        finally:
            await browser.close()
