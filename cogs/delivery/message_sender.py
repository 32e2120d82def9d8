"""Sending the messages of one outbox row to a channel or a person, and noting each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus

from bot.client import DiscordFailure
from bot.storage.outbox_store import Receipt
from bot.storage.records import MessageRef, Omission, OutboxRow
from bot.table.notices import Returned, ReturnReason
from bot.table.subjects import Personal, Subject, Turns
from cogs.delivery.lease_keeper import LeaseKeeper
from cogs.delivery.renderer import RenderedMessage, Renderer
from cogs.delivery.send_errors import NoDm, log_rejection
from cogs.discord_api.api import is_refusal
from cogs.messages.by_subject import reader_of
from cogs.messages.layout import AnswerPicture


@dataclass
class MessageSender:
    lease_keeper: LeaseKeeper
    row: OutboxRow
    # Someone is looking at their screen for these messages.
    urgent: bool = False
    # An earlier try may have reached Discord, which then answers a nonce with the message as it was.
    is_retry: bool = False
    # The posts that a message in the server had to go without, and why.
    left_out: dict[int, ReturnReason] = field(default_factory=dict)

    async def to_channel(
        self, renderer: Renderer, channel_id: int, subjects: Sequence[Subject | None], way: str, skip: int = 0
    ) -> Receipt | None:
        """Send all but the first `skip` messages. Returns the last receipt, which the caller records.

        `way` keeps apart the nonces of a row's different destinations.
        """
        receipt = None
        for number, subject in enumerate(subjects, 1):
            if subject is None or number <= skip:
                continue
            if receipt:
                await self.lease_keeper.mark(self.row.number, receipt, number - 1)
            send = partial(self._send, renderer, channel_id, f"{self.row.nonce}{way}{number}")
            receipt = await _with_its_call(renderer, subject).first_accepted(subject, None, send)
        return receipt

    async def to_person(self, renderer: Renderer, to: int, subject: Subject) -> Receipt | None:
        person, people = renderer.stored.participants[to], renderer.bot.stores.people
        if person.user_id is None:
            raise NoDm
        channel_id = person.dm_channel_id
        try:
            if channel_id is None:
                channel_id = await renderer.api.open_dm(person.user_id)
                await people.set_dm_channel(person.user_id, channel_id)
                await self.lease_keeper.renew()
            return await self.to_channel(renderer, channel_id, [subject], f"d{to:x}")
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            if error.status == HTTPStatus.NOT_FOUND:
                await people.set_dm_channel(person.user_id, None)
            log_rejection(renderer.stored.id, error)
            await self.lease_keeper.renew()
            raise NoDm from error

    async def _send(
        self, renderer: Renderer, channel_id: int, nonce: str, rendered: RenderedMessage
    ) -> Receipt | None:
        message, contents = rendered.message, rendered.contents
        reader, was_refused = reader_of(contents.subject), contents.omission != Omission()
        in_server, reader_id = reader is None, renderer.stored.user_of(reader or 0)
        if was_refused and not in_server and _hands_back(contents.subject):
            # A part would not do, and the note in the channel has a button for the whole.
            raise NoDm
        receipt = None
        # After a lost answer, only the nonce can tell of a message that must now be brought up to date.
        if message.items and (self.is_retry or not message.is_leftover):
            if was_refused:
                await self.lease_keeper.renew()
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


def _with_its_call(renderer: Renderer, subject: Subject) -> Renderer:
    """Let a prompt that waited in the outbox call its player, though a later copy has taken over from it.

    That copy pings nobody. This one is rendered as of an earlier change, and so is edited once it is sent.
    """
    stored, prompt = renderer.stored, subject.prompt if isinstance(subject, Turns) else None
    if not (prompt and prompt.alert != "none" and stored.table.asks(prompt.number)):
        return renderer
    if prompt.instead_of_dm or prompt.copy == stored.table.thread_copy:
        return renderer
    then = replace(stored, table=replace(stored.table, thread_copy=prompt.copy), changes=stored.changes - 1)
    return replace(renderer, context=replace(renderer.context, stored=then))
