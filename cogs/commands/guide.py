"""`/spasmager help`, `/spasmager rules` and the privacy page."""

from collections.abc import Mapping
from typing import Literal, get_args

import discord
from discord import ui

from bot.client import Spasmager
from cogs.interaction.context import InteractionContext
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.buttons import new_game_button
from cogs.messages.layout import Message, button, component_id, link_button, pack, row, say
from cogs.messages.text import plain, small

Topic = Literal["start", "moving", "arrows", "activities", "grades", "winning", "time"]
_HELP_TOPICS = ("playing", "between", "life", "hosts")


async def help_page(ctx: InteractionContext) -> None:
    await ctx.reply(_help(ctx, None))


async def help_topic(ctx: InteractionContext) -> None:
    await ctx.acknowledge()
    await ctx.rewrite(_help(ctx, ctx.selected if ctx.selected in _HELP_TOPICS else None))


async def one_rule(ctx: InteractionContext) -> None:
    """Offer the rules' topics privately, and show the one that is picked."""
    await ctx.acknowledge()
    topics = _topics(ctx, "rule", {topic: ctx.texts(f"choice-topic-{topic}") for topic in get_args(Topic)})
    if ctx.selected and ctx.selected in get_args(Topic):
        await ctx.rewrite(_topic(ctx, ctx.selected) + say(small(ctx.texts("rules-key"))) + topics)
    else:
        await ctx.reply(say(ctx.texts("which-rule")) + topics)


async def rules(ctx: InteractionContext, topic: Topic | None = None) -> None:
    """One topic settles a dispute, so everyone gets to see it. The whole book is private."""
    if topic:
        await ctx.reply(_topic(ctx, topic) + say(small(ctx.texts("rules-key"))), private=False)
    else:
        await all_rules(ctx)


async def all_rules(ctx: InteractionContext) -> None:
    pages = [say(small(ctx.texts("rules-key"))), *(_topic(ctx, topic) for topic in get_args(Topic))]
    for message in pack(pages):
        await ctx.reply(message)


async def privacy(ctx: InteractionContext) -> None:
    await ctx.reply(say(ctx.texts("privacy"), _contact(ctx)))


def _help(ctx: InteractionContext, topic: str | None) -> Message:
    texts, url = ctx.texts, ctx.bot.settings.privacy_url
    labels = {each: texts(f"help-title-{each}") for each in _HELP_TOPICS}
    text = say(f"### {labels[topic]}", texts(f"help-{topic}")) if topic else say(texts("help"), _contact(ctx))
    privacy = (
        link_button(texts("button-privacy"), url)
        if url
        else button(texts("button-privacy"), "privacy", "page")
    )
    new_game = [new_game_button(texts)] if ctx.interaction.guild_id else []
    return (
        text
        + row(*new_game, button(texts("button-rules"), "rule", "pick"), privacy)
        + _topics(ctx, "help", labels)
    )


def _topics(ctx: InteractionContext, action: str, labels: Mapping[str, str]) -> Message:
    options = [discord.SelectOption(label=label, value=value) for value, label in labels.items()]
    return row(
        ui.Select(
            custom_id=component_id(action, "topic"), placeholder=ctx.texts("pick-topic"), options=options
        )
    )


def _topic(ctx: InteractionContext, topic: str) -> Message:
    return say(f"### {ctx.texts(f'choice-topic-{topic}')}", ctx.texts(f"rules-{topic}"))


def _contact(ctx: InteractionContext) -> str:
    contact = ctx.bot.settings.contact
    return small(ctx.texts("contact", contact=plain(contact)) if contact else ctx.texts("contact-unknown"))


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "help", help_page)
    add_command(bot.slash, "rules", rules)
    add_taps(bot, rules=all_rules, privacy=privacy, help=help_topic, rule=one_rule)
