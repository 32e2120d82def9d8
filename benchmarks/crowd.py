"""Many tables at once: as fast as the bot answers, or at a set rate."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import count, takewhile
from time import perf_counter

from tests.support.loopback.players import Game, Players, Tap
from tests.support.loopback.server import Server

PLAYERS = 4
_LATEST_TAPS = 200
# The default game, in both languages.
DEFAULT_GAMES = ({"language": "da"}, {"language": "en"})


class Crowd:
    """A game that ends is followed by a new one, in the next server and of the next kind."""

    def __init__(self, server: Server, kinds: Sequence[dict[str, object]] = DEFAULT_GAMES) -> None:
        self.server, self.players = server, Players(server)
        self.games: list[Game] = []
        self._kinds, self._numbers = kinds, count()

    async def new_game(self) -> Game:
        number, guilds = next(self._numbers), self.server.guilds
        options = self._kinds[number % len(self._kinds)]
        return await self.players.start_game(guilds[number % len(guilds)], PLAYERS, **options)

    async def seat(self, tables: int) -> None:
        self.games += [await self.new_game() for _ in range(tables)]

    async def step(self, table: int) -> Tap:
        tap = await self.players.step(self.games[table])
        if self.games[table].over:
            self.games[table] = await self.new_game()
        return tap

    async def rush(self, taps: int, at_once: int, then: Callable[[Game], None] | None = None) -> None:
        """So many taps, `at_once` of them waiting at any time. `then` gets the game after each."""
        turns, free = iter(range(taps)), list(range(len(self.games)))

        async def keep_tapping() -> None:
            for _ in turns:
                table = free.pop(0)
                game = self.games[table]
                await self.step(table)
                free.append(table)
                if then:
                    then(game)

        await asyncio.gather(*(keep_tapping() for _ in range(at_once)))

    def requests_a_tap(self) -> float:
        """The counted requests that the latest taps have cost, with the lobbies and endings among them."""
        taps = self.players.taps[-_LATEST_TAPS:]
        since = taps[0].interaction.sent_at
        latest = takewhile(lambda request: request.at >= since, reversed(self.server.requests))
        return sum(request.counted for request in latest) / len(taps)

    async def at_rate(self, taps: int, per_second: Callable[[], float]) -> list[Tap]:
        """Taps at random moments (a Poisson stream). They are held back only if every table is waiting."""
        free, made, due = list(range(len(self.games))), [], perf_counter()
        any_free = asyncio.Semaphore(len(free))
        gaps = [self.players.random.expovariate(1) for _ in range(taps)]
        # Scaled, so that the run as a whole has exactly this rate.
        scale = taps / sum(gaps)

        async def tap_once() -> None:
            async with any_free:
                table = free.pop(self.players.random.randrange(len(free)))
                made.append(await self.step(table))
                free.append(table)

        async with asyncio.TaskGroup() as group:
            for gap in gaps:
                due += gap * scale / per_second()
                await asyncio.sleep(due - perf_counter())
                group.create_task(tap_once())
        return made
