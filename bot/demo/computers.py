"""In the demo, computer players laugh and answer too, so that one visitor sees what an audience does."""

from contextlib import suppress
from random import Random

from bot.client import Spasmager
from bot.i18n import Texts
from bot.reports.history import past_activities
from bot.storage.records import Post, StoredGame
from bot.table.actions import AnswerToo
from bot.table.refusals import Refused

_CHANCE_OF_A_LAUGH = 0.6


class ComputerAudience:
    def __init__(self, bot: Spasmager) -> None:
        self._bot, self._rng = bot, Random()
        # By game and number: the activities and answers that they have had their chance at.
        self._activities: set[tuple[int, int]] = set()
        self._answers: set[tuple[int, int]] = set()
        self._lines: dict[str, list[str]] = {}

    async def on_outbox_emptied(self, game_id: int) -> None:
        stored = await self._bot.stores.games.load(game_id)
        if computers := [seat.holder for seat in stored.table.seats if seat.computer]:
            await self._laugh(stored, computers)
            await self._answer(stored, self._rng.choice(computers))
            self._bot.dispatch("game_changed", game_id)

    async def _laugh(self, stored: StoredGame, computers: list[int]) -> None:
        for activity in past_activities(await self._bot.stores.games.events(stored.id)):
            for author, post in activity.answers:
                if (stored.id, post) in self._answers:
                    continue
                self._answers.add((stored.id, post))
                for computer in computers:
                    if computer != author and self._rng.random() < _CHANCE_OF_A_LAUGH:
                        await self._bot.stores.posts.laugh(stored.id, post, computer, self._bot.games.now())

    async def _answer(self, stored: StoredGame, computer: int) -> None:
        activity = stored.table.open_activity
        if not activity or (stored.id, activity.number) in self._activities:
            return
        self._activities.add((stored.id, activity.number))
        text = self._next_line(stored.table.setup.language)
        # The card may be its own, or be over by now.
        with suppress(Refused):
            action = AnswerToo(activity.number, len(text), computer=computer)
            await self._bot.games.act(stored.id, action, posts=[Post(text=text)])

    def _next_line(self, language: str) -> str:
        if not self._lines.get(language):
            lines = Texts(language)("demo-computer-answers").split("\n")
            self._lines[language] = self._rng.sample(lines, len(lines))
        return self._lines[language].pop()
