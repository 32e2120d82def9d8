"""Sending one row of an outbox: to whom, and where it goes instead if it cannot go there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.client import DiscordFailure
from bot.storage.outbox_store import Receipt
from bot.table.notices import AddToThread, Announcement, HostNote, RematchCall, Results
from bot.table.subjects import DirectPrompt, Ending, Personal, Rematch, Subject, Victory
from cogs.delivery import threads
from cogs.delivery.message_sender import MessageSender
from cogs.delivery.renderer import Renderer
from cogs.delivery.send_errors import NoDm, log_rejection
from cogs.discord_api.api import is_refusal
from cogs.messages import planning
from cogs.messages.by_subject import looks_back, reader_of


class NowhereToPost(Exception):
    """An ending has reached nobody, and stays owed."""


@dataclass
class NoticeRouter:
    renderer: Renderer
    sender: MessageSender
    # The participants who have turned out to be unable to see the game.
    gone: set[int] = field(default_factory=set)

    async def deliver(self) -> Receipt | None:
        """Send the row. Returns the receipt of its last message, if the caller is to record that."""
        notice, stored = self.sender.row.notice, self.renderer.stored
        if looks_back(notice):
            await self.renderer.load_events()
        match notice:
            case AddToThread() if not (
                stored.table_channel_id is None or await threads.thread_of(self.renderer)
            ):
                return None
            case Announcement():
                return await self._announce()
            case RematchCall(of):
                return await self._call_to_rematch(of)
            case HostNote():
                return await self._tell_of_lost_channel(notice)
            case Results() if stored.table.unreachable:
                return await self._end_elsewhere()
        return await self._by_dm_or_in_channel()

    async def _by_dm_or_in_channel(self) -> Receipt | None:
        renderer, row = self.renderer, self.sender.row
        if subject := planning.in_dm(renderer.context, row.notice):
            with suppress(NoDm):
                return await self._dm(subject)
        try:
            subjects, way, skip = (
                planning.in_channel(renderer.context, row.notice),
                "t",
                row.messages_sent,
            )
        except Exception as error:
            log_rejection(renderer.stored.id, error)
            subjects, way, skip = planning.just_the_prompt(renderer.context, row.notice), "b", 0
        if not subjects or renderer.stored.table.unreachable:
            return None
        channel_id = await threads.channel_to_play_in(renderer, self.sender.lease_keeper)
        return await self.sender.to_channel(renderer, channel_id, subjects, way, skip)

    async def _dm(self, subject: Subject) -> Receipt | None:
        """Send a subject to its reader. One that shows the game goes only to someone who may still see it."""
        stored, to = self.renderer.stored, reader_of(subject)
        assert to
        is_asked = isinstance(subject, DirectPrompt) and stored.table.asks(subject.number)
        if is_asked or isinstance(subject, Ending):
            user_id = stored.user_of(to)
            if not (user_id and (await self.renderer.rights.of(stored, user_id)).sees):
                if stored.table.unreachable:
                    raise NoDm
                self.gone.add(to)
                return None
        return await self.sender.to_person(self.renderer, to, subject)

    async def _tell_of_lost_channel(self, note: HostNote) -> Receipt | None:
        """Tell the host; or else the first player whose DMs are open; or else the channel above."""
        table = self.renderer.stored.table
        if not table.unreachable:
            return None
        for seat in sorted(table.humans, key=lambda seat: seat.holder != table.host):
            with suppress(NoDm):
                return await self._dm(Personal(note, seat.holder))
        return await self._in_parent([Personal(note, table.host, in_dm=False)])

    async def _end_elsewhere(self) -> Receipt | None:
        """Post the ending in the thread if it has opened again, or else the channel above, or else by DM."""
        context, row = self.renderer.context, self.sender.row
        subjects = planning.in_channel(context, row.notice)
        receipt = await self._try_channel(
            context.stored.home_channel_id, subjects, "t"
        ) or await self._in_parent(subjects)
        for seat in () if receipt else context.table.humans:
            with suppress(NoDm):
                if receipt:
                    await self.sender.lease_keeper.mark(row.number, receipt, 0)
                receipt = await self._dm(planning.ending_for(context, seat.holder))
        if not receipt and context.table.humans:
            raise NowhereToPost
        # A picture is seen only where it is posted, and these now never will be.
        unseen = (post for post, each in self.renderer.posts.items() if each.filename)
        self.sender.left_out |= dict.fromkeys(unseen, "unused")
        return receipt

    async def _announce(self) -> Receipt | None:
        sent = await self.renderer.bot.stores.messages.of_game(self.renderer.stored.id)
        endings = (each.ref.message_id for each in sent if isinstance(each.contents.subject, Ending))
        return await self._in_parent([Victory(max(endings, default=None))])

    async def _in_parent(self, subjects: Sequence[Subject | None]) -> Receipt | None:
        """Post in the channel that the game's thread lies under, if there is one and it takes them."""
        parent_id = await threads.channel_above(self.renderer)
        return await self._try_channel(parent_id, subjects, "p") if parent_id else None

    async def _try_channel(
        self, channel_id: int, subjects: Sequence[Subject | None], way: str
    ) -> Receipt | None:
        try:
            return await self.sender.to_channel(self.renderer, channel_id, subjects, way)
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            log_rejection(self.renderer.stored.id, error)
            return None

    async def _call_to_rematch(self, earlier_id: int) -> Receipt | None:
        renderer, host = self.renderer, self.renderer.stored.table.host
        stored = await renderer.bot.stores.games.load(earlier_id)
        earlier = await Renderer.load(renderer.bot, renderer.api, stored, renderer.rights)
        others = (
            seat.holder
            for seat in stored.table.humans
            if stored.user_of(seat.holder) != renderer.stored.user_of(host)
        )
        ahead, rest = planning.by_sleep(earlier.context, others)
        name = renderer.context.short_name(host)
        subjects = [Rematch(name, ahead) if ahead else None, Rematch(name, rest)]
        await self.sender.to_channel(
            earlier, renderer.stored.home_channel_id, subjects, "t", self.sender.row.messages_sent
        )
        return None
