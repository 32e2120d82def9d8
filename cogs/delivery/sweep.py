"""Scheduling what no tap sets off: deadlines, and the messages and edits that a crash or an outage left."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial

from discord.ext import commands, tasks

from bot.client import DiscordFailure, Spasmager
from bot.storage.connecting.engines import DatabaseError
from bot.storage.stores import Stores
from bot.table.clock import LATE
from cogs.delivery.deadlines import take_what_is_due
from cogs.delivery.services import Services
from cogs.delivery.uptime import Uptime

log = logging.getLogger(__name__)

# Enough that a few hanging games hold up no others, and few enough that a backlog leaves room for taps.
_GAMES_AT_ONCE = 32
# A sweep comes this much after its cause, and takes along what fell due meanwhile.
_GATHERING_SECONDS = 0.5
_HOUSEKEEPING_EVERY = timedelta(hours=1)
_LONGEST_OUTAGE_RETRY = timedelta(minutes=2)
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=5), timedelta(hours=1)
# Until then an edit is left to the process that got the tap, so that two cannot cross.
_STALE_FOR_ANYONE = timedelta(minutes=1)
# The digests of all games are one job, under an id that no game has.
_DIGESTS = 0


class Sweep(commands.Cog):
    def __init__(self, bot: Spasmager) -> None:
        self._bot, self._stores, self._services = bot, bot.stores, Services.of(bot)
        self.uptime = Uptime(bot)
        self._jobs: dict[int, asyncio.Task[None]] = {}
        # Games that could not be handled: when to try again, and how long that wait is.
        self._retries: dict[int, tuple[datetime, timedelta]] = {}
        self._slots = asyncio.Semaphore(_GAMES_AT_ONCE)
        self._housekeeping_at: datetime = bot.games.now()

    async def cog_load(self) -> None:
        await self._stores.messages.mark_stale_as_unknown()
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        await self.uptime.note_last_moment()

    @tasks.loop()
    async def sweep(self) -> None:
        if self._bot.stopping:
            return
        now = self._bot.games.now()
        self.sweep.change_interval(seconds=self._bot.settings.sweep_seconds)
        try:
            with self._bot.working():
                # Asked first, so that a game whose time came during a stop is looked at straight after it.
                unsent, due = await self._stores.outbox.work(now)
                is_up = await self.uptime.beat()
                waiting = {
                    game_id: moment
                    for game_id, (moment, _) in self._retries.items()
                    if now < moment <= now + _LONGEST_RETRY
                }
                due += await self._keep_house_if_due(now)
                stale = await self._stores.messages.games_stale_since(now - _STALE_FOR_ANYONE)
                edits = self._services.updater.waiting
                digest_at = await self._stores.subscriptions.next_due()
                digests_due = digest_at is not None and digest_at <= now
                for game_ids, job in (
                    (unsent, self._services.publish),
                    (due if is_up else [], partial(take_what_is_due, self._bot)),
                    ([*stale, *(game for game in edits if edits[game] <= now)], self._services.publish),
                    ([_DIGESTS] if digests_due else [], lambda _: self._services.digests.send_some()),
                ):
                    for game_id in sorted(set(game_ids) - self._jobs.keys() - waiting.keys()):
                        self._jobs[game_id] = asyncio.create_task(self._run(job, game_id))
                moments = [await self._stores.outbox.next_work(now), *waiting.values()]
                moments += [moment for moment in edits.values() if moment > now]
                moments += [] if digests_due else [digest_at]
                if moment := min(filter(None, moments), default=None):
                    await self.on_work_due(moment)
        except DatabaseError as error:
            log.warning("The database failed the sweep: %s", error)
            await self.on_work_due(now + _FIRST_RETRY)
        except Exception:
            log.exception("The sweep hit a bug")

    @commands.Cog.listener()
    async def on_work_due(self, moment: datetime) -> None:
        """Bring the next sweep forward, so that a deadline or a retry is not kept waiting for it."""
        planned = self.sweep.next_iteration
        if planned and moment < planned:
            interval = (self.sweep.seconds or 0) - (planned - moment).total_seconds()
            self.sweep.change_interval(seconds=max(interval, 0) + _GATHERING_SECONDS)

    @commands.Cog.listener()
    async def on_game_changed(self, game_id: int) -> None:
        """Publish a change that no tap in that game made, so that it need not wait for the sweep."""
        await self._services.publish(game_id)

    async def _run(self, job: Callable[[int], Awaitable[None]], game_id: int) -> None:
        _, waited = self._retries.get(game_id, (None, _FIRST_RETRY))
        try:
            async with self._slots:
                if not self._bot.stopping:
                    with self._bot.working():
                        await job(game_id)
            self._retries.pop(game_id, None)
        except DatabaseError as error:
            log.warning("Game %s: the database failed the sweep: %s", game_id, error)
            await self._retry_later(game_id, _FIRST_RETRY)
        except DiscordFailure as error:
            log.warning("Game %s: Discord failed the sweep: %s", game_id, error)
            await self._retry_later(game_id, min(waited * 2, _LONGEST_OUTAGE_RETRY))
        except Exception:
            log.exception("Game %s: the sweep could not handle it", game_id)
            await self._retry_later(game_id, min(waited * 4, _LONGEST_RETRY))
        finally:
            del self._jobs[game_id]
            if moment := self._services.updater.waiting.get(game_id):
                await self.on_work_due(moment)

    async def _retry_later(self, game_id: int, wait: timedelta) -> None:
        """Note a retry in memory: the database may be away, or the game be a newer release's."""
        moment = self._bot.games.now() + wait
        self._retries[game_id] = moment, wait
        await self.on_work_due(moment)

    async def _keep_house_if_due(self, now: datetime) -> list[int]:
        if now < self._housekeeping_at <= now + _HOUSEKEEPING_EVERY:
            return []
        self._housekeeping_at = now + _HOUSEKEEPING_EVERY
        return await _keep_house(self._stores, now)


async def _keep_house(stores: Stores, now: datetime) -> list[int]:
    """Erase what has been kept long enough, and mend times from a wrong clock.

    Returns the games that were changed while the machine's clock was ahead.
    """
    await stores.decks.erase_old_drafts(now)
    if await stores.servers.erase_removed(now):
        await stores.people.erase_unused()
    await stores.outbox.bring_forward(now + timedelta(days=1), now)
    await stores.subscriptions.bring_forward(now + timedelta(days=3), now)
    return await stores.games.changed_after(now + LATE)


async def setup(bot: Spasmager) -> None:
    sweep = Sweep(bot)
    await bot.add_cog(sweep.uptime, override=True)
    await bot.add_cog(sweep)
