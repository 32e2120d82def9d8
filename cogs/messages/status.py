"""Who or what a game is waiting for, and who leads."""

from bot.reports import recap
from cogs.messages.context import Voice
from cogs.messages.text import timestamp


def status(voice: Voice, reader: int | None = None) -> str:
    table, words = voice.table, voice.words
    if table.ending:
        winner = table.ending.winner
        return words("status-won", who=voice.player(winner)) if winner else words("status-over")
    if table.unreachable:
        return words("status-unreachable", why=words(f"fault-{table.unreachable}"))
    if table.pause:
        return words(f"status-paused-{table.pause.reason}")
    if not (table.game and table.waiting_for):
        return words("status-lobby", host=voice.person(table.host))
    step = words(f"step-{table.game.phase}")
    if table.waits_for(reader):
        line = words("status-you", step=step)
    else:
        line = words("status-waiting", who=voice.person(table.waiting_for.holder), step=step)
    if table.clock and table.clock.deadline:
        line += f" {words('status-deadline', when=timestamp(table.clock.deadline))}"
    return line


def standings_in_words(voice: Voice) -> str:
    """The leader first."""
    return "\n".join(
        voice.words("standing", rank=entry.rank, who=voice.person(entry.seat.holder), home=entry.home)
        for entry in recap.standings(voice.table, ())
    )
