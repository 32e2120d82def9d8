"""Rendering a game's messages with only the words that they may show. It changes nothing."""

import logging
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from bot.client import DiscordFailure, Spasmager
from bot.i18n import Texts
from bot.storage.records import Contents, MessageRef, Omission, Post, SentMessage, StoredGame
from bot.table.notices import Announcement, Lobby, Notice, Results, Story
from bot.table.subjects import Digest, Ending, LateAnswers, Subject, Watch
from cogs.delivery.send_errors import is_the_messages_fault, log_rejection
from cogs.delivery.viewers import Viewer, may_read
from cogs.discord_api.access import RightsInGame
from cogs.discord_api.api import DiscordApi
from cogs.messages import by_subject
from cogs.messages.context import RenderContext
from cogs.messages.layout import AnswerPicture, Message, in_words_only, watching, with_local_commands
from cogs.messages.post_reader import PostReader

log = logging.getLogger(__name__)
T = TypeVar("T")


async def names_of(bot: Spasmager, stored: StoredGame) -> RenderContext:
    """A context that knows a game's people and cards, and nothing that anyone wrote."""
    cards = await bot.stores.decks.card_set(stored.card_set)
    return RenderContext(
        stored, Texts(stored.table.setup.language), cards, bot.games.now(), stored.table.holders
    )


@dataclass(frozen=True)
class RenderedMessage:
    message: Message
    contents: Contents
    # The posts that it would have shown if it could, and those whose laughs it counts.
    left_out: frozenset[int]
    counts: tuple[int, ...]
    changes: int

    def sent_as(self, ref: MessageRef) -> SentMessage:
        message = self.message
        return SentMessage(
            ref, self.contents, message.fingerprint, message.watches, self.counts, self.changes
        )


@dataclass
class Renderer:
    """Renders one game as it was when it was loaded."""

    bot: Spasmager
    api: DiscordApi
    rights: RightsInGame
    context: RenderContext
    posts: Mapping[int, Post]

    @classmethod
    async def load(cls, bot: Spasmager, api: DiscordApi, stored: StoredGame, rights: RightsInGame) -> Self:
        posts = await bot.stores.posts.of_game(stored.id)
        context = replace(await names_of(bot, stored), posts=PostReader(posts))
        return cls(bot, api, rights, context, posts)

    @property
    def stored(self) -> StoredGame:
        return self.context.stored

    async def load_events(self) -> None:
        """Load the events up to the game as it was loaded. Later ones may name people that it lacks."""
        if not self.context.events:
            events = await self.bot.stores.games.events(self.stored.id, self.stored.version)
            self.context = replace(self.context, events=events)

    async def load_for(self, notice: Notice) -> None:
        """Load what it takes to plan a notice's messages."""
        stores, stored = self.bot.stores, self.stored
        if isinstance(notice, Results):
            await self.load_events()
        if isinstance(notice, Results | Lobby) and stored.is_rematch:
            self.context = replace(self.context, series=await stores.scores.of_series(stored))
        if isinstance(notice, Announcement) or (isinstance(notice, Story) and notice.has_late_answer):
            # An answer that joined a deleted message would be hidden with it.
            standing = [
                sent
                for sent in await stores.messages.of_game(stored.id)
                if not (
                    isinstance(sent.contents.subject, LateAnswers)
                    and await self.api.was_deleted_unheard(sent.ref)
                )
            ]
            self.context = replace(self.context, sent=standing)

    async def _author_may_write(self, post: Post) -> bool:
        """Whether the server lets its author post now. A link to their own message takes no right."""
        user_id = self.stored.user_of(post.author)
        return not (user_id and post.has_words) or (await self.rights.of(self.stored, user_id)).writes

    async def was_deleted_unheard(self, post: Post) -> bool:
        if not (post.channel_id and post.message_id) or post.hidden:
            return False
        return await self.api.was_deleted_unheard(MessageRef(post.channel_id, post.message_id))

    async def filtered(
        self,
        make: Callable[[RenderContext], T],
        viewer: Viewer,
        *,
        is_reply: bool = False,
        shown_already: Collection[int] = (),
        withheld: frozenset[int] = frozenset(),
    ) -> tuple[T, PostReader]:
        """Call `make`, and again without whatever it has read that may not be shown, until all is allowed."""
        allowed = set(shown_already)
        while True:
            reader = PostReader(self.posts, withheld)
            made = make(replace(self.context, posts=reader))
            unchecked = sorted(reader.shown - allowed)
            barred = {
                number
                for number in unchecked
                if not await self.may_show(self.posts[number], viewer, is_reply=is_reply)
            }
            if not barred:
                return made, reader
            allowed.update(unchecked)
            withheld |= barred

    async def may_show(self, post: Post, viewer: Viewer, *, is_reply: bool = False) -> bool:
        """People see their own words. Others' need a viewer who may read them, and an author who may post.

        A private reply takes it that the author of a posted answer was checked then.
        """
        is_own = viewer.user_id is not None and viewer.user_id == self.stored.user_of(post.author)
        return is_own or (
            await may_read(self.api, self.rights, self.stored, viewer, post)
            and ((is_reply and post.posted) or await self._author_may_write(post))
            and not await self.was_deleted_unheard(post)
        )

    async def render(
        self,
        subject: Subject,
        viewer: Viewer,
        earlier: Contents | None = None,
        omission: Omission | None = None,
    ) -> RenderedMessage:
        """Render a new message, or the one that shows `earlier`. Only words that it adds are checked."""
        omission = omission or (earlier.omission if earlier else Omission())
        people, reader = self.stored.participants, by_subject.reader_of(subject)
        language = subject.language if isinstance(subject, Digest) else reader and people[reader].language
        texts = Texts(language) if language else self.context.texts
        new_laughs = (
            earlier.new_laughs if earlier else {who: known.new_laughs for who, known in people.items()}
        )
        if isinstance(subject, Ending | Digest):
            await self.load_events()

        def make(context: RenderContext) -> Message:
            message = _message(replace(context, texts=texts, new_laughs=new_laughs), subject, omission)
            return with_local_commands(message, texts) if language else message

        message, read = await self.filtered(
            make, viewer, shown_already=earlier.words if earlier else (), withheld=frozenset(omission.words)
        )
        if read.quotes_a_card:
            message += watching(Watch.ERASURE)
        shown = set() if omission.text else read.shown
        files = tuple(upload.fingerprint for upload in message.uploads)
        contents = Contents(subject, tuple(sorted(shown)), files, message.new_laughs, omission)
        return RenderedMessage(
            message,
            contents,
            frozenset(read.wanted - shown),
            tuple(sorted(read.counted)),
            self.stored.changes,
        )

    async def first_accepted(
        self,
        subject: Subject,
        viewer: Viewer,
        earlier: Contents | None,
        use: Callable[[RenderedMessage], Awaitable[T]],
    ) -> T:
        """Render a message and `use` it. If it is refused or cannot be made, try less and less of it."""
        whole = None
        try:
            whole = await self.render(subject, viewer, earlier)
            return await use(whole)
        except Exception as error:
            self._excuse(error)
        for omission in _omissions(whole.contents) if whole else ():
            try:
                return await use(await self.render(subject, viewer, earlier, omission))
            except Exception as error:
                self._excuse(error)
        return await use(await self.render(subject, viewer, earlier, Omission(text=True)))

    async def with_pictures(self, message: Message) -> Message:
        """Load the answer's picture that a message stands for, or leave it out if it cannot be had."""
        uploads = []
        for upload in message.uploads:
            if isinstance(upload.content, AnswerPicture):
                if (picture := await self._picture(upload.content.post)) is None:
                    return message.without_pictures()
                upload = replace(upload, content=picture)
            uploads.append(upload)
        return replace(message, uploads=uploads)

    async def _picture(self, post: int) -> bytes | None:
        """Load an answer's picture: from the database, or else from the message that has taken it over."""
        answer = self.posts[post]
        picture = await self.bot.stores.posts.picture(self.stored.id, post)
        if picture or not (answer.channel_id and answer.message_id):
            return picture
        try:
            return await self.api.picture_in(MessageRef(answer.channel_id, answer.message_id))
        except DiscordFailure as error:
            log.warning("Game %s: an answer's picture could not be read back: %s", self.stored.id, error)
            return None

    def _excuse(self, error: Exception) -> None:
        if not is_the_messages_fault(error):
            raise error
        log_rejection(self.stored.id, error)


def _message(context: RenderContext, subject: Subject, omission: Omission) -> Message:
    if omission.text:
        try:
            message = by_subject.message_of(context, subject)
        except Exception:
            # The bug was logged when the whole message was tried.
            message = by_subject.bare(context, subject)
        return by_subject.stripped(context, message)
    message = by_subject.message_of(context, subject)
    if omission.pictures and message.uploads:
        return in_words_only(message, context.texts)
    return message


def _omissions(refused: Contents) -> Iterator[Omission]:
    """Ways to leave something out of a refused message, from the least to the most."""
    before = refused.omission
    if refused.files:
        yield replace(before, pictures=True)
    for number in refused.words:
        yield replace(before, words=(*before.words, number))
    if len(refused.words) > 1 or (refused.words and refused.files):
        yield Omission(pictures=True, words=(*before.words, *refused.words))
