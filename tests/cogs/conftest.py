import pytest

from bot.client import create_bot
from tests.support.party import party_in


@pytest.fixture
def simcord_bot(own_settings, monkeypatch):
    monkeypatch.setenv("SPASMAGER_REQUESTS_PER_SECOND", "0")
    # The simulator runs every sweep of the days that pass.
    monkeypatch.setenv("SPASMAGER_SWEEP_SECONDS", "240")
    return create_bot()


@pytest.fixture
async def party(simcord_env):
    async with party_in(simcord_env) as party:
        yield party
