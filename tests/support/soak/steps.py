"""One step: something happens, the bot gets a few seconds to catch up, and then every check runs."""

from collections import Counter, deque
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from tests.support.soak.checks import Checks
from tests.support.soak.games import WatchedGames
from tests.support.soak.inbox import Inbox
from tests.support.soak.server import Server
from tests.support.soak.texts import Texts

_MOST_RETRIES = 20
# The bot tries again at least every four minutes.
_AFTER_AN_OUTAGE = 250


@dataclass
class Step:
    # The games that it is about, and the person who does it.
    addressed: list
    by: int | None = None
    # What Discord does wrong meanwhile: "failing", "not acknowledging", "refusing pictures", "unavailable",
    # or "about to refuse" a message, which turns to "refusing" when it does.
    trouble: str | None = None
    # Whether anyone may do it, even someone who is barred: leaving, withdrawing, one's own settings.
    open_to_all: bool = False
    time_passed: bool = False
    # Who was timed out when it began. That may lapse before it ends.
    timed_out: set = field(default_factory=set)
    written: list = field(default_factory=list)


class Steps:
    def __init__(self, party, schedule):
        self.party, self.schedule, self.figures = party, schedule, Counter()
        self.server, self.games = Server(party), WatchedGames(party)
        self.inbox, self.texts = Inbox(party.env), Texts()
        # Buttons that belong to no game.
        self.loose_buttons = []
        self._latest, self._last_written = deque(maxlen=30), []
        self.checks = Checks(self.server, self.games, self.inbox, self.texts, self.figures)
        self.current = self.trouble = self._begin_trouble = None

    @contextmanager
    def under(self, trouble, begin):
        """`begin` sets the trouble going anew for each step."""
        self.trouble, self._begin_trouble = trouble, begin
        yield
        self.trouble = self._begin_trouble = None

    @asynccontextmanager
    async def step(self, label, addressed, by=None, **details):
        step = self.current = Step(
            list(addressed), by, self.trouble, timed_out=self.server.timed_out(), **details
        )
        self.figures["steps"] += 1
        numbers = [game.stored.number for game in step.addressed]
        self._latest.append(f"{self.figures['steps']}: {label}, games {numbers}, by {by}, {self.trouble}")
        self.party.env.backend.transcript.clear()
        for game in self.games:
            game.begin_step()
        if self._begin_trouble:
            self._begin_trouble()
            await self.party.env.settle()
        yield step
        if self.party.strict.view.unavailable:
            await self._end_outage(step)
        await self._catch_up(step)
        step.written = self._last_written = self.inbox.take_new()
        for button in (button for written in step.written for button in written.new_buttons):
            game = self.games.by_id.get(button.game_id)
            (game.buttons if game else self.loose_buttons).append(button)
        await self.checks.after(step)

    def account(self):
        """For a failure's report."""
        messages = (
            f"to {written.reader or 'all'}: {written.message!r:.300}" for written in self._last_written
        )
        return "\n".join(["The last steps:", *self._latest, "The last messages:", *messages])

    async def _end_outage(self, step):
        await self.party.wait(seconds=5)
        self.party.strict.view.make_available()
        await self.party.wait(seconds=_AFTER_AN_OUTAGE if step.time_passed else 5)
        step.time_passed = True

    async def _catch_up(self, step):
        await self.games.reload()
        for _ in range(_MOST_RETRIES):
            # An ending that has found nobody is tried again only after hours.
            owing = [game for game in self.games if game.stored.owes_messages]
            if not any(step.trouble or not (game.table.ending and game.table.unreachable) for game in owing):
                break
            step.time_passed = True
            await self.party.wait(seconds=3)
            await self.games.reload()
        self.party.strict.heal()
