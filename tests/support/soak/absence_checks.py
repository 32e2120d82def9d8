"""What must hold of players who are away, and of going on without one."""

from bot.engine.events import ActivityDrawn, Moved, Won
from bot.table.events import CameBack, Ended, Performed, TookSeat, WentAway
from tests.support.soak.occasions import check


class AbsenceChecks:
    def __init__(self, server, figures):
        self._server, self._figures = server, figures

    def after(self, game, step):
        table = game.table
        assert not (table.clock and table.waiting_for.away), "a player who is away is waited for"
        self._a_stand_in_neither_draws_nor_wins(game)
        self._nobody_races_on_alone(game)
        self._nobody_wins_while_all_the_others_are_away(game)
        for event in game.new_events:
            if isinstance(event, WentAway):
                self._figures[f"away: {event.reason}"] += 1
                self._whoever_is_replaced_is_told_once(game, step, event)
                if event.reason == "passed-over":
                    self._going_on_without_is_no_weapon(game, event)

    @check
    def _nobody_races_on_alone(self, game):
        people = game.table.humans
        is_alone = len(people) > 1 and sum(not seat.away for seat in people) < 2
        assert not (is_alone and game.table.status == "playing"), "somebody races on alone"
        return is_alone

    @check
    def _nobody_wins_while_all_the_others_are_away(self, game):
        if not any(isinstance(event, Ended) and event.reason == "won" for event in game.new_events):
            return False
        others = [seat for seat in game.table.humans if seat.colour != game.table.ending.winner]
        assert not others or not all(seat.away for seat in others), "somebody won with nobody else there"
        return others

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
        assert before.setup.pace == "days", "the others went on in a live game"
        assert sum(not seat.away for seat in game.table.humans) >= 2, "one went on alone"
        return True
