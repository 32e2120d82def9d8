"""A bot's means of drawing and sending, shared by its extensions."""

import asyncio
from collections.abc import Awaitable

from discord.ext import commands

from bot.boards.loading import BOARDS, load_board
from bot.boards.scenes import layout_of
from bot.client import Spasmager
from bot.storage.records import Claim, StoredGame
from cogs.delivery.digest_sender import DigestSender
from cogs.delivery.message_updater import MessageUpdater
from cogs.delivery.outbox_sender import OutboxSender
from cogs.discord_api.access import Access, RightsInGame
from cogs.discord_api.api import DiscordApi
from cogs.discord_api.drawing import DrawingThreads


class Services(commands.Cog):
    def __init__(self, bot: Spasmager) -> None:
        self.drawing_threads = DrawingThreads()
        self.api = DiscordApi(bot, self.drawing_threads)
        self.access = Access(self.api)
        self.sender, self.updater = OutboxSender(bot, self.api), MessageUpdater(bot, self.api)
        self.digests = DigestSender(bot, self.api)
        # The games whose replay is being drawn.
        self.replaying: set[int] = set()

    @classmethod
    def of(cls, bot: Spasmager) -> "Services":
        services = bot.get_cog(cls.__name__)
        assert isinstance(services, cls)
        return services

    async def publish(
        self,
        game_id: int,
        rights: RightsInGame | None = None,
        claimed: tuple[StoredGame, Claim] | None = None,
        meanwhile: Awaitable[object] | None = None,
    ) -> None:
        """Make Discord show a game as it is: send what it owes, and then edit what is out of date.

        A tap brings the `rights` that it has looked up, its `claimed` outbox, and its own reply to make
        `meanwhile`. Sending comes first, since it opens an archived thread and someone is waiting for it.
        """
        rights = rights or RightsInGame(self.access)
        sending = self.sender.send(game_id, rights, claimed)
        await (asyncio.gather(sending, meanwhile) if meanwhile else sending)
        while await self.updater.update(game_id, rights):
            await self.sender.send(game_id, rights)

    async def cog_load(self) -> None:
        self.drawing_threads.warm_up([layout_of(load_board(name)) for name in BOARDS])

    async def cog_unload(self) -> None:
        self.drawing_threads.close()
