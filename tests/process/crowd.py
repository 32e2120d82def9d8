"""An audience that also follows games, acts on its digests, and goes on without a player. In English."""

import asyncio
import re
from collections import Counter

from tests.process.audit import JOKE
from tests.support.loopback.audience import Audience
from tests.support.loopback.players import PATIENCE

_DIGEST = re.compile(r"😂 (The answers? of the day|Today at Spasmager)|🎭 Here's a card|👀 You're following")


class Crowd(Audience):
    share_answered_late = 0.5

    def __init__(self, server, players):
        super().__init__(server, players)
        self.players = players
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
                    for digest in digests(game, user.dm) + digests(game, channel_of(game)):
                        if (user, digest) not in self._read:
                            self._read.add((user, digest))
                            self._act_on(game, user, digest, meanwhile)
                await asyncio.sleep(0.1)

    def _act_on(self, game, user, digest, meanwhile):
        for button in buttons(digest, "laugh", game):
            self.taps_in_digests["laughs"] += self._laugh_once(game, user, digest, button)
        for button in buttons(digest, "metoo", game):
            self.taps_in_digests["Me too"] += 1
            meanwhile.create_task(self.answer_too(game, user, digest, int(button.split(":")[3])))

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


def channel_of(game):
    return game.lobby.channel.parent or game.lobby.channel


def digests(game, channel):
    return [message for message in channel.messages if _DIGEST.match(message.text) and offers(message, game)]


def offers(message, game):
    return {*buttons(message, "laugh", game), *buttons(message, "metoo", game)}


def news_of_the_end(game, user):
    """A follower whom the ending honours is told there, and any other by DM."""
    by_dm = [message for message in user.dm.messages if buttons(message, "yearbook", game)]
    return by_dm + [game.results] * (user.id in game.results.pinged_ids)


async def encore(server, game):
    """The jokes on all the pages of an ending's Encore."""
    if not (onward := buttons(game.results, "encore", game)):
        return []
    [first], reader = onward, game.thread.guild.users[-1]
    page = await server.click(reader, game.results, first).reply(PATIENCE)
    jokes = JOKE.findall(page.text)
    while (onward := f"{first}:{len(jokes) + 1}") in page.custom_ids:
        turned = server.click(reader, page, onward)
        await turned.changes.until(lambda onward=onward: onward not in page.custom_ids, PATIENCE)
        jokes += JOKE.findall(page.text)
    return jokes
