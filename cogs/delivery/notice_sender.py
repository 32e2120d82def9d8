"""Sending one row of an outbox to the first of its destinations that takes it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.client import DiscordFailure
from bot.storage.outbox_store import Receipt
from bot.storage.records import OutboxRow
from bot.table.notices import Results
from bot.table.subjects import DirectPrompt, Ending, Subject, Turns
from cogs.delivery import threads
from cogs.delivery.lease_keeper import LeaseKeeper
from cogs.delivery.message_sender import MessageSender
from cogs.delivery.renderer import Renderer
from cogs.delivery.send_errors import NoDm, log_rejection
from cogs.discord_api.api import is_refusal
from cogs.messages.by_subject import reader_of
from cogs.messages.destinations import Destination, destinations, just_the_prompt


class NowhereToPost(Exception):
    """An ending has reached nobody, and stays owed."""


class NotTaken(Exception):
    """A destination is not there, or has refused, so the next is tried."""


@dataclass
class NoticeSender:
    renderer: Renderer
    sender: MessageSender
    lease_keeper: LeaseKeeper
    row: OutboxRow
    # The participants who have turned out to be unable to see the game.
    gone: set[int] = field(default_factory=set)

    async def send(self) -> Receipt | None:
        """Send the row. Returns the receipt of its last message, which the caller records."""
        notice, renderer, skip, way = self.row.notice, self.renderer, self.row.messages_sent, "t"
        await renderer.load_for(notice)
        try:
            planned = destinations(renderer.context, notice)
        except Exception as error:
            log_rejection(renderer.stored.id, error)
            planned, skip, way = just_the_prompt(renderer.context, notice), 0, "b"
        for destination in planned:
            with suppress(NotTaken):
                return await self._to(destination, way, skip)
        if isinstance(notice, Results) and renderer.stored.table.humans:
            raise NowhereToPost
        return None

    async def _to(self, destination: Destination, way: str, skip: int) -> Receipt | None:
        renderer, stored = self.renderer, self.renderer.stored
        match destination.place:
            case "dm":
                return await self._to_each_reader(destination)
            case "lost":
                return await self._unless_refused(stored.home_channel_id, destination, "t")
            case "above":
                return await self._unless_refused(await threads.channel_above(renderer), destination, "p")
            case "thread" if stored.table_channel_id and not await threads.thread_of(renderer):
                raise NotTaken
        if stored.table.unreachable:
            raise NotTaken
        channel_id = await threads.channel_to_play_in(renderer, self.lease_keeper)
        return await self._to_channel(channel_id, destination, way, skip)

    async def _to_channel(
        self, channel_id: int, destination: Destination, way: str, skip: int = 0
    ) -> Receipt | None:
        """Send all but the first `skip` messages. `way` keeps apart the nonces of a row's destinations."""
        receipt = None
        for number, subject in enumerate(destination.subjects, 1):
            if subject is None or number <= skip:
                continue
            if receipt:
                await self.lease_keeper.mark(self.row.number, receipt, number - 1)
            renderer, nonce = _with_its_call(self.renderer, subject), f"{self.row.nonce}{way}{number}"
            receipt = await self.sender.to_channel(renderer, channel_id, subject, nonce, destination.into)
        return receipt

    async def _unless_refused(
        self, channel_id: int | None, destination: Destination, way: str
    ) -> Receipt | None:
        if channel_id is None:
            raise NotTaken
        try:
            return await self._to_channel(channel_id, destination, way)
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            log_rejection(self.renderer.stored.id, error)
            raise NotTaken from error

    async def _to_each_reader(self, destination: Destination) -> Receipt | None:
        """Send each DM. It is enough that one of them arrives."""
        receipt, is_taken = None, False
        for subject in filter(None, destination.subjects):
            if receipt:
                await self.lease_keeper.mark(self.row.number, receipt, 0)
            with suppress(NoDm):
                receipt, is_taken = await self._to_reader(subject), True
        if not is_taken:
            raise NotTaken
        return receipt

    async def _to_reader(self, subject: Subject) -> Receipt | None:
        """Send a DM, or raise `NoDm`. One that shows the game goes only to someone who may still see it."""
        stored, to = self.renderer.stored, reader_of(subject)
        assert to
        user_id, channel_id = stored.user_of(to), stored.participants[to].dm_channel_id
        is_asked = isinstance(subject, DirectPrompt) and stored.table.asks(subject.number)
        if (is_asked or isinstance(subject, Ending)) and not (
            user_id and (await self.renderer.rights.of(stored, user_id)).sees
        ):
            if stored.table.unreachable:
                raise NoDm
            self.gone.add(to)
            return None
        if user_id is None:
            raise NoDm
        return await self.sender.to_person(
            self.renderer, user_id, channel_id, subject, f"{self.row.nonce}d{to:x}1"
        )


def _with_its_call(renderer: Renderer, subject: Subject) -> Renderer:
    """Let a prompt that waited in the outbox ping its player, though a later copy has taken over from it.

    That copy pings nobody. This one is rendered as of an earlier change, and so is edited once it is sent.
    """
    stored, prompt = renderer.stored, subject.prompt if isinstance(subject, Turns) else None
    if not (prompt and prompt.alert != "none" and stored.table.asks(prompt.number)):
        return renderer
    if prompt.instead_of_dm or prompt.copy == stored.table.thread_copy:
        return renderer
    then = replace(stored, table=replace(stored.table, thread_copy=prompt.copy), changes=stored.changes - 1)
    return replace(renderer, context=replace(renderer.context, stored=then))
