"""The stored games, followed from step to step by reading only what has changed."""

from collections import defaultdict
from datetime import UTC, datetime

from sqlalchemy import bindparam, select

from bot.engine.events import ActivityDrawn, Graded, Moved, Passed, Rolled
from bot.storage import codec
from bot.storage.models import events, games
from bot.table.events import Ended, Left, PassedOver, Paused, Performed, Swapped
from bot.table.position import Position

_MARKS = select(*games.c["id", "version", "changes", "send_at", "table_channel_id"]).order_by(games.c.number)
_EVENTS_SINCE = (
    select(events.c.at, events.c.events)
    .where(events.c.game_id == bindparam("game"), events.c.version > bindparam("seen"))
    .order_by(events.c.version)
)


class WatchedGame:
    def __init__(self, stored, *, age_restricted):
        self.id, self.stored = stored.id, stored
        self.age_restricted, self.posts = age_restricted, {}
        # As it was when the step began, and what has happened since.
        self.before, self.new_events = stored, []
        # The same events, each with its time: all, and the step's.
        self.dated, self.newly_dated = [], []
        self._posts_before = {}
        self.events, self.position, self._unused = [], Position({}), None
        # How many activity cards have been drawn, and how many of those are done with.
        self.drawn = self.done_with = 0
        # The texts of the grade cards that each user has held, and of those that have been played.
        self.held, self.read_out = defaultdict(set), set()
        # Wherever it has been played, or had its lobby.
        self.channels = set()
        # Every button that it has ever shown, each with its message.
        self.buttons = []
        self.laughers, self.followers = set(), set()
        self.ending_posted = False
        # Its channel was lost while the bot was down.
        self.lost_unnoticed = False
        # The prompt whose buttons were deleted while the bot was down, until it has some again.
        self.deleted_unnoticed = None
        # The latest prompt during which a Delete was missed. Any edit can find it, and bring buttons back.
        self.missed_a_delete_at = None

    @property
    def table(self):
        return self.stored.table

    @property
    def changed(self):
        return self.stored.version != self.before.version

    @property
    def found_a_delete(self):
        """Whether it has only hidden words. Anyone's look can find a Delete that was missed."""
        hidden, before = (sum(p.hidden for p in each.values()) for each in (self.posts, self._posts_before))
        # One Delete can hide several posts, which leaves a version over for a new one.
        words, words_before = ({p.text for p in each.values()} for each in (self.posts, self._posts_before))
        return (
            words <= words_before
            and hidden > before
            and self.stored.version - self.before.version <= hidden - before
        )

    @property
    def may_have_got_its_buttons_back(self):
        is_same_wait = self.missed_a_delete_at == self.before.table.prompt == self.table.prompt
        return is_same_wait and all(isinstance(event, Paused) for event in self.new_events)

    @property
    def was_acted_on(self):
        return self.changed and not self.found_a_delete

    @property
    def waiting_user(self):
        return self.stored.user_of(self.table.waiting_for.holder) if self.table.waiting_for else None

    @property
    def seated_users(self):
        """A finished game keeps the seat of someone who has been forgotten."""
        return list(filter(None, (self.stored.user_of(seat.holder) for seat in self.table.humans)))

    def knows(self, user_id):
        """Whether they have taken part or laughed, or have had a message from it."""
        was_written_to = any(button.reader == user_id for button in self.buttons)
        return bool(self.stored.number_of(user_id)) or user_id in self.laughers or was_written_to

    def place_of(self, activity):
        """Which of the game's activities has this number, counted from 1."""
        return [each.number for each in self.table.activities].index(activity) + 1

    def begin_step(self):
        self.before, self.new_events = self.stored, []
        self.newly_dated, self._posts_before = [], self.posts

    def take_in(self, dated, cards):
        new_events = [event for _, event in dated]
        self.dated += dated
        self.newly_dated += dated
        for event in new_events:
            self._replay(event)
            if isinstance(event, Graded):
                self.read_out.add(cards.texts[event.wording or event.card.id])
        self.events += new_events
        self.new_events += new_events
        if game := self.table.game:
            assert self.position.pieces == game.pieces, "the events do not give the position"
            pack = [*game.grades, *(card for hand in game.hands.values() for card in hand)]
            assert len(pack) == len(set(pack)) == 32, "a grade card was lost or doubled"
            ahead = list(game.drawn_ahead.values())
            assert len(ahead) == len(set(ahead) - set(game.activities)), "an activity card is held twice"
            for seat in self.table.seats:
                # A computer's hand is nobody's to see.
                self.held[self.stored.user_of(seat.holder) or "nobody"].update(
                    cards.texts[self.table.wordings.get(card.id, card.id)]
                    for card in game.hands.get(seat.colour, ())
                )

    def _replay(self, event):
        """Each roll is used once, and each performance graded once."""
        if isinstance(event, Rolled | Performed):
            self._unused = event
        elif isinstance(event, Moved | Passed | Graded):
            needed = Performed if isinstance(event, Graded) else Rolled
            assert isinstance(self._unused, needed), "applied twice"
            self._unused = None
        if isinstance(event, Moved | Graded):
            assert self.position.pieces[event.player][event.move.piece - 1] == event.move.origin
        if isinstance(event, ActivityDrawn):
            # A card that was withdrawn leaves no other event.
            self.done_with, self.drawn = self.drawn, self.drawn + 1
        elif (
            isinstance(event, Graded | Swapped | PassedOver | Ended)
            or (isinstance(event, Performed) and not event.has_post)
            or (isinstance(event, Left) and event.colour == self.position.turn)
        ):
            self.done_with = self.drawn
        self.position = self.position.after(event)


class WatchedGames:
    """Iterates over them, oldest first."""

    def __init__(self, party):
        self._party, self._marks, self.by_id = party, {}, {}

    def __iter__(self):
        return iter(list(self.by_id.values()))

    @property
    def open(self):
        return [game for game in self if not game.table.ending]

    def of_series(self, game):
        return [each for each in self if each.stored.series == game.stored.series]

    def earlier_in_series(self, game):
        return [each for each in self.of_series(game) if each.stored.number < game.stored.number]

    async def reload(self):
        stores = self._party.bot.stores
        for mark in await stores.database.rows(_MARKS):
            if self._marks.get(mark.id) == mark:
                continue
            seen = self._marks[mark.id].version if mark.id in self._marks else -1
            self._marks[mark.id] = mark
            stored = await stores.games.load(mark.id)
            if mark.id not in self.by_id:
                restricted = self._party.strict.view.is_age_restricted(stored.channel_id)
                self.by_id[mark.id] = WatchedGame(stored, age_restricted=restricted)
            game = self.by_id[mark.id]
            game.stored, game.posts = stored, await stores.posts.of_game(mark.id)
            game.channels |= {stored.channel_id, stored.home_channel_id}
            if stored.version != seen:
                rows = await stores.database.rows(_EVENTS_SINCE, {"game": mark.id, "seen": seen})
                dated = [
                    (datetime.fromtimestamp(at, UTC), event)
                    for at, batch in rows
                    for event in codec.EVENTS.load(batch)
                ]
                game.take_in(dated, await stores.decks.card_set(stored.card_set))
