"""One interaction: who made it, answering it, and applying its action to a game."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord.utils import MISSING

from bot.client import DiscordFailure, Spasmager, calling_discord
from bot.games import Person
from bot.i18n import Words, language_of
from bot.storage.records import Record
from bot.table.actions import AnyAction
from cogs.common.services import Services
from cogs.delivery.hold import lease_end
from cogs.delivery.voices import voice_of
from cogs.messages.layout import Message, Upload, say, with_command_links, without_buttons
from cogs.messages.voice import Voice

log = logging.getLogger(__name__)


class Mistake(Exception):
    """The caller's own, with the message that explains it."""

    def __init__(self, key: str, **arguments: object) -> None:
        super().__init__(key)
        self.key, self.arguments = key, arguments


class Call:
    def __init__(self, interaction: discord.Interaction[Spasmager]) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.stores = self.bot.stores
        self.services = Services.of(self.bot)
        # The caller's language, until the call turns out to be about a game.
        self.words = Words(language_of(interaction.locale))
        self.game_id: int | None = None
        # What the caller typed in a form, to hand back if it cannot be used.
        self.typed = ""
        self._thinking = False

    @property
    def person(self) -> Person:
        user, permissions = self.interaction.user, self.interaction.permissions
        manager = permissions.manage_guild or permissions.administrator
        return Person(user.id, user.display_name, self.interaction.guild_id, manager)

    @property
    def guild_id(self) -> int:
        """Subcommands ignore Discord's own `guild_only` and `default_permissions`."""
        if self.interaction.guild_id is None:
            raise Mistake("server-only")
        return self.interaction.guild_id

    @property
    def managed_guild_id(self) -> int:
        self.require_manager()
        return self.guild_id

    def require_manager(self) -> None:
        if self.guild_id and not self.person.manager:
            raise Mistake("managers-only")

    async def acknowledge(self, *, private: bool = True) -> None:
        """A command shows that the bot is thinking, and its first reply takes that message's place."""
        thinking = self.interaction.message is None
        with calling_discord():
            await self.interaction.response.defer(ephemeral=private, thinking=thinking)
        self._thinking = thinking

    async def reply(self, message: Message | str, *, private: bool = True) -> None:
        message = say(message) if isinstance(message, str) else message
        await self._send(message.uploads, private, view=message.view(self.bot.slash_id))

    async def reply_with_file(self, text: str, upload: Upload) -> None:
        """A plain message, since Discord has refused uploads inside the components of a deferred reply."""
        await self._send([upload], True, content=with_command_links(text, self.bot.slash_id))

    async def _send(self, uploads: Sequence[Upload], private: bool, **content: Any) -> None:
        async with self.services.painter.files(uploads) as files:
            response, followup = self.interaction.response, self.interaction.followup
            if self._thinking:
                await self.edit(attachments=files, **content)
                self._thinking = False
                return
            send = followup.send if response.is_done() else response.send_message
            with calling_discord():
                await send(files=files or MISSING, ephemeral=private, **content)

    async def rewrite(self, message: Message | str) -> None:
        """Replace the tapped message."""
        message = say(message) if isinstance(message, str) else message
        await self.edit(view=message.view(self.bot.slash_id))

    async def remove_buttons(self) -> None:
        if self.interaction.message and (view := without_buttons(self.interaction.message)):
            await self.edit(view=view)

    async def edit(self, **parts: Any) -> None:
        with calling_discord():
            await self.interaction.edit_original_response(**parts)

    async def load(self, game_id: int) -> Record:
        self.game_id = game_id
        return self.about(await self.stores.games.load(game_id))

    def about(self, record: Record) -> Record:
        self.game_id, self.words = record.id, Words(record.table.setup.language)
        return record

    async def voice(self, record: Record, posts: Sequence[int] = ()) -> Voice:
        return replace(await voice_of(self.bot, record, posts), words=self.words)

    async def act(
        self,
        game_id: int,
        action: AnyAction,
        answer: Callable[[Record], Awaitable[None]] | None = None,
        **details: Any,
    ) -> None:
        """Make a change, then send what the game owes while `answer` replies to the caller."""
        self.game_id = game_id
        games, sender, tapped = self.bot.games, self.services.sender, self.interaction.message
        record = self.about(
            await games.act(game_id, action, self.person, send_until=lease_end(self.bot), **details)
        )
        self.typed = ""
        copies, answered = await asyncio.gather(sender.send(game_id, record), self._answered(answer, record))
        await sender.tidy(
            copy for copy in copies if not (answered and tapped and copy.message_id == tapped.id)
        )

    async def tap(self, game_id: int, action: AnyAction, **details: Any) -> None:
        """Act on a button that is used up by it."""
        await self.act(game_id, action, lambda _: self.remove_buttons(), **details)

    async def _answered(self, answer: Callable[[Record], Awaitable[None]] | None, record: Record) -> bool:
        """The change is stored, so a reply that fails must not hold up its announcement."""
        if answer is None:
            return False
        try:
            await answer(record)
        except DiscordFailure as error:
            log.warning("Game %s: a reply failed: %s", record.id, error)
            return False
        return True
