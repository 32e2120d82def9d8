import asyncio
import gc
import weakref

from discord.http import HTTPClient

from bot import memory


async def test_only_rate_limits_that_have_run_out_and_are_not_in_use_are_forgotten():
    loop = asyncio.get_running_loop()
    http = HTTPClient(loop)
    spent, running, in_use, queued_for = map(http.get_ratelimit, ("spent", "running", "in use", "queued"))
    http.get_ratelimit("new")
    await in_use.acquire()
    queued_for.remaining = 0
    waiting = asyncio.create_task(queued_for.acquire())
    await asyncio.sleep(0)
    spent.expires = in_use.expires = queued_for.expires = loop.time() - 1
    running.expires = loop.time() + 60
    memory.tidy(http)
    waiting.cancel()
    assert list(http._buckets) == ["running", "in use", "queued", "new"]


async def test_a_bot_frees_old_cycles_once_it_is_busy_and_not_before(monkeypatch):
    class Cycle:
        pass

    cycle, freed = Cycle(), asyncio.Event()
    cycle.itself = cycle
    weakref.finalize(cycle, freed.set)
    gc.collect()
    del cycle
    cpu_seconds = 0
    monkeypatch.setattr(memory, "process_time", lambda: cpu_seconds)
    monkeypatch.setattr(memory, "_SHORTEST_REST_SECONDS", 0)
    tidying = asyncio.create_task(memory.keep_tidying(HTTPClient(asyncio.get_running_loop())))
    for _ in range(10):
        await asyncio.sleep(0.002)
    assert not freed.is_set()
    cpu_seconds = 1
    await asyncio.wait_for(freed.wait(), 30)
    tidying.cancel()
