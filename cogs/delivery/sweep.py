"""What no tap sets off: deadlines, messages that a crash or an outage left, and erasing old data."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

import discord
from discord.ext import commands, tasks

from bot.client import DiscordFailure, Spasmager
from bot.engine.game import Phase
from bot.storage.engines import DatabaseError
from bot.storage.records import StoredGame, Submission
from bot.table.actions import LoseChannel, Tick
from bot.table.clock import LATE
from cogs.delivery.performances import posted_performance
from cogs.delivery.services import Services
from cogs.discord_api.api import unless_refused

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
_RESYNC_EVERY = timedelta(minutes=5)


class Upkeep(commands.Cog):
    def __init__(self, bot: Spasmager) -> None:
        self._bot, self._stores, self._services = bot, bot.stores, Services.of(bot)
        self._jobs: dict[int, asyncio.Task[None]] = {}
        # Games that could not be handled: when to try again, and how long that wait is.
        self._retries: dict[int, tuple[datetime, timedelta]] = {}
        self._slots = asyncio.Semaphore(_GAMES_AT_ONCE)
        self._housekeeping_at: datetime = bot.games.now()
        self._resync_at = self._housekeeping_at + _RESYNC_EVERY

    async def cog_load(self) -> None:
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @tasks.loop()
    async def sweep(self) -> None:
        if self._bot.stopping:
            return
        now = self._bot.games.now()
        self.sweep.change_interval(seconds=self._bot.settings.sweep_seconds)
        try:
            with self._bot.working():
                unsent, due = await self._stores.outbox.work(now)
                waiting = {
                    game_id: moment
                    for game_id, (moment, _) in self._retries.items()
                    if now < moment <= now + _LONGEST_RETRY
                }
                due += await self._housekeeping()
                refresher = self._services.refresher
                stale = [
                    *refresher.waiting,
                    *await self._stores.submissions.games_stale_since(now - _STALE_FOR_ANYONE),
                ]
                for game_ids, job in (
                    (unsent, self._services.sender.deliver),
                    (due, self._tick),
                    (stale, refresher.refresh),
                ):
                    for game_id in set(game_ids) - self._jobs.keys() - waiting.keys():
                        self._jobs[game_id] = asyncio.create_task(self._run(job, game_id))
                moments = [await self._stores.outbox.next_work(now), *waiting.values()]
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
        """For a change that no tap made, such as the demo's, so that it need not wait for the sweep."""
        await self._services.sender.deliver(game_id)
        await self._services.refresher.refresh(game_id, at_once=True)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._removed_from(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._stores.servers.set_removed([guild.id], None)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up on the servers that removed the bot, or took it back, while it was down."""
        present, shard_count = {guild.id for guild in self._bot.guilds}, self._bot.shard_count or 1
        known = await self._stores.servers.known()
        ours = {guild: removed for guild, removed in known.items() if (guild >> 22) % shard_count == shard_id}
        await self._stores.servers.set_removed(
            [guild for guild in ours if ours[guild] and guild in present], None
        )
        for guild_id, removed in ours.items():
            if not removed and guild_id not in present:
                await self._removed_from(guild_id)

    async def _removed_from(self, guild_id: int) -> None:
        await self._stores.servers.set_removed([guild_id], self._bot.games.now())
        for stored in await self._stores.games.open_in_server(guild_id):
            await self._bot.games.act(stored.id, LoseChannel("removed"))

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
            if game_id in self._services.refresher.waiting:
                await self.on_work_due(self._bot.games.now())

    async def _retry_later(self, game_id: int, wait: timedelta) -> None:
        """Noted in memory: the database may be away, or the game a newer release's, not ours to write."""
        moment = self._bot.games.now() + wait
        self._retries[game_id] = moment, wait
        await self.on_work_due(moment)

    async def _tick(self, game_id: int) -> None:
        """No event tells of a player who has gone, so that is asked whenever something falls due."""
        stored, games, services = await self._stores.games.load(game_id), self._bot.games, self._services
        table, post = stored.table, None
        if table.ending or table.pause or table.unreachable:
            action: Tick | LoseChannel = Tick()
        elif fault := await services.access.fault(stored.home_channel_id):
            action = LoseChannel(fault)
        else:
            needed = table.waiting_for.holder if table.waiting_for else table.host
            user_id = stored.user_of(needed)
            present = user_id is not None and (await services.access.rights(stored, user_id)).sees
            post = await self._performance_without_done(stored) if present else None
            action = Tick(None if present else needed, table.prompt if post else None)
        stored = await games.act(game_id, action, post=post)
        await services.sender.deliver(game_id)
        if stored.table.due_at:
            await self.on_work_due(stored.table.due_at)
        if stored.has_stale_posts:
            await services.refresher.refresh(game_id, at_once=True)

    async def _performance_without_done(self, stored: StoredGame) -> Submission | None:
        game, clock = stored.table.game, stored.table.clock
        if not (
            game
            and game.phase is Phase.PERFORM
            and clock
            and clock.deadline
            and clock.deadline <= self._bot.games.now()
        ):
            return None
        with unless_refused():
            post = await posted_performance(self._stores, self._services.api, stored)
            return post if post.message_id else None
        return None

    async def _housekeeping(self) -> list[int]:
        """Returns the games that were changed while the machine's clock was ahead."""
        now = self._bot.games.now()
        if self._bot.slash_id is None and now >= self._resync_at:
            self._resync_at = now + _RESYNC_EVERY
            await self._bot.sync_commands()
        if now < self._housekeeping_at <= now + _HOUSEKEEPING_EVERY:
            return []
        self._housekeeping_at = now + _HOUSEKEEPING_EVERY
        await self._stores.decks.erase_old_drafts(now)
        if await self._stores.servers.erase_removed(now):
            await self._stores.people.erase_unused()
        await self._stores.outbox.bring_forward(now + timedelta(days=1), now)
        return await self._stores.games.changed_after(now + LATE)


async def setup(bot: Spasmager) -> None:
    await bot.add_cog(Upkeep(bot))
