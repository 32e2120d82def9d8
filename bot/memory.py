"""Keeping the running bot small, and from growing."""

import asyncio
import ctypes
import gc
import platform
from time import process_time, thread_time

from discord.http import HTTPClient

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_SHORTEST_REST_SECONDS = 1
# With less work done than this, there is nothing to tidy.
_IDLE_CPU_SECONDS = 0.01
# Tidying stops the event loop, and for longer the more servers there are.
_SHARE_OF_THE_TIME = 0.005


def keep_the_heap_small() -> None:
    """Give a freed picture back to the system. Left alone, glibc keeps room for it in every thread's heap."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


async def keep_tidying(http: HTTPClient) -> None:
    took, cpu_when_tidy = 0.0, process_time()
    while True:
        await asyncio.sleep(max(_SHORTEST_REST_SECONDS, took / _SHARE_OF_THE_TIME))
        if process_time() - cpu_when_tidy >= _IDLE_CPU_SECONDS:
            began = thread_time()
            tidy(http)
            took, cpu_when_tidy = thread_time() - began, process_time()


def tidy(http: HTTPClient) -> None:
    # discord.py keeps each channel's rate limits for five minutes after they have run out.
    for key, bucket in list(http._buckets.items()):
        if bucket.is_expired() and not bucket.outgoing and not bucket._pending_requests:
            del http._buckets[key]
    # Every interaction ends in a reference cycle. Left to pile up, they spread over ever more pages.
    gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)
