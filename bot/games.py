"""Every change to a game goes through `Games`: load, decide, store."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random, SystemRandom

from bot.engine.events import ActivityDrawn, Graded
from bot.settings import Settings
from bot.storage.game_store import Change
from bot.storage.records import Claim, Lease, StoredGame, Submission
from bot.storage.stores import Stores
from bot.table import lobby
from bot.table.actions import AnyAction, Offer, Resume, Start, Tick
from bot.table.decide import Decision, decide
from bot.table.draft import NOBODY, Context
from bot.table.notices import Lobby, RematchCall
from bot.table.secrets import post_of
from bot.table.state import Setup, Table


@dataclass(frozen=True)
class Person:
    """Someone on Discord. `guild_id` is the server they act from, and `manager` holds only there."""

    user_id: int
    name: str
    guild_id: int | None = None
    manager: bool = False
    # Theirs, where we have it.
    language: str | None = None


@dataclass(frozen=True)
class Venue:
    """A channel to play in, and whether a thread can be made there."""

    guild_id: int
    channel_id: int
    threads: bool = False

    @property
    def channels(self) -> tuple[int, int | None]:
        return self.channel_id, None if self.threads else self.channel_id


class Games:
    def __init__(self, stores: Stores, settings: Settings, now: Callable[[], datetime]) -> None:
        self._stores = stores
        self._limits = settings.max_games_per_server, settings.max_games_per_host
        self.now = now
        self.rng: Random = SystemRandom()

    async def create(
        self,
        venue: Venue,
        host: Person,
        setup: Setup,
        card_set: str,
        *,
        computers: int = 0,
        rematch_of: int | None = None,
    ) -> int:
        now, cards = self.now(), await self._stores.decks.card_set(card_set)
        table = lobby.open_lobby(setup, len(cards.grades), now, computers)
        names = {table.host: (host.user_id, host.name)}
        notices = (RematchCall(rematch_of), Lobby()) if rematch_of else (Lobby(),)
        languages = {host.user_id: host.language} if host.language else {}
        change = Change(
            Decision(table, (), notices), now, names, channels=venue.channels, languages=languages
        )
        return await self._stores.games.create(venue.guild_id, card_set, change, self._limits, rematch_of)

    async def act(
        self,
        game_id: int,
        action: AnyAction,
        person: Person | None = None,
        *,
        post: Submission | None = None,
        invitee: Person | None = None,
        venue: Venue | None = None,
        loaded: StoredGame | None = None,
        send_until: datetime | None = None,
        tapped: int | None = None,
        further_posts: Sequence[Submission] = (),
    ) -> StoredGame:
        """Apply an action, or raise `Refused`. Returns the record with its new table.

        `post` is the answer or comment that goes with the action, `invitee` is who an offer is for,
        and `venue` is where a game that has lost its channel resumes. Two more save round trips:
        `loaded` is the game as the caller has just seen it, and with `send_until` the caller promises
        to send what is owed, and may find the outbox already theirs in the record's `claim`.
        `tapped` is a message whose buttons the caller will see to, so that no sender does.
        `further_posts` are secret cards after the first.
        """
        while True:
            stored, loaded = loaded or await self._stores.games.load(game_id), None
            if isinstance(action, Tick) and stored.owes_messages:
                return stored
            numbers = _numbers(stored, person, invitee)
            actor = numbers[person] if person else NOBODY
            if isinstance(action, Offer) and invitee:
                action = replace(action, to=numbers[invitee])
            context = await self._context(stored, action, person, actor)
            decision = decide(stored.table, action, context)
            names = _new_names(stored, numbers, decision)
            number, author = decision.new_post or (None, NOBODY)
            change = Change(
                decision,
                context.now,
                names,
                {number - n: replace(each, author=author) for n, each in enumerate((post, *further_posts))}
                if post and number
                else {},
                [context.cards.fingerprints[card] for card in _texts_read_out(decision)],
                _new_channels(stored, action, venue),
                languages=_new_language(stored, person, actor, names),
                stale_posts=_stale_posts(stored.table, decision.table),
                tapped=tapped,
            )
            unchanged = decision.table == stored.table and not decision.notices and not change.posts
            if unchanged:
                return stored
            claim = _claim(stored, change, send_until) if send_until else None
            if await self._stores.games.save(stored, change, claim):
                if change.names:
                    # The caller will want to name whoever is new.
                    stored = replace(
                        stored, participants=(await self._stores.games.load(game_id)).participants
                    )
                queued = stored.queued + len(decision.notices)
                return replace(
                    stored,
                    table=decision.table,
                    queued=queued,
                    claim=claim,
                    has_stale_posts=bool(change.stale_posts),
                )

    async def _context(
        self, stored: StoredGame, action: AnyAction, person: Person | None, actor: int
    ) -> Context:
        cards = await self._stores.decks.card_set(stored.card_set)
        last_seen = {}
        if isinstance(action, Start):
            seen = await self._stores.games.last_seen(stored.guild_id)
            last_seen = {card: seen[mark] for card, mark in cards.fingerprints.items() if mark in seen}
        manager = person is not None and person.manager and person.guild_id == stored.guild_id
        preferences = {number: known.preferences for number, known in stored.participants.items()}
        return Context(self.now(), self.rng, cards, actor, manager, preferences, last_seen)


def _claim(stored: StoredGame, change: Change, until: datetime) -> Claim | None:
    """In the ordinary case nothing else is owed, and the record holds all that the messages need."""
    settled = stored.table_channel_id and not stored.table.unreachable and not change.names
    # Laughs are told of once, so the record must be read again after each message.
    settled = settled and not any(known.new_laughs for known in stored.participants.values())
    if stored.owes_messages or not settled or not change.decision.notices:
        return None
    return Claim(Lease(stored.id), until, change.owed(stored.queued))


def _texts_read_out(decision: Decision) -> list[str]:
    activities = [
        event.card
        for event in decision.events
        if isinstance(event, ActivityDrawn) and not post_of(event.card)
    ]
    return activities + [
        event.wording for event in decision.events if isinstance(event, Graded) and event.wording
    ]


def _stale_posts(before: Table, after: Table) -> list[int]:
    """While a rehearsed answer is judged, its message has the button that counts the sealed answers."""
    shown = before.performance
    same = (shown, before.open_activity) == (after.performance, after.open_activity)
    return [shown.post] if shown and shown.rehearsed and not same else []


def _new_language(
    stored: StoredGame, person: Person | None, actor: int, names: Mapping[int, object]
) -> dict[int, str]:
    known = stored.participants.get(actor)
    is_news = known.language != person.language if known and person else actor in names
    return {person.user_id: person.language} if person and person.language and is_news else {}


def _numbers(stored: StoredGame, *people: Person | None) -> dict[Person, int]:
    """Each person's number in the game; someone new gets the next free one."""
    numbers = {known.user_id: number for number, known in stored.participants.items()}
    for person in filter(None, people):
        numbers.setdefault(person.user_id, max(*stored.participants, *numbers.values()) + 1)
    return {person: numbers[person.user_id] for person in filter(None, people)}


def _new_names(
    stored: StoredGame, numbers: Mapping[Person, int], decision: Decision
) -> dict[int, tuple[int, str]]:
    names = {}
    for person, number in numbers.items():
        if known := stored.participants.get(number):
            # A DM knows no nickname.
            store = person.guild_id == stored.guild_id and known.name != person.name
        else:
            # An onlooker who only asks for the board leaves no trace.
            store = bool(decision.events or decision.new_post or decision.table.seat_of(number))
        if store:
            names[number] = person.user_id, person.name
    return names


def _new_channels(
    stored: StoredGame, action: AnyAction, venue: Venue | None
) -> tuple[int, int | None] | None:
    if not (isinstance(action, Resume) and stored.table.unreachable and venue):
        return None
    # A game under way carries on right where it was resumed.
    return replace(venue, threads=venue.threads and stored.table.game is None).channels
