"""An audience that also follows games, acts on its digests, and goes on without a player. In English."""

import asyncio
import re
from collections import Counter

from tests.support.loopback.audience import Audience
from tests.support.loopback.players import PATIENCE

_DIGEST = re.compile(r"😂 The answers? of the day|🎭 Here's a card")


class Crowd(Audience):
    def __init__(self, server, players):
        super().__init__(server, players)
        # Each as (game, user); and each prompt at which the others tapped to go on, as (game, number).
        self.followers, self.gone_on = [], set()
        self.taps_in_digests, self._read = Counter(), set()

    async def follow(self, game, users):
        """By turns on the lobby and in the menu."""
        for number, user in enumerate(users):
            message = await self._menu(user, game.lobby) if number % 2 else game.lobby
            reply = await self._server.click(user, message, "spasmager:follow:").reply(PATIENCE)
            assert buttons(reply, "unfollow", game)
            self.followers.append((game, user))

    async def act_on_digests(self, game):
        """Everyone taps each laugh and Me too in the digests that come, until this is cancelled."""
        async with asyncio.TaskGroup() as meanwhile:
            while not game.over:
                for user in game.lobby.channel.guild.users:
                    for digest in digests(game, user):
                        if digest not in self._read:
                            self._read.add(digest)
                            self._act_on(game, user, digest, meanwhile)
                await asyncio.sleep(0.1)

    def _act_on(self, game, user, digest, meanwhile):
        for button in buttons(digest, "laugh", game):
            self.taps_in_digests["laughs"] += self._laugh_once(game, user, digest, button)
        for button in buttons(digest, "metoo", game):
            self.taps_in_digests["Me too"] += 1
            meanwhile.create_task(self._answer_too(game, user, digest, int(button.split(":")[3])))

    async def offer_to_go_on(self, game, users):
        """The first of these users whose menu offers it, with that menu; or None."""
        for user in users:
            if buttons(menu := await self._menu(user, game.lobby), "without", game):
                return user, menu
        return None

    async def go_on_without(self, game, user, menu):
        prompt = game.prompt
        self.gone_on.add((game, prompt.number))
        self._server.click(user, menu, "spasmager:without:")
        await game.moved_on(prompt)

    async def come_back(self, game, user):
        """By the DM that told them of the stand-in. They have that one only, with its button still on it."""
        [told] = [message for message in user.dm.messages if buttons(message, "back", game)]
        await self._server.click(user, told, "spasmager:back:").reply(PATIENCE)

    async def _menu(self, user, message):
        return await self._server.click(user, message, "spasmager:menu:").reply(PATIENCE)


def buttons(message, action, game):
    return [each for each in message.custom_ids if f"{each}:".startswith(f"spasmager:{action}:{game.id}:")]


def digests(game, user):
    return [message for message in _dms(user) if _DIGEST.match(message.text) and offers(message, game)]


def offers(message, game):
    return {*buttons(message, "laugh", game), *buttons(message, "metoo", game)}


def news_of_the_end(game, user):
    return [message for message in _dms(user) if buttons(message, "yearbook", game)]


def _dms(user):
    return user.dm.messages if user.dm else []
