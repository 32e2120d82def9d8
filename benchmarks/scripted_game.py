"""One whole game of scripted people, through the real cogs on the simulated Discord, in simulated time."""

import asyncio
import os
from collections import Counter
from contextlib import chdir
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from pathlib import Path
from random import Random

import simcord

from benchmarks.scripts import ABSENT, FOLLOWER, KEEN, NOTIFIED, ZONE, Person, Tally, day_of
from tests.support.party import Party, Seen, party_in, quick_bot
from tests.support.pictures import blank_pictures
from tests.support.simulator_speed import quicker_simcord

_PLAYERS = {"Asta": KEEN, "Bent": KEEN, "Clara": NOTIFIED, "Dan": NOTIFIED, "Max": ABSENT}
_FOLLOWERS = dict.fromkeys(("Finn", "Gry", "Hans", "Ida", "Jens"), FOLLOWER)
_LONGEST_GAME = timedelta(days=60)
# The bot's sweep comes a moment after the time that it is due.
_MOMENT = timedelta(seconds=2)


@dataclass
class Played:
    began: datetime
    ended: datetime
    # When each answer first stood in the thread.
    answered_at: list[datetime] = field(default_factory=list)
    # By the name of the habits of whoever the game waited for, or "silent".
    waited: Counter[str] = field(default_factory=Counter)
    tallies: list[Tally] = field(default_factory=list)


def play(folder: Path, seed: int) -> Played:
    """Play on a new bot with the default settings. It changes the process's environment and folder."""
    for name in [name for name in os.environ if name.startswith("SPASMAGER_")]:
        del os.environ[name]
    os.environ["SPASMAGER_DATABASE_URL"] = f"sqlite:///{folder / f'{seed}.db'}"
    with chdir(folder), quicker_simcord(), blank_pictures():
        return asyncio.run(_play(seed))


async def _play(seed: int) -> Played:
    async with simcord.run(quick_bot()) as env, party_in(env, seed) as party:
        return await _Game(party, seed).play()


class _Game:
    def __init__(self, party: Party, seed: int) -> None:
        self._party, self._env, self._random = party, party.env, Random(seed)
        people = (Person(party, name, habits, seed) for name, habits in (_PLAYERS | _FOLLOWERS).items())
        self._people = {person.member.id: person for person in people}
        self._answers: dict[str, datetime] = {}
        self._waited: Counter[str] = Counter()

    async def play(self) -> Played:
        await self._wait_until(self._some_time(days_ahead=1))
        await self._start()
        began = self._env.now()
        while not (await self._party.table()).ending:
            if self._env.now() - began > _LONGEST_GAME:
                raise RuntimeError(f"The game does not end: {self._party.last}")
            await self._go_on()
        ended, tallies = self._env.now(), [person.tally for person in self._people.values()]
        # Followers may be told of the end only the next morning.
        await self._party.wait(hours=12)
        return Played(began, ended, [*self._answers.values()], self._waited, tallies)

    async def _start(self) -> None:
        party, people = self._party, self._people.values()
        players = [person.member for person in people if person.habits is not FOLLOWER]
        host, *guests = self._random.sample(players, len(players))
        lobby = await party.open(*guests, host=host, language="da")
        self._env.backend.subscribers.append(self._on_event)
        for person in people:
            person.plan_a_look()
            if person.habits is FOLLOWER:
                await party.click(person.member, lobby, "follow")
            elif person.habits is ABSENT:
                person.silent_from = self._some_time(days_ahead=1)
        await party.click(host, lobby, "start")

    async def _go_on(self) -> None:
        """Let the next person come; or let time pass until they do, or until the bot has something due."""
        now, stored = self._env.now(), await self._party.stored()
        coming = [person for person in self._people.values() if person.next_visit]
        person = min(coming, key=lambda person: person.next_visit)
        if person.next_visit <= now:
            await person.visit()
            return
        due = stored.table.due_at, await self._party.bot.stores.subscriptions.next_due()
        await self._wait_until(min(person.next_visit, *(max(at, now) + _MOMENT for at in due if at)))
        awaited = self._people[stored.user_of(stored.table.waiting_for.holder)]
        # From the call that they never answer, though they may fall silent only after it.
        is_gone = awaited.habits is ABSENT and not awaited.next_visit
        self._waited["silent" if is_gone else awaited.habits.name] += (self._env.now() - now).total_seconds()

    def _on_event(self, event: str, payload: dict) -> None:
        if event != "MESSAGE_CREATE":
            return
        backend, channel_id = self._env.backend, int(payload["channel_id"])
        message = Seen(self._env, backend.get_message(channel_id, int(payload["id"])))
        recipients = backend.get_channel(channel_id).recipient_ids
        for user_id in self._people.keys() & {*recipients, *message.pinged}:
            self._people[user_id].notify(message)
        for custom_id in () if recipients else message.ids:
            if custom_id.startswith("spasmager:laugh:"):
                self._answers.setdefault(custom_id, self._env.now())

    def _some_time(self, days_ahead: int) -> datetime:
        """Between 9 and 21 o'clock."""
        morning = datetime.combine(day_of(self._env.now()) + timedelta(days=days_ahead), time(9), ZONE)
        return morning + timedelta(hours=self._random.uniform(0, 12))

    async def _wait_until(self, moment: datetime) -> None:
        await self._party.wait(seconds=(moment - self._env.now()).total_seconds() + 0.001)
