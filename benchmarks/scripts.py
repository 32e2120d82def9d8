"""Scripted people: when each kind picks up the phone, and what they tap then."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from bot.engine.strategy import best_move
from bot.table.clock import QuietHours, after_waking, is_quiet
from tests.support.party import Party, Seen

# They live in a Danish game's default zone. Their night is two hours shorter than its quiet hours.
ZONE = ZoneInfo("Europe/Copenhagen")
NIGHT = QuietHours(ZONE.key, time(23), time(7))
_HOUR = timedelta(hours=1)
_FUNNY = 0.5
_ANSWER = "Jeg gjorde det kun, fordi naboens kat så på, og den har aldrig været imponeret før."
# In the order in which they are tapped. A judge's 😂 is gone once the grade is given.
_TURN = ("roll", "move", "answer", "hand", "grade")
_OFFERS = ("laugh", *_TURN, "without", "prepare", "rehearse", "metoo", "next")
# On an ending, on the call to a rematch, and on the nudge to its host.
_TO_A_REMATCH = ("rematch", "join", "start")
_IN_THE_THREAD = ("laugh", "metoo")
# These lead to something new each time, though their id stays the same.
_ONCE_A_MESSAGE = ("rehearse", "next")
# The notifications that their buttons do not tell apart, by the emoji that they begin with.
_KINDS_BY_MARK = {
    "⏰": "reminders",
    "🪑": "the start",
    "🃏": "the start",
    "🏆": "the ending",
    "📬": "unused answers",
    "👀": "the start",
    "🔁": "rematches",
}


@dataclass(frozen=True)
class Habits:
    name: str
    # From seeing a notification to acting on it.
    hours_to_come: tuple[float, float]
    # Waking hours between looks at the thread. Those who have none never open it.
    hours_between_looks: tuple[float, float] | None = None
    share_acted_on: float = 1
    plays: bool = True


KEEN = Habits("keen", (0, 1.5), hours_between_looks=(3, 8))
NOTIFIED = Habits("notified", (2, 8))
ABSENT = Habits("absent", (2, 8))
FOLLOWER = Habits("follower", (2, 8), share_acted_on=0.5, plays=False)
# They read nothing but the digests in the channel.
READER = Habits("reader", (2, 8), share_acted_on=1 / 3, plays=False)


def day_of(moment: datetime) -> date:
    return moment.astimezone(ZONE).date()


def is_digest(message: Seen) -> bool:
    """Whether it is a day's digest, for a person or for the channel."""
    is_offer = bool({"laugh", "metoo", "without"} & set(message.actions))
    return is_offer and message.first_line.startswith(("😂", "🎭", "⏳"))


@dataclass
class Tally:
    habits: Habits
    answers: int = 0
    laughs: int = 0
    # By what they ask for. One that arrives without a sound counts too, since the person acts on it.
    notifications: Counter[str] = field(default_factory=Counter)
    with_sound: int = 0
    # The days on which they were offered something to write or to laugh at.
    days_with_offers: set[date] = field(default_factory=set)


class Person:
    """Takes every offer to write, laughs at half of the answers, makes the best move, grades at random."""

    def __init__(self, party: Party, name: str, habits: Habits, seed: int) -> None:
        self.member, self.habits, self.tally = party.add_member(name), habits, Tally(habits)
        self.silent_from: datetime | None = None
        self._party, self._random = party, Random(f"{seed} {name}")
        self._unread: list[Seen] = []
        self._comes_at = self._looks_at = None
        self._is_here = False
        self._dealt_with: set[object] = set()
        self._read_up_to, self._prompt_last_seen = 0, None

    @property
    def next_visit(self) -> datetime | None:
        moment = min(filter(None, (self._comes_at, self._looks_at)), default=None)
        return None if moment is None or self.is_silent(moment) else moment

    def is_silent(self, moment: datetime) -> bool:
        return self.silent_from is not None and moment >= self.silent_from

    def new_tally(self) -> Tally:
        self.tally = Tally(self.habits)
        return self.tally

    def notify(self, message: Seen) -> None:
        """Take a DM or a mention. One that comes while they are tapping is acted on at once."""
        if not (self._is_here and message.silent):
            self.tally.notifications[_kind_of(message)] += 1
            self.tally.with_sound += not message.silent
        self.see(message)

    def see(self, message: Seen) -> None:
        """Decide whether to act on a message, and when."""
        now = self._party.env.now()
        if not is_quiet(now, NIGHT):
            self._note_offers(message)
        if self._is_here or self._random.random() < self.habits.share_acted_on:
            self._unread.append(message)
            moment = after_waking(now, timedelta(0), NIGHT) + self._hours(self.habits.hours_to_come)
            if is_quiet(moment, NIGHT):
                moment = after_waking(moment, self._hours((0, 1)), NIGHT)
            self._comes_at = self._comes_at or moment

    def plan_a_look(self) -> None:
        if hours := self.habits.hours_between_looks:
            self._looks_at = after_waking(self._party.env.now(), self._hours(hours), NIGHT)

    async def visit(self, *, wants_a_rematch: bool) -> None:
        """Act on every unread notification. The keen also read what is new in the thread."""
        self._is_here = True
        actions = _OFFERS + _TO_A_REMATCH * (wants_a_rematch and self.habits.plays)
        await self._read_notifications(actions)
        if self.habits.hours_between_looks:
            await self._read_thread()
            await self._read_notifications(actions)
        self._is_here, self._comes_at = False, None
        self.plan_a_look()

    async def _read_notifications(self, actions: tuple[str, ...]) -> None:
        while self._unread:
            await self._take_offers(self._unread.pop(0), actions)

    async def _read_thread(self) -> None:
        """If the game has not moved since their last look, they also see whether the menu lets it go on."""
        party = self._party
        for message in party.said(party.thread):
            if message.id > self._read_up_to:
                self._read_up_to = message.id
                await self._take_offers(message, _IN_THE_THREAD)
        table = await party.table()
        prompt = party.game_id, table.prompt
        if prompt == self._prompt_last_seen and table.game and not table.ending:
            menu = party.private(await party.click(self.member, party.with_button("menu"), "menu"))
            await self._take_offers(menu, ("without",))
        self._prompt_last_seen = prompt

    async def _take_offers(self, message: Seen, actions: tuple[str, ...]) -> None:
        """Tap through a message, which a tap may change, and through the private replies."""
        self._note_offers(message)
        while offer := next((id for action in actions for id in self._open(message, action)), None):
            self._dealt_with.add(_key(message, offer))
            if chosen := await self._choose(message, offer):
                for reply in await self._tap(message, chosen):
                    await self._take_offers(reply, _OFFERS)

    async def _choose(self, message: Seen, offer: str) -> str | None:
        """The button to tap for an offer, if any."""
        _, action, *arguments = offer.split(":")
        if action == "laugh":
            stores, (game_id, post) = self._party.bot.stores, map(int, arguments)
            answer = (await stores.posts.of_game(game_id))[post]
            is_own = (await stores.games.load(game_id)).user_of(answer.author) == self.member.id
            return offer if not is_own and self._random.random() < _FUNNY else None
        if action == "move":
            piece = best_move((await self._party.table()).game).piece
            return f"{offer.rpartition(':')[0]}:{piece}"
        if action == "grade":
            return self._random.choice([id for id in message.ids if id.split(":")[1] == action])
        return offer

    async def _tap(self, message: Seen, custom_id: str) -> list[Seen]:
        """Tap a button, and fill in the form if it opens one. Returns the private replies."""
        party, action = self._party, custom_id.split(":")[1]
        index = [id for id in message.ids if id.split(":")[1] == action].index(custom_id)
        result = await party.click(self.member, message, action, index)
        self.tally.laughs += action == "laugh"
        if result.modal:
            result = await party.submit(self.member, result, text=_ANSWER)
            self.tally.answers += 1
        return [reply for reply in party.replies(result) if reply.ephemeral]

    def _open(self, message: Seen, action: str) -> list[str]:
        """The buttons of one kind that they have not tapped or passed over."""
        ids = (id for id in message.ids if id.split(":")[1] == action)
        return [id for id in ids if _key(message, id) not in self._dealt_with]

    def _note_offers(self, message: Seen) -> None:
        # Only a digest has `next` for certain because there is a card to rehearse.
        offers = ("answer", "prepare", "rehearse", "metoo", "laugh", *["next"] * is_digest(message))
        if any(self._open(message, action) for action in offers):
            self.tally.days_with_offers.add(day_of(self._party.env.now()))

    def _hours(self, between: tuple[float, float]) -> timedelta:
        return self._random.uniform(*between) * _HOUR


def _key(message: Seen, custom_id: str) -> object:
    """What makes two buttons the same offer. The choices of one prompt are."""
    parts = custom_id.split(":")
    return (message.id, custom_id) if parts[1] in _ONCE_A_MESSAGE else tuple(parts[:4])


def _kind_of(message: Seen) -> str:
    actions = set(message.actions)
    if kind := _KINDS_BY_MARK.get(message.first_line.removeprefix("-# ")[:1]):
        return kind
    if actions & {"grade", "hand"}:
        return "calls to judge"
    if actions & set(_TURN):
        return "calls to move or perform"
    if is_digest(message):
        return "digests"
    return "grades" if "next" in actions else "others"
