"""The bot without its cogs: `Games`, the stores and delivery, with seeded dice and a clock to set."""

import contextlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from sqlalchemy import select

from bot.boards.loading import load_board
from bot.decks.builtin import builtin_deck
from bot.engine.game import Phase
from bot.engine.strategy import best_move
from bot.engine.variant import Variant
from bot.games import Games, Person, Venue
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.models import metadata
from bot.storage.records import Contents, MessageRef, Post, SentMessage
from bot.storage.stores import Stores
from bot.table import actions
from bot.table.state import Setup
from bot.table.subjects import Watch
from tests.support.databases import copy_migrated
from tests.support.loopback.world import World
from tests.support.real_delivery import deliver_for_real

# As large as Discord's own ids, which do not fit in 32 bits or in a float.
GUILD, CHANNEL = 1_400_000_000_000_000_001, 1_400_000_000_000_000_101
ANN, BO, CY, EVE = (
    Person(1_300_000_000_000_000_001 + number, name, GUILD)
    for number, name in enumerate(("Ann", "Bø 🎲", "Cy", "Eve"))
)
OPENING_TIME = datetime(2025, 6, 2, 10, tzinfo=UTC)
LEASE = timedelta(seconds=40)


class Backstage:
    def __init__(self, database, **settings):
        self.database, self.stores, self.now = database, Stores(database), OPENING_TIME
        self.settings, self.discord = Settings(_env_file=None, **settings), World(shard_count=1)
        self.games = Games(self.stores, self.settings, lambda: self.now)
        self.games.rng = Random(1)
        self.act, self.load = self.games.act, self.stores.games.load

    async def open(
        self,
        host=ANN,
        *,
        guild=GUILD,
        channel=CHANNEL,
        pace="live",
        language="en",
        variant=2,
        own=None,
        threads=False,
        computers=0,
        **more,
    ):
        """`own` names one of the server's decks."""
        decks = self.stores.decks
        deck = await decks.load(guild, own) if own else builtin_deck("mixed", language)
        card_set = await decks.freeze(deck, guild if own else None)
        limit = timedelta(minutes=5) if pace == "live" else timedelta(hours=24)
        setup = Setup(Variant(variant), load_board("short"), pace, language, limit, own or "mixed")
        game_id = await self.games.create(Venue(guild, channel, threads), host, setup, card_set, **more)
        for _ in range(computers):
            await self.act(game_id, actions.AddComputer(), host)
        return game_id

    async def start(self, *guests, host=ANN, **options):
        """The host begins. At the default pace the game then waits for their roll."""
        game_id = await self.open(host, **options)
        for guest in guests or [BO]:
            await self.act(game_id, actions.Join(), guest)
        await self.act(game_id, actions.ClaimYoungest(), host)
        await self.act(game_id, actions.Start(), host)
        return game_id

    async def table(self, game_id):
        return (await self.load(game_id)).table

    async def step(self, game_id):
        """Answer the live prompt. Returns the new table."""
        stored = await self.load(game_id)
        game, prompt = stored.table.game, stored.table.prompt
        player, post = person_at(stored, stored.table.waiting_for.holder), None
        match game.phase:
            case Phase.ROLL:
                action = actions.Roll(prompt)
            case Phase.MOVE:
                action = actions.MovePiece(prompt, best_move(game).piece)
            case Phase.PERFORM:
                action, post = (
                    actions.Perform(prompt, "answered"),
                    Post(text=f"An answer by {player.name}"),
                )
            case Phase.JUDGE:
                action = actions.GiveGrade(prompt, game.hands[game.waiting_for][0].id)
        return (await self.act(game_id, action, player, posts=[post] if post else [])).table

    async def play_until(self, game_id, phase=Phase.OVER):
        table = await self.table(game_id)
        while table.status == "playing" and table.game.phase is not phase:
            table = await self.step(game_id)
        assert table.game.phase is phase
        return table

    async def claim(self, game_id):
        return await self.stores.outbox.claim(game_id, self.now, self.now + LEASE)

    async def deliver(self, game_id):
        """Run the real delivery. Returns the rows that left the outbox; `discord` has the messages."""
        outbox, stored = self.stores.outbox, await self.load(game_id)
        rows = await outbox.owed(game_id)
        await deliver_for_real(self, stored)
        left = {row.number for row in await outbox.owed(game_id)}
        assert not left or (await self.table(game_id)).unreachable
        return [row for row in rows if row.number not in left]

    async def lose_channel(self, game_id):
        """The game's channel is deleted. The host's note goes out, and the rest stays for when it resumes."""
        await self.act(game_id, actions.LoseChannel("deleted"))
        await deliver_for_real(self, await self.load(game_id), deleted=True)

    async def rows(self):
        """Everything stored, by table."""
        async with self.database.read() as connection:
            return {
                table.name: sorted(map(tuple, await connection.execute(select(table))), key=repr)
                for table in metadata.sorted_tables
            }


def person_at(stored, number):
    known = stored.participants[number]
    return Person(known.user_id, known.name, stored.guild_id)


def sent_message(subject, message_id=1, channel_id=CHANNEL, **more):
    """The record of a message that follows every change, unless `more` says otherwise."""
    sent = SentMessage(MessageRef(channel_id, message_id), Contents(subject), "as sent", Watch.EVERYTHING)
    return replace(sent, **more)


@contextlib.asynccontextmanager
async def backstage_at(url, **settings):
    async with Database(url) as database:
        if database.file and not database.file.exists():
            copy_migrated(database.file)
        await database.migrate()
        yield Backstage(database, **settings)
