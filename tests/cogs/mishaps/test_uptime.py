"""Time in which the bot was off, asleep or disconnected is on nobody's clock."""

from datetime import timedelta
from unittest.mock import AsyncMock, patch

import pytest

from cogs.delivery.uptime import Uptime

# The last heartbeat before a stop can be half a minute old.
BEAT = timedelta(seconds=45)


async def time_left(party):
    """By the game's clock, which the prompt must agree with."""
    deadline = (await party.table()).clock.deadline
    assert party.with_button("answer").deadline == int(deadline.timestamp())
    return deadline - party.env.now()


async def restart(party, **downtime):
    await party.restart(**downtime)


async def sleep(party, **downtime):
    """As a laptop that is shut: the process lives on, and no sweep is made."""
    await party.bot.get_cog("Uptime").beat()
    with patch.object(party.bot.get_cog("Sweep").sweep, "coro", AsyncMock()):
        await party.wait(**downtime)
    party.bot.dispatch("work_due", party.env.now())


async def disconnect(party, **downtime):
    party.bot.dispatch("shard_disconnect", 0)
    await party.env.settle()
    await party.wait(**downtime)
    party.bot.dispatch("shard_resumed", 0)


@pytest.fixture(params=[restart, sleep, disconnect])
def stop(request, party):
    async def stop_for(**downtime):
        await request.param(party, **downtime)
        await party.wait(seconds=10)

    return stop_for


@pytest.mark.parametrize("hours", [2, 25])
async def test_the_clock_goes_on_with_what_was_left_and_nobody_is_called_again(party, stop, hours):
    await party.start(party.bo, party.cy, rolls=[3])
    await party.wait(hours=1)
    left, said = await time_left(party), len(party.said(party.thread))
    await stop(hours=hours)
    assert abs(await time_left(party) - left) < BEAT
    table = await party.table()
    assert len(party.said(party.thread)) == said and not table.clock.reminders_sent
    assert not any(seat.away for seat in table.seats)
    assert "without" not in (await party.menu(party.bo)).entries


async def test_a_bot_that_is_stopping_leaves_the_clocks_to_its_next_start(party):
    await party.start(rolls=[3])
    left, clock = await time_left(party), (await party.table()).clock
    with patch.object(party.bot, "stopping", True):
        await party.wait(hours=2)
        assert not await party.bot.get_cog("Uptime").beat()
    assert (await party.table()).clock == clock
    assert await party.bot.get_cog("Uptime").beat()
    await party.wait(seconds=10)
    assert abs((await party.table()).clock.deadline - party.env.now() - left) < BEAT


async def test_a_stop_of_a_few_seconds_moves_no_clock(party):
    await party.start(rolls=[3])
    await party.wait(minutes=10)
    clock = (await party.table()).clock
    await party.restart(seconds=5)
    assert (await party.table()).clock == clock


async def test_a_quiet_day_with_the_bot_up_moves_no_clock(party):
    await party.start(rolls=[3])
    clock = (await party.table()).clock
    await party.wait(hours=5)
    assert (await party.table()).clock == clock


async def test_a_process_that_starts_while_another_is_up_moves_no_clock(party):
    await party.start(rolls=[3])
    clock = (await party.table()).clock
    await party.wait(minutes=10)
    assert await party.bot.get_cog("Uptime").beat() and await Uptime(party.bot).beat()
    assert (await party.table()).clock == clock


async def test_the_bot_is_not_up_until_every_shard_is_back(party):
    uptime = party.bot.get_cog("Uptime")
    for shard_id in (0, 1):
        await uptime.on_shard_disconnect(shard_id)
    await uptime.on_connected(0)
    assert not await uptime.beat()
    await uptime.on_connected(1)
    assert await uptime.beat()
