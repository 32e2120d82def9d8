"""The database queries of the commands that look back, in a server with many games against few."""

import asyncio
from pathlib import Path
from time import perf_counter

from benchmarks.crowd import PLAYERS
from benchmarks.figures import Figure
from benchmarks.rig import DATABASE, UNPACED, running_bot, until_settled
from benchmarks.seeding import repeat_finished
from tests.support.loopback.audience import Audience
from tests.support.loopback.players import Players
from tests.support.loopback.server import Server, loopback_discord
from tests.support.loopback.world import Channel

_FEW = 2
# What a reply that has found something says, in English.
_FOUND = {"stats": "{games} games", "best": "😂", "recap": "🎭"}
# For the work that follows a reply.
_SECONDS_TO_FINISH = 0.5


async def measure(folder: Path, quick: bool) -> list[Figure]:
    many = 100 if quick else 1000
    async with loopback_discord(users=PLAYERS + 1) as server:
        async with running_bot(server, folder, UNPACED):
            players = Players(server)
            games = [await players.start_game(server.guilds[0], PLAYERS, language="en") for _ in range(_FEW)]
            await asyncio.gather(*map(Audience(server, players).play, games))
            await until_settled(folder)
        few = await _count(server, folder, games[0].thread, _FEW)
        repeat_finished(folder / DATABASE, many // _FEW - 1)
        counted = await _count(server, folder, games[0].thread, many)
    figures = []
    for command, (queries, seconds) in counted.items():
        fewest, quickest = few[command]
        details = f"{fewest} with {_FEW} games; in {seconds * 1000:.0f} ms against {quickest * 1000:.0f}"
        figures.append(Figure(f"queries of {command}, {many:,} games", queries, "", details, ("≤", fewest)))
    return figures


async def _count(server: Server, folder: Path, thread: Channel, games: int) -> dict[str, tuple[int, float]]:
    """Each command's queries and seconds."""
    log, counted = folder / "queries.log", {}
    settings = UNPACED | {"BENCHMARK_QUERY_LOG": str(log), "SPASMAGER_SWEEP_SECONDS": "240"}
    async with running_bot(server, folder, settings):
        # discord.py calls itself ready two seconds after the last server has arrived.
        await asyncio.sleep(3)
        # The first sum counts the games that have no scores yet. The section `scores` times that.
        await server.slash(thread.guild.users[0], thread, "stats").reply(within=300)
        await asyncio.sleep(_SECONDS_TO_FINISH)
        for command, found in _FOUND.items():
            log.write_text("")
            # The others are asked by a player of every game, but only an onlooker's recap is of a whole one.
            asked = server.slash(thread.guild.users[-1 if command == "recap" else 0], thread, command)
            reply = await asked.reply()
            seconds = perf_counter() - asked.sent_at
            await asyncio.sleep(_SECONDS_TO_FINISH)
            if found.format(games=games) not in reply.text.replace(",", ""):
                raise RuntimeError(f"`{command}` found too little, so its queries do not count: {reply.text}")
            counted[command] = len(log.read_text().splitlines()), seconds
    return counted
