"""Loading what it takes to speak of a game."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.client import DiscordFailure, Spasmager
from bot.i18n import Words
from bot.storage.records import Copy, Record
from bot.table.actions import DropAnswer
from cogs.discord_api.access import Access
from cogs.discord_api.api import Line
from cogs.messages.context import Voice

log = logging.getLogger(__name__)


async def voice_of(
    bot: Spasmager, record: Record, posts: Sequence[int] = (), *, pictures: bool = True
) -> Voice:
    cards = await bot.stores.decks.card_set(record.card_set)
    secrets = (secret.post for secret in record.table.secrets)
    loaded = await bot.stores.games.posts(record.id, [*posts, *secrets], pictures=pictures)
    return Voice(
        record, Words(record.table.setup.language), cards, bot.games.now(), loaded, record.table.holders
    )


def for_reader(voice: Voice, who: int) -> Voice:
    """In their own language, where we have it."""
    return replace(voice, words=Words(voice.record.participants[who].language or voice.words.language))


async def with_posted_picture(voice: Voice, line: Line) -> Voice:
    """For the judge. Without it they still have a link."""
    number = voice.table.performance.post if voice.table.performance else 0
    post = voice.posts.get(number)
    if not (post and post.filename and not post.picture and post.channel_id and post.shown_in):
        return voice
    try:
        picture = await line.picture_in(Copy(post.channel_id, post.shown_in, 0))
    except DiscordFailure as error:
        log.warning("Game %s: an answer's picture could not be read back: %s", voice.record.id, error)
        return voice
    return replace(voice, posts={**voice.posts, number: replace(post, picture=picture)})


async def without_barred(line: Line, voice: Voice, quoted: Collection[int], checked: int | None) -> Voice:
    """Marks as withdrawn, in the voice alone, the words of whoever may not write in the game now.

    `quoted` are the posts to look at, and `checked` is a user whose rights have just been looked up.
    """
    record, posts = voice.record, dict(voice.posts)
    for author in {post.author for number, post in posts.items() if number in quoted and post.has_words}:
        user_id = record.user_of(author)
        if user_id in (None, checked) or (user_id and (await Access(line).rights(record, user_id)).writes):
            continue
        for number, post in voice.posts.items():
            if post.author == author and number in quoted:
                posts[number] = replace(post, text="", filename=None, picture=None, withdrawn=True)
    return replace(voice, posts=posts)


async def withdraw_unshown(bot: Spasmager, stored: Voice, allowed: Voice, due: Collection[int]) -> Voice:
    """Withdraws for good what `without_barred` has left out of `due`, unless it has its message already.

    Or it would turn up in a recap. Returns `allowed` with the game as it then is: it may have another card.
    """
    for number, post in allowed.posts.items():
        if number in due and post.withdrawn and not (stored.posts[number].withdrawn or post.shown_in):
            await bot.stores.answers.withdraw(stored.record.id, number, stored.now)
            allowed = replace(allowed, record=await bot.games.act(stored.record.id, DropAnswer(number)))
    return allowed
