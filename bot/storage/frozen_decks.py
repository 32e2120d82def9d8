"""Decks as games took them. A set is named after its cards, so what is cached under a name stays true."""

import json
from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from sqlalchemy import ColumnElement, Connection, select, update

from bot.decks.builtin import builtin_deck
from bot.decks.card_set import ERASED
from bot.decks.deck import Card, Deck
from bot.decks.editing import with_card_replaced
from bot.engine.game import MAX_PLAYERS
from bot.storage import codec
from bot.storage.database import upsert
from bot.storage.message_store import mark_erasure
from bot.storage.models import card_sets, games


def has_text(cards: ColumnElement[str], text: str) -> ColumnElement[bool]:
    """Narrow a query down to the stored decks that may have a card with this text."""
    return cards.contains(json.dumps(text, ensure_ascii=False), autoescape=True)


def save_card_set(connection: Connection, guild_id: int | None, deck: Deck) -> str:
    """Store a set unless it is there, and return its name."""
    cards = codec.DECK.dump(deck)
    digest = sha256(f"{guild_id}{cards}".encode()).hexdigest()[:32]
    if not connection.scalar(select(card_sets.c.digest).filter_by(digest=digest, cards=cards)):
        upsert(connection, card_sets, [{"digest": digest, "guild_id": guild_id, "cards": cards}])
    return digest


def erase_from_card_sets(connection: Connection, guild_id: int, card: Card, now: datetime) -> list[int]:
    """Give a server's games that have this card a set in which it is `ERASED`. Returns those games."""
    holding = select(card_sets).where(
        card_sets.c.guild_id == guild_id, has_text(card_sets.c.cards, card.text)
    )
    new_sets: dict[int, str] = {}
    for old in connection.execute(holding).all():
        deck = codec.DECK.load(old.cards)
        if card in deck.cards:
            deck = with_card_replaced(deck, card, ERASED)
            # Not deleted, since a tap that has just loaded its game still asks for it by the old name.
            connection.execute(
                update(card_sets).filter_by(digest=old.digest).values(cards=codec.DECK.dump(deck))
            )
            for game in connection.execute(select(games).filter_by(card_set=old.digest)).all():
                playable = _with_cards_to_spare(deck, game.state) if game.open else deck
                new_sets[game.id] = save_card_set(connection, guild_id, playable)
    for game_id, digest in sorted(new_sets.items()):
        connection.execute(update(games).filter_by(id=game_id).values(card_set=digest))
        mark_erasure(connection, game_id, now)
    return sorted(new_sets)


def _with_cards_to_spare(deck: Deck, state: str) -> Deck:
    """Add the built-in activities to a deck so small that its game's pile may run empty."""
    if sum(card != ERASED for card in deck.activities) > MAX_PLAYERS:
        return deck
    spare = builtin_deck("mixed", codec.TABLE.load(state).setup.language).activities
    return replace(deck, cards=(*deck.cards, *spare))
