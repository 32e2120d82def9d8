"""`/spasmager stats`."""

from collections import Counter

import discord

from bot.client import Spasmager
from bot.engine.cards import GRADES
from bot.reports import recap
from cogs.interaction.context import InteractionContext
from cogs.interaction.routing import add_command
from cogs.messages.afterwards.honours import format_average
from cogs.messages.layout import say
from cogs.messages.text import isolated, plain, small


async def stats(ctx: InteractionContext, player: discord.User | None = None) -> None:
    guild_id, texts, user = ctx.guild_id, ctx.texts, player or ctx.interaction.user
    await ctx.acknowledge(private=False)
    figures = recap.statistics(await ctx.stores.games.all_with_user(guild_id, user.id))
    name = isolated(plain(user.display_name))
    lines = [texts("stats-title", name=name)]
    if figures.games or not figures.answers:
        lines.append(texts("stats-games", games=figures.games, wins=figures.wins))
    if figures.answers:
        laughs = await ctx.stores.posts.laughs_for(guild_id, user.id)
        lines.append(texts("stats-answers", answers=figures.answers, laughs=laughs))
    for key, marks in (("stats-received", figures.received), ("stats-given", figures.given)):
        if marks:
            counts = Counter(mark.grade for mark in marks)
            lines.append(texts(key, count=len(marks), average=format_average(texts, recap.average(marks))))
            lines.append(
                small(" · ".join(f"{counts[grade]} × **{grade}**" for grade in GRADES if counts[grade]))
            )
    await ctx.reply(say(*lines), private=False)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "stats", stats)
