"""The soak. `SPASMAGER_TEST_SOAK_GAMES=1000 pytest -s tests/cogs/test_soak.py` runs a long one."""

import os
from collections import Counter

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


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_mix_of_mishaps_loses_or_stalls_a_game(simcord_env, seed, totals, monkeypatch):
    # Drawing would be a quarter of the time, and has tests of its own.
    for drawing in ("draw_board", "draw_diploma"):
        monkeypatch.setattr(painter, drawing, lambda _: b"picture")
    async with party_in(simcord_env, seed) as party:
        figures = await Soak(party, seed).run(GAMES_A_SERVER)
    assert figures["games"] == GAMES_A_SERVER
    totals.update(figures)
