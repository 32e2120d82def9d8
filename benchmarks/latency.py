"""How long a player waits when the bot is near Discord's limit, which the loopback server enforces."""

import gc
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure, percentile
from benchmarks.rig import DISCORD_LIMIT, REQUESTS_A_TAP, running_bot
from tests.support.loopback.players import Tap
from tests.support.loopback.server import loopback_discord

_TABLES = 60
_LOAD = 0.9
# A sixtieth and a tenth of the 3 seconds that Discord gives. A judge's prompt is a second message.
_WAITS = (
    ("acknowledged", "seconds_to_acknowledge", 50),
    ("next message", "seconds_to_next_message", 300),
    ("next prompt", "seconds_to_next_prompt", None),
)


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
            alone = await crowd.at_rate(taps // 15, 3)
            figures, cost = await _run(crowd, taps, _LOAD * DISCORD_LIMIT / REQUESTS_A_TAP, alone)
            # A tap may cost less than is allowed for, and then more taps fit under the limit.
            fuller, _ = await _run(crowd, taps // 2, _LOAD * DISCORD_LIMIT / cost, alone)
    finally:
        gc.enable()
    # Random taps then come in bursts above the limit, which must wait: these are shown, but have no target.
    return figures + [replace(figure, target=None) for figure in fuller]


async def _run(crowd: Crowd, taps: int, rate: float, alone: Sequence[Tap]) -> tuple[list[Figure], float]:
    """The figures at this rate, and the counted requests that a tap cost."""
    began, earlier = perf_counter(), len(crowd.server.requests)
    made = await crowd.at_rate(taps, rate)
    seconds = perf_counter() - began
    counted = [request for request in crowd.server.requests[earlier:] if request.counted]
    load = f"{taps:,} taps at random moments; Discord allows {DISCORD_LIMIT}"
    figures = [Figure(f"counted requests, offered {rate:.1f} taps/s", len(counted) / seconds, "/s", load)]
    for name, wait, target in _WAITS:
        busy, calm = ([getattr(tap, wait) * 1000 for tap in run] for run in (made, alone))
        baseline = f"median {percentile(busy, 0.5):.1f}; at 3 taps/s, median {percentile(calm, 0.5):.1f}"
        limit = ("≤", target) if target else None
        figures.append(Figure(f"  {name}, 99th percentile", percentile(busy, 0.99), "ms", baseline, limit))
    refused = sum(request.status == 429 for request in counted)
    figures.append(Figure("  answers of 429", refused, "", f"of {len(counted):,} requests", ("≤", 0)))
    return figures, len(counted) / taps
