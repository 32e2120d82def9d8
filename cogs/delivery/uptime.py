"""Noticing that the bot has been off, asleep or disconnected, and giving the players that time back."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from discord.ext import commands

from bot.client import Spasmager
from bot.storage.codec import UnknownFormat
from bot.storage.connecting.engines import DatabaseError
from bot.table.actions import HeldUp
from bot.table.clock import SHORTEST_STOP
from bot.table.refusals import Refused
from cogs.delivery.services import Services

log = logging.getLogger(__name__)


class Uptime(commands.Cog):
    """Keeps a heartbeat in the database. With several processes, the bot is up while any of them is."""

    def __init__(self, bot: Spasmager) -> None:
        self._bot, self._games = bot, bot.stores.games
        self._updater = Services.of(bot).updater
        self._disconnected: set[int] = set()
        # When this process last beat. None if it has not been connected all the time since.
        self._last_beat: datetime | None = None

    async def beat(self) -> bool:
        """Note that the bot is up, after making good any stop. False if it is disconnected or stopping."""
        now = self._bot.games.now()
        if self._disconnected:
            return False
        usual_gap = SHORTEST_STOP + timedelta(seconds=self._bot.settings.sweep_seconds)
        if self._last_beat is None or now - self._last_beat > usual_gap:
            last_up = await self._games.last_up()
            if last_up and now - last_up > SHORTEST_STOP and not await self._give_back(last_up):
                return False
        elif timedelta(0) <= now - self._last_beat < SHORTEST_STOP:
            return True
        await self._games.note_up(now)
        self._last_beat = now
        return True

    async def note_last_moment(self) -> None:
        """Beat as the bot stops, so that a stop of a few seconds is not taken for a longer one."""
        with suppress(DatabaseError):
            await self.beat()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        if not self._bot.stopping:
            await self.note_last_moment()
        self._disconnected.add(shard_id)
        self._last_beat = None

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_connected(self, shard_id: int) -> None:
        if shard_id in self._disconnected:
            self._disconnected.discard(shard_id)
            self._bot.dispatch("work_due", self._bot.games.now())

    async def _give_back(self, since: datetime) -> bool:
        """False if the bot is stopping. The old heartbeat then stays, and the next start does the rest."""
        for game_id in await self._games.with_something_due():
            if self._bot.stopping:
                return False
            try:
                await self._bot.games.act(game_id, HeldUp(since))
                self._updater.come_back_to(game_id)
            except (Refused, UnknownFormat, ValueError) as error:
                log.warning("Game %s: its clock could not be set back: %r", game_id, error)
        return True
