"""A server's own decks, imports that wait for confirmation, and the card sets that games use."""

import json
import secrets
from base64 import b64decode, b64encode
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from hashlib import sha256

from sqlalchemy import Connection, delete, insert, select, union_all, update

from bot.decks.builtin import is_builtin
from bot.decks.card_set import CardSet
from bot.decks.deck import MAX_CARDS, MAX_DECKS, Card, Deck
from bot.decks.editing import card_key, cards_by_key, missing_from, with_card_replaced
from bot.decks.names import matching_name
from bot.storage import codec
from bot.storage.database import Database, upsert
from bot.storage.frozen_decks import erase_from_card_sets, has_text, save_card_set
from bot.storage.models import card_authors, card_sets, deck_drafts, decks
from bot.storage.server_store import touch_server
from bot.table.refusals import Refusal, Refused

DRAFT_LIFE = timedelta(days=1)
_CARD_SETS_IN_MEMORY = 16
VERSION_LENGTH = 32


@dataclass(frozen=True)
class DeckSummary:
    name: str
    activities: int
    grades: int
    open: bool = False


@dataclass(frozen=True)
class SharedDeck:
    """A deck with who may write in it. `authors` are user ids by `card_key`; imported cards have none."""

    name: str
    deck: Deck
    open: bool
    authors: Mapping[str, int]


@dataclass(frozen=True)
class DeckUpload:
    """A file that is being imported as the deck `name`."""

    name: str
    filename: str
    content: bytes


class DeckChanged(Exception):
    """The deck is not the version that was shown, so nothing was done. `draft` is what was to replace it."""

    def __init__(self, name: str, deck: Deck, draft: Deck | None = None) -> None:
        super().__init__(name)
        self.name, self.deck, self.draft = name, deck, draft


def version_of(deck: Deck | None) -> str:
    """Hash a deck's cards. The hash goes into buttons, so it does not depend on how decks are stored."""
    cards = deck.everything if deck else ()
    spelt = json.dumps([(card.text, card.grade, card.effect) for card in cards])
    return sha256(spelt.encode()).hexdigest()[:VERSION_LENGTH]


class DeckStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._card_sets: OrderedDict[str, CardSet] = OrderedDict()

    async def summaries(self, guild_id: int) -> list[DeckSummary]:
        query = select(*decks.c["name", "activities", "grades", "open"]).where(decks.c.guild_id == guild_id)
        rows = await self._database.rows(query.order_by(decks.c.name))
        return [DeckSummary(row.name, row.activities, row.grades, bool(row.open)) for row in rows]

    async def open_decks(self, guild_id: int) -> list[str]:
        """The names of the decks that every member may add to."""
        return [deck.name for deck in await self.summaries(guild_id) if deck.open]

    async def decks_with_cards_by(self, guild_id: int, author: int) -> set[str]:
        query = select(card_authors.c.deck).filter_by(guild_id=guild_id, user_id=author).distinct()
        return {row.deck for row in await self._database.rows(query)}

    async def name_like(self, guild_id: int, given: str) -> str | None:
        """A deck's name as it is stored, however it is cased, spaced and spelt here."""
        return matching_name(given, [deck.name for deck in await self.summaries(guild_id)])

    async def load(self, guild_id: int, name: str) -> Deck | None:
        return await self._database.transaction(lambda connection: _load(connection, guild_id, name))

    async def load_shared(self, guild_id: int, name: str) -> SharedDeck | None:
        return await self._database.transaction(lambda connection: _load_shared(connection, guild_id, name))

    async def set_open(self, guild_id: int, name: str, *, is_open: bool) -> None:
        """Open or close a deck for members' cards. Opening one that is not there makes an empty one."""

        def write(connection: Connection) -> None:
            touch_server(connection, guild_id)
            stored_name = _stored_name(connection, guild_id, name)
            if is_open and stored_name not in _names(connection, guild_id):
                _save(connection, guild_id, stored_name, Deck(()))
            connection.execute(
                update(decks).filter_by(guild_id=guild_id, name=stored_name).values(open=is_open)
            )

        await self._database.transaction(write)

    async def add_card(
        self, guild_id: int, name: str, card: Card, *, author: int | None = None, only_if_open: bool = False
    ) -> Deck:
        """Add a card to a deck, which is made if need be. Returns the deck.

        A card that the deck has already is left as it is, and keeps its own author.
        With `only_if_open`, it is refused where only a manager may add.
        """

        def write(connection: Connection) -> Deck:
            touch_server(connection, guild_id)
            stored_name = _stored_name(connection, guild_id, name)
            shared = _load_shared(connection, guild_id, stored_name)
            if only_if_open and not (shared and shared.open):
                raise Refused(Refusal.DECK_CLOSED)
            old = shared.deck if shared else Deck(())
            if card in old.cards:
                return old
            deck = _joined(old, Deck((card,)))
            _save(connection, guild_id, stored_name, deck)
            _credit(connection, guild_id, stored_name, card, author)
            return deck

        return await self._database.transaction(write)

    async def change_card(
        self, guild_id: int, name: str, key: str, text: str | None, *, member: int | None = None
    ) -> Card:
        """Reword a card, which keeps its author, or with no `text` remove it. Returns the card as it was.

        A `member` who is no manager may change only their own cards, and in a closed deck only remove them.
        """

        def write(connection: Connection) -> Card:
            touch_server(connection, guild_id)
            shared = _load_shared(connection, guild_id, name)
            cards = cards_by_key(shared.deck) if shared else {}
            if not shared or key not in cards or (member and shared.authors.get(key) != member):
                raise Refused(Refusal.CARD_CHANGED)
            old = cards[key]
            new = None if text is None else replace(old, text=text)
            if new and member and not shared.open:
                raise Refused(Refusal.DECK_CLOSED)
            if new == old:
                return old
            if new in cards.values():
                raise Refused(Refusal.CARD_REPEATED)
            _save(connection, guild_id, name, with_card_replaced(shared.deck, old, new))
            if new:
                _credit(connection, guild_id, name, new, shared.authors.get(key))
            return old

        return await self._database.transaction(write)

    async def erase_card(self, guild_id: int, text: str, author: int, now: datetime) -> list[int]:
        """Erase the author's activity with this text from a server's decks and games. Returns those games.

        Other people's copies stay. So do the games', if such a copy or a built-in card has the same text.
        """
        card = Card("activity", text)
        ever_kept = union_all(
            *(
                select(table.c.guild_id).where(table.c.guild_id == guild_id, has_text(table.c.cards, text))
                for table in (decks, card_sets)
            )
        )
        holding = select(decks.c.name).where(decks.c.guild_id == guild_id, has_text(decks.c.cards, text))

        def write(connection: Connection) -> list[int]:
            if connection.execute(ever_kept).first() is None:
                return []
            touch_server(connection, guild_id)
            is_anothers = is_builtin(card)
            for name in connection.scalars(holding).all():
                shared = _load_shared(connection, guild_id, name)
                if shared and shared.authors.get(card_key(card)) == author:
                    _save(connection, guild_id, name, with_card_replaced(shared.deck, card, None))
                elif shared and card in shared.deck.cards:
                    is_anothers = True
            return [] if is_anothers else erase_from_card_sets(connection, guild_id, card, now)

        return await self._database.transaction(write)

    async def delete(self, guild_id: int, name: str, *, shown: str | None = None) -> bool:
        """Delete a deck, and return whether it was there.

        Raises `DeckChanged` unless it is the version `shown`, if given.
        """

        def write(connection: Connection) -> bool:
            touch_server(connection, guild_id)
            _check_version(connection, guild_id, name, shown)
            return bool(connection.execute(delete(decks).filter_by(guild_id=guild_id, name=name)).rowcount)

        return await self._database.transaction(write)

    async def save_upload(self, guild_id: int, upload: DeckUpload, now: datetime) -> str:
        """Keep a file while the manager chooses how to read it. Returns its token."""
        stored = json.dumps({"filename": upload.filename, "content": b64encode(upload.content).decode()})
        return await self._save_waiting(guild_id, upload.name, secrets.token_hex(8), stored, now)

    async def load_upload(self, guild_id: int, token: str) -> DeckUpload:
        query = select(*deck_drafts.c["name", "cards"]).filter_by(guild_id=guild_id, token=token)
        if not (rows := await self._database.rows(query)):
            raise Refused(Refusal.NO_DRAFT)
        stored = json.loads(rows[0].cards)
        return DeckUpload(rows[0].name, stored["filename"], b64decode(stored["content"]))

    async def save_draft(self, guild_id: int, name: str, deck: Deck, now: datetime, upload: str = "") -> str:
        """Keep the cards that a preview shows. Settling them drops their `upload` and its other drafts."""
        token = f"{upload or secrets.token_hex(8)}-{secrets.token_hex(4)}"
        return await self._save_waiting(guild_id, name, token, codec.DECK.dump(deck), now)

    async def _save_waiting(self, guild_id: int, name: str, token: str, cards: str, now: datetime) -> str:
        row = {"token": token, "guild_id": guild_id, "name": name, "cards": cards}

        def write(connection: Connection) -> None:
            touch_server(connection, guild_id)
            _check_room(connection, guild_id, name)
            connection.execute(insert(deck_drafts), row | {"created_at": now.timestamp()})

        await self._database.transaction(write)
        return token

    async def settle_draft(
        self, guild_id: int, token: str, *, keep: bool, shown: str | None = None, add: bool = False
    ) -> str:
        """Make a draft the deck of its name, or `add` it to that deck, or drop it. Returns the name.

        With `shown`, it replaces only that version of a deck, and otherwise raises `DeckChanged`.
        """
        ours = deck_drafts.c.guild_id == guild_id
        find = select(*deck_drafts.c["name", "cards"]).where(ours, deck_drafts.c.token == token)
        same_file = deck_drafts.c.token.startswith(token.partition("-")[0], autoescape=True)

        def write(connection: Connection) -> str:
            touch_server(connection, guild_id)
            draft = connection.execute(find).first()
            if draft is None:
                raise Refused(Refusal.NO_DRAFT)
            name = _stored_name(connection, guild_id, draft.name)
            if keep:
                deck = codec.DECK.load(draft.cards)
                _check_version(connection, guild_id, name, shown, deck)
                old = _load(connection, guild_id, name) if add else None
                _save(connection, guild_id, name, _joined(old, deck) if old else deck)
            connection.execute(delete(deck_drafts).where(ours, same_file))
            return name

        return await self._database.transaction(write)

    async def erase_old_drafts(self, now: datetime) -> None:
        await self._database.change(
            delete(deck_drafts).where(deck_drafts.c.created_at <= (now - DRAFT_LIFE).timestamp())
        )

    async def freeze(self, deck: Deck, guild_id: int | None) -> str:
        """Keep the deck as it is now, for a game. A server's own cards go when its data does."""
        return await self._database.transaction(lambda connection: save_card_set(connection, guild_id, deck))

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


def _load_shared(connection: Connection, guild_id: int, name: str) -> SharedDeck | None:
    query = select(*decks.c["cards", "open"]).filter_by(guild_id=guild_id, name=name)
    if (row := connection.execute(query).first()) is None:
        return None
    credits = select(*card_authors.c["card", "user_id"]).filter_by(guild_id=guild_id, deck=name)
    authors = {credit.card: credit.user_id for credit in connection.execute(credits)}
    return SharedDeck(name, codec.DECK.load(row.cards), bool(row.open), authors)


def _joined(old: Deck, more: Deck) -> Deck:
    new = missing_from(old, more)
    if len(old.everything + new.everything) > MAX_CARDS:
        raise Refused(Refusal.DECK_FULL, limit=MAX_CARDS)
    return Deck(old.cards + new.cards, old.spare_texts + new.spare_texts)


def _credit(connection: Connection, guild_id: int, name: str, card: Card, author: int | None) -> None:
    if author:
        row = {"guild_id": guild_id, "deck": name, "card": card_key(card), "user_id": author}
        connection.execute(insert(card_authors), row)


def _names(connection: Connection, guild_id: int) -> Sequence[str]:
    query = select(decks.c.name).where(decks.c.guild_id == guild_id).order_by(decks.c.name)
    return connection.scalars(query).all()


def _stored_name(connection: Connection, guild_id: int, name: str) -> str:
    """Find how a deck's name is spelt, since the deck may have been made after a form was opened."""
    return matching_name(name, _names(connection, guild_id)) or name


def _check_version(
    connection: Connection, guild_id: int, name: str, shown: str | None, draft: Deck | None = None
) -> None:
    if shown is not None and (deck := _load(connection, guild_id, name)) and version_of(deck) != shown:
        raise DeckChanged(name, deck, draft)


def _check_room(connection: Connection, guild_id: int, name: str) -> None:
    names = _names(connection, guild_id)
    if name not in names and len(names) >= MAX_DECKS:
        raise Refused(Refusal.TOO_MANY_DECKS, limit=MAX_DECKS)


def _save(connection: Connection, guild_id: int, name: str, deck: Deck) -> None:
    _check_room(connection, guild_id, name)
    counts = {"activities": len(deck.activities), "grades": len(deck.grades)}
    upsert(connection, decks, [{"guild_id": guild_id, "name": name, "cards": codec.DECK.dump(deck)} | counts])
    credits = delete(card_authors).filter_by(guild_id=guild_id, deck=name)
    connection.execute(credits.where(card_authors.c.card.not_in(list(cards_by_key(deck)))))
