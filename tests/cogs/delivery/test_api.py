"""What holds for every request."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.client import DiscordFailure
from bot.storage.records import MessageRef
from cogs.discord_api import api as line
from cogs.messages.layout import say
from tests.cogs.delivery.stage import SEND
from tests.support.backstage import ANN, BO, CY, GUILD
from tests.support.loopback.world import Message

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_process_takes_its_shards_share_of_the_rate(stage, monkeypatch):
    rates, bot = [], stage.bot
    monkeypatch.setattr(line, "Pacer", rates.append)
    for rate, bot.shard_ids, bot.shard_count in ((48, [0], 1), (48, [0, 1], 8), (2, [0], 8), (0, [0], 2)):
        bot.settings = bot.settings.model_copy(update={"requests_per_second": rate})
        line.DiscordApi(bot, None)
    assert rates == [48, 12, 1, 0]


async def test_a_request_is_given_up_before_the_lease_runs_out_but_never_cancelled(stage, monkeypatch):
    loop, answered, sent = asyncio.get_running_loop(), asyncio.Event(), len(stage.thread.messages)
    time = loop.time

    async def hang():
        monkeypatch.setattr(loop, "time", lambda: time() + stage.settings.lease_seconds - 1)
        for _ in range(20):
            await asyncio.sleep(0)
        answered.set()

    stage.api.on(SEND, hang)
    with pytest.raises(DiscordFailure, match="TimeoutError"):
        await stage.discord_api.send(stage.thread.id, say("hello"), "nonce")
    async with asyncio.timeout(5):
        await answered.wait()
    assert len(stage.thread.messages) == sent + 1


async def test_what_the_gateway_has_told_is_not_asked_for(stage):
    cached = SimpleNamespace(unavailable=False)
    stage.bot.get_channel, stage.bot.get_guild = {7: cached}.get, {GUILD: cached}.get
    assert await stage.discord_api.channel(7) is await stage.discord_api.guild(GUILD) is cached


async def test_a_message_without_files_has_no_picture_to_read_back(stage):
    message_id = await stage.discord_api.send(stage.thread.id, say("hello"), "nonce")
    assert await stage.discord_api.picture_in(MessageRef(stage.thread.id, message_id)) is None


async def test_only_a_persons_own_message_since_the_prompt_is_their_latest(stage):
    world, thread = stage.discord, stage.thread
    early, _, latest, _ = (
        world.add_message(Message(world.new_id(), thread, stage.user(person)))
        for person in (BO, ANN, ANN, CY)
    )
    assert await stage.discord_api.latest_by(ANN.user_id, thread.id, early.id) == latest.id
    assert await stage.discord_api.latest_by(BO.user_id, thread.id, early.id) is None
    assert all(request.urgent for request in stage.api.asked())
