"""A decision in the making: the table so far, and what has happened on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from random import Random
from typing import Any

from bot.decks.card_set import CardSet
from bot.engine.events import Rolled, Won
from bot.engine.game import Game, Phase, Step
from bot.table.clock import PAUSE_LIFE, Clock, QuietHours
from bot.table.events import Ended, Event, Paused
from bot.table.notices import Notice
from bot.table.preferences import Preferences
from bot.table.refusals import Refusal, Refused
from bot.table.state import Seat, Table

NOBODY = 0


@dataclass(frozen=True)
class Context:
    """All that a decision needs from outside."""

    now: datetime
    rng: Random
    cards: CardSet
    actor: int = NOBODY
    manager: bool = False
    preferences: Mapping[int, Preferences] = field(default_factory=dict)
    # By activity id: when the server last saw it.
    last_seen: Mapping[str, float] = field(default_factory=dict)


@dataclass
class Draft:
    table: Table
    context: Context
    events: list[Event] = field(default_factory=list)
    # Messages owed besides the telling of the events.
    notices: list[Notice] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.require_started()

    @property
    def own_seat(self) -> Seat:
        seat = self.table.seat_of(self.context.actor)
        if seat is None:
            raise Refused(Refusal.NOT_SEATED)
        return seat

    @property
    def waiting_seat(self) -> Seat:
        return self.table.seat_at(self.game.waiting_for)

    @property
    def waiting_preferences(self) -> Preferences:
        return self.context.preferences.get(self.waiting_seat.holder, Preferences())

    @property
    def quiet_hours(self) -> QuietHours | None:
        return self.waiting_preferences.quiet_hours(self.table.setup)

    def require_started(self) -> Game:
        if self.table.game is None:
            raise Refused(Refusal.NOT_STARTED)
        return self.table.game

    def require_host(self) -> None:
        if self.context.actor != self.table.host and not self.context.manager:
            raise Refused(Refusal.HOST_ONLY)

    def change(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def change_seat(self, colour: str, /, **changes: Any) -> None:
        seats = (replace(seat, **changes) if seat.colour == colour else seat for seat in self.table.seats)
        self.change(seats=tuple(seats))

    def record(self, event: Event) -> None:
        self.events.append(event)

    def take(self, step: Step) -> None:
        """Make a step under the rules."""
        game, events = step
        position = self.table.position
        for event in events:
            position = position.after(event)
            self.record(event)
        turns = self.table.turns_since_tap + sum(isinstance(event, Rolled) for event in events)
        self.change(game=game, trail=position.trail, turns_since_tap=turns)
        self.new_wait()
        if any(isinstance(event, Won) for event in events):
            self.end(Ended("won", game.player))

    def new_wait(self) -> None:
        self.change(prompt=self.table.prompt + 1, clock=None)
        if self.game.phase not in (Phase.PERFORM, Phase.JUDGE):
            self.change(swapped=False, performance=None)

    def start_clock(self, reminders_sent: int = 0) -> None:
        self.change(
            clock=Clock.start(self.context.now, self.table.setup.limit, self.quiet_hours, reminders_sent)
        )

    def pause(self, pause: Paused) -> None:
        self.record(pause)
        self.change(pause=pause, clock=None, closes_at=self.context.now + PAUSE_LIFE)

    def end(self, ending: Ended) -> None:
        self.record(ending)
        self.change(
            ending=ending, prompt=self.table.prompt + 1, clock=None, pause=None, closes_at=None, offers={}
        )

    def fork(self) -> "Draft":
        """A copy to try a step on."""
        return Draft(self.table, self.context, list(self.events), list(self.notices))
