"""A bot's means of drawing and sending, shared by its extensions."""

from discord.ext import commands

from bot.boards import BOARDS, load_board
from bot.boards.scenes import layout_of
from bot.client import Spasmager
from cogs.delivery.outbox_sender import OutboxSender
from cogs.delivery.refresher import Refresher
from cogs.discord_api.access import Access
from cogs.discord_api.api import DiscordApi
from cogs.discord_api.drawing import DrawingThreads


class Services(commands.Cog):
    def __init__(self, bot: Spasmager) -> None:
        self.drawing_threads = DrawingThreads()
        self.api = DiscordApi(bot, self.drawing_threads)
        self.sender = OutboxSender(bot, self.api)
        self.access = Access(self.api)
        self.refresher = Refresher(bot, self.api)
        # The games whose replay is being drawn.
        self.replaying: set[int] = set()

    @classmethod
    def of(cls, bot: Spasmager) -> "Services":
        services = bot.get_cog(cls.__name__)
        assert isinstance(services, cls)
        return services

    async def cog_load(self) -> None:
        self.drawing_threads.warm_up([layout_of(load_board(name)) for name in BOARDS])

    async def cog_unload(self) -> None:
        self.drawing_threads.close()
