"""The bot: its connection, its database and its one command group. The cogs add the rest."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import SetupError
from bot.games import Games
from bot.i18n import DEFAULT_LANGUAGE, Texts, language_of
from bot.settings import Settings, load_settings
from bot.storage.database import Database
from bot.storage.stores import Stores

log = logging.getLogger(__name__)

EXTENSIONS = (
    "commands.core",
    "commands.lobby.opening",
    "commands.lobby.secret_cards",
    "commands.play",
    "commands.rehearsing",
    "commands.audience",
    "commands.withdrawing",
    "commands.seats",
    "commands.looking_back",
    "commands.ending",
    "commands.stats",
    "commands.settings.changing",
    "commands.settings.personal_data",
    "commands.decks.managing",
    "commands.guide",
    "commands.following",
    "commands.menu",
    "commands.lobby.greeting",
    "delivery.server_events",
    "delivery.sweep",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
# What a call to Discord can raise. Catch them only around that call: an `OSError` can be anyone's.
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_SECONDS_TO_FINISH = 20
_SECONDS_TO_WAIT_FOR_SYNC = 2
_SECONDS_BETWEEN_SYNCS = 300


def cause_of(error: BaseException) -> str:
    """Describe a failed request for the log.

    The error's own text is left out, since it can quote the request's address and its token.
    """
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class DiscordFailure(Exception):
    """Discord said no, or did not answer. Its text is safe to log."""

    def __init__(self, error: Exception) -> None:
        super().__init__(cause_of(error))
        self.status, self.code = (
            (error.status, error.code) if isinstance(error, discord.HTTPException) else (0, 0)
        )


@contextmanager
def calling_discord() -> Iterator[None]:
    """Raise a failed call to Discord as `DiscordFailure`.

    Put it around that call and nothing else, so that no other failure is taken for Discord's.
    """
    try:
        yield
    except DISCORD_ERRORS as error:
        raise DiscordFailure(error) from None


def localised(key: str, otherwise: str | None = None) -> app_commands.locale_str:
    """A command's name or description, for `Translator`. With `otherwise`, the message need not exist."""
    texts = Texts(DEFAULT_LANGUAGE)
    return app_commands.locale_str((texts.get(key) or otherwise) if otherwise else texts(key), key=key)


class Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: Any
    ) -> str | None:
        key, language = string.extras.get("key"), language_of(locale)
        return Texts(language).get(key) if key and language != DEFAULT_LANGUAGE else None


class Spasmager(commands.AutoShardedBot):
    def __init__(self, settings: Settings, shard_ids: Sequence[int] | None, shard_count: int) -> None:
        # Voice is not used, so its libraries are not missed.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            # Messages come without their content. They are wanted for their deletions.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Or the Developer Portal's setting could offer the commands where the bot is no member.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=list(range(shard_count) if shard_ids is None else shard_ids),
        )
        self.settings = settings
        self.stores = Stores(Database(settings.database_url))
        self.migrate: Callable[[], Awaitable[None]] = self.stores.database.migrate
        # Looked up at each call, since a simulator replaces it.
        self.games = Games(self.stores, settings, lambda: discord.utils.utcnow())
        self.slash = app_commands.Group(name="spasmager", description=localised("command-about"))
        self.slash_id: int | None = None
        self.stopping = False
        self._syncing: asyncio.Task[None] | None = None
        self._work: set[asyncio.Future[None]] = set()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def on_message(self, message: discord.Message, /) -> None:
        """Ignore messages, in which discord.py would look for commands."""

    async def setup_hook(self) -> None:
        await self.migrate()
        for name in EXTENSIONS:
            try:
                await self.load_extension(f"cogs.{name}")
            except commands.ExtensionFailed as failure:
                if isinstance(failure.original, SetupError):
                    raise failure.original from None
                raise
        self.tree.add_command(self.slash)
        await self.tree.set_translator(Translator())
        self._syncing = asyncio.create_task(self._sync_until_registered())
        # The first messages need `slash_id` to link to commands, but discord.py sleeps through a rate limit.
        await asyncio.wait([self._syncing], timeout=_SECONDS_TO_WAIT_FOR_SYNC)
        if self._syncing.done():
            self._syncing.result()

    async def _sync_until_registered(self) -> None:
        await self.sync_commands()
        while self.slash_id is None:
            await asyncio.sleep(_SECONDS_BETWEEN_SYNCS)
            await self.sync_commands()

    async def sync_commands(self) -> None:
        """Register the commands with Discord. A failure is only logged: Discord keeps those that it has."""
        try:
            with calling_discord():
                registered = await self.tree.sync()
            self.slash_id = next(command.id for command in registered if command.name == self.slash.name)
        except DiscordFailure as error:
            log.warning("Could not register the commands with Discord: %s", error)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Marks work that a shutdown waits for."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._work.add(done)
        try:
            yield
        finally:
            self._work.discard(done)
            done.set_result(None)

    async def finish_work(self) -> None:
        """Take on no more, and wait for the work in hand. What is left over stays in the outbox."""
        self.stopping = True
        if self._work:
            await asyncio.wait(self._work, timeout=_SECONDS_TO_FINISH)
            self._work.clear()

    async def close(self) -> None:
        await self.finish_work()
        # Only now, since cancelling a request that sleeps on a global rate limit stalls all later ones.
        if self._syncing:
            self._syncing.cancel()
        await super().close()
        await self.stores.database.close()


def create_bot(
    settings: Settings | None = None, *, shard_ids: Sequence[int] | None = None, shard_count: int = 1
) -> Spasmager:
    """An unstarted bot. It needs no token, and its start-up migrates the database."""
    return Spasmager(settings or load_settings(), shard_ids, shard_count)
