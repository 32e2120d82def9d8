"""`/spasmager recap`, `/spasmager best` and the yearbook: private looks at what has been said."""

from dataclasses import replace

import discord

from bot.client import Spasmager
from bot.reports.history import PastActivity, past_activities, posts_of
from bot.storage.records import StoredGame
from bot.table.refusals import Refusal, Refused
from bot.table.secrets import secret_posts
from cogs.delivery.rendering import without_barred
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.finding import find_game, suggest_games
from cogs.interaction.routing import add_command, add_taps
from cogs.messages import looking_back
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, button, pack, row, say

_BEST_SHOWN = 5
# A channel that is not in the cache costs a request to look at.
_MOST_CHANNELS_LOOKED_AT = 30


async def recap(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    stored = await find_game(ctx, game)
    await ctx.require(stored, "sees")
    if not stored.table.game:
        raise Refused(Refusal.NOT_STARTED)
    reader = stored.number_of(ctx.person.user_id)
    seat = stored.table.seat_of(reader)
    for message in looking_back.recap(*await _past(ctx, stored, seat.acted if seat else 0), reader):
        await ctx.reply(message)


async def yearbook(ctx: InteractionContext, game_id: int, page: int = 0) -> None:
    """The ending's button has no page. The buttons on a page turn it."""
    await ctx.acknowledge()
    render, activities = await _past(ctx, await ctx.load(game_id))
    pages = looking_back.yearbook_pages(render, activities)
    if not pages:
        raise UserError("yearbook-empty")
    number = min(page or 1, len(pages))
    turns = [
        (key, to) for key, to in (("previous", number - 1), ("next", number + 1)) if 1 <= to <= len(pages)
    ]
    message = (
        say(ctx.texts("yearbook-title", game=render.title(), page=number, pages=len(pages)))
        + pages[number - 1]
    )
    message += row(*(button(ctx.texts(f"button-{key}"), "yearbook", game_id, to) for key, to in turns))
    await (ctx.rewrite if page else ctx.reply)(message)


async def best(ctx: InteractionContext) -> None:
    guild_id, member = ctx.guild_id, ctx.interaction.user
    assert isinstance(member, discord.Member)
    await ctx.acknowledge()
    visible: dict[int, bool] = {}
    shown: list[Message] = []
    for game_id, number, channel_id in await ctx.stores.submissions.most_laughed(guild_id):
        if channel_id not in visible and len(visible) < _MOST_CHANNELS_LOOKED_AT:
            rights = await ctx.services.access.rights_in(channel_id, member)
            visible[channel_id] = bool(rights and rights.sees)
        if visible.get(channel_id):
            render, activities = await _past(ctx, await ctx.stores.games.load(game_id))
            shown += [
                looking_back.best_answer(render, activity, who, post)
                for activity in activities
                for who, post in activity.answers
                if post == number
            ]
        if len(shown) == _BEST_SHOWN:
            break
    for message in pack([say(ctx.texts("best-title" if shown else "best-nothing")), *shown]):
        await ctx.reply(message)


async def _past(
    ctx: InteractionContext, stored: StoredGame, since: int = 0
) -> tuple[RenderContext, list[PastActivity]]:
    activities = past_activities(await ctx.stores.games.events(stored.id), since)
    quoted = posts_of(activities) + secret_posts(activity.card for activity in activities)
    render = await ctx.render_context(stored, quoted)
    # A game that has lost its channel can hold words that were never posted, and so never checked.
    posted = {number for number, post in render.posts.items() if post.shown_in or post.message_id}
    render = await without_barred(ctx.services.api, render, set(quoted) - posted, None)
    earlier = {post.channel_id for post in render.posts.values()} - {None, stored.home_channel_id}
    hidden = [channel_id for channel_id in earlier if channel_id and not await _saw(ctx, stored, channel_id)]
    return replace(
        render, posts={number: post for number, post in render.posts.items() if post.channel_id not in hidden}
    ), activities


async def _saw(ctx: InteractionContext, stored: StoredGame, channel_id: int) -> bool:
    """Whether the caller may read what was posted in a channel that the game has since moved from."""
    member = ctx.interaction.user
    rights = (
        await ctx.services.access.rights_in(channel_id, member)
        if isinstance(member, discord.Member)
        else None
    )
    return rights.sees if rights else stored.number_of(member.id) is not None


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "recap", recap, game=suggest_games)
    add_command(bot.slash, "best", best)
    add_taps(bot, yearbook=yearbook)
