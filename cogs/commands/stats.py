"""`/spasmager stats`, and the month's leaderboard."""

from statistics import fmean

import discord

from bot.client import Spasmager
from bot.reports.tally import GIVEN, RECEIVED, month_of
from bot.storage.score_store import MonthScore
from cogs.interaction.context import InteractionContext
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.afterwards.honours import format_average
from cogs.messages.buttons import leaderboard_button
from cogs.messages.layout import row, say
from cogs.messages.text import isolated, plain, small

_ON_THE_LEADERBOARD = 10


async def stats(ctx: InteractionContext, player: discord.User | None = None) -> None:
    guild_id, texts, user = ctx.guild_id, ctx.texts, player or ctx.interaction.user
    await ctx.acknowledge(private=False)
    counts = await ctx.stores.scores.of_person(guild_id, user.id)
    lines = [texts("stats-title", name=isolated(plain(user.display_name)))]
    if counts["games"] or not counts["answers"]:
        lines.append(texts("stats-games", games=counts["games"], wins=counts["wins"]))
    if counts["answers"]:
        lines.append(texts("stats-answers", answers=counts["answers"], laughs=counts["laughs"]))
    for key, names in (("stats-received", RECEIVED), ("stats-given", GIVEN)):
        if grades := {grade: counts[name] for grade, name in names.items() if counts[name]}:
            average = fmean(map(int, grades), list(grades.values()))
            lines.append(texts(key, count=sum(grades.values()), average=format_average(texts, average)))
            lines.append(small(" · ".join(f"{count} × **{grade}**" for grade, count in grades.items())))
    await ctx.reply(say(*lines) + row(leaderboard_button(texts)), private=False)


async def leaderboard(ctx: InteractionContext) -> None:
    """Show the month's ten with the most laughs, the caller's own line, and last month's leader."""
    guild_id, texts, now, scores = ctx.guild_id, ctx.texts, ctx.bot.games.now(), ctx.stores.scores
    await ctx.acknowledge()
    ranking = await scores.of_month(guild_id, month_of(now))

    async def name_of(score: MonthScore) -> str:
        return isolated(plain(await scores.name_of(guild_id, score.user_id), 32))

    def line(score: MonthScore, name: str) -> str:
        rank = 1 + sum(other.laughs > score.laughs for other in ranking)
        return texts("leaderboard-row", rank=rank, who=name, laughs=score.laughs, wins=score.wins)

    lines = [line(score, await name_of(score)) for score in ranking[:_ON_THE_LEADERBOARD]]
    own = next((score for score in ranking if score.user_id == ctx.person.user_id), None)
    message = say(texts("leaderboard-title", month=now.month), *(lines or [texts("leaderboard-empty")]))
    message += say(line(own, texts("leaderboard-you")) if own else texts("leaderboard-not-yet"))
    earlier = await scores.of_month(guild_id, month_of(now) - 1)
    if leaders := [
        await name_of(score)
        for score in earlier[:_ON_THE_LEADERBOARD]
        if score.laughs == earlier[0].laughs > 0
    ]:
        message += say(
            small(texts("leaderboard-last-month", who=" & ".join(leaders), laughs=earlier[0].laughs))
        )
    await ctx.reply(message)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "stats", stats)
    add_taps(bot, leaderboard=leaderboard)
