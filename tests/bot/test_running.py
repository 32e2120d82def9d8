import aiohttp
import pytest

from bot.client import Spasmager
from bot.errors import SetupError
from bot.running import process
from bot.settings import Settings


@pytest.mark.parametrize(
    ("error", "cause"),
    [(TimeoutError(), "it did not answer in time"), (aiohttp.ClientError(), "ClientError")],
)
def test_a_failed_login_whose_error_has_no_text_still_gets_a_cause(monkeypatch, error, cause):
    async def login(*_):
        raise error

    monkeypatch.setattr(Spasmager, "login", login)
    with pytest.raises(SetupError, match=f"^Cannot reach Discord: {cause}$"):
        process.run(Settings(DISCORD_TOKEN="token"), None, 1)
