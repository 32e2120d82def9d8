import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from cogs.discord_api.pacing import Limiter, NotNow, Pacer

NOON, MINUTE = datetime(2026, 6, 1, 12, tzinfo=UTC), timedelta(minutes=1)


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


def free_at(limiter, key, now):
    with pytest.raises(NotNow) as wait:
        limiter.take(key, now)
    return wait.value.until


def test_a_limiter_frees_each_turn_a_period_after_it_was_taken_and_a_refusal_takes_none():
    limiter = Limiter(2, 10 * MINUTE)
    limiter.take(1, NOON)
    limiter.take(1, NOON + 4 * MINUTE)
    assert (
        free_at(limiter, 1, NOON + 5 * MINUTE) == free_at(limiter, 1, NOON + 9 * MINUTE) == NOON + 10 * MINUTE
    )
    limiter.take(1, NOON + 10 * MINUTE)
    assert free_at(limiter, 1, NOON + 10 * MINUTE) == NOON + 14 * MINUTE


def test_a_limiter_counts_each_key_by_itself_and_asking_takes_no_turn():
    limiter = Limiter(1, MINUTE)
    limiter.take(1, NOON)
    limiter.require_free(2, NOON)
    limiter.take(2, NOON)
    assert free_at(limiter, 1, NOON) == free_at(limiter, 2, NOON) == NOON + MINUTE


def test_a_limiter_holds_nothing_up_after_the_clock_is_set_back():
    limiter = Limiter(1, MINUTE)
    limiter.take(1, NOON + timedelta(days=1))
    limiter.take(1, NOON)
    assert free_at(limiter, 1, NOON) == NOON + MINUTE
