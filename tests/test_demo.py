import asyncio
import re
import signal
import socket
import sys

import pytest
from playwright.async_api import expect
from typer.testing import CliRunner

from bot.cli import app
from bot.engine.cards import GRADES
from tests.support.demo_page import demo_in, visiting

ANSWER = "Kære chef, mit langskib er punkteret."


async def perform(visitor, in_the_form):
    if in_the_form:
        await visitor.tap(visitor.words("button-answer"))
        await visitor.fill_in_form(ANSWER)
        await visitor.sees(ANSWER)
    else:
        await visitor.tap(visitor.words("button-done"))


async def judge_kindly(visitor):
    """High grades make a short game."""
    await expect(visitor.last).to_contain_text(visitor.words("lead-demo"))
    await visitor.tap(visitor.words("button-hand"))
    cards = (await visitor.labels())[:3]
    await visitor.tap(max(cards, key=lambda label: GRADES.index(label.split()[-1])))


async def move_boldly(visitor):
    """Into the goal, or else to a field from which a grade or an arrow leads there."""
    labels = await visitor.labels()
    goal = visitor.words("place-goal")
    await visitor.tap(max(labels, key=lambda label: (goal in label, "," in label)))


async def test_a_newcomer_plays_a_whole_game_in_the_browser(tmp_path):
    async with demo_in(tmp_path, "--no-browser", "--language", "da") as demo, visiting(demo, "da") as visitor:
        words, performances, judgements = visitor.words, 0, 0
        await expect(visitor.last).to_contain_text("Viewing as")
        await visitor.tap(words("button-start"))

        while words("button-rematch") not in (labels := await visitor.labels()):
            await visitor.become_whoever_is_called()
            await expect(visitor.last.locator(".component-button").first).to_be_in_viewport()
            if words("button-answer") in labels:
                await perform(visitor, in_the_form=not performances)
                performances += 1
            elif words("button-hand") in labels:
                await judge_kindly(visitor)
                judgements += 1
            else:
                await move_boldly(visitor)
            assert all(await visitor.pictures())
        assert performances == judgements > 0

        await expect(visitor.last).to_contain_text(words("results-title").lstrip("# "))
        await expect(visitor.last.get_by_alt_text(re.compile("eksamensbevis", re.I))).to_be_visible()
        # By now every board is in a message without buttons, and there are more than the page's own eight.
        boards = await visitor.pictures()
        assert len(boards) > 8 and min(boards) >= 800

        await visitor.tap(words("button-replay"))
        assert (await visitor.pictures())[-1] == 480

        await visitor.tap(words("button-rematch"))
        await visitor.tap(words("button-add-computer"))
        await visitor.tap(words("button-start"))
        await expect(visitor.last.locator(".mention")).to_be_visible()

        await visitor.command("help")
        assert words("button-rules") in await visitor.labels()

        demo.process.terminate()
        assert (await demo.exit_code(), demo.errors) == (0, "")
        assert not list(demo.temporary.iterdir())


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


async def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        async with demo_in(tmp_path, "--no-browser", "--port", str(port)) as demo:
            assert await demo.exit_code() == 1
    [line] = demo.errors.splitlines()
    assert f"Port {port} is taken" in line
    assert not list(demo.temporary.iterdir())


def test_without_the_extra_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = CliRunner().invoke(app, ["demo", "--no-browser"])
    [line] = result.output.splitlines()
    assert result.exit_code == 1
    assert 'pip install ".[demo]"' in line
