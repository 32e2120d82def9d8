"""Everything about one game. It is stored as it stands, so the field names are a format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from bot.engine.board import Board
from bot.engine.cards import GradeCard
from bot.engine.game import Game, Phase
from bot.engine.variant import Variant
from bot.table.clock import DAYS_LIMIT, Clock
from bot.table.events import Ended, Extra, Paused, Performed
from bot.table.position import Position, Trail

Pace = Literal["days", "live"]
Status = Literal["lobby", "playing", "paused", "over"]
ChannelFault = Literal["no-access", "locked", "deleted", "removed", "purged", "no-embeds"]
Outcome = Literal["stand-in", "seat", "card", "ended"]


@dataclass(frozen=True)
class Setup:
    variant: Variant
    board: Board
    pace: Pace
    language: str
    limit: timedelta | None
    deck: str
    # Its channel was age-restricted when it was opened.
    age_restricted: bool = False
    # A live game whose players are in one room.
    together: bool = False
    # Of a live game: the limit that it had, and gets again, over days.
    days_limit: timedelta | None = DAYS_LIMIT
    # Whether the channel above its thread gets a digest.
    channel_digest: bool = True


@dataclass(frozen=True)
class Seat:
    """A place at the table. `holder` is a participant's number in this game, or negative for a computer."""

    holder: int
    colour: str
    youngest: bool = False
    away: bool = False
    # The post with the answer to the card that they have drawn ahead.
    rehearsal: int | None = None
    # The number of the prompt at which their recap begins.
    acted: int = 0
    # The rehearsal's form said that it can be shown in the encore.
    encore: bool = False

    @property
    def computer(self) -> bool:
        return self.holder < 0


@dataclass(frozen=True)
class Activity:
    """A card that was drawn, under the number of its first prompt, and others' answers to it."""

    number: int
    card: str
    colour: str
    extras: tuple[Extra, ...] = ()
    sealed: bool = True


@dataclass(frozen=True)
class Secret:
    """An activity that a player has slipped into the game. Its text is in the post."""

    post: int
    author: int
    withdrawn: bool = False
    stage: Literal["unseen", "drawn", "graded"] = "unseen"

    @property
    def card(self) -> str:
        return f"s{self.post}"


@dataclass(frozen=True)
class OfferTerms:
    by: int
    lapses_at: datetime


@dataclass(frozen=True)
class Table:
    setup: Setup
    host: int
    seats: tuple[Seat, ...]
    # When an unstarted or paused game is closed.
    closes_at: datetime | None
    game: Game | None = None
    # Changes only when the wait does. A lobby's is 0.
    prompt: int = 0
    clock: Clock | None = None
    pause: Paused | None = None
    unreachable: ChannelFault | None = None
    ending: Ended | None = None
    trail: Trail = ()
    swapped: bool = False
    performance: Performed | None = None
    # The prompt under which the judge has left a comment.
    commented: int | None = None
    # By participant: the colour on offer to them, and the colour they once held.
    offers: Mapping[int, str] = field(default_factory=dict)
    former: Mapping[int, str] = field(default_factory=dict)
    # An offer that was stored in format 1 has none.
    offer_terms: Mapping[int, OfferTerms] = field(default_factory=dict)
    # When the host of a lobby that could start is nudged, or whoever is left in a game that waits.
    nudge_at: datetime | None = None
    # How often each cause that people can repeat has notified someone: see `Draft.may_notify`.
    notified: Mapping[str, int] = field(default_factory=dict)
    # Every card that was drawn, since it can be answered later too.
    activities: tuple[Activity, ...] = ()
    # Posts that answer no prompt count down from 0, so that their numbers are no prompt's.
    lowest_post: int = 0
    # By `cast_key`: who is {player} and who is {judge} on a card.
    casts: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    secrets: tuple[Secret, ...] = ()
    takes_secrets: bool = True
    # The text that each grade card has now; and by grade, the texts that come next.
    wordings: Mapping[str, str] = field(default_factory=dict)
    next_wordings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # How many times a prompt has been put in the thread, and by DM. Only the latest of each is live.
    thread_copy: int = 0
    dm_copy: int = 0
    # By number: what became of the prompts that their player did not answer.
    unanswered: Mapping[int, Outcome] = field(default_factory=dict)
    replayed: bool = False
    # The deck's cards that have left the game, since they were withdrawn after it took the deck.
    retired: tuple[str, ...] = ()
    # The present wait's clock while the game is paused.
    stopped_clock: Clock | None = None
    # The prompt since which the game has waited for the same person.
    waited_since: int = 0
    # Of a rematch: the people's seats at the end of the game before, under their numbers in this one.
    regulars: tuple[Seat, ...] = ()

    @property
    def status(self) -> Status:
        if self.ending:
            return "over"
        if self.pause:
            return "paused"
        return "playing" if self.game else "lobby"

    @property
    def humans(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.computer)

    @property
    def has_company(self) -> bool:
        """Whether enough people are there to play on: two, unless only one has a seat."""
        return sum(not seat.away for seat in self.humans) >= min(2, len(self.humans))

    @property
    def is_solo(self) -> bool:
        """Whether it is one person's game against computers."""
        return len(self.humans) == 1 and len(self.seats) > 1

    @property
    def is_watched(self) -> bool:
        """Whether the players are looking at the game as it goes, so that only a reminder needs a sound."""
        return self.setup.together or self.is_solo

    @property
    def holders(self) -> dict[str, int]:
        return {seat.colour: seat.holder for seat in self.seats}

    @property
    def waiting_for(self) -> Seat | None:
        return self.seat_at(self.game.waiting_for) if self.game and self.status == "playing" else None

    @property
    def due_at(self) -> datetime | None:
        moments = [self.clock.due_at] if self.clock else [self.closes_at, self.nudge_at]
        moments += [terms.lapses_at for terms in self.offer_terms.values()]
        return min(filter(None, moments), default=None)

    @property
    def open_activity(self) -> Activity | None:
        """The activity that is being performed or judged, while others' answers to it are sealed."""
        return self.activities[-1] if self.activities and self.activities[-1].sealed else None

    @property
    def position(self) -> Position:
        game = self.game
        if game is None:
            return Position({})
        if self.ending:
            return Position(game.pieces, trail=self.trail, winner=self.ending.winner)
        return Position(game.pieces, game.player, game.roll or None, self.trail, game.options.moves)

    def seat_of(self, participant: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.holder == participant), None)

    def seat_at(self, colour: str) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def asks(self, prompt: int | None) -> bool:
        """Whether this prompt is the one the game waits on right now."""
        return self.status == "playing" and prompt == self.prompt

    def waits_for(self, participant: int | None) -> bool:
        return self.waiting_for is not None and self.waiting_for.holder == participant

    def is_judging(self, participant: int | None) -> bool:
        return self.game is not None and self.game.phase is Phase.JUDGE and self.waits_for(participant)

    def is_performing(self, participant: int | None) -> bool:
        return self.game is not None and self.game.phase is Phase.PERFORM and self.waits_for(participant)

    def hand_of(self, participant: int | None) -> tuple[GradeCard, ...]:
        """A participant's grade cards. This is the only way from a hand to a message."""
        seat = self.seat_of(participant)
        return self.game.hands.get(seat.colour, ()) if seat and self.game and not self.ending else ()


def cast_key(card: str, colour: str) -> str:
    return f"{card} {colour}"
