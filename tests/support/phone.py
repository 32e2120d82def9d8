"""Simulated channels as a phone shows them, drawn by the demo's page in Chromium."""

import contextlib
import os
import shutil
from copy import deepcopy
from datetime import timedelta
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
async def browser_on(demo, width=WIDTH, height=HEIGHT, scale=1):
    """An error in the page's scripts fails the test."""
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        try:
            viewport, errors = {"width": width, "height": height}, []
            page = await browser.new_page(viewport=viewport, device_scale_factor=scale)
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
async def whole_channel(env, channel, member, language="en", **screen):
    """A browser's page with every message that the member can see there."""
    demo = DemoPage(env, channel, [member], Texts(language))
    # The demo's own page may be open too.
    with (
        mock.patch("simcord.preview._snapshot.HISTORY_WINDOW_SIZE", 10_000),
        mock.patch.object(env, "_preview", None),
    ):
        async with demo, browser_on(demo, **screen) as page:
            yield page


class Album:
    """A channel of copies of messages, to be looked at later: most change once their game moves on."""

    def __init__(self, party):
        self._env, self._reader = party.env, party.ann
        self._channel = party.guild.create_text_channel("album")

    def keep(self, channel_id, *message_ids):
        """Copies messages as they are now, and returns the ids of the copies."""
        backend, ids = self._env.backend, []
        kept = backend.messages.setdefault(self._channel.id, {})
        # Messages that are minutes apart do not share a heading.
        timestamp = (self._env.now() + timedelta(minutes=10 * len(kept))).isoformat()
        for message_id in message_ids:
            copy = deepcopy(backend.get_message(channel_id, message_id))
            copy.id, copy.channel_id = backend.snowflake(), self._channel.id
            copy.timestamp, copy.reference = timestamp, None
            if copy.is_ephemeral:
                copy.interaction_metadata["user"]["id"] = str(self._reader.id)
            kept[copy.id] = copy
            ids.append(copy.id)
        return ids

    def opened(self, language="en", **screen):
        """A context that gives a browser's page with all the copies."""
        return whole_channel(self._env, self._channel, self._reader, language, **screen)


def drawn(page, message_id):
    return page.locator(f'.channel-message[data-message-id="{message_id}"]')
