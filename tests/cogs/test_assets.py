"""A board or a language is added by its files alone."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot import i18n
from bot.boards import loading as boards
from bot.errors import SetupError
from cogs.commands.asset_check import check_assets

ROOT = Path(__file__).parents[2]
PLAY_IN_SWEDISH = """
import asyncio, json, simcord
from bot.client import create_bot
from cogs.discord_api import drawing
from tests.support.party import party_in

drawing.warm_up = lambda _: None

async def main():
    async with simcord.run(create_bot()) as env, party_in(env) as party:
        party.strict.set_locale(party.ann.id, "sv-SE")
        await party.start(board="tiny", rolls=[2])
        setup = (await party.table()).setup
        choices = {option.name: [choice.value for choice in option.choices]
                   for option in party.bot.slash.get_command("new").parameters}
        print(json.dumps([choices["board"], choices["language"], setup.language, party.last.actions]))

asyncio.run(main())
"""


def test_dropped_in_files_appear_in_the_commands_and_can_be_played(tmp_path, monkeypatch):
    assets = shutil.copytree(ROOT / "assets", tmp_path / "assets")
    shutil.copytree(assets / "locales" / "en", assets / "locales" / "sv")
    for cards in (assets / "cards").glob("en*"):
        shutil.copy(cards, cards.with_name(f"sv{cards.name[2:]}"))
    (assets / "boards" / "tiny.json").write_text('{"rings": [".A.>"], "lane": "A."}')
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("SPASMAGER_REQUESTS_PER_SECOND", "0")
    played = subprocess.run([sys.executable, "-c", PLAY_IN_SWEDISH], capture_output=True, text=True)
    assert played.returncode == 0, played.stderr
    board_names, languages, language, actions = json.loads(played.stdout)
    assert (board_names, languages, language) == (["short", "long", "tiny"], ["da", "en", "sv"], "sv")
    assert "answer" in actions


@pytest.mark.parametrize(
    ("content", "fault"),
    [("{", "Invalid JSON"), ('{"rings": ["..A"], "lane": "A"}', "rings: 0"), ('{"rings": [".>"]}', "lane")],
)
def test_a_broken_board_is_named(tmp_path, monkeypatch, content, fault):
    (tmp_path / "odd.json").write_text(content)
    monkeypatch.setattr("bot.boards.loading._FOLDER", tmp_path)
    with pytest.raises(SetupError, match=f"assets/boards/odd.json: {fault}"):
        boards.load_board("odd")


@pytest.mark.parametrize(
    ("language", "content", "fault"),
    [("xa", "help = { $", "assets/locales/xa/game.ftl: "), ("xb", "help = Hi", "assets/locales/xb lacks")],
)
def test_a_broken_language_is_named(tmp_path, monkeypatch, language, content, fault):
    i18n.message_keys("en")
    (tmp_path / language).mkdir()
    (tmp_path / language / "game.ftl").write_text(content)
    monkeypatch.setattr("bot.i18n._FOLDER", tmp_path)
    monkeypatch.setattr("cogs.commands.asset_check.LANGUAGES", [language])
    check_assets.cache_clear()
    with pytest.raises(SetupError, match=fault):
        check_assets()
