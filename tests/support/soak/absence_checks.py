"""What must hold of players who are away, and of going on without one."""

from datetime import timedelta

from bot.engine.events import ActivityDrawn, Moved, Won
from bot.table.events import CameBack, Performed, TookSeat, WentAway
from tests.support.soak.occasions import check

_LEAST_PATIENCE = timedelta(hours=12)


class AbsenceChecks:
    def __init__(self, server, figures):
        self._server, self._figures = server, figures

    def after(self, game, step):
        table = game.table
        assert not (table.clock and table.waiting_for.away), "a player who is away is waited for"
        self._a_stand_in_neither_draws_nor_wins(game)
        for event in game.new_events:
            if isinstance(event, WentAway):
                self._figures[f"away: {event.reason}"] += 1
                self._whoever_is_replaced_is_told_once(game, step, event)
                if event.reason == "passed-over":
                    self._going_on_without_is_no_weapon(game, event)

    @check
    def _a_stand_in_neither_draws_nor_wins(self, game):
        away = {seat.holder for seat in game.before.table.humans if seat.away}
        events, holders = game.new_events, {**game.before.table.holders, **game.table.holders}
        for before, event, following in zip([None, *events], events, [*events[1:], None], strict=False):
            if isinstance(event, WentAway):
                away.add(event.who)
            elif isinstance(event, CameBack | TookSeat):
                away.discard(event.who)
            elif isinstance(event, Won) and isinstance(before, Moved):
                assert holders[event.player] not in away, "a stand-in won"
            elif isinstance(event, ActivityDrawn) and holders[event.player] in away:
                assert isinstance(following, Performed) and following.rehearsed, "a stand-in drew a card"
        return away and events

    @check
    def _whoever_is_replaced_is_told_once(self, game, step, event):
        if event.reason not in ("missed", "passed-over") or game.table.ending or game.table.unreachable:
            return
        user_id = game.stored.user_of(event.who)
        told = [
            written
            for written in step.written
            if written.earlier is None and not written.message.ephemeral
            if written.reader == user_id or written.message.first_line.count(f"<@{user_id}>")
            if any((button.action, button.game_id) == ("back", game.id) for button in written.new_buttons)
        ]
        assert told or step.trouble == "refusing", "someone was replaced, and not told"
        assert len({written.reader for written in told}) == len(told), "someone was told twice"
        return told

    @check
    def _going_on_without_is_no_weapon(self, game, event):
        before = game.before.table
        chooser = before.seat_of(event.by)
        assert chooser and not chooser.away and chooser.colour != before.game.player, (
            "the wrong person went on"
        )
        waited = self._server.party.env.now() - before.clock.started
        assert before.setup.pace == "days" and waited >= _LEAST_PATIENCE, "the others went on too soon"
        return True
