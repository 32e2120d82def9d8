"""The resident memory of a bot in 100 servers, with every kind of game, diplomas and replays."""

import asyncio
import os
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure
from benchmarks.rig import UNPACED, peak_memory, running_bot
from tests.support.loopback.players import Game
from tests.support.loopback.process import spawn
from tests.support.loopback.server import loopback_discord

_SERVERS, _AT_ONCE, _REPLAY_EVERY = 100, 8, 4
_KINDS = [
    {"variant": variant, "language": language, "board": board}
    for variant, language, board in product((2, 1), ("da", "en"), ("short", "long"))
]
_TAPS = int(os.environ.get("SPASMAGER_BENCHMARK_THOUSANDS", 10)) * 1000
_MOST_MB, _MOST_GROWTH = 250, 1.05
_SECONDS_TO_SETTLE = 5


async def measure(folder: Path, quick: bool) -> list[Figure]:
    # Few enough tables that games end, and replays are drawn, before the first reading.
    early, late, stretch, tables = (600, 1200, 300, 8) if quick else (3000, _TAPS, 1000, 24)
    async with loopback_discord(_SERVERS, users=PLAYERS) as server:
        async with spawn(server, folder, module="tests.support.loopback.tiny_bot") as bare:
            await bare.ready()
            await server.slash(server.guilds[-1].users[0], server.guilds[-1].channels[0], "new").reply()
            baseline = f"a bare discord.py bot in the same servers: {peak_memory(bare) / 1e6:.1f}"
        async with running_bot(server, folder, UNPACED) as bot:
            crowd, readings, finished, replays = Crowd(server, _KINDS), [], [], []

            def after_tap(game: Game) -> None:
                readings.append(bot.memory / 1e6)
                if game.over:
                    finished.append(game)
                    if len(finished) % _REPLAY_EVERY == 1:
                        replays.append(server.click(game.prompt.user, game.results, "spasmager:replay"))

            await crowd.seat(tables)
            at_rest = {}
            for tap in range(stretch, late + 1, stretch):
                await crowd.rush(stretch, _AT_ONCE, after_tap)
                drawn = await asyncio.gather(*(replay.reply(within=120) for replay in replays))
                if tap in (early, late):
                    await asyncio.sleep(_SECONDS_TO_SETTLE)
                    at_rest[tap] = bot.memory / 1e6
            peak = peak_memory(bot) / 1e6
    if not (drawn and all(message.files for message in drawn)):
        raise RuntimeError("A replay is missing, so the figures do not count.")
    # A diploma or a replay in the making adds up to 7 MB, hence the median of a whole stretch.
    first, last = (median(readings[tap - stretch : tap]) for tap in (early, late))
    played = f"{len(crowd.players.games)} games, {len(finished)} diplomas, {len(drawn)} replays"
    rested = f"{at_rest[late]:.1f} MB against {at_rest[early]:.1f}"
    loaded = f"{last:.1f} MB against {first:.1f}; {played}"
    growth, steady = f"tap {late:,} against {early:,}", ("≤", _MOST_GROWTH)
    return [
        Figure(f"peak in {_SERVERS} servers", peak, "MB", baseline, ("<", _MOST_MB)),
        Figure(f"{growth}, at rest", at_rest[late] / at_rest[early], "×", rested, steady),
        Figure(f"{growth}, under load", last / first, "×", loaded, steady),
    ]
