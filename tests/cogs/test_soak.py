"""The soak. `SPASMAGER_TEST_SOAK_GAMES=1000 pytest -s tests/cogs/test_soak.py` runs a long one."""

import os
from collections import Counter

import aiosqlite
import pytest

from cogs.delivery import painter
from tests.support.party import party_in
from tests.support.soak import Soak

GAMES_A_SERVER = 5
SEEDS = range(max(1, int(os.environ.get("SPASMAGER_TEST_SOAK_GAMES", "10")) // GAMES_A_SERVER))


@pytest.fixture(scope="module")
def totals():
    figures = Counter()
    yield figures
    print("\n" + "\n".join(f"{name}: {round(count)}" for name, count in sorted(figures.items())))


@pytest.fixture(autouse=True)
def shortcuts(monkeypatch):
    """Drawing and the database's thread would be half the time, and have tests of their own."""

    async def at_once(_, call, *arguments, **options):
        return call(*arguments, **options)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", at_once)
    for drawing in ("draw_board", "draw_diploma", "warm_up"):
        monkeypatch.setattr(painter, drawing, lambda _: b"picture")


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_mix_of_mishaps_loses_or_stalls_a_game(simcord_env, seed, totals):
    async with party_in(simcord_env, seed) as party:
        figures = await Soak(party, seed).run(GAMES_A_SERVER)
    assert figures["games"] == GAMES_A_SERVER
    totals.update(figures)
