"""Every change to a game goes through `Games`: load, decide, store."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random, SystemRandom
from typing import TypedDict, Unpack

from bot.engine.events import ActivityDrawn, Graded
from bot.settings import Settings
from bot.storage.game_store import Change
from bot.storage.records import Claim, Lease, Post, StoredGame
from bot.storage.stores import Stores
from bot.table import lobby
from bot.table.actions import AnyAction, Offer, Resume, Start, StartAlone, Tick
from bot.table.decide import Decision, decide
from bot.table.draft import NOBODY, Context
from bot.table.notices import Lobby, RematchCall
from bot.table.state import Seat, Setup
from bot.table.writing.secrets import post_of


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
    """A channel to play in. `threads` is whether a thread can be made there."""

    guild_id: int
    channel_id: int
    threads: bool = False
    is_thread: bool = False
    age_restricted: bool = False

    @property
    def channels(self) -> tuple[int, int | None]:
        return self.channel_id, None if self.threads else self.channel_id


class Details(TypedDict, total=False):
    """What can come with an action, and is stored beside the game's state."""

    # An answer, a comment or secret cards.
    posts: Sequence[Post]
    # Who an offer is for.
    invitee: Person
    # Where a game that has lost its channel resumes.
    venue: Venue
    # The deck that a lobby has from now on.
    card_set: str


class Games:
    def __init__(self, stores: Stores, settings: Settings, now: Callable[[], datetime]) -> None:
        self._stores = stores
        self._limits = settings.max_games_per_server, settings.max_games_per_host
        self.now = now
        # One for dice and cards, and one for games' ids and messages' nonces.
        self.rng: Random = SystemRandom()
        self.ids: Random = SystemRandom()

    async def create(
        self,
        venue: Venue,
        host: Person,
        setup: Setup,
        card_set: str,
        *,
        rematch_of: StoredGame | None = None,
    ) -> int:
        """Open a lobby, and return its id. A rematch has the computers of the game before, and its people."""
        now, cards = self.now(), await self._stores.decks.card_set(card_set)
        setup = replace(setup, age_restricted=venue.age_restricted)
        names, regulars = await self._carried_over(rematch_of, host) if rematch_of else ({}, ())
        names[lobby.FIRST_PARTICIPANT] = host.user_id, host.name
        computers = sum(seat.computer for seat in rematch_of.table.seats) if rematch_of else 0
        table = lobby.open_lobby(setup, len(cards.grades), now, computers, regulars)
        notices = (RematchCall(), Lobby()) if rematch_of else (Lobby(),)
        languages = {host.user_id: host.language} if host.language else {}
        change = Change(
            Decision(table, (), notices),
            now,
            names,
            channels=venue.channels,
            nonce=self._nonce(),
            languages=languages,
            in_thread=venue.is_thread,
        )
        # Random, so that a button from another database never finds a game in this one.
        game_id = self.ids.getrandbits(47) + 1
        await self._stores.games.create(game_id, venue.guild_id, card_set, change, self._limits, rematch_of)
        return game_id

    async def _carried_over(
        self, earlier: StoredGame, host: Person
    ) -> tuple[dict[int, tuple[int, str]], tuple[Seat, ...]]:
        """The ids and names that a rematch knows, of the players and the series' leaders; and those seats."""
        scores = (await self._stores.scores.of_series(earlier)).scores
        most = max((score.laughs for score in scores), default=0)
        leaders = [score.who for score in scores if score.wins or score.laughs == most > 0]
        names, regulars = {lobby.FIRST_PARTICIPANT: (host.user_id, host.name)}, []
        for who in dict.fromkeys([*(seat.holder for seat in earlier.table.humans), *leaders]):
            if user_id := earlier.user_of(who):
                number = lobby.FIRST_PARTICIPANT if user_id == host.user_id else len(names) + 1
                names.setdefault(number, (user_id, earlier.participants[who].name or ""))
                if seat := earlier.table.seat_of(who):
                    regulars.append(Seat(number, seat.colour, seat.youngest, seat.away))
        return names, tuple(regulars)

    async def act(
        self, game_id: int, action: AnyAction, person: Person | None = None, **details: Unpack[Details]
    ) -> StoredGame:
        """Apply an action, or raise `Refused`. Returns the game as it then is."""
        stored, _ = await self.act_and_claim(
            await self._stores.games.load(game_id), action, person, **details
        )
        return stored

    async def act_and_claim(
        self,
        stored: StoredGame,
        action: AnyAction,
        person: Person | None,
        send_until: datetime | None = None,
        **details: Unpack[Details],
    ) -> tuple[StoredGame, Claim | None]:
        """As `act`, on a game that has just been loaded, with fewer trips to the database.

        With `send_until` the caller promises to send what is owed, and may get the outbox in the same write.
        """
        while not (isinstance(action, Tick) and stored.owes_messages):
            change = await self._change(stored, action, person, details)
            decision = change.decision
            has_effect = (
                decision.notices
                or decision.hidden_posts
                or decision.dropped_posts
                or change.posts
                or change.card_set
            )
            if decision.table == stored.table and not (has_effect or _is_due_in_vain(stored, action)):
                break
            claim = _claim(stored, change, send_until) if send_until else None
            if not await self._stores.games.save(stored, change, claim):
                stored = await self._stores.games.load(stored.id)
            elif change.names or change.channels or change.card_set:
                return await self._stores.games.load(stored.id), None
            else:
                version, changes = stored.version + 1, stored.changes + 1
                queued = stored.queued + len(decision.notices)
                return replace(
                    stored, table=decision.table, queued=queued, version=version, changes=changes
                ), claim
        return stored, None

    async def _change(
        self, stored: StoredGame, action: AnyAction, person: Person | None, details: Details
    ) -> Change:
        invitee, venue = details.get("invitee"), details.get("venue")
        card_set = details.get("card_set") if details.get("card_set") != stored.card_set else None
        numbers = _numbers(stored, person, invitee)
        actor = numbers[person] if person else NOBODY
        if isinstance(action, Offer) and invitee:
            action = replace(action, to=numbers[invitee])
        context = await self._context(
            replace(stored, card_set=card_set or stored.card_set), action, person, actor
        )
        decision = decide(stored.table, action, context)
        names = _new_names(stored, numbers, decision)
        posts = {number: Post(*written) for number, written in decision.computer_posts.items()}
        if decision.new_post:
            first, author = decision.new_post
            given = enumerate(details.get("posts", ()))
            posts |= {first - n: replace(each, author=author) for n, each in given}
        return Change(
            decision,
            context.now,
            names,
            posts,
            [context.cards.fingerprints[card] for card in _texts_read_out(decision)],
            _new_channels(stored, action, venue),
            self._nonce(),
            languages=_new_language(stored, person, actor, names),
            card_set=card_set,
            in_thread=bool(venue and venue.is_thread),
        )

    def _nonce(self) -> str:
        return self.ids.randbytes(9).hex()

    async def _context(
        self, stored: StoredGame, action: AnyAction, person: Person | None, actor: int
    ) -> Context:
        cards = await self._stores.decks.card_set(stored.card_set)
        last_seen = {}
        if isinstance(action, Start | StartAlone):
            seen = await self._stores.games.last_seen(stored.guild_id)
            last_seen = {card: seen[mark] for card, mark in cards.fingerprints.items() if mark in seen}
        manager = person is not None and person.manager and person.guild_id == stored.guild_id
        preferences = {number: known.preferences for number, known in stored.participants.items()}
        return Context(self.now(), self.rng, cards, actor, manager, preferences, last_seen)


def _claim(stored: StoredGame, change: Change, until: datetime) -> Claim | None:
    """Take the outbox if nothing else is owed, and the loaded game holds all that the messages need."""
    settled = stored.table_channel_id and not (stored.table.unreachable or change.names or change.card_set)
    # Laughs are told of once, so the game must be read again after each message.
    settled = settled and not any(known.new_laughs for known in stored.participants.values())
    if stored.owes_messages or not settled or not change.decision.notices:
        return None
    return Claim(Lease(stored.id), until, change.owed(stored.queued))


def _is_due_in_vain(stored: StoredGame, action: AnyAction) -> bool:
    """Whether the sweep has come for a time that the game's state does not have, and would keep coming."""
    due_at = stored.table.due_at
    return isinstance(action, Tick) and stored.due_at != (due_at.timestamp() if due_at else None)


def _texts_read_out(decision: Decision) -> list[str]:
    activities = [
        event.card
        for event in decision.events
        if isinstance(event, ActivityDrawn) and not post_of(event.card)
    ]
    return activities + [
        event.wording for event in decision.events if isinstance(event, Graded) and event.wording
    ]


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
