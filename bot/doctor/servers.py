"""The bot's servers and the text channels that it can see, and what it may do in each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.client import PERMISSIONS
from bot.doctor.diagnosis import Diagnosis, Level
from bot.errors import SetupError
from bot.i18n import DEFAULT_LANGUAGE, Texts

_SHOW_IT = "Under Edit Channel > Permissions, give the bot View Channel."


@dataclass(frozen=True)
class Server:
    me: discord.Member
    channels: Sequence[discord.TextChannel]

    def lacking(self, channel: discord.TextChannel) -> str:
        """The missing permissions, as Discord names them."""
        granted = channel.permissions_for(self.me)
        missing = [name for name, needed in PERMISSIONS if needed and not getattr(granted, name)]
        return ", ".join(Texts(DEFAULT_LANGUAGE)(f"permission-{name.replace('_', '-')}") for name in missing)

    def permissions(self) -> Diagnosis:
        """Report what the bot lacks in each channel.

        A server keeps some channels from the bot on purpose, so one that is ready is enough.
        """
        by_lack = defaultdict(list)
        for channel in self.channels:
            by_lack[self.lacking(channel)].append(f"#{channel.name}")
        ready = by_lack.pop("", [])
        lines = [f"all are given in {len(ready)} of {len(self.channels)} text channels that the bot can see"]
        lines += [f"       missing in {', '.join(names)}: {lack}" for lack, names in by_lack.items()]
        level = Level.OK if ready else Level.WARN
        return Diagnosis(level, f"permissions in {self.me.guild.name}", "\n".join(lines))


async def fetch_server(client: discord.Client, guild_id: int) -> Server:
    assert client.user
    guild = await client.fetch_guild(guild_id, with_counts=False)
    me = await guild.fetch_member(client.user.id)
    channels = [
        one
        for one in await guild.fetch_channels()
        if isinstance(one, discord.TextChannel) and one.permissions_for(me).view_channel
    ]
    return Server(me, sorted(channels, key=lambda one: one.position))


async def find_channel(
    client: discord.Client, servers: Sequence[Server], given: str
) -> tuple[Server, discord.TextChannel]:
    """Find a channel by its name among these servers; or by its id or link, in any."""
    wanted = given.strip("<#>/ ").rpartition("/")[2].casefold()
    found = [
        (server, channel)
        for server in servers
        for channel in server.channels
        if wanted in (channel.name.casefold(), str(channel.id))
    ]
    if not found and wanted.isdecimal():
        elsewhere = await client.fetch_channel(int(wanted))
        if not isinstance(elsewhere, discord.TextChannel):
            raise SetupError("That is no ordinary text channel. Name one in which threads can be made.")
        server = await fetch_server(client, elsewhere.guild.id)
        found = [(server, channel) for channel in server.channels if channel == elsewhere]
        if not found:
            raise SetupError(f"That channel is hidden from the bot. {_SHOW_IT}")
    if not found:
        # Discord leaves a hidden channel out of the list, so it cannot be told from a misspelt one.
        raise SetupError(
            f"The bot can see no text channel of that name. If the name is right, it is hidden. {_SHOW_IT}"
        )
    if len(found) > 1:
        raise SetupError(
            f"{len(found)} text channels have that name. "
            "Right-click the channel, choose Copy Link, and give that link to --channel."
        )
    return found[0]
