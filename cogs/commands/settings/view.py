"""Settings as a message, with buttons for those that decide when and how a person is notified."""

from zoneinfo import ZoneInfo

from bot.table.preferences import NO_QUIET_HOURS, Preferences
from cogs.commands.settings.quiet_hours import USUAL_NIGHTS, length_in_hours
from cogs.commands.settings.zones import city
from cogs.interaction.context import InteractionContext
from cogs.messages.layout import Message, Style, button, row, say
from cogs.messages.text import plain, small


def own_settings(ctx: InteractionContext, current: Preferences, *, changed: bool) -> Message:
    texts = ctx.texts

    def choices(name: str, chosen: str | None, labels: dict[str, str]) -> Message:
        styles = {chosen: Style.primary}
        return row(
            *(
                button(label, "settings", "me", name, value, style=styles.get(value, Style.secondary))
                for value, label in labels.items()
            )
        )

    nights = {night: shown_hours(night).replace(":00", "") for night in USUAL_NIGHTS}
    places = {where: texts("button-reminders", where=where) for where in ("dm", "thread", "off")}
    switch = {value: texts("button-digest", digest=value) for value in ("on", "off")}
    reminders, digest = current.reminders or "dm", current.digest or "on"
    return (
        say(texts("settings-me", changed=int(changed)), _zone_line(ctx, current))
        + row(button(texts("button-set-zone"), "settings", "me", "zone"))
        + say(_quiet_line(ctx, current))
        + choices("quiet", current.quiet, nights | {NO_QUIET_HOURS: texts("button-no-quiet-hours")})
        + say(texts("settings-reminders", where=reminders))
        + choices("reminders", reminders, places)
        + say(texts("settings-digest", digest=digest))
        + choices("digest", digest, switch)
        + say(small(texts("settings-moves", moves=current.moves or "ask")))
    )


def server_settings(
    ctx: InteractionContext, current: Preferences, audience: str, *, changed: bool
) -> Message:
    texts = ctx.texts
    return say(
        texts("settings-server", changed=int(changed)),
        _zone_line(ctx, current),
        _quiet_line(ctx, current),
        texts("settings-reminders", where=current.reminders or "dm"),
        texts("settings-audience", audience=audience),
        texts("settings-automod"),
        small(texts("settings-note")),
    )


def long_night_question(ctx: InteractionContext, scope: str, quiet: str, likelier: str) -> Message:
    given, meant, length = shown_hours(quiet), shown_hours(likelier), round(length_in_hours(quiet))
    return say(ctx.texts("long-night", hours=given, length=length, likelier=meant)) + row(
        button(meant, "settings", scope, "quiet", likelier, style=Style.primary),
        button(ctx.texts("button-keep-night", hours=given), "settings", scope, "quiet", quiet),
    )


def shown_hours(quiet: str) -> str:
    return quiet.replace("-", "–")


def _zone_line(ctx: InteractionContext, current: Preferences) -> str:
    now = ctx.bot.games.now().astimezone(ZoneInfo(current.zone or "UTC"))
    zone = plain(city(current.zone, ctx.texts("typed-zones"))) if current.zone else "unset"
    return ctx.texts("settings-zone", zone=zone, time=f"{now:%H:%M}")


def _quiet_line(ctx: InteractionContext, current: Preferences) -> str:
    hours = shown_hours(current.quiet or "unset")
    return ctx.texts("settings-quiet", hours=hours, has_zone=int(bool(current.zone)))
