"""A tap, an idle sweep and start-up with many stored games, against few. The two bots take turns."""

import asyncio
import os
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure, percentile
from benchmarks.rig import DATABASE, UNPACED, cpu_by_thread, in_turns, running_bot, until_settled
from benchmarks.seeding import seed
from tests.support.loopback.audience import Audience
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import loopback_discord

# Enough for 10,000 open games to stay under each server's limit.
_SERVERS = 250
_FEW, _TABLES = 100, 10
_SWEEP_SECONDS, _SWEEPS = 0.02, 20
_MOST_SLOWER = 1.2


@dataclass
class _Side:
    folder: Path
    crowd: Crowd
    bot: BotProcess | None = None


async def measure(folder: Path, quick: bool) -> list[Figure]:
    many, taps, sweeps, starts = (5000, 60, 5, 5) if quick else (100_000, 400, 20, 15)
    played = await _play_originals(folder, 2 if quick else 10)
    async with AsyncExitStack() as servers:
        sides = []
        for games in (_FEW, many):
            server = await servers.enter_async_context(loopback_discord(_SERVERS, users=PLAYERS))
            sides.append(_Side(folder / str(games), Crowd(server)))
            sides[-1].folder.mkdir()
            seed(played, sides[-1].folder / DATABASE, games, games // 10, [g.id for g in server.guilds])
        # Or the bots' own writes would wait behind the seeding's.
        os.sync()
        async with await _both_running(sides, UNPACED):
            for side in sides:
                await side.crowd.seat(_TABLES)
            tap = await in_turns(sides, taps, _tap)
        async with await _both_running(sides, {"SPASMAGER_SWEEP_SECONDS": str(_SWEEP_SECONDS)}):
            for side in sides:
                await _tap(side)
            # discord.py calls itself ready two seconds after the last server has arrived.
            await asyncio.sleep(3)
            sweep = await in_turns(sides, sweeps, _sweep)
        start = await in_turns(sides, starts, _start)
    size = (sides[-1].folder / DATABASE).stat().st_size / 1e6
    return [
        Figure(f"{many:,} games, {many // 10:,} under way", size, "MB", f"against {_FEW} games, by medians"),
        _compared("a tap, to its next prompt", *tap),
        _compared("an idle sweep's CPU", *sweep),
        _compared("start-up, to the first tap's prompt", *start),
    ]


def _compared(name: str, small: Sequence[float], large: Sequence[float]) -> Figure:
    def spread(times: Sequence[float]) -> str:
        return f"{median(times) * 1000:.1f} ms ({min(times) * 1000:.1f} to {max(times) * 1000:.1f})"

    details = f"{spread(large)} against {spread(small)}, of {len(large)} each"
    low, high = _likely_ratios(small, large)
    details = f"95% interval {low:.2f} to {high:.2f}; {details}"
    return Figure(f"  {name}", median(large) / median(small), "×", details, ("≤", _MOST_SLOWER))


def _likely_ratios(small: Sequence[float], large: Sequence[float]) -> tuple[float, float]:
    """Where the ratio of the medians falls in 95% of 1,000 resamplings of the rounds (a bootstrap)."""
    chance, rounds = Random(0), range(len(small))
    samples = (chance.choices(rounds, k=len(rounds)) for _ in range(1000))
    ratios = [median(large[n] for n in sample) / median(small[n] for n in sample) for sample in samples]
    return percentile(ratios, 0.025), percentile(ratios, 0.975)


async def _play_originals(folder: Path, each: int) -> Path:
    """So many finished games, and as many at different stages of the way, with answers and laughs."""
    async with loopback_discord(2 * each, users=PLAYERS) as server, running_bot(server, folder, UNPACED):
        crowd = Crowd(server)
        await crowd.seat(2 * each)
        audience = Audience(server, crowd.players)
        await asyncio.gather(*map(audience.play, crowd.games[:each]))
        shortest = min(len(game.taps) for game in crowd.games[:each])
        for number, game in enumerate(crowd.games[each:]):
            await audience.play(game, lambda g=game, n=number: len(g.taps) >= shortest * n / each)
        await until_settled(folder)
    return folder / DATABASE


async def _both_running(sides: Sequence[_Side], env: dict[str, str]) -> AsyncExitStack:
    """As if they had never been down, or one would be setting its clocks back while the other is timed."""
    async with AsyncExitStack() as bots:
        for side in sides:
            with closing(sqlite3.connect(side.folder / DATABASE)) as connection, connection:
                connection.execute("DELETE FROM heartbeat")
            side.bot = await bots.enter_async_context(running_bot(side.crowd.server, side.folder, env))
        return bots.pop_all()


async def _tap(side: _Side) -> float:
    tap = await side.crowd.step(side.crowd.players.random.randrange(_TABLES))
    # The bot tidies up after the prompt, which would be timed as the other side's.
    await asyncio.sleep(0.015)
    return tap.seconds_to_next_prompt


async def _sweep(side: _Side) -> float:
    assert side.bot
    began, before = perf_counter(), cpu_by_thread(side.bot)
    await asyncio.sleep(_SWEEPS * _SWEEP_SECONDS)
    return (cpu_by_thread(side.bot) - before).total() / 1e9 / ((perf_counter() - began) / _SWEEP_SECONDS)


async def _start(side: _Side) -> float:
    crowd, began = side.crowd, perf_counter()
    # Not Done, which is answered without a picture: both sides are to wait for their first board.
    table = max(range(_TABLES), key=lambda table: crowd.games[table].prompt.action != "done")
    async with running_bot(crowd.server, side.folder):
        tap = await crowd.step(table)
    return tap.next_prompt_at - began
