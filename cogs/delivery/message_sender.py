"""Sending the messages of one outbox row, so that a refusal costs only the part that was refused."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from string import ascii_lowercase

from bot.client import DiscordFailure, Spasmager
from bot.storage.engines import DatabaseError
from bot.storage.outbox_store import Receipt
from bot.storage.records import OutboxRow
from cogs.delivery.lease_keeper import LeaseKeeper, LeaseLost
from cogs.discord_api.api import DiscordApi, channel_fault, is_refusal
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, say
from cogs.messages.notices import stripped
from cogs.messages.text import small

log = logging.getLogger(__name__)
_INVALID_FORM = 50035
_NO_DM = (50007, 50278, 40003)


class NoDm(Exception):
    """The person cannot be reached by DM."""


class MessageSender:
    def __init__(
        self, bot: Spasmager, api: DiscordApi, lease_keeper: LeaseKeeper, owed: OutboxRow, *, urgent: bool
    ) -> None:
        self._people, self._api, self._lease_keeper, self._owed = bot.stores.people, api, lease_keeper, owed
        self._urgent = urgent

    async def to_channel(
        self,
        render: RenderContext,
        channel_id: int,
        messages: Sequence[Message],
        way: str,
        skip: int | None = None,
    ) -> Receipt | None:
        """Returns the last receipt, for the caller to mark the row with.

        `way` keeps the nonces of a row's different destinations apart. An empty message only holds a place.
        """
        skip = self._owed.messages_sent if skip is None else skip
        unsent = [
            (number, message) for number, message in enumerate(messages, 1) if number > skip and message.items
        ]
        receipt = None
        for number, message in unsent:
            receipt = await self._send(
                render, channel_id, message, f"{self._owed.nonce}{way}{number}", number
            )
            if number < unsent[-1][0]:
                await self._lease_keeper.mark(self._owed.number, receipt, number)
        return receipt

    async def to_person(self, render: RenderContext, to: int, messages: Sequence[Message]) -> Receipt | None:
        person = render.stored.participants[to]
        if person.user_id is None:
            raise NoDm
        if not any(message.items for message in messages):
            return None
        channel_id = person.dm_channel_id
        try:
            if channel_id is None:
                channel_id = await self._api.open_dm(person.user_id)
                await self._people.set_dm_channel(person.user_id, channel_id)
                await self._lease_keeper.renew()
            return await self.to_channel(render, channel_id, messages, f"d{to:x}", skip=0)
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            if error.status == HTTPStatus.NOT_FOUND:
                await self._people.set_dm_channel(person.user_id, None)
            log_rejection(render.stored.id, error)
            await self._lease_keeper.renew()
            raise NoDm from error

    async def _send(
        self, render: RenderContext, channel_id: int, message: Message, nonce: str, number: int
    ) -> Receipt:
        attempts = [message]
        if message.uploads:
            attempts.append(message.without_pictures() + say(small(render.texts("picture-lost"))))
        for attempt in attempts:
            try:
                return await self._send_as_it_is(channel_id, attempt, nonce)
            except Exception as error:
                if not is_the_messages_fault(error):
                    raise
                log_rejection(render.stored.id, error)
                await self._lease_keeper.renew()
        if not message.if_refused:
            return await self._send_as_it_is(channel_id, stripped(render, message), nonce)
        for letter, part in zip(ascii_lowercase, message.if_refused, strict=False):
            receipt = await self._send(
                render, channel_id, replace(part, silent=message.silent), nonce + letter, number
            )
            await self._lease_keeper.mark(self._owed.number, receipt, number - 1)
        return receipt

    async def _send_as_it_is(self, channel_id: int, message: Message, nonce: str) -> Receipt:
        urgent, self._urgent = self._urgent, False
        message_id = await self._api.send(channel_id, message, nonce, urgent=urgent)
        return Receipt(
            channel_id,
            message_id,
            message.prompt,
            message.posts,
            message.laughs_heard,
            message.is_results,
            message.quotes,
        )


def is_the_messages_fault(error: Exception) -> bool:
    """As opposed to the channel's, the connection's or the database's: sending it again would fail again."""
    if isinstance(error, DiscordFailure):
        return is_refusal(error) and channel_fault(error) is None and error.code not in _NO_DM
    return not isinstance(error, DatabaseError | LeaseLost)


def log_rejection(game_id: int, error: Exception) -> None:
    if isinstance(error, DiscordFailure) and error.code != _INVALID_FORM:
        log.warning("Game %s: Discord refused a message (code %s)", game_id, error.code)
    else:
        log.error("Game %s: a message could not be made", game_id, exc_info=error)
