"""How long a player waits for the next prompt near Discord's limit, which the loopback server enforces."""

import gc
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure, percentile
from benchmarks.rig import DISCORD_LIMIT, running_bot
from tests.support.loopback.players import Tap
from tests.support.loopback.server import loopback_discord

_TABLES = 60
_TAPS_A_SECOND, _REQUESTS_A_SECOND = 11, 45
_AIM_MS = 1000
_WAITS = {
    "next prompt": "seconds_to_next_prompt",
    "first message": "seconds_to_next_message",
    "acknowledged": "seconds_to_acknowledge",
}


async def measure(folder: Path, quick: bool) -> list[Figure]:
    taps = 150 if quick else 1500
    # The benchmark keeps every message, and the pauses of collecting among them would count as the bot's.
    gc.disable()
    try:
        async with (
            loopback_discord(_TABLES, users=PLAYERS, global_limit=DISCORD_LIMIT) as server,
            running_bot(server, folder),
        ):
            crowd = Crowd(server)
            await crowd.seat(_TABLES // 3 if quick else _TABLES)
            alone = await crowd.at_rate(taps // 25, lambda: 3)
            return [
                *await _run(crowd, taps, lambda: _TAPS_A_SECOND, alone, has_aims=True),
                # A tap's cost changes as the games go on.
                *await _run(crowd, taps, lambda: _REQUESTS_A_SECOND / crowd.requests_a_tap(), alone),
            ]
    finally:
        gc.enable()


async def _run(
    crowd: Crowd, taps: int, per_second: Callable[[], float], alone: Sequence[Tap], *, has_aims: bool = False
) -> list[Figure]:
    began, earlier = perf_counter(), len(crowd.server.requests)
    made = await crowd.at_rate(taps, per_second)
    seconds = perf_counter() - began
    counted = [request for request in crowd.server.requests[earlier:] if request.counted]
    load = f"{taps:,} taps at random moments; Discord allows {DISCORD_LIMIT}"
    figures = [
        Figure(f"counted requests, at {taps / seconds:.1f} taps/s", len(counted) / seconds, "/s", load)
    ]
    for name, wait in _WAITS.items():
        busy, calm = ([getattr(tap, wait) * 1000 for tap in run] for run in (made, alone))
        baseline = f"median {percentile(busy, 0.5):.1f}; at 3 taps/s, median {percentile(calm, 0.5):.1f}"
        aim = ("≤", _AIM_MS) if has_aims and name == "next prompt" else None
        slowest = percentile(busy, 0.99)
        figures.append(Figure(f"  {name}, 99th percentile", slowest, "ms", baseline, aim, is_aim=True))
    refused, aim = sum(request.status == 429 for request in counted), ("≤", 0) if has_aims else None
    return [
        *figures,
        Figure("  answers of 429", refused, "", f"of {len(counted):,} requests", aim, is_aim=True),
    ]
