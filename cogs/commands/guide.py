"""`/spasmager help`, `/spasmager rules` and the privacy page."""

from typing import Literal, get_args

from bot.client import Spasmager
from cogs.interaction.context import InteractionContext
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Message, button, link_button, pack, row, say
from cogs.messages.text import plain, small

Topic = Literal["start", "moving", "arrows", "activities", "grades", "winning", "time"]


async def help_page(ctx: InteractionContext) -> None:
    texts, url = ctx.texts, ctx.bot.settings.privacy_url
    label = texts("button-privacy")
    privacy = link_button(label, url) if url else button(label, "privacy", "page")
    await ctx.reply(
        say(texts("help"), _contact(ctx)) + row(button(texts("button-rules"), "rules", "all"), privacy)
    )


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


def _topic(ctx: InteractionContext, topic: str) -> Message:
    return say(f"### {ctx.texts(f'choice-topic-{topic}')}", ctx.texts(f"rules-{topic}"))


def _contact(ctx: InteractionContext) -> str:
    contact = ctx.bot.settings.contact
    return small(ctx.texts("contact", contact=plain(contact)) if contact else ctx.texts("contact-unknown"))


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "help", help_page)
    add_command(bot.slash, "rules", rules)
    add_taps(bot, rules=all_rules, privacy=privacy)
