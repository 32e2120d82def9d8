"""What whole games cost, from `/spasmager new` to the diploma: counted requests, and bytes stored."""

import asyncio
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure
from benchmarks.rig import DATABASE, REQUESTS_A_TAP, UNPACED, running_bot
from tests.support.loopback.server import loopback_discord
from tests.support.loopback.traffic import Request
from tests.support.loopback.world import World

_AIM = 3.3


async def measure(folder: Path, quick: bool) -> list[Figure]:
    games = 4 if quick else 30
    # A server for each game, so that every player's DM has to be opened.
    async with loopback_discord(games, users=PLAYERS) as server, running_bot(server, folder, UNPACED):
        crowd, earlier = Crowd(server), len(server.requests)
        await crowd.seat(games)
        await asyncio.gather(*map(crowd.players.play, crowd.games))
    counted = [request for request in server.requests[earlier:] if request.counted]
    routes = Counter(_route(server.world, request) for request in counted)
    taps, free = len(crowd.players.taps), len(server.requests) - earlier - len(counted)
    stored, shared = _bytes_with_and_without_games(folder / DATABASE)
    return [
        Figure(
            "counted requests an awaited tap",
            len(counted) / taps,
            "",
            f"and {free / taps:.2f} free replies; {games} games of {PLAYERS}, {taps / games:.0f} taps each",
            ("≤", REQUESTS_A_TAP),
        ),
        Figure("  the same", len(counted) / taps, "", "", ("≤", _AIM), is_aim=True),
        *(Figure(f"  {route}", number / taps, "") for route, number in routes.most_common()),
        Figure(
            "stored a finished game",
            (stored - shared) / games,
            "bytes",
            f"with indexes, in a SQLite file of {shared:,} bytes without the games",
        ),
    ]


def _route(world: World, request: Request) -> str:
    """A request without its ids, but with the kind of channel that it is about."""

    def kind(match: re.Match[str]) -> str:
        channel = world.channels[int(match[1])]
        return f"/channels/{'DM' if channel.recipient else 'THREAD' if channel.parent else 'ID'}"

    return f"{request.method} {re.sub('[0-9]+', 'ID', re.sub('/channels/([0-9]+)', kind, request.path))}"


def _bytes_with_and_without_games(database: Path) -> tuple[int, int]:
    """The file as the bot left it, and then with its games deleted."""
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        stored = database.stat().st_size
        connection.executescript("PRAGMA foreign_keys=ON; DELETE FROM games; VACUUM;")
    return stored, database.stat().st_size
