"""`/spasmager settings`: a person's choices, and a server's defaults for them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import time
from typing import Any, Literal
from zoneinfo import ZoneInfo

from bot.client import Spasmager
from bot.i18n import in_every_language
from bot.storage.records import Record
from bot.table import actions
from bot.table.preferences import NO_QUIET_HOURS, Preferences
from cogs.commands import zones
from cogs.interaction.context import Call, Mistake
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Message, say
from cogs.messages.text import plain, small

_HOURS = re.compile(r"(\d{1,2})(?:[:.]?(\d\d))?\s*([-–—]|[^\W\d]+)\s*(\d{1,2})(?:[:.]?(\d\d))?")
_USUAL_QUIET_HOURS = "22:00-08:00"


async def settings(
    call: Call,
    timezone: str | None = None,
    quiet: str | None = None,
    reminders: Literal["thread", "dm", "off", "default"] | None = None,
    scope: Literal["me", "server"] = "me",
    moves: Literal["ask", "auto"] | None = None,
    digest: Literal["on", "off"] | None = None,
    audience: Literal["everyone", "players"] | None = None,
) -> None:
    await call.acknowledge()
    readers = ("zone", timezone, _zone), ("quiet", quiet, parse_quiet_hours), ("reminders", reminders, str)
    changes: dict[str, Any] = {
        name: None if given.strip().casefold() in _typed("default") else read(given)
        for name, given, read in readers
        if given
    }
    personal = {name: value for name, value in (("moves", moves), ("digest", digest)) if value}
    if scope == "server" and personal:
        raise Mistake("personal-setting")
    if audience:
        await call.stores.servers.set_audience(call.managed_guild_id, audience)
    if scope == "server" or (audience and not (changes or personal)):
        await _change_server(call, changes)
        await call.reply(await _overview(call, "server", changed=bool(changes or audience)))
    else:
        await _change_own(call, changes | personal)
        await call.reply(await _overview(call, "me", changed=bool(changes or personal)))


async def choose_zone(call: Call, zone: str) -> None:
    await call.acknowledge()
    own = await call.stores.people.preferences(call.person.user_id)
    quiet = own.quiet or (await _server_defaults(call)).quiet
    await _change_own(call, {"zone": _zone(zone)} | ({} if quiet else {"quiet": _USUAL_QUIET_HOURS}))
    hours = (quiet or _USUAL_QUIET_HOURS).replace("-", "–")
    await call.rewrite(
        call.words("zone-saved", hours=hours, city=zones.city(zone, call.words("typed-zones")))
    )


async def pick_zone(call: Call) -> None:
    data: Any = call.interaction.data
    await choose_zone(call, data["values"][0])


async def digests_off(call: Call) -> None:
    await call.acknowledge()
    await _change_own(call, {"digest": "off"})
    await call.remove_buttons()
    await call.reply(call.words("done-digest-off"))


async def _change_own(call: Call, changes: dict[str, Any]) -> None:
    people, user_id = call.stores.people, call.person.user_id
    if changes:
        before = await call.stores.games.open_with_user(user_id)
        await people.set_preferences(user_id, replace(await people.preferences(user_id), **changes))
        await _hold_from_now(call, before)


async def _change_server(call: Call, changes: dict[str, Any]) -> None:
    servers, guild_id = call.stores.servers, call.managed_guild_id if changes else call.guild_id
    if changes:
        before = await call.stores.games.open_in_server(guild_id)
        await servers.set_preferences(guild_id, replace(await servers.preferences(guild_id), **changes))
        await _hold_from_now(call, before)


async def _hold_from_now(call: Call, before: Sequence[Record]) -> None:
    """A clock that is running, or a move that is waited for, goes by the new settings too."""
    for record in before:
        if record.table.waiting_for:
            earlier = {number: known.preferences for number, known in record.participants.items()}
            await call.bot.games.act(record.id, actions.SettingsChanged(earlier))
            await call.services.sender.deliver(record.id)


async def _server_defaults(call: Call) -> Preferences:
    guild_id = call.interaction.guild_id
    return await call.stores.servers.preferences(guild_id) if guild_id else Preferences()


async def _overview(call: Call, scope: str, *, changed: bool) -> Message:
    words, current = call.words, await _server_defaults(call)
    if scope == "me":
        current = (await call.stores.people.preferences(call.person.user_id)).over(current)
        rest = [
            words("settings-moves", moves=current.moves or "ask"),
            words("settings-digest", digest=current.digest or "on"),
        ]
    else:
        rest = [words("settings-audience", audience=await call.stores.servers.audience(call.guild_id))]
    now = call.bot.games.now().astimezone(ZoneInfo(current.zone or "UTC"))
    return say(
        words(f"settings-{scope}", changed=int(changed)),
        words(
            "settings-zone",
            zone=plain(zones.zone_name(current.zone)) if current.zone else "unset",
            time=f"{now:%H:%M}",
        ),
        words("settings-quiet", hours=(current.quiet or "unset").replace("-", "–")),
        words("settings-reminders", where=current.reminders or "dm"),
        *rest,
        small(words("settings-note")),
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


def _zone(given: str) -> str:
    if zone := zones.find_zone(given):
        return zone
    raise Mistake("bad-time-zone", given=plain(given, 60))


async def suggest_zones(call: Call, typed: str) -> dict[str, str]:
    """What has been typed may name a zone in a way that its label does not hold, such as CET."""
    named = zones.find_zone(typed) if typed else None
    exact = (
        {named: f"{zones.zone_name(named)} ({typed.upper()})"}
        if named and typed not in zones.labels().get(named, "").casefold()
        else {}
    )
    return exact | {zone: label for zone, label in zones.labels().items() if zone not in exact}


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "settings", settings, timezone=suggest_zones)
    add_taps(bot, zone=choose_zone, zones=pick_zone, digest=digests_off)
