"""A decision in the making: the table so far, and what has happened on the way."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from random import Random
from typing import TypedDict, Unpack

from bot.decks.card_set import CardSet
from bot.engine.events import ActivityDrawn, Graded, Won
from bot.engine.game import Game, Phase, Step, put_back
from bot.table import wordings
from bot.table.clock import PAUSE_LIFE, Clock, QuietHours, is_quiet
from bot.table.events import Ended, Event, Extra, Paused, Resumed, Revealed
from bot.table.notices import Notice, Returned, ReturnReason
from bot.table.preferences import Preferences
from bot.table.refusals import Refusal, Refused
from bot.table.state import Activity, Seat, Secret, Table
from bot.table.writing.secrets import deck_cards_in_pile, is_withdrawn, post_of, without_withdrawn

NOBODY = 0
_REMINDER_ROUND_A_TABLE = timedelta(seconds=30)


@dataclass(frozen=True)
class Context:
    """All that a decision needs from outside."""

    now: datetime
    rng: Random
    cards: CardSet
    actor: int = NOBODY
    manager: bool = False
    preferences: Mapping[int, Preferences] = field(default_factory=dict)
    # By the id of a card's text: when the server last saw it.
    last_seen: Mapping[str, float] = field(default_factory=dict)


class SeatChanges(TypedDict, total=False):
    colour: str
    youngest: bool
    away: bool
    rehearsal: int | None
    acted: int
    encore: bool


@dataclass
class Draft:
    table: Table
    context: Context
    events: list[Event] = field(default_factory=list)
    # Messages owed besides the telling of the events.
    notices: list[Notice] = field(default_factory=list)
    # The number and author under which to store the words that came with the action.
    new_post: tuple[int, int] | None = None
    dropped_posts: list[int] = field(default_factory=list)
    hidden_posts: list[int] = field(default_factory=list)
    computer_posts: dict[int, tuple[int, str]] = field(default_factory=dict)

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
        return self.preferences_of(self.waiting_seat.holder)

    @property
    def quiet_hours(self) -> QuietHours | None:
        return self.waiting_preferences.quiet_hours(self.table.setup)

    def preferences_of(self, who: int) -> Preferences:
        return self.context.preferences.get(who, Preferences())

    def may_notify(self, cause: str, times: int) -> bool:
        """Count one more time for a cause, and return whether it is among the first few, which notify."""
        count = self.table.notified.get(cause, 0)
        self.table = replace(self.table, notified={**self.table.notified, cause: count + 1})
        return count < times

    def number_a_post(self) -> int:
        self.table = replace(self.table, lowest_post=self.table.lowest_post - 1)
        return self.table.lowest_post

    def require_started(self) -> Game:
        if self.table.game is None:
            raise Refused(Refusal.NOT_STARTED)
        return self.table.game

    def require_host(self) -> None:
        if self.context.actor != self.table.host and not self.context.manager:
            raise Refused(Refusal.HOST_ONLY)

    def change_seat(self, colour: str, /, **changes: Unpack[SeatChanges]) -> None:
        seats = (replace(seat, **changes) if seat.colour == colour else seat for seat in self.table.seats)
        self.table = replace(self.table, seats=tuple(seats))

    def record(self, event: Event) -> None:
        self.events.append(event)

    def take(self, step: Step) -> None:
        """Make a step under the rules."""
        game, events = step
        position = self.table.position
        for event in events:
            position = position.after(event)
            if isinstance(event, Graded):
                self.reveal()
                performed = self.game.activities[0]
                event = replace(
                    event,
                    wording=self.table.wordings.get(event.card.id),
                    secret=performed if self._stage_of(performed) in ("unseen", "drawn") else None,
                )
                self._change_secrets([performed], lambda secret: replace(secret, stage="graded"))
                self.table = wordings.reword(self.table, event.card)
            elif isinstance(event, ActivityDrawn):
                self._open_activity(game, event)
            self.record(event)
        game = without_withdrawn(game, self.table)
        self.table = replace(self.table, game=game, trail=position.trail)
        self.retire_erased_cards()
        self.new_wait()
        if any(isinstance(event, Won) for event in events):
            self.end(Ended("won", game.player))

    def _open_activity(self, game: Game, drawn: ActivityDrawn) -> None:
        activity = Activity(self.table.prompt + 1, drawn.card, drawn.player)
        self.table = replace(self.table, activities=(*self.table.activities, activity))
        if self._stage_of(drawn.card) == "unseen":
            self._change_secrets([drawn.card], lambda secret: replace(secret, stage="drawn"))
        # An answer that was rehearsed about someone stays about them, even if they have left.
        if not (self.table.seat_at(drawn.player).rehearsal and drawn.player not in game.drawn_ahead):
            self.cast(game, drawn.card, drawn.player)

    def cast(self, game: Game, card: str, colour: str) -> None:
        self.table = wordings.cast(self.table, game, card, colour, self.context.cards, self.context.rng)

    def reveal(self) -> None:
        """Close the open activity, and show the others' answers to it."""
        if activity := self.table.open_activity:
            self.change_activity(replace(activity, sealed=False))
            # Only the first few stand in the thread, so everyone gets the same chance of that.
            if extras := tuple(self.context.rng.sample(activity.extras, len(activity.extras))):
                self.record(Revealed(activity.number, activity.card, activity.colour, extras))

    def change_activity(self, changed: Activity) -> None:
        activities = (changed if old.number == changed.number else old for old in self.table.activities)
        self.table = replace(self.table, activities=tuple(activities))

    def hand_back(self, post: int, author: int, reason: ReturnReason) -> None:
        """Return to its author what will not be posted. Only they or a moderator can have it erased."""
        if author > 0 and post not in self.dropped_posts:
            self.notices.append(Returned(author, (post,), reason))

    def hand_back_rehearsal(self, seat: Seat, reason: ReturnReason = "unused") -> None:
        if seat.rehearsal is not None:
            self.hand_back(seat.rehearsal, seat.holder, reason)
            self.change_seat(seat.colour, rehearsal=None)

    def hand_back_secrets(self, which: Callable[[Secret], bool]) -> None:
        """Take secret cards out of the game, and return those that nobody has seen."""
        for secret in self.table.secrets:
            if which(secret) and secret.stage == "unseen" and not secret.withdrawn:
                self.hand_back(secret.post, secret.author, "unused")
        self.retire_secrets(which)

    def retire_secrets(self, which: Callable[[Secret], bool]) -> None:
        """Take secret cards out of the pile. For one that is being performed, `play_on` draws another."""
        table = self.table
        gone = [secret for secret in table.secrets if which(secret)]
        if not gone:
            return
        if table.game is None:
            self.table = replace(
                self.table, secrets=tuple(secret for secret in table.secrets if secret not in gone)
            )
            return
        self._change_secrets({secret.card for secret in gone}, lambda secret: replace(secret, withdrawn=True))
        self._remove_withdrawn_cards()

    def retire_erased_cards(self) -> None:
        """Take the deck's cards whose text has been erased out of the game.

        A pile that this would empty gets the built-in cards that the erasure has added to the deck. One that
        an earlier release emptied has none, and keeps an erased card.
        """
        table, cards = self.table, self.context.cards
        erased = [card for card in cards.erased if card not in table.retired]
        if not (erased and (game := table.game)):
            return
        in_pile = deck_cards_in_pile(game, table)
        if in_pile and all(card in erased for card in in_pile):
            spare = [
                card for card in cards.activities if card not in (*cards.erased, *game.drawn_ahead.values())
            ]
            game = replace(game, activities=(*game.activities, *self.context.rng.sample(spare, len(spare))))
            erased = [card for card in erased if spare or card != in_pile[0]]
        self.table = replace(table, game=game, retired=(*table.retired, *erased))
        self._remove_withdrawn_cards()

    def _remove_withdrawn_cards(self) -> None:
        """Take them out of the pile, and from whoever has drawn one ahead, who gets their rehearsal back."""
        game = self.game
        for colour, card in game.drawn_ahead.items():
            if is_withdrawn(self.table, card):
                self.hand_back_rehearsal(self.table.seat_at(colour), "card-gone")
                game = put_back(game, colour)
        self.table = replace(self.table, game=without_withdrawn(game, self.table))

    def _change_secrets(self, cards: Collection[str], change: Callable[[Secret], Secret]) -> None:
        secrets = (change(old) if old.card in cards else old for old in self.table.secrets)
        self.table = replace(self.table, secrets=tuple(secrets))

    def _stage_of(self, card: str) -> str | None:
        return next((secret.stage for secret in self.table.secrets if secret.card == card), None)

    def new_wait(self) -> None:
        self.table = replace(self.table, prompt=self.table.prompt + 1, clock=None, stopped_clock=None)
        if self.game.phase not in (Phase.PERFORM, Phase.JUDGE):
            self.table = replace(self.table, swapped=False, performance=None)

    def start_clock(self) -> None:
        """Start the clock as its player is called. If that makes no sound, the first reminder comes early."""
        setup, now = self.table.setup, self.context.now
        clock = (self.table.stopped_clock or Clock(now)).resumed(now, setup.limit)
        if is_quiet(now, self.quiet_hours):
            clock = replace(clock, first_reminder=clock.used)
        elif setup.together and self.game.phase is not Phase.PERFORM:
            clock = replace(clock, first_reminder=clock.used + _REMINDER_ROUND_A_TABLE)
        self.run_clock(clock)

    def run_clock(self, clock: Clock) -> None:
        planned = clock.planned(self.table.setup.limit, self.quiet_hours)
        self.table = replace(self.table, clock=planned, stopped_clock=None)

    def pause(self, pause: Paused) -> None:
        table, now = self.table, self.context.now
        stopped = table.clock.counted_to(now, self.quiet_hours) if table.clock else table.stopped_clock
        self.record(pause)
        self.table = replace(
            table, pause=pause, clock=None, stopped_clock=stopped, closes_at=now + PAUSE_LIFE
        )

    def unpause(self) -> None:
        self.record(Resumed(self.context.actor))
        self.table = replace(self.table, pause=None, closes_at=None, nudge_at=None)

    def _keep_for_the_encore(self) -> None:
        """Show the rehearsals that were never performed, unless that would give away a secret card."""
        for number, seat in enumerate(self.table.seats, self.table.prompt + 1):
            card = self.game.drawn_ahead.get(seat.colour)
            if seat.rehearsal and seat.encore and card and not post_of(card):
                answer = Extra(seat.holder, seat.rehearsal, length=0, picture=False)
                self.record(Revealed(number, card, seat.colour, (answer,), encore=True))
                self.change_seat(seat.colour, rehearsal=None)

    def end(self, ending: Ended) -> None:
        self.reveal()
        if ending.winner:
            self._keep_for_the_encore()
        for seat in self.table.seats:
            self.hand_back_rehearsal(seat)
        self.hand_back_secrets(lambda secret: secret.stage == "unseen")
        self.record(ending)
        self.table = replace(self.table, nudge_at=None, offer_terms={}, next_wordings={})
        self.table = replace(
            self.table,
            ending=ending,
            prompt=self.table.prompt + 1,
            clock=None,
            pause=None,
            closes_at=None,
            offers={},
        )
