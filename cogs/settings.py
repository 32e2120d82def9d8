"""`/spasmager settings` and `/spasmager forget`: what the bot knows of a person."""

import re
from datetime import time
from functools import cache
from typing import Literal
from zoneinfo import available_timezones

from bot.client import Spasmager
from bot.i18n import in_every_language
from bot.table import actions
from bot.table.preferences import NO_QUIET_HOURS, Preferences
from bot.table.refusals import Refused
from cogs.common.call import Call, Mistake
from cogs.common.confirming import confirm
from cogs.common.routing import add_command, add_taps
from cogs.messages.layout import say
from cogs.messages.text import plain, small

_HOURS = re.compile(r"(\d{1,2})(?:[:.]?(\d\d))?\s*([-–—]|[^\W\d]+)\s*(\d{1,2})(?:[:.]?(\d\d))?")
_USUAL_ZONES = ("Europe/Copenhagen", "Europe/London", "America/New_York", "America/Los_Angeles", "UTC")


async def settings(
    call: Call,
    timezone: str | None = None,
    quiet: str | None = None,
    reminders: Literal["thread", "dm", "off"] | None = None,
    scope: Literal["me", "server"] = "me",
) -> None:
    await call.acknowledge()
    chosen = Preferences(timezone and _zone(timezone), quiet and parse_quiet_hours(quiet), reminders)
    changed, stores, guild_id = chosen != Preferences(), call.stores, call.interaction.guild_id
    current = await stores.servers.preferences(guild_id) if guild_id else Preferences()
    if scope == "server":
        current = chosen.over(current)
        if changed or guild_id is None:
            await stores.servers.set_preferences(call.managed_guild_id, current)
    else:
        own = chosen.over(await stores.people.preferences(call.person.user_id))
        if changed:
            await stores.people.set_preferences(call.person.user_id, own)
        current = own.over(current)
    words = call.words
    hours = (current.quiet or "").replace("-", "–")
    await call.reply(
        say(
            words(f"settings-{scope}", changed=int(changed)),
            words("settings-zone", zone=plain(current.zone) if current.zone else "unset"),
            words("settings-quiet", hours=hours or "unset"),
            words("settings-reminders", where=current.reminders or "thread"),
            small(words("settings-note")),
        )
    )


def parse_quiet_hours(given: str) -> str:
    text = given.strip().casefold()
    if text in _typed("off"):
        return NO_QUIET_HOURS
    if (match := _HOURS.fullmatch(text)) and match[3] in ("-", "–", "—", *_typed("until")):
        hour, minute, end_hour, end_minute = (int(part or 0) for part in match.group(1, 2, 4, 5))
        if max(hour, end_hour) <= 24 and max(minute, end_minute) < 60:
            start, end = time(hour % 24, minute), time(end_hour % 24, end_minute)
            if start != end:
                return f"{start:%H:%M}-{end:%H:%M}"
    raise Mistake("bad-quiet-hours", given=plain(given, 60))


def _typed(meaning: str) -> list[str]:
    return " ".join(in_every_language(f"typed-{meaning}")).split()


@cache
def _local_names() -> dict[str, str]:
    return dict(pair.split("=") for pair in _typed("zones"))


@cache
def _zones() -> dict[str, str]:
    """Labels by zone, the likeliest first."""
    zones = (*_USUAL_ZONES, *sorted(zone for zone in available_timezones() if "/" in zone))
    local = {zone: f" ({name})" for zone, name in _local_names().items()}
    return {zone: zone.replace("_", " ") + local.get(zone, "") for zone in zones}


def _zone(given: str) -> str:
    wanted = given.strip().casefold().replace(" ", "_")
    for zone in _zones():
        if wanted in (
            name.casefold() for name in (zone, zone.rpartition("/")[2], _local_names().get(zone, zone))
        ):
            return zone
    raise Mistake("bad-time-zone", given=plain(given, 60))


async def suggest_zones(call: Call, _: str) -> dict[str, str]:
    return _zones()


async def forget(call: Call) -> None:
    await confirm(call, call.words("confirm-forget"), call.words("button-forget"), "forget", "me")


async def forget_confirmed(call: Call) -> None:
    await call.acknowledge()
    person, left = call.person, 0
    for record in await call.stores.games.open_with_user(person.user_id):
        call.game_id = record.id
        try:
            await call.bot.games.act(record.id, actions.Leave(), person)
        except Refused:
            # It ended, or they were removed from it, a moment ago.
            continue
        left += 1
        # Now, while the thread can still be told who it was that left.
        await call.services.sender.deliver(record.id)
    await call.stores.people.erase(person.user_id)
    await call.rewrite(call.words("done-forget", games=left))


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "settings", settings, timezone=suggest_zones)
    add_command(bot.slash, "forget", forget)
    add_taps(bot, forget=forget_confirmed)
