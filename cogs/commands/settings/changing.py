"""`/spasmager settings`: a person's choices, and a server's defaults for them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from bot.client import Spasmager
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.preferences import NO_QUIET_HOURS, Preferences
from cogs.commands.settings import zones
from cogs.commands.settings.quiet_hours import USUAL_NIGHTS, likelier_night, parse_quiet_hours, typed_words
from cogs.commands.settings.view import long_night_question, own_settings, server_settings, shown_hours
from cogs.commands.settings.zone_offer import zone_choices
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Message, say
from cogs.messages.text import plain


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
    readers = ("zone", timezone, str), ("quiet", quiet, parse_quiet_hours), ("reminders", reminders, str)
    changes: dict[str, Any] = {
        name: None if given.strip().casefold() in typed_words("default") else read(given)
        for name, given, read in readers
        if given
    }
    personal = {name: value for name, value in (("moves", moves), ("digest", digest)) if value}
    if scope == "server" and personal:
        raise UserError("personal-setting")
    if audience:
        await ctx.stores.servers.set_audience(ctx.managed_guild_id, audience)
    if audience and not (changes or personal):
        await ctx.reply(await _overview(ctx, "server", changed=True))
        return
    await ctx.reply(await _change(ctx, scope, changes | personal))
    if audience and scope == "me":
        await ctx.reply(await _overview(ctx, "server", changed=True))


async def notifications(ctx: InteractionContext) -> None:
    await ctx.acknowledge()
    await ctx.reply(await _overview(ctx, "me", changed=False))


async def tap_setting(ctx: InteractionContext, scope: str, name: str, value: str = "") -> None:
    """The zone's button has no value: it asks for one."""
    await ctx.acknowledge()
    if value:
        await ctx.rewrite(await _change(ctx, scope, {name: value}, confirmed=True))
    else:
        await ctx.rewrite(await _zone_question(ctx, scope))


async def choose_zone(ctx: InteractionContext, choice: str) -> None:
    """Save the zone that was tapped.

    After a question from the settings, `choice` also has their scope and any unsaved hours.
    """
    await ctx.acknowledge()
    zone, *purpose = choice.split(":", 2)
    if purpose:
        scope, quiet = purpose
        await ctx.rewrite(await _change(ctx, scope, {"zone": zone} | ({"quiet": quiet} if quiet else {})))
        return
    hours = (await _current(ctx, "me")).quiet
    await _save(ctx, "me", {"zone": zone} | ({} if hours else {"quiet": USUAL_NIGHTS[0]}))
    city = zones.city(zone, ctx.texts("typed-zones"))
    await ctx.rewrite(ctx.texts("zone-saved", hours=shown_hours(hours or USUAL_NIGHTS[0]), city=city))


async def pick_zone(ctx: InteractionContext, purpose: str = "") -> None:
    data: Any = ctx.interaction.data
    await choose_zone(ctx, data["values"][0] + purpose.removeprefix("pick"))


async def digests_off(ctx: InteractionContext) -> None:
    await ctx.acknowledge()
    await _save(ctx, "me", {"digest": "off"})
    await ctx.reply(ctx.texts("done-digest-off"))


async def automove(ctx: InteractionContext, moves: str) -> None:
    await ctx.acknowledge()
    await _save(ctx, "me", {"moves": moves})
    ctx.note = ctx.texts("moves-saved", moves=moves)


async def _change(
    ctx: InteractionContext, scope: str, changes: dict[str, Any], *, confirmed: bool = False
) -> Message:
    """Save what is clear, and return the settings, or else a question about the rest.

    Quiet hours are saved only once there is a zone for them, and very long ones only once `confirmed`.
    """
    if scope == "server" and changes:
        ctx.require_manager()
    quiet, place = changes.get("quiet") or "", changes.get("zone")
    has_hours, question = quiet not in ("", NO_QUIET_HOURS), None
    if place:
        changes = changes | {"zone": zones.find_zone(place)}
    if place and not changes["zone"]:
        del changes["zone"]
        question = say(ctx.texts("unknown-place", given=plain(place, 60)))
        question += await _zone_question(ctx, scope, quiet)
    elif has_hours and not (await _current(ctx, scope, changes)).zone:
        question = await _zone_question(ctx, scope, quiet)
    elif has_hours and not confirmed and (likelier := likelier_night(quiet)):
        question = long_night_question(ctx, scope, quiet, likelier)
    if question and has_hours:
        changes = {name: value for name, value in changes.items() if name != "quiet"}
    await _save(ctx, scope, changes)
    return question or await _overview(ctx, scope, changed=bool(changes))


async def _zone_question(ctx: InteractionContext, scope: str, quiet: str = "") -> Message:
    hours = shown_hours(quiet or NO_QUIET_HOURS)
    likely = [(await _current(ctx, whose)).zone for whose in ("me", "server")]
    return say(ctx.texts("zone-question", scope=scope, hours=hours)) + zone_choices(ctx, likely, scope, quiet)


async def _save(ctx: InteractionContext, scope: str, changes: dict[str, Any]) -> None:
    if not changes:
        return
    stores = ctx.stores
    if scope == "server":
        guild_id = ctx.managed_guild_id
        before = await stores.games.open_in_server(guild_id)
        changed = replace(await stores.servers.preferences(guild_id), **changes)
        await stores.servers.set_preferences(guild_id, changed)
    else:
        user_id = ctx.person.user_id
        before = await stores.games.open_with_user(user_id)
        changed = replace(await stores.people.preferences(user_id), **changes)
        await stores.people.set_preferences(user_id, changed)
    await _hold_from_now(ctx, before)


async def _hold_from_now(ctx: InteractionContext, before: Sequence[StoredGame]) -> None:
    """A clock that is running, or a move that is waited for, goes by the new settings too."""
    for stored in before:
        if stored.table.waiting_for:
            earlier = {number: known.preferences for number, known in stored.participants.items()}
            await ctx.bot.games.act(stored.id, actions.SettingsChanged(earlier))
            await ctx.services.publish(stored.id)


async def _current(ctx: InteractionContext, scope: str, changes: dict[str, Any] | None = None) -> Preferences:
    """The settings that hold here, or that would after `changes`."""
    guild_id = ctx.interaction.guild_id
    server = await ctx.stores.servers.preferences(guild_id) if guild_id else Preferences()
    if scope == "server":
        return replace(server, **changes or {})
    return replace(await ctx.stores.people.preferences(ctx.person.user_id), **changes or {}).over(server)


async def _overview(ctx: InteractionContext, scope: str, *, changed: bool) -> Message:
    current = await _current(ctx, scope)
    if scope == "server":
        return server_settings(ctx, current, await ctx.stores.servers.audience(ctx.guild_id), changed=changed)
    return own_settings(ctx, current, changed=changed)


async def suggest_zones(ctx: InteractionContext, typed: str) -> dict[str, str]:
    return zones.suggestions(typed)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "settings", settings, timezone=suggest_zones)
    add_taps(bot, notifications=notifications, settings=tap_setting, automove=automove)
    add_taps(bot, zone=choose_zone, zones=pick_zone, digest=digests_off)
