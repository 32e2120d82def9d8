import pytest

from tests.support.party import party_in, quick_bot


@pytest.fixture
def simcord_bot(own_settings):
    return quick_bot()


@pytest.fixture
async def party(simcord_env):
    async with party_in(simcord_env) as party:
        yield party
