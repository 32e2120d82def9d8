"""Staying under Discord's limit on requests, which discord.py only learns of by hitting it."""

import asyncio
from collections import deque


class Pacer:
    """Lets at most `per_second` requests start in any one second; with 0, any number."""

    def __init__(self, per_second: int) -> None:
        self._starts: deque[float] = deque(maxlen=per_second)
        self._turn, self._patient_turn = asyncio.Lock(), asyncio.Lock()

    async def wait(self, *, urgent: bool = True) -> None:
        """An urgent request waits for at most one that is not."""
        if not urgent:
            async with self._patient_turn:
                return await self.wait()
        clock = asyncio.get_running_loop().time
        async with self._turn:
            full = self._starts and len(self._starts) == self._starts.maxlen
            if full and (early := self._starts[0] + 1 - clock()) > 0:
                await asyncio.sleep(early)
            # When it really starts: a busy loop wakes it late, and a request that gave up takes no place.
            self._starts.append(clock())
