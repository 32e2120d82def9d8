"""One step: something happens, the bot gets a few seconds to catch up, and then every check runs."""

import asyncio
import math
from collections import Counter, deque
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from simcord import _settlement
from sqlalchemy import func, select

from bot.storage.models import subscriptions
from tests.support.soak.checks import Checks
from tests.support.soak.games import WatchedGames
from tests.support.soak.inbox import Inbox
from tests.support.soak.occasions import expect
from tests.support.soak.server import Server
from tests.support.soak.texts import Texts

_MOST_RETRIES = 20
_LAST_RETRY = select(func.max(subscriptions.c.due_at)).where(subscriptions.c.tries > 0)
# The bot tries again at least every four minutes.
_AFTER_AN_OUTAGE = 250
_FELT_IN_REQUESTS = "failing", "not acknowledging"

expect(*(f"requests {trouble}" for trouble in _FELT_IN_REQUESTS), "outages")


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
    was_down: bool = False
    began: datetime | None = None
    # Who was timed out when it began. That may lapse before it ends.
    timed_out: set = field(default_factory=set)
    written: list = field(default_factory=list)
    # The texts that were withdrawn while others tapped.
    withdrawn_meanwhile: list = field(default_factory=list)


def _was_made_to_fail(request):
    is_late_reply = request.status == 404 and request.path.startswith("/interactions/")
    return is_late_reply or request.status is None or request.status >= 500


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
            list(addressed),
            by,
            self.trouble,
            began=self.party.env.now(),
            timed_out=self.server.timed_out(),
            **details,
        )
        self.figures["steps"] += 1
        numbers = [game.stored.number for game in step.addressed]
        self._latest.append(f"{self.figures['steps']}: {label}, games {numbers}, by {by}, {self.trouble}")
        self.party.env.backend.transcript.clear()
        self.party.env.backend.http_requests.clear()
        self.party.strict.requests.clear()
        for game in self.games:
            game.begin_step()
        if self._begin_trouble:
            self._begin_trouble()
            await self.party.env.settle()
        yield step
        if self.party.strict.view.unavailable:
            await self._end_outage(step)
        await self._catch_up(step)
        if step.trouble in _FELT_IN_REQUESTS:
            self.figures[f"requests {step.trouble}"] += sum(
                map(_was_made_to_fail, self.party.strict.requests)
            )
        step.written = self._last_written = self.inbox.take_new()
        for button in (button for written in step.written for button in written.new_buttons):
            game = self.games.by_id.get(button.game_id)
            (game.buttons if game else self.loose_buttons).append(button)
        await self.checks.after(step)

    async def a_moment(self):
        """Let the bot get some of the way with what it is doing."""
        await (self.schedule.pause("person") if self.schedule else asyncio.sleep(0))

    def move_clock(self, seconds):
        """Set off the timers of the next seconds, and do not wait for what they start."""
        self.party.env.backend.advance_clock(seconds)
        _settlement._run_due_virtual_callbacks(self.party.env._settlement_state(), math.inf)

    def account(self):
        """For a failure's report."""
        messages = (
            f"to {written.reader or 'all'}: {written.message!r:.300}" for written in self._last_written
        )
        requests = (f"{each.method} {each.path}: {each.status}" for each in self.party.strict.requests[-40:])
        return "\n".join(
            ["The last steps:", *self._latest, "Its requests:", *requests, "The last messages:", *messages]
        )

    async def _end_outage(self, step):
        self.figures["outages"] += 1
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
        if step.trouble == "failing":
            await self._wait_for_a_digests_retry(step)

    async def _wait_for_a_digests_retry(self, step):
        """Until then the bot does not know of one whose answer was lost."""
        [[due_at]] = await self.party.bot.stores.database.rows(_LAST_RETRY)
        if due_at:
            step.time_passed = True
            await self.party.wait(seconds=max(0, due_at - self.party.env.now().timestamp()) + 1)
            await self.games.reload()
