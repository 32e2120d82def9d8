"""Staying under Discord's limits, which discord.py only learns of by hitting them."""

import asyncio
from collections import deque
from datetime import datetime, timedelta

# How far requests that are not urgent may run ahead of an even pace.
_BURST_SECONDS = 0.15


class NotNow(Exception):
    """A request would pass one of Discord's limits, and has not been made."""

    def __init__(self, until: datetime) -> None:
        super().__init__(until)
        self.until = until


class Pacer:
    """Lets at most `per_second` requests start in any one second; with 0, any number."""

    def __init__(self, per_second: int) -> None:
        self._starts: deque[float] = deque(maxlen=per_second)
        self._turn, self._patient_turn = asyncio.Lock(), asyncio.Lock()
        self._spacing = 1 / per_second if per_second else 0
        # When the next request would start, if all so far had been evenly spaced.
        self._even_at = float("-inf")

    async def wait(self, *, urgent: bool = True) -> None:
        """Wait until a request may start.

        Those that are not urgent are spread over the second, so that an urgent one never finds it used up.
        """
        clock = asyncio.get_running_loop().time
        if not urgent:
            async with self._patient_turn:
                if (early := self._even_at - clock()) > 0:
                    await asyncio.sleep(early)
                return await self.wait()
        async with self._turn:
            full = self._starts and len(self._starts) == self._starts.maxlen
            if full and (early := self._starts[0] + 1 - clock()) > 0:
                await asyncio.sleep(early)
            # When it really starts: a busy loop wakes it late, and a request that gave up takes no place.
            self._starts.append(clock())
            self._even_at = max(self._even_at, clock() - _BURST_SECONDS) + self._spacing


class Limiter:
    """Lets something happen so many `times` in any `period`, for each key by itself."""

    def __init__(self, times: int, period: timedelta) -> None:
        self._times, self._period = times, period
        self._taken: list[tuple[int, datetime]] = []

    def require_free(self, key: int, now: datetime) -> None:
        """Raise `NotNow` if the key has used up its turns."""
        # One from the future means that the machine's clock was set back.
        self._taken = [(other, at) for other, at in self._taken if now - self._period < at <= now]
        if len(own := [at for other, at in self._taken if other == key]) >= self._times:
            raise NotNow(own[0] + self._period)

    def take(self, key: int, now: datetime) -> None:
        self.require_free(key, now)
        self._taken.append((key, now))
