"""Who or what a game is waiting for, and who leads."""

from collections.abc import Sequence

from bot.reports import recap
from bot.table.absence import may_end_the_wait, may_go_on_without
from bot.table.clock import QuietHours
from cogs.messages.context import RenderContext
from cogs.messages.text import timestamp


def status(render: RenderContext, reader: int | None = None) -> str:
    table, texts = render.table, render.texts
    if table.ending:
        winner = table.ending.winner
        return texts("status-won", who=render.player(winner)) if winner else texts("status-over")
    if table.unreachable:
        return texts("status-unreachable", why=texts(f"fault-{table.unreachable}"))
    if table.pause:
        return texts(f"status-paused-{table.pause.reason}")
    if not (table.game and table.waiting_for):
        return texts("status-lobby", host=render.person(table.host))
    step = texts(f"step-{table.game.phase}")
    if table.waits_for(reader):
        line = texts("status-you", step=step)
    else:
        line = texts("status-waiting", who=render.person(table.waiting_for.holder), step=step)
    if table.clock and table.clock.deadline:
        line += f" {texts('status-deadline', when=timestamp(table.clock.deadline))}"
    return line


def standings_in_words(render: RenderContext) -> str:
    """A line for each player, the leader first."""
    return "\n".join(
        render.texts("standing", rank=entry.rank, who=render.person(entry.seat.holder), home=entry.home)
        for entry in recap.standings(render.table, ())
    )


def race_of(render: RenderContext) -> tuple[tuple[int, int], ...]:
    """Each seat's holder with their pieces in the goal, the leader first."""
    return tuple((entry.seat.holder, entry.home) for entry in recap.standings(render.table, ()))


def race_in_a_line(render: RenderContext, race: Sequence[tuple[int, int]] = ()) -> str:
    """Say who leads the race as it stands, or an earlier one."""
    who, home = (race or race_of(render))[0]
    return render.texts("race", who=render.short_name(who), home=home)


def can_go_on_without(render: RenderContext, who: int | None) -> bool:
    """Whether this player may stop waiting for the one who is waited for."""
    return may_go_on_without(render.table, who, render.now, _night_of_the_waited_for(render))


def can_end_the_wait(render: RenderContext, who: int | None) -> bool:
    """Whether this player may offer the missing player's seat, or stop the game, without being its host."""
    return may_end_the_wait(render.table, who, render.now, _night_of_the_waited_for(render))


def _night_of_the_waited_for(render: RenderContext) -> QuietHours | None:
    seat = render.table.waiting_for
    return (
        render.stored.participants[seat.holder].preferences.quiet_hours(render.table.setup) if seat else None
    )
