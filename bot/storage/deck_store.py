"""A server's own decks, imports that wait for confirmation, and the card sets that games use."""

import secrets
from collections import OrderedDict
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256

from sqlalchemy import Connection, delete, insert, select

from bot.decks.card_set import CardSet
from bot.decks.deck import MAX_CARDS, MAX_DECKS, Card, Deck
from bot.storage import codec
from bot.storage.database import Database, upsert
from bot.storage.models import card_sets, deck_drafts, decks
from bot.storage.server_store import touch_server
from bot.table.refusals import Refusal, Refused

DRAFT_LIFE = timedelta(days=1)
_CARD_SETS_IN_MEMORY = 16


@dataclass(frozen=True)
class DeckSummary:
    name: str
    activities: int
    grades: int


class DeckStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._card_sets: OrderedDict[str, CardSet] = OrderedDict()

    async def summaries(self, guild_id: int) -> list[DeckSummary]:
        query = select(*decks.c["name", "activities", "grades"]).where(decks.c.guild_id == guild_id)
        return [DeckSummary(*row) for row in await self._database.rows(query.order_by(decks.c.name))]

    async def name_like(self, guild_id: int, given: str) -> str | None:
        """A deck's name as it is stored, however it is cased and spaced here."""
        wanted = " ".join(given.split()).casefold()
        return next(
            (deck.name for deck in await self.summaries(guild_id) if deck.name.casefold() == wanted), None
        )

    async def load(self, guild_id: int, name: str) -> Deck | None:
        return await self._database.transaction(lambda connection: _load(connection, guild_id, name))

    async def add_card(self, guild_id: int, name: str, card: Card) -> Deck:
        def write(connection: Connection) -> Deck:
            touch_server(connection, guild_id)
            old = _load(connection, guild_id, name) or Deck(())
            if len(old.cards) >= MAX_CARDS:
                raise Refused(Refusal.DECK_FULL, limit=MAX_CARDS)
            deck = Deck((*old.cards, card))
            _save(connection, guild_id, name, deck)
            return deck

        return await self._database.transaction(write)

    async def delete(self, guild_id: int, name: str) -> bool:
        return bool(
            await self._database.change(
                delete(decks).where(decks.c.guild_id == guild_id, decks.c.name == name)
            )
        )

    async def save_draft(self, guild_id: int, name: str, deck: Deck, now: datetime) -> str:
        token = secrets.token_hex(8)
        draft = {"token": token, "guild_id": guild_id, "name": name, "cards": codec.DECK.dump(deck)}

        def write(connection: Connection) -> None:
            touch_server(connection, guild_id)
            _check_room(connection, guild_id, name)
            connection.execute(insert(deck_drafts), draft | {"created_at": now.timestamp()})

        await self._database.transaction(write)
        return token

    async def settle_draft(self, guild_id: int, token: str, *, keep: bool) -> str:
        """Make a draft the deck of its name, or drop it. Returns the name."""
        take = delete(deck_drafts).where(deck_drafts.c.token == token, deck_drafts.c.guild_id == guild_id)

        def write(connection: Connection) -> str:
            touch_server(connection, guild_id)
            draft = connection.execute(take.returning(*deck_drafts.c["name", "cards"])).first()
            if draft is None:
                raise Refused(Refusal.NO_DRAFT)
            if keep:
                _save(connection, guild_id, draft.name, codec.DECK.load(draft.cards))
            return str(draft.name)

        return await self._database.transaction(write)

    async def erase_old_drafts(self, now: datetime) -> None:
        await self._database.change(
            delete(deck_drafts).where(deck_drafts.c.created_at <= (now - DRAFT_LIFE).timestamp())
        )

    async def freeze(self, deck: Deck, guild_id: int | None) -> str:
        """Keep the deck as it is now, for a game. A server's own cards go when its data does."""
        cards = codec.DECK.dump(deck)
        digest = sha256(f"{guild_id}{cards}".encode()).hexdigest()[:32]
        if not await self._database.rows(select(card_sets.c.digest).where(card_sets.c.digest == digest)):
            row = {"digest": digest, "guild_id": guild_id, "cards": cards}
            await self._database.transaction(lambda connection: upsert(connection, card_sets, [row]))
        return digest

    async def card_set(self, digest: str) -> CardSet:
        cards = self._card_sets.pop(digest, None)
        if cards is None:
            [[stored]] = await self._database.rows(
                select(card_sets.c.cards).where(card_sets.c.digest == digest)
            )
            cards = CardSet(codec.DECK.load(stored))
        self._card_sets[digest] = cards
        if len(self._card_sets) > _CARD_SETS_IN_MEMORY:
            self._card_sets.popitem(last=False)
        return cards


def _load(connection: Connection, guild_id: int, name: str) -> Deck | None:
    cards = connection.scalar(select(decks.c.cards).where(decks.c.guild_id == guild_id, decks.c.name == name))
    return None if cards is None else codec.DECK.load(cards)


def _check_room(connection: Connection, guild_id: int, name: str) -> None:
    names = (connection.scalars(select(decks.c.name).where(decks.c.guild_id == guild_id))).all()
    if name not in names and len(names) >= MAX_DECKS:
        raise Refused(Refusal.TOO_MANY_DECKS, limit=MAX_DECKS)


def _save(connection: Connection, guild_id: int, name: str, deck: Deck) -> None:
    _check_room(connection, guild_id, name)
    counts = {"activities": len(deck.activities), "grades": len(deck.grades)}
    upsert(connection, decks, [{"guild_id": guild_id, "name": name, "cards": codec.DECK.dump(deck)} | counts])
