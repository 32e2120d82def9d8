"""One interaction: who made it, and answering it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import ui
from discord.utils import MISSING

from bot.client import DiscordFailure, Spasmager, calling_discord
from bot.games import Person
from bot.i18n import Texts, known_language, language_of
from bot.storage.records import StoredGame
from cogs.delivery.renderer import names_of
from cogs.delivery.services import Services
from cogs.discord_api.access import RightsInGame
from cogs.discord_api.api import is_refusal, uploads_are_limited
from cogs.messages.context import RenderContext
from cogs.messages.layout import (
    Message,
    Upload,
    classic,
    component_id,
    in_words_only,
    say,
    with_local_commands,
)


class UserError(Exception):
    """A mistake of the caller's, with the key of the text that explains it."""

    def __init__(self, key: str, **arguments: object) -> None:
        super().__init__(key)
        self.key, self.arguments = key, arguments


class InteractionContext:
    def __init__(self, interaction: discord.Interaction[Spasmager]) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.stores = self.bot.stores
        self.services = Services.of(self.bot)
        # The caller's language; or if we lack it, that of the game which the call turns out to be about.
        self.texts = Texts(language_of(interaction.locale))
        self.game_id: int | None = None
        # What the caller typed in a form, to hand back if it cannot be used.
        self.typed = ""
        # What the call has done, in a line. `show_outcome` tells it, unless the tapped message has shown it.
        self.note = ""
        # It has asked something of its game, so a private message that it came from may be out of date.
        self.has_acted = False
        # The tapped message has been edited through the reply.
        self.has_redrawn = False
        self._thinking = False
        self.known_rights = RightsInGame(self.services.access)

    @property
    def person(self) -> Person:
        user, permissions = self.interaction.user, self.interaction.permissions
        manager = permissions.manage_guild or permissions.administrator
        return Person(
            user.id,
            user.display_name,
            self.interaction.guild_id,
            manager,
            known_language(self.interaction.locale),
        )

    @property
    def selected(self) -> str | None:
        """The option that was picked, if the interaction comes from a select menu."""
        data: Any = self.interaction.data or {}
        return next(iter(data.get("values", ())), None)

    @property
    def is_from_the_menu(self) -> bool:
        tapped = self.interaction.message
        parts = (
            ui.LayoutView.from_message(tapped).walk_children() if tapped and tapped.flags.ephemeral else ()
        )
        return any(
            isinstance(part, ui.Select) and part.custom_id.startswith(component_id("more", ""))
            for part in parts
        )

    @property
    def guild_id(self) -> int:
        """The caller's server. Subcommands ignore Discord's own `guild_only` and `default_permissions`."""
        if self.interaction.guild_id is None:
            raise UserError("server-only")
        return self.interaction.guild_id

    @property
    def managed_guild_id(self) -> int:
        self.require_manager()
        return self.guild_id

    def require_manager(self) -> None:
        if self.guild_id and not self.person.manager:
            raise UserError("managers-only")

    async def acknowledge(self, *, private: bool = True) -> None:
        """Tell Discord that an answer is coming. A command then shows as thinking, until its first reply."""
        thinking = self.interaction.message is None
        with calling_discord():
            await self.interaction.response.defer(ephemeral=private, thinking=thinking)
        self._thinking = thinking

    async def reply(self, message: Message | str, *, private: bool = True) -> None:
        message = say(message) if isinstance(message, str) else message
        await self._even_without_uploads(partial(self._reply, private=private), message)

    async def _even_without_uploads(
        self, show: Callable[[Message], Awaitable[None]], message: Message
    ) -> None:
        try:
            await show(message)
        except DiscordFailure as error:
            if not uploads_are_limited(error):
                raise
            words = (
                in_words_only(message, self.texts)
                if message.has_pictures
                else say(self.texts("uploads-limited"))
            )
            await show(classic(words))

    async def _reply(self, message: Message, *, private: bool) -> None:
        # Discord has refused uploads inside the V2 components of a deferred reply.
        message = classic(message) if message.uploads else message
        message = self._for_reader(message) if private else message
        if self._thinking:
            await self.edit_tapped(message, keep_files=False)
            return
        response, followup = self.interaction.response, self.interaction.followup
        send = followup.send if response.is_done() else response.send_message
        async with self.services.drawing_threads.files(message.uploads) as files:
            with calling_discord():
                await send(
                    files=files or MISSING,
                    ephemeral=private,
                    silent=not private,
                    **message.body(self.bot.slash_id),
                )

    async def reply_with_file(self, text: str, upload: Upload) -> None:
        await self.reply(say(text) + Message(uploads=[upload]))

    async def rewrite(self, message: Message | str, *, keep_files: bool = False) -> None:
        """Replace the tapped message, which stays V2 or classic. One that others see gets a reply instead."""
        message, tapped = say(message) if isinstance(message, str) else message, self.interaction.message
        if tapped and not (
            tapped.flags.ephemeral and (not message.classic or not tapped.flags.components_v2)
        ):
            await self.reply(message)
        elif tapped and not tapped.flags.components_v2:
            edit = partial(self.edit_tapped, keep_files=keep_files)
            await self._even_without_uploads(edit, self._for_reader(classic(message)))
        else:
            await self.edit_tapped(self._for_reader(message), keep_files=keep_files)

    async def edit_tapped(self, message: Message, *, keep_files: bool) -> None:
        async with self.services.drawing_threads.edit_of(
            message, self.bot.slash_id, keep_files=keep_files
        ) as edit:
            try:
                with calling_discord():
                    await self.interaction.edit_original_response(**edit)
            except DiscordFailure as error:
                # Only a refusal shows that the edit was not made, and an apology must not replace it.
                self._thinking &= is_refusal(error)
                raise
        self.has_redrawn, self._thinking = not self._thinking, False

    async def load(self, game_id: int) -> StoredGame:
        """Load a game without asking whether the caller may see it, as `rights.load_game` does."""
        self.game_id = game_id
        return self.about(await self.stores.games.load(game_id))

    def about(self, stored: StoredGame) -> StoredGame:
        """Note which game the interaction concerns, for the log and for the language of its replies."""
        language = known_language(self.interaction.locale) or stored.table.setup.language
        self.game_id, self.texts = stored.id, Texts(language)
        return stored

    async def names(self, stored: StoredGame) -> RenderContext:
        """A game's people and cards in the caller's language. What people wrote comes by `showing`."""
        return replace(await names_of(self.bot, stored), texts=self.texts)

    def _for_reader(self, message: Message) -> Message:
        return (
            with_local_commands(message, self.texts) if known_language(self.interaction.locale) else message
        )
