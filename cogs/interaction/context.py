"""One interaction: who made it, answering it, and applying its action to a game."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any, Literal

import discord
from discord.utils import MISSING

from bot.client import DiscordFailure, Spasmager, calling_discord
from bot.games import Person
from bot.i18n import Texts, known_language, language_of
from bot.storage.records import MessageRef, StoredGame, Submission
from bot.table.actions import AddComputer, AllowSecrets, AnyAction, Gone, Leave, Offer, RemoveComputer, Start
from cogs.delivery.lease_keeper import lease_end
from cogs.delivery.rendering import render_context
from cogs.delivery.services import Services
from cogs.discord_api.access import Rights
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, Upload, classic, say, with_local_commands
from cogs.messages.tidying import as_answered, can_be_edited

log = logging.getLogger(__name__)
Right = Literal["sees", "acts", "writes"]
_FOR_THE_HOST = Start, AddComputer, RemoveComputer, AllowSecrets, Offer


class UserError(Exception):
    """The caller's own, with the message that explains it."""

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
        self._thinking = False
        self._rights: dict[int, Rights] = {}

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
    def guild_id(self) -> int:
        """Subcommands ignore Discord's own `guild_only` and `default_permissions`."""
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
        """A command shows that the bot is thinking, and its first reply takes that message's place."""
        thinking = self.interaction.message is None
        with calling_discord():
            await self.interaction.response.defer(ephemeral=private, thinking=thinking)
        self._thinking = thinking

    async def reply(self, message: Message | str, *, private: bool = True) -> None:
        message = say(message) if isinstance(message, str) else message
        # Discord has refused uploads inside the V2 components of a deferred reply.
        message = classic(message) if message.uploads else message
        await self._send(message.uploads, private, **self._body(message, private=private))

    async def reply_with_file(self, text: str, upload: Upload) -> None:
        await self.reply(say(text) + Message(uploads=[upload]))

    def _body(self, message: Message, *, private: bool = True) -> dict[str, Any]:
        if private and known_language(self.interaction.locale):
            message = with_local_commands(message, self.texts)
        return message.body(self.bot.slash_id)

    async def _send(self, uploads: Sequence[Upload], private: bool, **content: Any) -> None:
        async with self.services.drawing_threads.files(uploads) as files:
            response, followup = self.interaction.response, self.interaction.followup
            if self._thinking:
                await self.edit(attachments=files, **content)
                self._thinking = False
                return
            send = followup.send if response.is_done() else response.send_message
            with calling_discord():
                await send(files=files or MISSING, ephemeral=private, silent=not private, **content)

    async def rewrite(self, message: Message | str, *, keep_files: bool = False) -> None:
        """Replace the tapped message. It stays the kind that it is, V2 or ordinary."""
        message, tapped = say(message) if isinstance(message, str) else message, self.interaction.message
        if tapped and not tapped.flags.components_v2:
            await self.edit(**self._body(classic(message)), **({} if keep_files else {"attachments": []}))
        elif tapped and (message.classic or not can_be_edited(tapped)):
            await self.reply(message)
        else:
            await self.edit(**self._body(message))

    async def remove_buttons(self, *, keep_card: bool = True) -> None:
        if self.interaction.message and (edit := as_answered(self.interaction.message, keep_card=keep_card)):
            await self.edit(**edit)

    async def edit(self, **parts: Any) -> None:
        with calling_discord():
            await self.interaction.edit_original_response(
                **parts, allowed_mentions=discord.AllowedMentions.none()
            )

    async def load(self, game_id: int) -> StoredGame:
        """The game, if the caller may see it."""
        self.game_id = game_id
        stored = self.about(await self.stores.games.load(game_id))
        await self.require(stored, "sees")
        return stored

    def about(self, stored: StoredGame) -> StoredGame:
        language = known_language(self.interaction.locale) or stored.table.setup.language
        self.game_id, self.texts = stored.id, Texts(language)
        return stored

    async def rights(self, stored: StoredGame) -> Rights:
        """What the server lets the caller do in this game now, wherever they call from."""
        if stored.id not in self._rights:
            interaction, user = self.interaction, self.interaction.user
            if not (isinstance(user, discord.Member) and interaction.guild_id == stored.guild_id):
                rights = await self.services.access.rights(stored, user.id)
            elif interaction.channel_id == stored.home_channel_id:
                rights = Rights.of(
                    user, interaction.permissions, in_thread=isinstance(interaction.channel, discord.Thread)
                )
            else:
                rights = await self.services.access.rights(stored, user)
            self._rights[stored.id] = rights
        return self._rights[stored.id]

    async def require(self, stored: StoredGame, right: Right) -> None:
        rights = await self.rights(stored)
        if not getattr(rights, right):
            raise UserError("may-not-write" if rights.sees else "may-not-see")

    async def with_host_present(self, stored: StoredGame) -> StoredGame:
        """Before a player is told that only the host may: a host who has gone passes the job on."""
        table, host_id = stored.table, stored.user_of(stored.table.host)
        if (
            table.ending
            or host_id == self.person.user_id
            or not table.seat_of(stored.number_of(self.person.user_id))
        ):
            return stored
        if host_id and (await self.services.access.rights(stored, host_id)).sees:
            return stored
        await self.bot.games.act(stored.id, Gone(table.host))
        await self.services.sender.deliver(stored.id)
        return await self.stores.games.load(stored.id)

    async def render_context(
        self, stored: StoredGame, posts: Sequence[int] = (), *, pictures: bool = False
    ) -> RenderContext:
        return replace(await render_context(self.bot, stored, posts, pictures=pictures), texts=self.texts)

    async def act(
        self,
        game_id: int,
        action: AnyAction,
        answer: Callable[[StoredGame], Awaitable[None]] | None = None,
        *,
        uses_up_message: bool = False,
        **details: Any,
    ) -> StoredGame:
        """Make a change, then send what the game owes while `answer` replies to the caller.

        With `uses_up_message`, `answer` takes the buttons off the tapped message.
        """
        self.game_id = game_id
        stored = self.about(details.pop("loaded", None) or await self.stores.games.load(game_id))
        # Anyone may leave, even someone who has been shut out.
        if not isinstance(action, Leave):
            await self.require(stored, "writes" if details.get("post", Submission()).has_words else "acts")
        if isinstance(action, _FOR_THE_HOST):
            stored = await self.with_host_present(stored)
        person, sender = self.person, self.services.sender
        tapped = self.interaction.message if uses_up_message else None
        stored = await self.bot.games.act(
            game_id,
            action,
            person,
            loaded=stored,
            send_until=lease_end(self.bot),
            tapped=tapped.id if tapped else None,
            **details,
        )
        self.typed = ""
        checked = person.user_id if self._rights.get(game_id, Rights()).writes else None
        copies, answered = await asyncio.gather(
            sender.send(game_id, stored, checked), self._answered(answer, stored)
        )
        copies = [copy for copy in copies if not (tapped and copy.message_id == tapped.id)]
        if tapped and not answered and not tapped.flags.ephemeral:
            copies.append(MessageRef(tapped.channel.id, tapped.id, stored.table.prompt))
        await sender.tidy(copies)
        if stored.has_stale_posts:
            await self.services.refresher.refresh(game_id, at_once=True)
        return stored

    async def tap(self, game_id: int, action: AnyAction, **details: Any) -> StoredGame:
        """Act on a button that is used up by it."""
        return await self.act(
            game_id, action, lambda _: self.remove_buttons(), uses_up_message=True, **details
        )

    async def _answered(
        self, answer: Callable[[StoredGame], Awaitable[None]] | None, stored: StoredGame
    ) -> bool:
        """The change is stored, so a reply that fails must not hold up its announcement."""
        if answer is None:
            return False
        try:
            await answer(stored)
        except DiscordFailure as error:
            log.warning("Game %s: a reply failed: %s", stored.id, error)
            return False
        return True
