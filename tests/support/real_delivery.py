"""The bot's own sender, messages and HTTP client on a `Backstage`. Discord is the loopback server."""

from unittest.mock import patch

from discord.http import Route

from bot.client import Spasmager
from cogs.delivery.digest_sender import DigestSender
from cogs.delivery.services import Services
from tests.support.loopback.server import loopback_discord
from tests.support.loopback.traffic import API
from tests.support.loopback.world import DM, PUBLIC_THREAD, TEXT, Guild, User
from tests.support.pictures import blank_pictures


class _SendingBot(Spasmager):
    """It logs in, but has no gateway, commands or sweep: as on a shard that lacks the game's server."""

    async def setup_hook(self):
        await self.add_cog(Services(self))


async def deliver_for_real(stage, stored, *, deleted=False, invitations=False):
    """Publish a game; and with `invitations`, send a few of those that are due."""
    admit(stage.discord, stored)
    async with loopback_discord(guilds=0, world=stage.discord) as server:
        if deleted:
            server.fail("*", f"/channels/{stored.home_channel_id}*", (404, 10003), times=None)
        with patch.object(Route, "BASE", server.world.url + API), blank_pictures():
            async with _SendingBot(stage.settings, None, 1) as bot:
                own, bot.stores, bot.games = bot.stores, stage.stores, stage.games
                try:
                    await bot.login(server.token)
                    await Services.of(bot).publish(stored.id)
                    if invitations:
                        await DigestSender(bot, Services.of(bot).api).send_some()
                finally:
                    # The bot closes its database, and the stage's must stay open.
                    bot.stores = own


def admit(world, stored):
    """Give Discord the server, channels and people that a stored game names."""
    guild = next((guild for guild in world.guilds if guild.id == stored.guild_id), None)
    if guild is None:
        world.guilds.append(guild := Guild(stored.guild_id, "Friends"))
    if stored.channel_id not in world.channels:
        guild.channels.append(world.add_channel(TEXT, "games", stored.channel_id, guild=guild))
    if stored.home_channel_id not in world.channels:
        parent = world.channels[stored.channel_id]
        thread = world.add_channel(PUBLIC_THREAD, "game", stored.home_channel_id, guild=guild, parent=parent)
        guild.threads.append(thread)
    for person in filter(lambda person: person.user_id, stored.participants.values()):
        user = world.users.setdefault(person.user_id, User(person.user_id, person.name))
        if user.dm is None or person.dm_channel_id not in (None, user.dm.id):
            user.dm = world.add_channel(DM, user.name, person.dm_channel_id, recipient=user)
        if user not in guild.users:
            guild.users.append(user)
