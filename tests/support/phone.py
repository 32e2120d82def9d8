"""Simulated channels as a phone shows them, drawn by the demo's page in Chromium."""

import contextlib
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.page import DemoPage
from bot.i18n import Texts

WIDTH, HEIGHT = 390, 844
_PATIENCE_MS = 60_000
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


async def settled(page):
    await page.wait_for_selector("body:not(.is-busy) #preview-app[aria-busy=false]", state="attached")


@contextlib.asynccontextmanager
async def browser_on(demo, width=WIDTH, height=HEIGHT):
    """An error in the page's scripts fails the test."""
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        try:
            page, errors = await browser.new_page(viewport={"width": width, "height": height}), []
            page.on("pageerror", lambda error: errors.append(error))
            page.set_default_timeout(_PATIENCE_MS)
            expect.set_options(timeout=_PATIENCE_MS)
            await page.goto(demo.url)
            await settled(page)
            yield page
            assert not errors
        finally:
            await browser.close()


@contextlib.asynccontextmanager
async def whole_channel(env, channel, member, language="en"):
    """A browser's page with every message that the member can see there. It may be their DMs."""
    demo = DemoPage(env, channel, [member], Texts(language))
    # The demo's own page may be open too.
    with (
        mock.patch("simcord.preview._snapshot.HISTORY_WINDOW_SIZE", 10_000),
        mock.patch.object(env, "_preview", None),
    ):
        async with demo, browser_on(demo) as page:
            yield page


async def screenshots(env, channel, member, folder, name="thread", language="en", height=1500):
    """Saves the channel from top to bottom as NAME-01.png and so on, and returns the paths."""
    async with whole_channel(env, channel, member, language) as page:
        box = await page.locator("#channel-message-list").bounding_box()
        await page.set_viewport_size({"width": WIDTH, "height": int(box["height"]) + HEIGHT})
        box = await page.locator("#channel-message-list").bounding_box()
        paths = []
        for number, top in enumerate(range(0, int(box["height"]), height), 1):
            paths.append(Path(folder) / f"{name}-{number:02}.png")
            part = {"y": box["y"] + top, "height": min(height, box["height"] - top)}
            await page.screenshot(path=paths[-1], clip=box | part)
        return paths
