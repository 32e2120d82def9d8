"""The one rule for who may read whose words, in a reply, a DM or a channel."""

from dataclasses import dataclass

import discord

from bot.storage.records import Post, SentMessage, StoredGame
from bot.table.subjects import Digest, Erased
from cogs.discord_api.access import RightsInGame
from cogs.discord_api.api import DiscordApi
from cogs.messages.by_subject import reader_of


@dataclass(frozen=True)
class Viewer:
    """Who will see a message: one `person`, or else everyone in a channel. With neither, it is not known."""

    # The server's channel in which it stands. None in a DM.
    channel_id: int | None = None
    person: discord.Member | int | None = None
    # They are in an age-restricted channel, or in a DM about a game that has let them in.
    past_age_limit: bool = True

    @property
    def user_id(self) -> int | None:
        return self.person.id if isinstance(self.person, discord.Member) else self.person


def viewer_of(stored: StoredGame, sent: SentMessage) -> Viewer:
    """Who sees a message that has been sent. A follower's digest does not say."""
    subject = sent.contents.subject
    if reader := reader_of(subject):
        return Viewer(person=stored.user_of(reader))
    is_dm = isinstance(subject, Erased) or (isinstance(subject, Digest) and subject.news != "channel")
    return Viewer() if is_dm else Viewer(sent.ref.channel_id)


async def may_read(
    api: DiscordApi, rights: RightsInGame, stored: StoredGame, viewer: Viewer, post: Post
) -> bool:
    """Whether a viewer could read a post where it was posted, or else where its game is now."""
    source, here = (
        _above_own_thread(stored, each) for each in (post.readers_of or post.channel_id, viewer.channel_id)
    )
    if viewer.person is None:
        is_known = viewer.channel_id is not None
        return is_known and (
            source == here or await rights.access.shares_readers(stored.guild_id, source, here)
        )
    is_there = viewer.channel_id is not None and source == here
    if not (is_there or await is_past_age_limit(rights, stored, viewer, source)):
        return False
    if source == stored.channel_id:
        return (await rights.of(stored, viewer.person)).sees
    member = (
        await api.member(stored.guild_id, viewer.person) if isinstance(viewer.person, int) else viewer.person
    )
    if member and (there := await rights.access.rights_in(source, member)):
        return there.sees
    # Of a channel that is gone, it is only known that those who have played from the start could read it.
    seat = stored.table.seat_of(stored.number_of(viewer.user_id or 0))
    return bool(member and seat and seat.colour not in stored.table.former.values())


async def is_past_age_limit(
    rights: RightsInGame, stored: StoredGame, viewer: Viewer, channel_id: int
) -> bool:
    """Whether words from a channel may be shown where a person is, as far as its age limit goes."""
    if viewer.past_age_limit:
        return True
    restricted = await rights.access.is_age_restricted(channel_id)
    return not (stored.table.setup.age_restricted if restricted is None else restricted)


def _above_own_thread(stored: StoredGame, channel_id: int | None) -> int:
    """A game's own thread is public, and may be gone, so the channel above stands for it."""
    return channel_id if channel_id and channel_id != stored.home_channel_id else stored.channel_id
