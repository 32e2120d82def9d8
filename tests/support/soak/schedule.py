"""The seed decides who goes next, and neither threads nor the machine's clock have a say.

Each request, database call and drawing waits for a seeded number of ticks before it is done, and again before
its caller hears of it. A tick passes only when nothing else can run, and takes no time on the bot's clock.
"""

import asyncio
import heapq
import math
from contextlib import ExitStack, contextmanager
from itertools import count
from random import Random
from unittest.mock import patch

import simcord
from simcord import _runtime, _settlement
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from bot.storage.connecting.sqlite_thread import SqliteThread
from tests.support.soak.threadless_sqlite import threadless_sqlite

# The mean ticks of each kind of wait. Now and then one is slow enough for a whole tap to overtake it.
_TICKS = {"database": 1, "request": 3, "thread": 6, "person": 10}
_CHANCE_OF_SLOW, _SLOW = 0.05, 25
# The simulator puts a timer of no length a microsecond ahead.
_AT_ONCE = 0.001
_MOST_WAITS_IN_A_ROW = 100_000


class Schedule:
    """With a seed that 4 divides, the database answers at once.

    So the hash of such a seed also outlives a change in how often the bot asks the database.
    """

    def __init__(self, seed):
        self._rng, self._database_waits = Random(f"schedule {seed}"), seed % 4 != 0
        self._tick, self._waiting, self._order, self._in_a_row = 0, [], count(), 0

    async def pause(self, kind):
        ticks = self._rng.expovariate(1 / _TICKS[kind])
        await self._until(self._tick + ticks * (_SLOW if self._rng.random() < _CHANCE_OF_SLOW else 1))

    async def until_idle(self):
        await self._until(math.inf)
        self._in_a_row = 0

    def _until(self, tick):
        self._in_a_row += 1
        assert self._in_a_row < _MOST_WAITS_IN_A_ROW, "the bot never comes to rest"
        woken = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (tick, next(self._order), woken))
        return woken

    def _wake_next(self):
        tick, _, woken = heapq.heappop(self._waiting)
        if not woken.cancelled():
            self._tick = tick if tick < math.inf else 0
            woken.set_result(None)

    @contextmanager
    def in_charge(self):
        """Of the running loop. Enter it before the bot starts."""
        loop = asyncio.get_running_loop()
        run_once = loop._run_once

        def run_once_or_wake():
            while self._waiting and not loop._ready:
                self._wake_next()
            run_once()

        def run_in_executor(_, work, *arguments):
            return loop.create_task(self._in_place_of_a_thread(work, arguments))

        # SQLite has one thread, so nothing can come between the statements of a transaction.
        async def call_sqlite(_, transaction):
            await self._pause_for_database()
            try:
                return transaction()
            finally:
                await self._pause_for_database()

        with ExitStack() as stack:
            stack.enter_context(threadless_sqlite())
            stack.enter_context(patch.object(SqliteThread, "_call", call_sqlite))
            stack.enter_context(
                patch.multiple(loop, _run_once=run_once_or_wake, run_in_executor=run_in_executor)
            )
            for client in (FakeHTTPClient, FakeWebhookAdapter):
                stack.enter_context(patch.object(client, "request", self._there_and_back(client.request)))
            yield

    async def _pause_for_database(self):
        """The checks' own reading does not wait, so that a new check changes no hash."""
        if self._database_waits and _runtime._BOT_SCOPE.get():
            await self.pause("database")

    async def _in_place_of_a_thread(self, work, arguments):
        await self.pause("thread")
        return work(*arguments)

    def _there_and_back(self, request):
        async def delayed(*arguments, **options):
            await self.pause("request")
            try:
                return await request(*arguments, **options)
            finally:
                await self.pause("request")

        return delayed


class ScheduledEnv(simcord.Env):
    """A simulator that knows from the schedule when the bot is done, and fires no timer by real time."""

    def __init__(self, bot, schedule):
        super().__init__(bot)
        self.schedule = schedule

    def _schedule_timer(self, *_):
        pass

    async def _settle_internal(self, **_):
        # It follows tasks and timers, and need not also follow each step of a task. A restart undoes this.
        self._loop.call_soon = self._runtime.call_soon
        while True:
            _settlement._run_due_virtual_callbacks(self._settlement_state(), math.inf)
            await self.schedule.until_idle()
            timers = _settlement._active_callbacks(self._settlement_state())
            soonest = min((timer.when for timer in timers), default=math.inf)
            if soonest > self._virtual_time + _AT_ONCE:
                return
            self._move_clock(soonest)
