import asyncio

from cogs.discord_api.pacing import Pacer


async def test_an_urgent_request_passes_those_that_can_wait(monkeypatch):
    pacer, started, let_others_run = Pacer(1), [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda _: let_others_run(0))

    async def start(name, **urgency):
        await pacer.wait(**urgency)
        started.append(name)

    await pacer.wait()
    await asyncio.gather(*(start(number, urgent=False) for number in range(3)), start("urgent"))
    assert started == ["urgent", 0, 1, 2]


async def test_without_a_limit_nothing_waits(monkeypatch):
    pacer, sleeps = Pacer(0), []
    monkeypatch.setattr(asyncio, "sleep", sleeps.append)
    for _ in range(100):
        await pacer.wait()
    assert not sleeps


async def test_requests_that_can_wait_leave_room_in_the_second_for_an_urgent_one(monkeypatch):
    pacer, now = Pacer(20), [0.0]

    async def sleep(seconds):
        now[0] += seconds

    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", sleep)
        patch.setattr(asyncio.get_running_loop(), "time", lambda: now[0])
        for _ in range(20):
            await pacer.wait(urgent=False)
        asked_at = now[0]
        await pacer.wait()
    assert round(asked_at, 2) == 0.8 and round(now[0] - asked_at, 2) == 0.2
