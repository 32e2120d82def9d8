from contextlib import nullcontext

import pytest

from tests.support.party import party_in, quick_bot
from tests.support.pictures import blank_pictures


@pytest.fixture
def simcord_bot(own_settings):
    return quick_bot()


@pytest.fixture
def real_pictures():
    """Asked for by a test that looks at a board or a diploma. The others draw none."""


@pytest.fixture
async def party(simcord_env, request):
    with nullcontext() if "real_pictures" in request.fixturenames else blank_pictures():
        async with party_in(simcord_env) as party:
            yield party
