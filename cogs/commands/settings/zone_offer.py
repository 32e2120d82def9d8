"""Asking someone, privately, what time it is where they are."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

import discord
from discord import ui

from bot.storage.records import StoredGame
from bot.table.preferences import language_defaults
from cogs.commands.settings.zones import WORLD, city
from cogs.interaction.context import InteractionContext
from cogs.messages.layout import Message, Style, button, component_id, row, say

# American English is Discord's default, so it says least about where someone is.
_BY_LOCALE = {
    "en-GB": ("Europe/London", "Europe/Copenhagen"),
    "en-US": ("America/New_York", "America/Chicago", "America/Los_Angeles", "Europe/Copenhagen"),
}


def zone_choices(ctx: InteractionContext, likely: Sequence[str | None], *purpose: str) -> Message:
    """Buttons for the likeliest zones, and a list of the rest. `purpose` ends each of their ids."""
    texts, now = ctx.texts, ctx.bot.games.now()

    def label(zone: str) -> str:
        time = f"{now.astimezone(ZoneInfo(zone)):%H:%M}"
        return texts("zone-choice", time=time, city=city(zone, texts("typed-zones")))

    usual = language_defaults(texts.language).zone, *_BY_LOCALE.get(str(ctx.interaction.locale), ())
    zones = list(dict.fromkeys(zone for zone in (*likely, *usual) if zone and zone != "UTC"))[:4]
    buttons = [button(label(zone), "zone", zone, *purpose, style=Style.primary) for zone in zones]
    options = [discord.SelectOption(label=label(zone), value=zone) for zone in WORLD]
    menu_id = component_id("zones", "pick", *purpose)
    return row(*buttons) + row(
        ui.Select(custom_id=menu_id, placeholder=texts("select-zone"), options=options)
    )


async def zone_offer(ctx: InteractionContext, stored: StoredGame) -> Message:
    """Ask for the time zone once, on first joining a slow game. Empty for someone who has one."""
    if stored.table.setup.pace == "live" or not await ctx.stores.people.take_zone_offer(ctx.person.user_id):
        return Message()
    likely = stored.server_zone, language_defaults(stored.table.setup.language).zone
    return say(ctx.texts("zone-offer")) + zone_choices(ctx, likely)


async def offer_zone(ctx: InteractionContext, stored: StoredGame) -> None:
    if (offer := await zone_offer(ctx, stored)).items:
        await ctx.reply(offer)
