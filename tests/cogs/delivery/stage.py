"""One game, with the real stores, delivery and discord.py, and a clock to set."""

import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from discord import ClientUser
from discord.http import Route
from sqlalchemy import select

from bot.boards.loading import load_board
from bot.client import Spasmager
from bot.decks.builtin import builtin_deck
from bot.engine.game import Phase
from bot.engine.variant import Variant
from bot.games import Venue
from bot.storage.database import Database
from bot.storage.game_store import Change
from bot.storage.models import games
from bot.storage.records import Post
from bot.table import actions
from bot.table.decide import Decision
from bot.table.state import Setup
from cogs.delivery.services import Services
from cogs.delivery.sweep import Sweep
from cogs.discord_api.access import RightsInGame
from tests.cogs.delivery.direct_discord import DirectDiscord
from tests.support.backstage import ANN, BO, CHANNEL, CY, EVE, GUILD, LEASE, Backstage, person_at
from tests.support.databases import copy_migrated
from tests.support.loopback.world import DM, TEXT, Guild, User, walk
from tests.support.pictures import blank_pictures
from tests.support.positions import three

SECOND = timedelta(seconds=1)
SEND = "POST /channels/*/messages"
WITH_THREADS = Venue(GUILD, CHANNEL, threads=True)


class Stage(Backstage):
    """Ann, Bo and Cy play, and Eve looks on."""

    def __init__(self, database):
        super().__init__(database, requests_per_second=0)
        self.claimed = None
        self.id, self.dispatched, world = None, [], self.discord
        world.guilds.append(guild := Guild(GUILD, "Friends"))
        world.add_channel(TEXT, "games", CHANNEL, guild=guild)
        for person in (ANN, BO, CY, EVE):
            world.users[person.user_id] = user = User(person.user_id, person.name)
            user.dm = world.add_channel(DM, user.name, recipient=user)
            guild.users.append(user)

    @asynccontextmanager
    async def connected(self):
        self.api = DirectDiscord(self.discord)
        async with Spasmager(self.settings, None, 1) as bot:
            own, bot.stores, bot.games, bot.http.request = (
                bot.stores,
                self.stores,
                self.games,
                self.api.request,
            )
            # All that logging in leaves behind, without its gateway and its commands.
            me = await bot.http.request(Route("GET", "/users/@me"))
            bot._connection.user = ClientUser(state=bot._connection, data=me)  # noqa: SLF001
            self.api.requests.clear()
            bot.http.get_from_cdn = self.api.download
            bot.dispatch = lambda *event: self.dispatched.append(event)
            self.bot = bot
            self.start_services()
            try:
                with blank_pictures():
                    yield self
            finally:
                # The bot closes its database, and the stage's must stay open.
                bot.stores = own
                self.services.drawing_threads.close()

    def start_services(self):
        """As a new process has them, with nothing in memory."""
        self.services = services = Services(self.bot)
        self.discord_api, self.access, self.updater = services.api, services.access, services.updater
        self.bot.get_cog = {Services.__name__: services}.get

    async def restart(self):
        self.services.drawing_threads.close()
        self.start_services()
        sweep = Sweep(self.bot)
        await sweep.cog_load()
        await sweep.cog_unload()

    async def sweep(self):
        """One sweep, and the jobs that it starts."""
        before = asyncio.all_tasks()
        await Sweep(self.bot).sweep()
        await asyncio.gather(*asyncio.all_tasks() - before)

    def rights(self):
        return RightsInGame(self.access)

    async def open_lobby(self, *guests, venue=WITH_THREADS, pace="days", **more):
        setup = Setup(Variant(2), load_board("short"), pace, "en", timedelta(hours=24), "mixed")
        card_set = await self.stores.decks.freeze(builtin_deck("mixed", "en"), None)
        self.id = await self.games.create(venue, ANN, setup, card_set, **more)
        for guest in guests:
            await self.do(actions.Join(), guest)

    async def name_the_roles(self):
        stored = await self.stored()
        table = stored.table
        self.prompt, self.thread = table.prompt, self.discord.channels[stored.home_channel_id]
        self.performer = person_at(stored, table.waiting_for.holder)
        self.judge = person_at(stored, table.holders[table.game.left])
        [self.third] = {ANN, BO, CY} - {self.performer, self.judge}
        self.activity = table.open_activity.number

    @property
    def parent(self):
        return self.discord.channels[CHANNEL]

    def user(self, person):
        return self.discord.users[person.user_id]

    def ban(self, person):
        self.discord.guilds[0].users.remove(self.user(person))

    def unban(self, person):
        self.discord.guilds[0].users.append(self.user(person))

    async def stored(self):
        return await self.load(self.id)

    async def do(self, action, person=None, *, claiming=False, **more):
        """With `claiming`, as a tap does it: the next `send` has the outbox, if it could be taken."""
        until = self.now + LEASE if claiming else None
        stored, claim = await self.games.act_and_claim(await self.stored(), action, person, until, **more)
        self.claimed = claim and (stored, claim)
        return stored

    async def owe(self, *notices, **changes):
        """Queue notices, and change the table, as a decision would."""
        stored = await self.stored()
        decision = Decision(replace(stored.table, **changes), (), notices)
        assert await self.stores.games.save(stored, Change(decision, self.now, nonce=str(stored.version)))

    async def owed(self):
        return await self.stores.outbox.owed(self.id)

    async def post(self, number):
        return (await self.stores.posts.of_game(self.id))[number]

    async def answer(self, text="My answer", *, picture=False, **more):
        post = Post(text=text, filename="photo.png", picture=b"pixels") if picture else Post(text=text)
        return await self.do(actions.Perform(self.prompt, "answered"), self.performer, posts=[post], **more)

    async def answer_too(self, person, text):
        stored = await self.do(actions.AnswerToo(self.activity, len(text)), person, posts=[Post(text=text)])
        return stored.table.lowest_post

    async def comment(self, text):
        action = actions.Comment((await self.stored()).table.prompt)
        await self.do(action, self.judge, posts=[Post(text=text)])

    async def play_to_a_secret_card(self, author, text):
        """A new game, whose first activity it is. Nothing since the lobby is delivered. Returns its post."""
        # A live game waits for its first roll, so no card is drawn yet.
        await self.open_lobby(BO, pace="live")
        await self.do(actions.SlipCards(1), author, posts=[Post(text=text)])
        await self.send()
        table = (await self.do(actions.Start(), ANN)).table
        [secret] = table.secrets
        pile = sorted(table.game.activities, key=lambda card: card != secret.card)
        await self.owe(game=replace(table.game, activities=tuple(pile)))
        await self.play_until(self.id, Phase.PERFORM)
        return secret.post

    async def win(self, **more):
        game = (await self.table(self.id)).game
        pieces = game.pieces | {"red": three(33, "goal", "goal")}
        await self.owe(game=replace(game, pieces=pieces, player="red", phase=Phase.MOVE, roll=1))
        stored = await self.stored()
        red = person_at(stored, stored.table.holders["red"])
        return await self.do(actions.MovePiece(stored.table.prompt, 1), red, **more)

    async def send(self, rights=None):
        """Empty the outbox, and edit nothing. Returns the messages that arrived anywhere, in order."""
        claimed, self.claimed = self.claimed, None
        return await self._arrivals(self.services.sender.send(self.id, rights or self.rights(), claimed))

    async def publish(self):
        """As `send`, and then make the edits."""
        return await self._arrivals(self.services.publish(self.id))

    async def _arrivals(self, work):
        before = set(self.discord.messages)
        await work
        return [message for message in self.discord.messages.values() if message.id not in before]

    async def laugh(self, user_id=EVE.user_id, post=None):
        await self.stores.posts.laugh(self.id, post or self.prompt, user_id, self.now)

    async def withdraw(self, post=None):
        await self.do(actions.Withdraw((post or self.prompt,)))

    async def stale(self):
        """The ids of the messages whose edit is due."""
        return [sent.ref.message_id for sent in await self.stores.messages.stale(self.id, self.now)]

    async def waits(self):
        """How long the sweep leaves the outbox alone."""
        [game] = await self.database.rows(select(games.c.send_at).where(games.c.id == self.id))
        return timedelta(seconds=game.send_at - self.now.timestamp())

    def make_slow(self, pattern):
        """Each such request takes most of a lease, and another sender then tries to take the outbox."""
        rival = SimpleNamespace(won=False)

        async def take_long():
            self.now += 25 * SECOND
            rival.won = rival.won or bool(await self.claim(self.id))

        self.api.on(pattern, take_long, times=-1)
        return rival

    async def lose_lease(self):
        self.now += 41 * SECOND
        assert await self.claim(self.id)


def laughs_on(message):
    return [part["label"] for part in walk(message.components) if ":laugh:" in part.get("custom_id", "")]


@cache
def game_at_an_activity():
    """Played once, for every test to get a copy: the database's bytes, the game's id, and Discord pickled."""

    async def play(file):
        copy_migrated(file)
        async with Database.in_file(file) as database, Stage(database).connected() as stage:
            await stage.open_lobby(BO, CY)
            await stage.send()
            await stage.do(actions.Start(), ANN)
            await stage.play_until(stage.id, Phase.PERFORM)
            await stage.publish()
        return file.read_bytes(), stage.id, pickle.dumps(stage.discord)

    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, play(Path(folder, "spasmager.db"))).result()
