"""Sending one message to a channel or a person. The outbox and the digests both send through this."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus

from bot.client import DiscordFailure
from bot.storage.outbox_store import Receipt
from bot.storage.records import MessageRef, Omission
from bot.table.notices import Returned, ReturnReason
from bot.table.subjects import Personal, Subject
from cogs.delivery.renderer import RenderedMessage, Renderer
from cogs.delivery.send_errors import NoDm, log_rejection
from cogs.discord_api.api import is_refusal
from cogs.messages.layout import AnswerPicture


@dataclass
class MessageSender:
    # Someone is looking at their screen for these messages.
    urgent: bool = False
    # An earlier try may have reached Discord, which then answers a nonce with the message as it was.
    is_retry: bool = False
    # Called between two requests for one message, so that no lease runs out meanwhile.
    renew_lease: Callable[[], Awaitable[None]] | None = None
    # The posts that a message in the server had to go without, and why.
    left_out: dict[int, ReturnReason] = field(default_factory=dict)

    async def to_channel(
        self, renderer: Renderer, channel_id: int, subject: Subject, nonce: str, reader_id: int | None = None
    ) -> Receipt | None:
        """Send a message, and return what the caller must record of it. None if it had nothing to say.

        `reader_id` is the user whose DM the channel is.
        """
        return await renderer.first_accepted(
            subject, None, partial(self._send, renderer, channel_id, nonce, reader_id)
        )

    async def to_person(
        self, renderer: Renderer, user_id: int, channel_id: int | None, subject: Subject, nonce: str
    ) -> Receipt | None:
        """Send a DM, or raise `NoDm`. `channel_id` is the person's DM channel, if one has been opened."""
        try:
            opened = channel_id or await self._open_dm(renderer, user_id)
            return await self.to_channel(renderer, opened, subject, nonce, user_id)
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            await self._renew_lease()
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

    async def _send(
        self,
        renderer: Renderer,
        channel_id: int,
        nonce: str,
        reader_id: int | None,
        rendered: RenderedMessage,
    ) -> Receipt | None:
        message, contents = rendered.message, rendered.contents
        in_server, was_refused = reader_id is None, contents.omission != Omission()
        if was_refused and not in_server and _hands_back(contents.subject):
            # A part would not do, and the note in the channel has a button for the whole.
            raise NoDm
        receipt = None
        # After a lost answer, only the nonce can tell of a message that must now be brought up to date.
        if message.items and (self.is_retry or not message.is_leftover):
            if was_refused:
                await self._renew_lease()
            # Some get a push for every message in a thread, so one that calls nobody is silent.
            silent = message.silent or message.is_leftover or (in_server and not message.pings)
            pictures = [
                each.content.post for each in message.uploads if isinstance(each.content, AnswerPicture)
            ]
            message = replace(await renderer.with_pictures(message), silent=silent)
            ref = MessageRef(
                channel_id, await renderer.api.send(channel_id, message, nonce, urgent=self.urgent)
            )
            sent, people = rendered.sent_as(ref), renderer.stored.participants
            receipt = Receipt(
                replace(sent, fingerprint="") if self.is_retry else sent,
                [post for post in contents.words if in_server and not renderer.posts[post].posted],
                {who: people[who].laughs for who in contents.new_laughs},
                [post for post in pictures if in_server and not renderer.posts[post].posted],
                (reader_id, renderer.context.now) if reader_id and rendered.counts else None,
            )
        if in_server:
            self.left_out |= dict.fromkeys(rendered.left_out, "refused" if was_refused else "barred")
        return receipt


def _hands_back(subject: Subject) -> bool:
    return isinstance(subject, Personal) and isinstance(subject.notice, Returned)
