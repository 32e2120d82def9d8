"""`/spasmager settings`: a person's choices, and a server's defaults for them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import time
from typing import Any, Literal
from zoneinfo import ZoneInfo

from bot.client import Spasmager
from bot.i18n import in_every_language
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.preferences import NO_QUIET_HOURS, Preferences
from cogs.commands import zones
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Message, say
from cogs.messages.text import plain, small

_HOURS = re.compile(r"(\d{1,2})(?:[:.]?(\d\d))?\s*([-–—]|[^\W\d]+)\s*(\d{1,2})(?:[:.]?(\d\d))?")
_USUAL_QUIET_HOURS = "22:00-08:00"


async def settings(
    ctx: InteractionContext,
    timezone: str | None = None,
    quiet: str | None = None,
    reminders: Literal["thread", "dm", "off", "default"] | None = None,
    scope: Literal["me", "server"] = "me",
    moves: Literal["ask", "auto"] | None = None,
    digest: Literal["on", "off"] | None = None,
    audience: Literal["everyone", "players"] | None = None,
) -> None:
    await ctx.acknowledge()
    readers = ("zone", timezone, _zone), ("quiet", quiet, parse_quiet_hours), ("reminders", reminders, str)
    changes: dict[str, Any] = {
        name: None if given.strip().casefold() in _typed("default") else read(given)
        for name, given, read in readers
        if given
    }
    personal = {name: value for name, value in (("moves", moves), ("digest", digest)) if value}
    if scope == "server" and personal:
        raise UserError("personal-setting")
    if audience:
        await ctx.stores.servers.set_audience(ctx.managed_guild_id, audience)
    if scope == "server" or (audience and not (changes or personal)):
        await _change_server(ctx, changes)
        await ctx.reply(await _overview(ctx, "server", changed=bool(changes or audience)))
    else:
        await _change_own(ctx, changes | personal)
        await ctx.reply(await _overview(ctx, "me", changed=bool(changes or personal)))


async def choose_zone(ctx: InteractionContext, zone: str) -> None:
    await ctx.acknowledge()
    own = await ctx.stores.people.preferences(ctx.person.user_id)
    quiet = own.quiet or (await _server_defaults(ctx)).quiet
    await _change_own(ctx, {"zone": _zone(zone)} | ({} if quiet else {"quiet": _USUAL_QUIET_HOURS}))
    hours = (quiet or _USUAL_QUIET_HOURS).replace("-", "–")
    await ctx.rewrite(ctx.texts("zone-saved", hours=hours, city=zones.city(zone, ctx.texts("typed-zones"))))


async def pick_zone(ctx: InteractionContext) -> None:
    data: Any = ctx.interaction.data
    await choose_zone(ctx, data["values"][0])


async def digests_off(ctx: InteractionContext) -> None:
    await ctx.acknowledge()
    await _change_own(ctx, {"digest": "off"})
    await ctx.remove_buttons()
    await ctx.reply(ctx.texts("done-digest-off"))


async def _change_own(ctx: InteractionContext, changes: dict[str, Any]) -> None:
    people, user_id = ctx.stores.people, ctx.person.user_id
    if changes:
        before = await ctx.stores.games.open_with_user(user_id)
        await people.set_preferences(user_id, replace(await people.preferences(user_id), **changes))
        await _hold_from_now(ctx, before)


async def _change_server(ctx: InteractionContext, changes: dict[str, Any]) -> None:
    servers, guild_id = ctx.stores.servers, ctx.managed_guild_id if changes else ctx.guild_id
    if changes:
        before = await ctx.stores.games.open_in_server(guild_id)
        await servers.set_preferences(guild_id, replace(await servers.preferences(guild_id), **changes))
        await _hold_from_now(ctx, before)


async def _hold_from_now(ctx: InteractionContext, before: Sequence[StoredGame]) -> None:
    """A clock that is running, or a move that is waited for, goes by the new settings too."""
    for stored in before:
        if stored.table.waiting_for:
            earlier = {number: known.preferences for number, known in stored.participants.items()}
            await ctx.bot.games.act(stored.id, actions.SettingsChanged(earlier))
            await ctx.services.sender.deliver(stored.id)


async def _server_defaults(ctx: InteractionContext) -> Preferences:
    guild_id = ctx.interaction.guild_id
    return await ctx.stores.servers.preferences(guild_id) if guild_id else Preferences()


async def _overview(ctx: InteractionContext, scope: str, *, changed: bool) -> Message:
    texts, current = ctx.texts, await _server_defaults(ctx)
    if scope == "me":
        current = (await ctx.stores.people.preferences(ctx.person.user_id)).over(current)
        rest = [
            texts("settings-moves", moves=current.moves or "ask"),
            texts("settings-digest", digest=current.digest or "on"),
        ]
    else:
        rest = [texts("settings-audience", audience=await ctx.stores.servers.audience(ctx.guild_id))]
    now = ctx.bot.games.now().astimezone(ZoneInfo(current.zone or "UTC"))
    return say(
        texts(f"settings-{scope}", changed=int(changed)),
        texts(
            "settings-zone",
            zone=plain(zones.zone_name(current.zone)) if current.zone else "unset",
            time=f"{now:%H:%M}",
        ),
        texts("settings-quiet", hours=(current.quiet or "unset").replace("-", "–")),
        texts("settings-reminders", where=current.reminders or "dm"),
        *rest,
        small(texts("settings-note")),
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
    raise UserError("bad-quiet-hours", given=plain(given, 60))


def _typed(meaning: str) -> list[str]:
    return " ".join(in_every_language(f"typed-{meaning}")).split()


def _zone(given: str) -> str:
    if zone := zones.find_zone(given):
        return zone
    raise UserError("bad-time-zone", given=plain(given, 60))


async def suggest_zones(ctx: InteractionContext, typed: str) -> dict[str, str]:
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
