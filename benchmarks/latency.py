"""How long a player waits when the bot is near Discord's limit, which the loopback server enforces."""

import gc
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure, percentile
from benchmarks.rig import DISCORD_LIMIT, REQUESTS_A_TAP, running_bot
from tests.support.loopback.players import Tap
from tests.support.loopback.server import loopback_discord

_TABLES = 60
_REQUESTS_A_SECOND = 45
# A judge's prompt is a second message.
_WAITS = {
    "acknowledged": "seconds_to_acknowledge",
    "next message": "seconds_to_next_message",
    "next prompt": "seconds_to_next_prompt",
}
# In ms: a sixtieth and a tenth of the 3 seconds that Discord gives. Near the limit, bursts must queue.
_WHEN_BUSY = {"acknowledged": 50, "next message": 300}
_NEAR_THE_LIMIT = {"next message": 1000}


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
            busy = await _run(crowd, taps // 2, lambda: REQUESTS_A_TAP, alone, _WHEN_BUSY)
            # A tap may cost less than is allowed for, and its cost changes as the games go on.
            load, *waits = await _run(crowd, taps, crowd.requests_a_tap, alone, _NEAR_THE_LIMIT)
    finally:
        gc.enable()
    # Under a lighter load than was meant, the waits would prove nothing.
    return [*busy, replace(load, target=("≥", _REQUESTS_A_SECOND - 1.5)), *waits]


async def _run(
    crowd: Crowd, taps: int, cost: Callable[[], float], alone: Sequence[Tap], targets: Mapping[str, int]
) -> list[Figure]:
    """At the rate of taps that would make 45 requests a second, if each had this cost."""
    began, earlier = perf_counter(), len(crowd.server.requests)
    made = await crowd.at_rate(taps, lambda: _REQUESTS_A_SECOND / cost())
    seconds = perf_counter() - began
    counted = [request for request in crowd.server.requests[earlier:] if request.counted]
    load = f"{taps:,} taps at random moments; Discord allows {DISCORD_LIMIT}"
    figures = [
        Figure(f"counted requests, at {taps / seconds:.1f} taps/s", len(counted) / seconds, "/s", load)
    ]
    for name, wait in _WAITS.items():
        busy, calm = ([getattr(tap, wait) * 1000 for tap in run] for run in (made, alone))
        baseline = f"median {percentile(busy, 0.5):.1f}; at 3 taps/s, median {percentile(calm, 0.5):.1f}"
        limit = ("≤", targets[name]) if name in targets else None
        figures.append(Figure(f"  {name}, 99th percentile", percentile(busy, 0.99), "ms", baseline, limit))
    refused = sum(request.status == 429 for request in counted)
    figures.append(Figure("  answers of 429", refused, "", f"of {len(counted):,} requests", ("≤", 0)))
    return figures
