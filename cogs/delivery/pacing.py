"""Staying under Discord's limit on requests, which discord.py only learns of by hitting it."""

import asyncio
from collections import deque


class Pacer:
    """Lets at most `per_second` requests start in any one second; with 0, any number."""

    def __init__(self, per_second: int) -> None:
        self._starts: deque[float] = deque(maxlen=per_second)

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        full = self._starts and len(self._starts) == self._starts.maxlen
        start = max(now, self._starts[0] + 1) if full else now
        self._starts.append(start)
        if start > now:
            await asyncio.sleep(start - now)
