"""`stats`, the series and the leaderboard, in a server with 1,000 finished games against one with ten.

The same four people have played them all, in one series and in one month, which is the worst case.
"""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.crowd import PLAYERS
from benchmarks.figures import Figure
from benchmarks.rig import DATABASE, UNPACED, in_turns, running_bot, until_settled
from benchmarks.seeding import repeat_finished
from bot.reports.tally import month_of
from bot.storage.database import Database
from bot.storage.stores import Stores
from tests.support.loopback.audience import Audience
from tests.support.loopback.players import PATIENCE, Game, Players
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Server, loopback_discord
from tests.support.loopback.world import Interaction

_FEW, _MOST_SLOWER = 10, 3
_SECONDS_TO_COUNT, _SECONDS_TO_TIDY_UP, _CALM_SECONDS = 600, 0.1, 2


@dataclass
class _Side:
    games: int
    folder: Path
    server: Server
    bot: BotProcess
    finished: Game


async def measure(folder: Path, quick: bool) -> list[Figure]:
    many, rounds = (100, 5) if quick else (1000, 30)
    async with _side(folder, _FEW) as small, _side(folder, many) as large:
        await _stats(small)
        figures = [*await _first_call(large)]
        for name, call in {"stats": _stats, "the series": _series, "the leaderboard": _leaderboard}.items():
            whole = map(median, await in_turns((small, large), rounds, call))
            sums = map(median, await in_turns((small, large), rounds, partial(_sum, name)))
            figures += _compared(f"{name}, {many:,} games against {_FEW}", *whole, *sums)
    return figures


def _compared(name: str, few: float, many: float, few_sums: float, many_sums: float) -> Iterator[Figure]:
    def times(small: float, large: float) -> str:
        return f"{large * 1000:.1f} ms against {small * 1000:.1f}, by medians"

    yield Figure(name, many / few, "×", times(few, many), ("≤", _MOST_SLOWER))
    yield Figure("  the database's sums alone", many_sums / few_sums, "×", times(few_sums, many_sums))


@asynccontextmanager
async def _side(parent: Path, games: int) -> AsyncIterator[_Side]:
    """A running bot, whose first server has so many finished games that have not been counted."""
    (folder := parent / str(games)).mkdir()
    async with loopback_discord(2, users=PLAYERS) as server:
        async with running_bot(server, folder, UNPACED):
            players = Players(server)
            game = await players.start_game(server.guilds[0], language="en")
            await Audience(server, players).play(game)
            await until_settled(folder)
        repeat_finished(folder / DATABASE, games - 1)
        async with running_bot(server, folder, UNPACED) as bot:
            # discord.py calls itself ready two seconds after the last server has arrived.
            await asyncio.sleep(3)
            yield _Side(games, folder, server, bot, game)


async def _first_call(side: _Side) -> list[Figure]:
    """Time the call that counts every game, while another server plays on."""
    players, log = Players(side.server), side.folder / "stalls.log"

    async def play_during(work: Awaitable[object]) -> tuple[float, float]:
        """The longest that the event loop was held, and the longest wait for a prompt, in milliseconds."""
        nonlocal game
        log.write_text("")
        task, waits = asyncio.ensure_future(work), []
        while not task.done():
            waits.append((await players.step(game)).seconds_to_next_prompt)
            game = await new_game() if game.over else game
            await asyncio.sleep(_SECONDS_TO_TIDY_UP)
        await task
        return max(map(float, log.read_text().split()), default=0) * 1000, max(waits) * 1000

    new_game = partial(players.start_game, side.server.guilds[1], language="en", board="long")
    game = await new_game()
    log.touch()
    os.kill(side.bot.pid, signal.SIGUSR2)
    calm_stall, calm_wait = await play_during(asyncio.sleep(_CALM_SECONDS))
    stall, wait = await play_during(call := asyncio.create_task(_stats(side)))
    log.unlink()
    return [
        Figure(f"the first call, which counts {side.games:,} games", call.result(), "s", "once"),
        Figure("  longest hold on the event loop", stall, "ms", f"{calm_stall:.0f} with the taps alone"),
        Figure("  longest wait for a prompt elsewhere", wait, "ms", f"{calm_wait:.0f} with the taps alone"),
    ]


async def _stats(side: _Side) -> float:
    thread = side.finished.thread
    return await _until_reply(
        side.server.slash(thread.guild.users[0], thread, "stats"), f"{side.games} games"
    )


async def _leaderboard(side: _Side) -> float:
    game = side.finished
    return await _until_reply(
        side.server.click(game.prompt.user, game.results, "spasmager:leaderboard"), "Player"
    )


async def _series(side: _Side) -> float:
    """From a tap on Rematch to its lobby, which has the score. Its host then leaves, and so it closes."""
    server, game = side.server, side.finished
    tap = server.click(game.prompt.user, game.results, "spasmager:rematch")
    lobby = await game.thread.next_message(lambda sent: "The series" in sent.text, after=tap, within=PATIENCE)
    server.click(tap.user, await tap.reply(PATIENCE), "spasmager:leave")
    await game.thread.changes.until(lambda: not lobby.custom_ids, PATIENCE)
    await asyncio.sleep(_SECONDS_TO_TIDY_UP)
    return lobby.arrived_at - tap.sent_at


async def _until_reply(asked: Interaction, found: str) -> float:
    reply = await asked.reply(_SECONDS_TO_COUNT)
    seconds = perf_counter() - asked.sent_at
    if found not in reply.text.replace(",", ""):
        raise RuntimeError(f"The reply has too little, so its time does not count: {reply.text}")
    await asyncio.sleep(_SECONDS_TO_TIDY_UP)
    return seconds


async def _sum(name: str, side: _Side) -> float:
    """Ask the bot's database from this process, without Discord and the wording."""
    async with Database(f"sqlite:///{side.folder / DATABASE}") as database:
        stores, user = Stores(database), side.finished.prompt.user
        stored = await stores.games.load(side.finished.id)
        sums: dict[str, Callable[[], Awaitable[object]]] = {
            "stats": partial(stores.scores.of_person, stored.guild_id, user.id),
            "the series": partial(stores.scores.of_series, stored),
            "the leaderboard": partial(stores.scores.of_month, stored.guild_id, month_of(datetime.now(UTC))),
        }
        # The bot has compiled its statements too.
        await sums[name]()
        began = perf_counter()
        await sums[name]()
        return perf_counter() - began
