"""Staying under Discord's limit on requests, which discord.py only learns of by hitting it."""

import asyncio
from collections import deque

# How far requests that are not urgent may run ahead of an even pace.
_BURST_SECONDS = 0.15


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
