"""`/spasmager recap`, `/spasmager best` and the yearbook: private looks at what has been said."""

from functools import partial

import discord

from bot.client import Spasmager
from bot.storage.records import StoredGame
from bot.table.refusals import Refusal, Refused
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.finding import find_game_to_look_back_on, suggest_games
from cogs.interaction.rights import is_age_restricted, load_game, require
from cogs.interaction.routing import add_command, add_taps
from cogs.interaction.showing import rendered
from cogs.messages.afterwards import looking_back
from cogs.messages.layout import Message, button, pack, row, say

_BEST_SHOWN = 5
# A channel that is not in the cache costs a request to look at.
_MOST_CHANNELS_LOOKED_AT = 30


async def recap(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    await show_recap(ctx, await find_game_to_look_back_on(ctx, game))


async def show_recap(ctx: InteractionContext, stored: StoredGame) -> None:
    await require(ctx, stored, "sees")
    if not stored.table.game:
        raise Refused(Refusal.NOT_STARTED)
    reader = stored.number_of(ctx.person.user_id)
    seat = stored.table.seat_of(reader)
    since = seat.acted if seat else 0
    for message in await rendered(
        ctx, stored, lambda render: looking_back.recap(render, since, reader), looks_back=True
    ):
        await ctx.reply(message)


async def yearbook(ctx: InteractionContext, game_id: int, page: int = 0) -> None:
    """Show the yearbook's first page, or turn to the `page` that one of its own buttons names."""
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    shown, number, pages = await rendered(
        ctx, stored, partial(looking_back.yearbook_page, wanted=page or 1), looks_back=True
    )
    if not pages:
        raise UserError("yearbook-empty")
    turns = [(key, to) for key, to in (("previous", number - 1), ("next", number + 1)) if 1 <= to <= pages]
    title = (await ctx.names(stored)).title()
    message = say(ctx.texts("yearbook-title", game=title, page=number, pages=pages)) + shown
    message += row(*(button(ctx.texts(f"button-{key}"), "yearbook", game_id, to) for key, to in turns))
    await (ctx.rewrite if page else ctx.reply)(message)


async def best(ctx: InteractionContext) -> None:
    guild_id, member = ctx.guild_id, ctx.interaction.user
    assert isinstance(member, discord.Member)
    await ctx.acknowledge()
    visible: dict[int, bool] = {}
    shown: list[Message] = []
    for game_id, number, channel_id in await ctx.stores.posts.most_laughed(guild_id):
        if channel_id not in visible and len(visible) < _MOST_CHANNELS_LOOKED_AT:
            rights = await ctx.services.access.rights_in(channel_id, member)
            visible[channel_id] = bool(rights and rights.sees) and (
                is_age_restricted(ctx) or not await ctx.services.access.is_age_restricted(channel_id)
            )
        if visible.get(channel_id):
            stored = await ctx.stores.games.load(game_id)
            answer = await rendered(
                ctx, stored, partial(looking_back.best_answer, post=number), looks_back=True
            )
            shown += [answer] if answer.items else []
        if len(shown) == _BEST_SHOWN:
            break
    for message in pack([say(ctx.texts("best-title" if shown else "best-nothing")), *shown]):
        await ctx.reply(message)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "recap", recap, game=suggest_games)
    add_command(bot.slash, "best", best)
    add_taps(bot, yearbook=yearbook)
