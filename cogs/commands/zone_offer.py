"""Asking someone what time it is where they are: once, privately, when they first join a slow game."""

from zoneinfo import ZoneInfo

import discord
from discord import ui

from bot.storage.records import Record
from bot.table.preferences import language_defaults
from cogs.commands.zones import WORLD, city
from cogs.interaction.context import Call
from cogs.messages.layout import Message, Style, button, component_id, row, say

# American English is Discord's default, so it says least about where someone is.
_BY_LOCALE = {
    "en-GB": ("Europe/London", "Europe/Copenhagen"),
    "en-US": ("America/New_York", "America/Chicago", "America/Los_Angeles", "Europe/Copenhagen"),
}


async def zone_offer(call: Call, record: Record) -> Message:
    """Empty for someone who has had it, or has a zone."""
    if record.table.setup.pace == "live" or not await call.stores.people.take_zone_offer(call.person.user_id):
        return Message()
    words, now = call.words, call.bot.games.now()

    def label(zone: str) -> str:
        return words(
            "zone-choice",
            time=f"{now.astimezone(ZoneInfo(zone)):%H:%M}",
            city=city(zone, words("typed-zones")),
        )

    by_language = (
        language_defaults(language).zone for language in (words.language, record.table.setup.language)
    )
    guesses = (record.server_zone, *by_language, *_BY_LOCALE.get(str(call.interaction.locale), ()))
    likely = list(dict.fromkeys(zone for zone in guesses if zone and zone != "UTC"))[:4]
    options = [discord.SelectOption(label=label(zone), value=zone) for zone in WORLD]
    menu: ui.Select[ui.LayoutView] = ui.Select(
        custom_id=component_id("zones", "pick"), placeholder=words("select-zone"), options=options
    )
    return (
        say(words("zone-offer"))
        + row(*(button(label(zone), "zone", zone, style=Style.primary) for zone in likely))
        + row(menu)
    )


async def offer_zone(call: Call, record: Record) -> None:
    if (offer := await zone_offer(call, record)).items:
        await call.reply(offer)
