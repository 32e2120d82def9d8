"""Installed outside the checkout, from a git URL or a wheel, it has all it needs and plays."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).parents[1]
PACKAGES = ("assets", "board_renderer", "bot", "cogs")
# The libraries, and the build backend, are those of the tests' own environment.
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")

PLAY = """
import asyncio, sys
from pathlib import Path
import simcord
from bot.client import create_bot
from cogs.discord_api import drawing
from tests.support.party import party_in

drawing.warm_up = lambda _: None

async def play():
    async with simcord.run(create_bot()) as env, party_in(env) as party:
        await party.start(language="da")
        await party.play_until(answer="Et svar")
        assert any(message.pictures for message in party.said(party.thread))
        assert "rematch" in party.last.actions
        print((await party.table()).ending.reason)

asyncio.run(play())
for name, module in sys.modules.items():
    if name.partition(".")[0] in sys.argv[2:]:
        assert Path(module.__file__ or module.__path__[0]).is_relative_to(sys.argv[1]), module
"""


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_in(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    files = (path for path in found if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder): hash(path.read_bytes()) for path in files}


@pytest.fixture
def source(tmp_path):
    """The working tree as it stands, committed or not."""
    source = tmp_path / "source"
    for package in PACKAGES:
        shutil.copytree(CHECKOUT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    return source


def as_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"
    for step in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "All of it"]):
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


def as_wheel(source):
    wheels = source.parent / "wheels"
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", wheels, source)
    [wheel] = wheels.iterdir()
    return wheel


def installed(source, packed):
    """The folder that it is installed in, once that is seen to hold every file as it was."""
    site, expected = source.parent / "site", files_in(source)
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--no-compile", "--target", site, packed(source))
    shutil.rmtree(source, ignore_errors=True)
    assert files_in(site) == expected
    assert (site / "bin" / "spasmager").exists()
    return site


@pytest.mark.parametrize("packed", [as_git_url, as_wheel])
def test_an_installed_copy_is_complete_and_plays_a_whole_game(source, packed, monkeypatch):
    site = installed(source, packed)
    monkeypatch.chdir(source.parent)
    # The checkout comes second, for the tests' simulated Discord.
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(site), str(CHECKOUT)]))
    monkeypatch.setenv("SPASMAGER_REQUESTS_PER_SECOND", "0")
    assert run(sys.executable, "-c", PLAY, site, *PACKAGES) == "won\n"

    spasmager = site / "bin" / "spasmager"
    assert "1 games" in run(spasmager, "simulate", "--games", "1", "--players", "2")
    assert "Games: 1." in run(spasmager, "backup", "backup.sqlite")


def test_the_engine_imports_only_itself_and_the_standard_library():
    imported = set()
    for file in (CHECKOUT / "bot" / "engine").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    foreign = {name for name in imported if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {".".join(name.split(".")[:2]) for name in foreign} == {"bot.engine"}


def test_every_library_has_a_recorded_version_within_its_range():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    lines = (CHECKOUT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    recorded = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            if wanted.name != project["name"]:
                assert recorded[canonicalize_name(wanted.name)] in wanted.specifier, wanted
