import asyncio
from dataclasses import replace

import pytest

from bot.table import actions
from bot.table.refusals import Refusal, Refused
from tests.support.backstage import ANN, BO, CY, GUILD, backstage_at


@pytest.fixture
async def stage(url):
    async with backstage_at(url, max_games_per_server=3, max_games_per_host=2) as stage:
        yield stage


async def refusal(opening):
    with pytest.raises(Refused) as refused:
        await opening
    return refused.value.reason, refused.value.details


async def test_a_server_has_room_again_when_a_game_ends(stage):
    game_id, _, _ = [await stage.open(host) for host in (ANN, ANN, BO)]
    before = await stage.rows()
    assert await refusal(stage.open(CY)) == (Refusal.SERVER_FULL, {"limit": 3})
    assert await stage.rows() == before
    await stage.open(CY, guild=GUILD + 1)
    await stage.act(game_id, actions.Stop(), ANN)
    await stage.open(CY)
    assert len(await stage.stores.games.open_in_server(GUILD)) == 3


async def test_a_hosts_games_count_across_servers_and_pass_on_with_the_hosting(stage):
    game_id = await stage.start(BO, CY)
    await stage.open(guild=GUILD + 1)
    assert await refusal(stage.open(guild=GUILD + 2)) == (Refusal.HOSTING_TOO_MANY, {"limit": 2})
    await stage.act(game_id, actions.Leave(), ANN)
    await stage.open(guild=GUILD + 2)
    assert len(await stage.stores.games.open_with_user(ANN.user_id)) == 2


async def test_games_opened_at_once_do_not_overfill_a_server(url, stage):
    async with backstage_at(url, max_games_per_server=3) as other:
        openings = (own.open(replace(ANN, user_id=n)) for n, own in enumerate([stage, other] * 4, 1))
        results = await asyncio.gather(*openings, return_exceptions=True)
    assert [result.reason for result in results if not isinstance(result, int)] == [Refusal.SERVER_FULL] * 5
    assert len(await stage.stores.games.open_in_server(GUILD)) == 3


async def test_games_opened_at_once_in_many_servers_do_not_pass_a_hosts_limit(url, stage):
    async with backstage_at(url, max_games_per_host=2) as other:
        openings = (own.open(guild=GUILD + n) for n, own in enumerate([stage, other] * 4))
        results = await asyncio.gather(*openings, return_exceptions=True)
    refusals = [result.reason for result in results if not isinstance(result, int)]
    assert refusals == [Refusal.HOSTING_TOO_MANY] * 6
    assert len(await stage.stores.games.open_with_user(ANN.user_id)) == 2
