"""`/spasmager help`, `/spasmager rules` and the privacy page."""

from typing import Literal, get_args

from bot.client import Spasmager
from cogs.interaction.context import Call
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Message, button, link_button, pack, row, say
from cogs.messages.text import plain, small

Topic = Literal["start", "moving", "arrows", "activities", "grades", "winning", "time"]


async def help_page(call: Call) -> None:
    words, url = call.words, call.bot.settings.privacy_url
    label = words("button-privacy")
    privacy = link_button(label, url) if url else button(label, "privacy", "page")
    await call.reply(
        say(words("help"), _contact(call)) + row(button(words("button-rules"), "rules", "all"), privacy)
    )


async def rules(call: Call, topic: Topic | None = None) -> None:
    """One topic settles a dispute, so everyone gets to see it. The whole book is private."""
    if topic:
        await call.reply(_topic(call, topic) + say(small(call.words("rules-key"))), private=False)
    else:
        await all_rules(call)


async def all_rules(call: Call) -> None:
    pages = [say(small(call.words("rules-key"))), *(_topic(call, topic) for topic in get_args(Topic))]
    for message in pack(pages):
        await call.reply(message)


async def privacy(call: Call) -> None:
    await call.reply(say(call.words("privacy"), _contact(call)))


def _topic(call: Call, topic: str) -> Message:
    return say(f"### {call.words(f'choice-topic-{topic}')}", call.words(f"rules-{topic}"))


def _contact(call: Call) -> str:
    contact = call.bot.settings.contact
    return small(call.words("contact", contact=plain(contact)) if contact else call.words("contact-unknown"))


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "help", help_page)
    add_command(bot.slash, "rules", rules)
    add_taps(bot, rules=all_rules, privacy=privacy)
