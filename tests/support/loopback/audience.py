"""People who also write answers, laugh, answer too and rehearse, while the game goes on. In English."""

import asyncio
from itertools import count

from tests.support.loopback.players import PATIENCE


class Audience:
    # How often everyone answers a card that has just been graded.
    share_answered_late = 0

    def __init__(self, server, players):
        # The extra answers that the bot has said it got, and each laugh as (game, post, user).
        self.accepted, self.laughs = set(), set()
        self._server, self._players, self._random = server, players, players.random
        self._numbers, self._answered_too, self._last_cards = count(1), set(), {}

    async def play(self, game, until=lambda: False):
        """As `Players.play`. Nobody waits for anybody else, so what they do races with the game's steps."""
        async with asyncio.TaskGroup() as meanwhile:
            while not (game.over or until()):
                prompt = game.prompt
                if game.thread:
                    other = self._random.choice([u for u in game.thread.guild.users if u is not prompt.user])
                    self._laugh(game)
                    if prompt.action == "done":
                        self._last_cards[game] = prompt
                        meanwhile.create_task(self.answer_too(game, other, prompt.message, prompt.number))
                    elif self._random.random() < 0.3:
                        meanwhile.create_task(self.rehearse(game, other))
                    elif prompt.action != "grade" and self._random.random() < self.share_answered_late:
                        self._answer_late(game, meanwhile)
                if prompt.action == "done" and self._random.random() < 0.6:
                    await self._fill_in(prompt.user, prompt.message, "answer")
                    await game.moved_on(prompt)
                else:
                    await self._players.step(game)

    def _laugh(self, game):
        buttons = [
            (message, button)
            for message in game.thread.messages[-6:]
            for button in message.custom_ids
            if button.startswith(f"spasmager:laugh:{game.id}:")
        ]
        for user in self._random.sample(game.thread.guild.users, 2) if buttons else ():
            self._laugh_once(game, user, *self._random.choice(buttons))

    def _laugh_once(self, game, user, message, button):
        """Whether they tapped. A second tap would take the laugh back."""
        laugh = game.id, int(button.split(":")[3]), user.id
        if is_new := laugh not in self.laughs:
            self.laughs.add(laugh)
            self._server.click(user, message, button)
        return is_new

    def _answer_late(self, game, meanwhile):
        if card := self._last_cards.get(game):
            for user in game.thread.guild.users:
                if user is not card.user:
                    meanwhile.create_task(self.answer_too(game, user, card.message, card.number))

    async def answer_too(self, game, user, message, activity):
        # A second answer would replace the first.
        if (once := (game.id, activity, user)) in self._answered_too:
            return
        self._answered_too.add(once)
        text, sent = await self._fill_in(user, message, "metoo", after=self._random.uniform(0, 0.3))
        reply = (await sent.reply(PATIENCE)).text if sent else ""
        if "stays hidden" in reply or "joins its other late answers" in reply:
            self.accepted.add(text)

    async def rehearse(self, game, user):
        card = await self._server.slash(user, game.thread, "rehearse").reply(PATIENCE)
        if any(button.startswith("spasmager:prepare:") for button in card.custom_ids):
            await self._fill_in(user, card, "prepare")

    async def _fill_in(self, user, message, action, after=0):
        """The text, and the form's sending; or no sending, if the bot opened no form."""
        text = f"Joke {next(self._numbers)} by {user.name}"
        opened = self._server.click(user, message, f"spasmager:{action}:")
        await opened.acknowledged(PATIENCE)
        await asyncio.sleep(after)
        return text, opened.modal and self._server.submit_modal(opened, {"text": text})
