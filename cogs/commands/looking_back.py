"""`/spasmager recap`, `/spasmager best` and the yearbook: private looks at what has been said."""

from dataclasses import replace

import discord

from bot.client import Spasmager
from bot.reports.history import PastActivity, past_activities, posts_of
from bot.storage.records import Record
from bot.table.refusals import Refusal, Refused
from bot.table.secrets import secret_posts
from cogs.delivery.rendering import without_barred
from cogs.interaction.context import Call, Mistake
from cogs.interaction.finding import find_game, suggest_games
from cogs.interaction.routing import add_command, add_taps
from cogs.messages import looking_back
from cogs.messages.context import Voice
from cogs.messages.layout import Message, button, pack, row, say

_BEST_SHOWN = 5
# A channel that is not in the cache costs a request to look at.
_MOST_CHANNELS_LOOKED_AT = 30


async def recap(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    record = await find_game(call, game)
    await call.require(record, "sees")
    if not record.table.game:
        raise Refused(Refusal.NOT_STARTED)
    reader = record.number_of(call.person.user_id)
    seat = record.table.seat_of(reader)
    for message in looking_back.recap(*await _past(call, record, seat.acted if seat else 0), reader):
        await call.reply(message)


async def yearbook(call: Call, game_id: int, page: int = 0) -> None:
    """The ending's button has no page. The buttons on a page turn it."""
    await call.acknowledge()
    voice, activities = await _past(call, await call.load(game_id))
    pages = looking_back.yearbook_pages(voice, activities)
    if not pages:
        raise Mistake("yearbook-empty")
    number = min(page or 1, len(pages))
    turns = [
        (key, to) for key, to in (("previous", number - 1), ("next", number + 1)) if 1 <= to <= len(pages)
    ]
    message = (
        say(call.words("yearbook-title", game=voice.title(), page=number, pages=len(pages)))
        + pages[number - 1]
    )
    message += row(*(button(call.words(f"button-{key}"), "yearbook", game_id, to) for key, to in turns))
    await (call.rewrite if page else call.reply)(message)


async def best(call: Call) -> None:
    guild_id, member = call.guild_id, call.interaction.user
    assert isinstance(member, discord.Member)
    await call.acknowledge()
    visible: dict[int, bool] = {}
    shown: list[Message] = []
    for game_id, number, channel_id in await call.stores.answers.most_laughed(guild_id):
        if channel_id not in visible and len(visible) < _MOST_CHANNELS_LOOKED_AT:
            rights = await call.services.access.rights_in(channel_id, member)
            visible[channel_id] = bool(rights and rights.sees)
        if visible.get(channel_id):
            voice, activities = await _past(call, await call.stores.games.load(game_id))
            shown += [
                looking_back.best_answer(voice, activity, who, post)
                for activity in activities
                for who, post in activity.answers
                if post == number
            ]
        if len(shown) == _BEST_SHOWN:
            break
    for message in pack([say(call.words("best-title" if shown else "best-nothing")), *shown]):
        await call.reply(message)


async def _past(call: Call, record: Record, since: int = 0) -> tuple[Voice, list[PastActivity]]:
    activities = past_activities(await call.stores.games.events(record.id), since)
    quoted = posts_of(activities) + secret_posts(activity.card for activity in activities)
    voice = await call.voice(record, quoted)
    # A game that has lost its channel can hold words that were never posted, and so never checked.
    posted = {number for number, post in voice.posts.items() if post.shown_in or post.message_id}
    voice = await without_barred(call.services.line, voice, set(quoted) - posted, None)
    earlier = {post.channel_id for post in voice.posts.values()} - {None, record.home_channel_id}
    hidden = [channel_id for channel_id in earlier if channel_id and not await _saw(call, record, channel_id)]
    return replace(
        voice, posts={number: post for number, post in voice.posts.items() if post.channel_id not in hidden}
    ), activities


async def _saw(call: Call, record: Record, channel_id: int) -> bool:
    """Whether the caller may read what was posted in a channel that the game has since moved from."""
    member = call.interaction.user
    rights = (
        await call.services.access.rights_in(channel_id, member)
        if isinstance(member, discord.Member)
        else None
    )
    return rights.sees if rights else record.number_of(member.id) is not None


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "recap", recap, game=suggest_games)
    add_command(bot.slash, "best", best)
    add_taps(bot, yearbook=yearbook)
