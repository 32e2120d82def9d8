"""Sending one message to a channel or a person. The outbox and the digests both send through this."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus

from bot.client import DiscordFailure
from bot.reports.digest_times import A_DAY
from bot.storage.outbox_store import Receipt
from bot.storage.records import MessageRef, Omission
from bot.table.notices import Returned, ReturnReason
from bot.table.subjects import Personal, Subject
from cogs.delivery.renderer import RenderedMessage, Renderer
from cogs.delivery.send_errors import OBJECTIONS_TO_DMS, NoDm, NoDmYet, log_rejection
from cogs.delivery.viewers import Viewer
from cogs.discord_api.api import is_refusal
from cogs.discord_api.pacing import NotNow
from cogs.messages.layout import AnswerPicture, Message

log = logging.getLogger(__name__)

_NONCE_IS_KEPT = timedelta(minutes=2)
_BEFORE_A_DIGEST = timedelta(hours=1)


@dataclass(frozen=True)
class _Target:
    channel_id: int
    nonce: str
    # The user whose DM the channel is.
    reader_id: int | None = None
    into: int | None = None


@dataclass
class MessageSender:
    # Someone is looking at their screen for these messages.
    urgent: bool = False
    # If an earlier try may have reached Discord: the time before which there was none.
    retry_of: datetime | None = None
    # Called between two requests for one message, so that no lease runs out meanwhile.
    renew_lease: Callable[[], Awaitable[None]] | None = None
    # The posts that a message in the server had to go without, and why.
    left_out: dict[int, ReturnReason] = field(default_factory=dict)

    async def to_channel(
        self, renderer: Renderer, channel_id: int, subject: Subject, nonce: str, into: int | None = None
    ) -> Receipt | None:
        """Send a message in a server, and return what the caller must record. None if it had nothing to say.

        With `into`, that message is to be edited into this one, and none is sent.
        """
        return await self._first_accepted(renderer, subject, _Target(channel_id, nonce, into=into))

    async def to_person(
        self, renderer: Renderer, user_id: int, channel_id: int | None, subject: Subject, nonce: str
    ) -> Receipt | None:
        """Send a DM, or raise `NoDm`. `channel_id` is the person's DM channel, if one has been opened."""
        try:
            opened = channel_id or await self._open_dm(renderer, user_id)
            return await self._first_accepted(renderer, subject, _Target(opened, nonce, user_id))
        except NotNow as error:
            raise NoDmYet from error
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            await self._renew_lease()
            if objection := OBJECTIONS_TO_DMS.get(error.code):
                log.warning(
                    "%s No new DM is opened for a while, and players are called in their threads.", objection
                )
                renderer.api.stop_opening_dms()
                raise NoDmYet from error
            if error.status == HTTPStatus.NOT_FOUND and channel_id:
                return await self.to_person(renderer, user_id, None, subject, nonce)
            log_rejection(renderer.stored.id, error)
            raise NoDm from error

    async def _open_dm(self, renderer: Renderer, user_id: int) -> int:
        channel_id = await renderer.api.open_dm(user_id)
        await renderer.bot.stores.people.set_dm_channel(user_id, channel_id)
        await self._renew_lease()
        return channel_id

    async def _renew_lease(self) -> None:
        if self.renew_lease:
            await self.renew_lease()

    async def _first_accepted(self, renderer: Renderer, subject: Subject, target: _Target) -> Receipt | None:
        viewer = Viewer(person=target.reader_id) if target.reader_id else Viewer(target.channel_id)
        return await renderer.first_accepted(subject, viewer, None, partial(self._send, renderer, target))

    async def _send(self, renderer: Renderer, target: _Target, rendered: RenderedMessage) -> Receipt | None:
        message, contents = rendered.message, rendered.contents
        in_server, was_refused = target.reader_id is None, contents.omission != Omission()
        if was_refused and not in_server and _hands_back(contents.subject):
            # A part would not do, and the note in the channel has a button for the whole.
            raise NoDm
        receipt = None
        # After a lost answer, only the nonce can tell of a message that must now be brought up to date.
        if message.items and (self.retry_of or not message.is_leftover):
            if was_refused:
                await self._renew_lease()
            earlier = target.into or await self._left_by_last_try(renderer, target, message)
            ref = MessageRef(target.channel_id, earlier or await self._post(renderer, target, message))
            receipt = _receipt(renderer, target, rendered, ref, is_certain=not (earlier or self.retry_of))
        if in_server:
            self.left_out |= dict.fromkeys(rendered.left_out, "refused" if was_refused else "barred")
        return receipt

    async def _post(self, renderer: Renderer, target: _Target, message: Message) -> int:
        # Some get a push for every message in a thread, so one that calls nobody is silent.
        silent = message.silent or message.is_leftover or not (target.reader_id or message.pings)
        message = replace(await renderer.with_pictures(message), silent=silent)
        return await renderer.api.send(target.channel_id, message, target.nonce, urgent=self.urgent)

    async def _left_by_last_try(self, renderer: Renderer, target: _Target, message: Message) -> int | None:
        """Find a message that Discord took unknown to us, and whose nonce it may have forgotten."""
        if not self.retry_of or renderer.context.now - self.retry_of < _NONCE_IS_KEPT:
            return None
        copies = await renderer.api.copies_of(message, target.channel_id, self.retry_of)
        await self._renew_lease()
        return next(
            iter([copy for copy in copies if not await renderer.bot.stores.messages.anywhere(copy)]), None
        )


def _receipt(
    renderer: Renderer, target: _Target, rendered: RenderedMessage, ref: MessageRef, *, is_certain: bool
) -> Receipt:
    """What to record. A message whose text is not certain gets no fingerprint, and so is edited."""
    sent, contents = rendered.sent_as(ref), rendered.contents
    heard = {who: renderer.stored.participants[who].laughs for who in contents.new_laughs}
    if target.into:
        # No rendering has this fingerprint, so an edit that is under way cannot be recorded over it.
        sent = replace(sent, fingerprint=target.nonce, changes=-1)
    elif not is_certain:
        sent = replace(sent, fingerprint="")
    receipt = Receipt(sent, laughs_heard=heard)
    if target.reader_id:
        # A DM with a laugh to give has done a digest's job for the day.
        wait = A_DAY if rendered.counts else _BEFORE_A_DIGEST
        return replace(receipt, holds_digest=(target.reader_id, renderer.context.now + wait))
    new = [post for post in contents.words if not renderer.posts[post].posted]
    uploaded = (upload.content for upload in rendered.message.uploads)
    pictures = [each.post for each in uploaded if isinstance(each, AnswerPicture) and each.post in new]
    return replace(receipt, posts=new, pictures=pictures)


def _hands_back(subject: Subject) -> bool:
    return isinstance(subject, Personal) and isinstance(subject.notice, Returned)
