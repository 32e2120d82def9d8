"""The soak. `SPASMAGER_TEST_SOAK_GAMES=1000 pytest -s tests/cogs/test_soak.py` runs a long one.

That is so many games on each kind of database; `-k sqlite` or `-k postgres` picks one. A seed plays ten
games on a server of its own, and `SPASMAGER_TEST_SOAK_SEED` is the first seed.
"""

import asyncio
import os
import sys
from collections import Counter, defaultdict

import pytest

from board_renderer import replay
from tests.support.databases import BOTH_KINDS
from tests.support.pictures import blank_pictures, blank_png
from tests.support.shared_databases import emptied_database
from tests.support.soak.occasions import never_occurred
from tests.support.soak.seeds import play_seed

GAMES = int(os.environ.get("SPASMAGER_TEST_SOAK_GAMES", "2"))
GAMES_A_SEED = min(GAMES, 10)
FIRST_SEED = int(os.environ.get("SPASMAGER_TEST_SOAK_SEED", "0"))
# Enough for the rarest mishap.
GAMES_OF_A_LONG_RUN = 500


@pytest.fixture(scope="module")
def totals():
    by_database = defaultdict(Counter)
    yield by_database
    for database, figures in by_database.items():
        print("", *(f"{database}: {name}: {round(n)}" for name, n in sorted(figures.items())), sep="\n")
        print(f"{database}: never occurred: {never_occurred(figures)}")
    for figures in by_database.values():
        assert figures["games"] < GAMES_OF_A_LONG_RUN or not never_occurred(figures)


@pytest.fixture
def play(monkeypatch, logged_errors):
    """Drawing would be most of the time, and has tests of its own."""

    async def play(seed, games, database):
        monkeypatch.setenv("SPASMAGER_DATABASE_URL", emptied_database(database))
        try:
            played = await play_seed(seed, games, repeatable=database == "sqlite")
            assert not logged_errors
        except Exception as error:
            settings = " ".join(f"{name}={value}" for name, value in settings_for(seed, games).items())
            error.add_note(f"To repeat it: {settings} pytest -s tests/cogs/test_soak.py -k {database}")
            raise
        return played

    monkeypatch.setattr(replay, "draw_replay", lambda _: blank_png())
    with blank_pictures():
        yield play


def settings_for(seed, games):
    return {"SPASMAGER_TEST_SOAK_SEED": str(seed), "SPASMAGER_TEST_SOAK_GAMES": str(games)}


@pytest.mark.parametrize("database", BOTH_KINDS)
@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + GAMES // GAMES_A_SEED))
async def test_no_mix_of_mishaps_loses_or_stalls_a_game(play, database, seed, totals):
    figures, requests = await play(seed, GAMES_A_SEED, database)
    print(f"\nseed {seed}: {requests if database == 'sqlite' else 'passed on PostgreSQL'}")
    assert figures["games"] >= GAMES_A_SEED
    totals[database].update(figures)


async def test_a_seed_makes_the_same_requests_in_another_process(play, request):
    """That process orders its sets of strings differently, and has run no test before."""
    _, requests = await play(1, 1, "sqlite")
    other_order = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    again = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "pytest", "-s", __file__, "-k", "sqlite"),
        cwd=request.config.rootpath,
        env=os.environ | settings_for(1, 1) | {"PYTHONHASHSEED": other_order},
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await again.communicate()
    assert f"seed 1: {requests}" in output.decode().splitlines()
