"""Games in a row by scripted people, through the real cogs on the simulated Discord, in simulated time."""

import asyncio
import os
from collections import Counter
from contextlib import chdir
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

import discord
import simcord

from benchmarks.scripts import (
    ABSENT,
    FOLLOWER,
    KEEN,
    NOTIFIED,
    READER,
    ZONE,
    Person,
    Tally,
    day_of,
    is_digest,
)
from bot.table.lobby import starts_by_itself
from tests.support.party import Party, Seen, party_in, quick_bot
from tests.support.pictures import blank_pictures
from tests.support.simulator_speed import quicker_simcord

GAMES_IN_A_ROW = 3
_PLAYERS = {"Asta": KEEN, "Bent": KEEN, "Clara": NOTIFIED, "Dan": NOTIFIED, "Max": ABSENT}
_FOLLOWERS = dict.fromkeys(("Finn", "Gry", "Hans", "Ida", "Jens"), FOLLOWER)
_READERS = {f"Medlem {number}": READER for number in range(1, 21)}
_LONGEST_SERIES = timedelta(days=120)
# The bot's sweep comes a moment after the time that it is due.
_MOMENT = timedelta(seconds=2)


class SentDigest(NamedTuple):
    # "channel", "player" or "follower".
    to: str
    answers: int
    offers_a_card: bool


@dataclass
class Played:
    """One game, and all that happened from its lobby until the next game's."""

    opened: datetime
    tallies: list[Tally]
    is_rematch: bool
    # When everyone had joined a rematch who was there at the last game's end, if they all did.
    all_back: datetime | None = None
    began: datetime | None = None
    ended: datetime | None = None
    players: int = 0
    # When each answer first stood in the thread, by its laugh button.
    answered_at: dict[str, datetime] = field(default_factory=dict)
    # By the name of the habits of whoever the game waited for, or "silent".
    waited: Counter[str] = field(default_factory=Counter)
    digests: list[SentDigest] = field(default_factory=list)


def play(folder: Path, seed: int) -> list[Played]:
    """Play on a new bot with the default settings. It changes the process's environment and folder."""
    for name in [name for name in os.environ if name.startswith("SPASMAGER_")]:
        del os.environ[name]
    os.environ["SPASMAGER_DATABASE_URL"] = f"sqlite:///{folder / f'{seed}.db'}"
    with chdir(folder), quicker_simcord(), blank_pictures():
        return asyncio.run(_play(seed))


async def _play(seed: int) -> list[Played]:
    async with simcord.run(quick_bot()) as env, party_in(env, seed) as party:
        return await _Series(party, seed).play()


class _Series:
    def __init__(self, party: Party, seed: int) -> None:
        self._party, self._env, self._random = party, party.env, Random(seed)
        everyone = _PLAYERS | _FOLLOWERS | _READERS
        people = (Person(party, name, habits, seed) for name, habits in everyone.items())
        self._people = {person.member.id: person for person in people}
        self._games: list[Played] = []

    async def play(self) -> list[Played]:
        await self._wait_until(self._some_time(days_ahead=1))
        await self._start()
        while not (len(self._games) == GAMES_IN_A_ROW and self._games[-1].ended):
            if self._env.now() - self._games[0].opened > _LONGEST_SERIES:
                raise RuntimeError(f"The games do not end: {self._party.last}")
            await self._go_on()
            await self._note_progress()
        # Followers may be told of the end only the next morning.
        await self._party.wait(hours=12)
        return self._games

    async def _start(self) -> None:
        party, people = self._party, self._people.values()
        players = [person.member for person in people if person.habits.plays]
        host, *guests = self._random.sample(players, len(players))
        lobby = await party.open(*guests, host=host, language="da")
        self._count_for_a_new_game()
        self._env.backend.subscribers.append(self._on_event)
        party.bot.add_listener(self._sweep_after_a_join, "on_interaction")
        for person in people:
            person.plan_a_look()
            if person.habits is FOLLOWER:
                await party.click(person.member, lobby, "follow")
            elif person.habits is ABSENT:
                person.silent_from = self._some_time(days_ahead=1)
        await party.click(host, lobby, "start")
        await self._note_progress()

    def _count_for_a_new_game(self) -> None:
        tallies = [person.new_tally() for person in self._people.values()]
        self._games.append(Played(self._env.now(), tallies, is_rematch=bool(self._games)))

    async def _note_progress(self) -> None:
        game, table, now = self._games[-1], await self._party.table(), self._env.now()
        if starts_by_itself(table):
            game.all_back = game.all_back or now
        if table.game and not game.began:
            game.began, game.players = now, len(table.humans)
        if table.ending and not table.ending.winner:
            raise RuntimeError(f"A game has ended without a winner: {self._party.last}")
        if table.ending:
            game.ended = game.ended or now

    async def _go_on(self) -> None:
        """Let the next person come; or let time pass until they do, or until the bot has something due."""
        now, stored = self._env.now(), await self._party.stored()
        coming = [person for person in self._people.values() if person.next_visit]
        person = min(coming, key=lambda person: person.next_visit)
        if person.next_visit <= now:
            await person.visit(wants_a_rematch=len(self._games) < GAMES_IN_A_ROW or not self._games[-1].began)
            return
        due = stored.table.due_at, await self._party.bot.stores.subscriptions.next_due()
        await self._wait_until(min([person.next_visit, *(max(at, now) + _MOMENT for at in due if at)]))
        if seat := stored.table.waiting_for:
            awaited, seconds = (
                self._people[stored.user_of(seat.holder)],
                (self._env.now() - now).total_seconds(),
            )
            # From the call that they never answer, though they may fall silent only after it.
            is_gone = awaited.habits is ABSENT and not awaited.next_visit
            self._games[-1].waited["silent" if is_gone else awaited.habits.name] += seconds

    async def _sweep_after_a_join(self, interaction: discord.Interaction) -> None:
        """A real bot sweeps every minute, and so finds a rematch that is to start. This one, every hour."""
        if interaction.data.get("custom_id", "").startswith(("spasmager:join:", "spasmager:rematch:")):
            self._party.bot.dispatch("work_due", self._env.now() + timedelta(minutes=1))

    def _on_event(self, event: str, payload: dict) -> None:
        if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            return
        backend, channel_id = self._env.backend, int(payload["channel_id"])
        message = Seen(self._env, backend.get_message(channel_id, int(payload["id"])))
        if message.ephemeral:
            return
        if channel_id == self._party.thread.id:
            self._note_answers(message)
        if event == "MESSAGE_CREATE":
            self._deliver(message, backend.get_channel(channel_id).recipient_ids)

    def _note_answers(self, message: Seen) -> None:
        """A late answer may come by an edit."""
        for custom_id in message.ids:
            if custom_id.startswith(f"spasmager:laugh:{self._party.game_id}:"):
                self._games[-1].answered_at.setdefault(custom_id, self._env.now())

    def _deliver(self, message: Seen, recipients: list[int]) -> None:
        # A rematch's call comes before its lobby.
        game_id = int(message.id_of("join").split(":")[2]) if "join" in message.actions else None
        if game_id and game_id != self._party.game_id:
            self._games[-1].ended = self._games[-1].ended or self._env.now()
            self._party.game_id = game_id
            self._count_for_a_new_game()
        notified = [self._people[user_id] for user_id in self._people.keys() & {*recipients, *message.pinged}]
        for person in notified:
            person.notify(message)
        is_in_the_channel = message.channel_id == self._party.room.id
        if not (is_digest(message) and (is_in_the_channel or recipients)):
            return
        to = "channel" if is_in_the_channel else "player" if notified[0].habits.plays else "follower"
        offers_a_card = bool({"metoo", "next"} & set(message.actions))
        self._games[-1].digests.append(SentDigest(to, message.actions.count("laugh"), offers_a_card))
        for person in self._people.values():
            if is_in_the_channel and person.habits is READER:
                person.see(message)

    def _some_time(self, days_ahead: int) -> datetime:
        """Between 9 and 21 o'clock."""
        morning = datetime.combine(day_of(self._env.now()) + timedelta(days=days_ahead), time(9), ZONE)
        return morning + timedelta(hours=self._random.uniform(0, 12))

    async def _wait_until(self, moment: datetime) -> None:
        await self._party.wait(seconds=(moment - self._env.now()).total_seconds() + 0.001)
