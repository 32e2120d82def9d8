"""Keeping sent messages true: each that is marked is rendered again, and edited if it now reads otherwise."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol

from bot.client import DiscordFailure, Spasmager
from bot.storage.message_store import THREAD_NAME_ID
from bot.storage.records import MessageRef, SentMessage, StoredGame
from bot.table.subjects import Digest, Erased, OlderMessage, ThreadName
from cogs.delivery import findings
from cogs.delivery.renderer import RenderedMessage, Renderer
from cogs.delivery.viewers import viewer_of
from cogs.discord_api.access import RightsInGame
from cogs.discord_api.api import ARCHIVED, UNKNOWN_MESSAGE, DiscordApi, channel_fault, is_refusal
from cogs.discord_api.pacing import NotNow
from cogs.messages.by_subject import thread_name
from cogs.messages.digest import with_what_is_done
from cogs.messages.layout import Message

log = logging.getLogger(__name__)
_BETWEEN_PASSES = timedelta(seconds=1)
_RETRY_WHEN_CLOSED = timedelta(hours=6)
# So that a reply which waits for a pass need not wait for a crowd's digests.
_EDITS_IN_A_PASS = 20


class Editor(Protocol):
    async def __call__(self, message: Message, *, keep_files: bool) -> None: ...


class MessageUpdater:
    """Edits the messages that are marked as stale. The sweep finishes whatever is left here."""

    def __init__(self, bot: Spasmager, api: DiscordApi) -> None:
        self._bot, self._api, self._messages = bot, api, bot.stores.messages
        self._busy: set[int] = set()
        # The games with edits left, and when the sweep is to come back to each.
        self.waiting: dict[int, datetime] = {}
        self._last_pass: dict[int, datetime] = {}

    async def update(self, game_id: int, rights: RightsInGame, *, paced: bool = False) -> bool:
        """Bring a game's marked messages up to date; if `paced`, at most once a second.

        Returns whether a message turned out to be deleted, which may have changed the game.
        """
        now = self._bot.games.now()
        self._last_pass = {
            game: at for game, at in self._last_pass.items() if now - _BETWEEN_PASSES < at <= now
        }
        if game_id in self._busy or (paced and game_id in self._last_pass):
            self.come_back_to(game_id)
            return False
        self._busy.add(game_id)
        self.waiting.pop(game_id, None)
        try:
            stale = await self._messages.stale(game_id, now)
            if stale and paced:
                self._last_pass[game_id] = now
            return bool(stale) and await self._update_all(game_id, stale, rights)
        finally:
            self._busy.discard(game_id)

    async def update_tapped(
        self, stored: StoredGame, message_id: int, user_id: int, rights: RightsInGame, edit: Editor
    ) -> bool:
        """Bring a message up to date through the reply to a tap on it. Returns whether that changed it."""
        sent = await self._messages.find(stored.id, message_id)
        if sent is None or isinstance(sent.contents.subject, OlderMessage | Erased):
            return False
        renderer, subject = await Renderer.load(self._bot, self._api, stored, rights), sent.contents.subject
        if isinstance(subject, Digest) and subject.news != "channel":
            laughed = await self._bot.stores.posts.laughed_at_by(stored.id, user_id)
            subject = with_what_is_done(subject, stored.table, stored.number_of(user_id), laughed)
        try:
            updated = await self._updated(
                renderer, replace(sent, contents=replace(sent.contents, subject=subject)), edit
            )
        except DiscordFailure as error:
            log.warning("Game %s: the reply to a tap failed: %s", stored.id, error)
            return False
        await self._messages.save(stored.id, [(sent, updated)])
        return updated.fingerprint != sent.fingerprint

    async def _update_all(self, game_id: int, stale: list[SentMessage], rights: RightsInGame) -> bool:
        stored = await self._bot.stores.games.load(game_id)
        renderer = await Renderer.load(self._bot, self._api, stored, rights)
        done, closed, any_deleted = list[tuple[SentMessage, SentMessage]](), set[int](), False
        # By channel: the newest message whose edit must wait. Older ones would have to as well.
        waiting: dict[int, int] = {}
        # What everyone can see goes before the DMs.
        for sent in sorted(stale, key=lambda sent: viewer_of(stored, sent).channel_id is None):
            if sum(before.fingerprint != after.fingerprint for before, after in done) == _EDITS_IN_A_PASS:
                self.come_back_to(game_id)
                break
            must_wait = THREAD_NAME_ID < sent.ref.message_id < waiting.get(sent.ref.channel_id, 0)
            try:
                if not (must_wait or sent.ref.channel_id in closed):
                    done.append(
                        (sent, await self._updated(renderer, sent, partial(self._edit, renderer, sent)))
                    )
            except NotNow as wait:
                waiting[sent.ref.channel_id] = max(sent.ref.message_id, waiting.get(sent.ref.channel_id, 0))
                self.come_back_to(game_id, wait.until)
            except DiscordFailure as error:
                if not is_refusal(error):
                    log.warning("Game %s: an edit failed, and is left to the sweep: %s", game_id, error)
                    break
                if error.code == UNKNOWN_MESSAGE:
                    any_deleted |= bool(await findings.report_deleted(self._bot, sent.ref.message_id))
                elif await self._was_refused(game_id, sent, error):
                    closed.add(sent.ref.channel_id)
        if done and not await self._messages.save(game_id, done):
            self.come_back_to(game_id)
        return any_deleted

    async def _updated(self, renderer: Renderer, sent: SentMessage, edit: Editor) -> SentMessage:
        async def apply(rendered: RenderedMessage) -> SentMessage:
            updated, message = rendered.sent_as(sent.ref), rendered.message
            same_files = updated.contents.files == sent.contents.files
            if message.items and not (same_files and updated.fingerprint == sent.fingerprint):
                keep_files = same_files and bool(message.uploads)
                try:
                    await edit(
                        message if keep_files else await renderer.with_pictures(message),
                        keep_files=keep_files,
                    )
                except DiscordFailure as error:
                    if not is_refusal(error):
                        await self._messages.mark_unknown(renderer.stored.id, sent)
                    raise
            return updated

        if isinstance(sent.contents.subject, Erased):
            await self._api.delete(sent.ref)
            return SentMessage(sent.ref, sent.contents, changes=renderer.stored.changes)
        return await renderer.first_accepted(
            sent.contents.subject, viewer_of(renderer.stored, sent), sent.contents, apply
        )

    async def _edit(
        self, renderer: Renderer, sent: SentMessage, message: Message, *, keep_files: bool
    ) -> None:
        subject, ref = sent.contents.subject, sent.ref
        edit: Callable[[], Awaitable[None]] = partial(self._api.edit, ref, message, keep_files=keep_files)
        if isinstance(subject, ThreadName):
            edit = partial(
                self._api.rename_own_thread, ref.channel_id, thread_name(renderer.context, subject)
            )
        if isinstance(subject, OlderMessage) and (as_sent := await self._api.read_if_v2(ref)):
            edit = partial(self._edit_older_v2, renderer, subject, ref, as_sent)
        try:
            await edit()
        except DiscordFailure as error:
            if not (error.code == ARCHIVED and await self._api.reopen(ref.channel_id)):
                raise
            await edit()

    async def _edit_older_v2(
        self, renderer: Renderer, subject: OlderMessage, ref: MessageRef, as_sent: Message
    ) -> None:
        """Delete such a message if it has withdrawn words, and otherwise remove its buttons.

        It cannot be made classic. One with a picture keeps its buttons, since an edit may lose the picture.
        """
        if not all(map(renderer.context.posts.exists, subject.posts)):
            await self._api.delete(ref)
            if subject.prompt == renderer.stored.table.prompt:
                await findings.ask_again(self._bot, renderer.stored.id)
                self.come_back_to(renderer.stored.id)
        elif not as_sent.has_pictures and (bare := as_sent.without_buttons()).items:
            await self._api.edit(ref, bare, keep_files=True)

    async def _was_refused(self, game_id: int, sent: SentMessage, error: DiscordFailure) -> bool:
        """Put off or give up an edit that was refused. Returns whether its whole channel is closed."""
        fault, later = channel_fault(error), self._bot.games.now() + _RETRY_WHEN_CLOSED
        if fault == "deleted":
            await self._messages.forget_channel(game_id, sent.ref.channel_id)
        elif fault and isinstance(sent.contents.subject, ThreadName):
            # A thread that may not be renamed may still take edits.
            await self._messages.put_off_one(game_id, sent.ref.message_id, later)
            return False
        elif fault:
            await self._messages.put_off(game_id, sent.ref.channel_id, later)
        else:
            log.warning("Message %s cannot be brought up to date: %s", sent.ref.message_id, error)
            await self._messages.forget(game_id, sent.ref.message_id)
        return fault is not None

    def come_back_to(self, game_id: int, moment: datetime | None = None) -> None:
        moment = moment or self._bot.games.now() + _BETWEEN_PASSES
        self.waiting[game_id] = min(moment, self.waiting.get(game_id, moment))
        self._bot.dispatch("work_due", moment)
