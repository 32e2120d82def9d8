"""Loading what it takes to speak of a game."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.client import DiscordFailure, Spasmager
from bot.i18n import Texts
from bot.storage.records import MessageRef, StoredGame
from bot.table.actions import DropAnswer
from cogs.discord_api.access import Access
from cogs.discord_api.api import DiscordApi
from cogs.messages.context import RenderContext

log = logging.getLogger(__name__)


async def render_context(
    bot: Spasmager, stored: StoredGame, posts: Sequence[int] = (), *, pictures: bool = True
) -> RenderContext:
    cards = await bot.stores.decks.card_set(stored.card_set)
    secrets = (secret.post for secret in stored.table.secrets)
    loaded = await bot.stores.games.posts(stored.id, [*posts, *secrets], pictures=pictures)
    return RenderContext(
        stored, Texts(stored.table.setup.language), cards, bot.games.now(), loaded, stored.table.holders
    )


def for_reader(render: RenderContext, who: int) -> RenderContext:
    """In their own language, where we have it."""
    return replace(render, texts=Texts(render.stored.participants[who].language or render.texts.language))


async def with_posted_picture(render: RenderContext, api: DiscordApi) -> RenderContext:
    """For the judge. Without it they still have a link."""
    number = render.table.performance.post if render.table.performance else 0
    post = render.posts.get(number)
    if not (post and post.filename and not post.picture and post.channel_id and post.shown_in):
        return render
    try:
        picture = await api.picture_in(MessageRef(post.channel_id, post.shown_in, 0))
    except DiscordFailure as error:
        log.warning("Game %s: an answer's picture could not be read back: %s", render.stored.id, error)
        return render
    return replace(render, posts={**render.posts, number: replace(post, picture=picture)})


async def without_barred(
    api: DiscordApi, render: RenderContext, quoted: Collection[int], checked: int | None
) -> RenderContext:
    """Marks as withdrawn, in the voice alone, the words of whoever may not write in the game now.

    `quoted` are the posts to look at, and `checked` is a user whose rights have just been looked up.
    """
    stored, posts = render.stored, dict(render.posts)
    for author in {post.author for number, post in posts.items() if number in quoted and post.has_words}:
        user_id = stored.user_of(author)
        if user_id in (None, checked) or (user_id and (await Access(api).rights(stored, user_id)).writes):
            continue
        for number, post in render.posts.items():
            if post.author == author and number in quoted:
                posts[number] = replace(post, text="", filename=None, picture=None, withdrawn=True)
    return replace(render, posts=posts)


async def withdraw_unshown(
    bot: Spasmager, stored: RenderContext, allowed: RenderContext, due: Collection[int]
) -> RenderContext:
    """Withdraws for good what `without_barred` has left out of `due`, unless it has its message already.

    Or it would turn up in a recap. Returns `allowed` with the game as it then is: it may have another card.
    """
    for number, post in allowed.posts.items():
        if number in due and post.withdrawn and not (stored.posts[number].withdrawn or post.shown_in):
            await bot.stores.submissions.withdraw(stored.stored.id, number, stored.now)
            allowed = replace(allowed, stored=await bot.games.act(stored.stored.id, DropAnswer(number)))
    return allowed
