"""The soak. `SPASMAGER_TEST_SOAK_GAMES=1000 pytest -s tests/cogs/test_soak.py` runs a long one.

That is so many games on each kind of database; `-k sqlite` or `-k postgres` picks one. A seed plays ten
games on a server of its own, and `SPASMAGER_TEST_SOAK_SEED` is the first seed.
"""

import os
from collections import Counter, defaultdict

import pytest

from board_renderer import replay
from tests.support.databases import BOTH_KINDS
from tests.support.party import party_in, quick_bot
from tests.support.pictures import blank_pictures, blank_png
from tests.support.shared_databases import emptied_database
from tests.support.soak.run import Soak

GAMES = int(os.environ.get("SPASMAGER_TEST_SOAK_GAMES", "2"))
GAMES_A_SEED = min(GAMES, 10)
FIRST_SEED = int(os.environ.get("SPASMAGER_TEST_SOAK_SEED", "0"))


@pytest.fixture(scope="module")
def totals():
    by_database = defaultdict(Counter)
    yield by_database
    for database, figures in by_database.items():
        print("", *(f"{database}: {name}: {round(n)}" for name, n in sorted(figures.items())), sep="\n")


@pytest.fixture
def simcord_bot(own_settings, database, monkeypatch):
    """Drawing would be most of the time, and has tests of its own."""
    monkeypatch.setattr(replay, "draw_replay", lambda _: blank_png())
    monkeypatch.setenv("SPASMAGER_DATABASE_URL", emptied_database(database))
    with blank_pictures():
        yield quick_bot()


@pytest.mark.parametrize("database", BOTH_KINDS)
@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + GAMES // GAMES_A_SEED))
async def test_no_mix_of_mishaps_loses_or_stalls_a_game(simcord_env, database, seed, totals):
    async with party_in(simcord_env, seed) as party:
        figures = await Soak(party, seed).run(GAMES_A_SEED)
    assert figures["games"] >= GAMES_A_SEED
    totals[database].update(figures)
