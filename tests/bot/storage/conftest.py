import pytest

from tests.support.backstage import backstage_at
from tests.support.databases import BOTH_KINDS, fresh_database
from tests.support.shared_databases import emptied_database


@pytest.fixture(params=BOTH_KINDS)
def url(request):
    return emptied_database(request.param)


@pytest.fixture(params=BOTH_KINDS)
def unused_url(request, tmp_path):
    """Of a database with no tables."""
    with fresh_database(request.param, tmp_path / "new" / "games.db") as url:
        yield url


@pytest.fixture
async def stage(url):
    async with backstage_at(url) as stage:
        yield stage


@pytest.fixture
async def other(url, stage):
    """A second process on the same database."""
    async with backstage_at(url) as other:
        yield other
