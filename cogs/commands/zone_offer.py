"""Asking someone what time it is where they are: once, privately, when they first join a slow game."""

from zoneinfo import ZoneInfo

import discord
from discord import ui

from bot.storage.records import StoredGame
from bot.table.preferences import language_defaults
from cogs.commands.zones import WORLD, city
from cogs.interaction.context import InteractionContext
from cogs.messages.layout import Message, Style, button, component_id, row, say

# American English is Discord's default, so it says least about where someone is.
_BY_LOCALE = {
    "en-GB": ("Europe/London", "Europe/Copenhagen"),
    "en-US": ("America/New_York", "America/Chicago", "America/Los_Angeles", "Europe/Copenhagen"),
}


async def zone_offer(ctx: InteractionContext, stored: StoredGame) -> Message:
    """Empty for someone who has had it, or has a zone."""
    if stored.table.setup.pace == "live" or not await ctx.stores.people.take_zone_offer(ctx.person.user_id):
        return Message()
    texts, now = ctx.texts, ctx.bot.games.now()

    def label(zone: str) -> str:
        return texts(
            "zone-choice",
            time=f"{now.astimezone(ZoneInfo(zone)):%H:%M}",
            city=city(zone, texts("typed-zones")),
        )

    by_language = (
        language_defaults(language).zone for language in (texts.language, stored.table.setup.language)
    )
    guesses = (stored.server_zone, *by_language, *_BY_LOCALE.get(str(ctx.interaction.locale), ()))
    likely = list(dict.fromkeys(zone for zone in guesses if zone and zone != "UTC"))[:4]
    options = [discord.SelectOption(label=label(zone), value=zone) for zone in WORLD]
    menu: ui.Select[ui.LayoutView] = ui.Select(
        custom_id=component_id("zones", "pick"), placeholder=texts("select-zone"), options=options
    )
    return (
        say(texts("zone-offer"))
        + row(*(button(label(zone), "zone", zone, style=Style.primary) for zone in likely))
        + row(menu)
    )


async def offer_zone(ctx: InteractionContext, stored: StoredGame) -> None:
    if (offer := await zone_offer(ctx, stored)).items:
        await ctx.reply(offer)
