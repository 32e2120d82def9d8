"""People: their settings, their DM channel, and showing or erasing all that is known of them."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, func, select, tuple_, update

from bot.decks.editing import cards_by_key
from bot.storage import codec
from bot.storage.database import Database, upsert
from bot.storage.message_store import mark_erasure
from bot.storage.models import (
    PERSONAL,
    PREFERENCES,
    card_authors,
    decks,
    games,
    laughs,
    messages,
    participants,
    people,
    posts,
    scores,
    subscriptions,
)
from bot.storage.records import Contents
from bot.table.preferences import Preferences
from bot.table.subjects import Erased

_SETTINGS = (*PREFERENCES, *PERSONAL)


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        rows = await self._database.rows(select(*people.c[_SETTINGS]).where(people.c.user_id == user_id))
        return Preferences(*rows[0]) if rows else Preferences()

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._set(user_id, **asdict(preferences))

    async def set_dm_channel(self, user_id: int, channel_id: int | None) -> None:
        await self._set(user_id, dm_channel_id=channel_id)

    async def take_zone_offer(self, user_id: int) -> bool:
        """Note that a person is offered to set their zone. False if they have been before, or have one."""

        def write(connection: Connection) -> bool:
            known = connection.execute(
                select(*people.c["zone", "zone_offered"]).filter_by(user_id=user_id)
            ).first()
            if known and (known.zone or known.zone_offered):
                return False
            upsert(connection, people, [{"user_id": user_id, "zone_offered": True}])
            return True

        return await self._database.transaction(write)

    async def export(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        """Every row that `erase` would reach. Pictures are given by their names."""
        theirs = participants.c.user_id == user_id
        queries = {
            "settings": select(people).filter_by(user_id=user_id),
            "games": select(
                *participants.c["game_id", "name", "laughs_heard"],
                games.c.guild_id,
                games.c.number.label("game_number"),
            )
            .join(games, games.c.id == participants.c.game_id)
            .where(theirs),
            "answers_comments_and_rehearsals": select(
                *posts.c["game_id", "number", "text", "filename", "description", "channel_id", "message_id"]
            )
            .join(
                participants,
                (participants.c.game_id == posts.c.game_id) & (participants.c.number == posts.c.author),
            )
            .where(theirs),
            "daily_invitations": select(subscriptions).filter_by(user_id=user_id),
            "scores": select(scores).filter_by(user_id=user_id),
            "laughs_given": select(*laughs.c["game_id", "post"]).filter_by(user_id=user_id),
            "laughs_received": select(*laughs.c["game_id", "post"], func.count().label("laughs"))
            .join(
                participants,
                (participants.c.game_id == laughs.c.game_id) & (participants.c.number == laughs.c.author),
            )
            .where(theirs)
            .group_by(*laughs.c["game_id", "post"]),
        }
        found = {
            name: [row._asdict() for row in await self._database.rows(query)]
            for name, query in queries.items()
        }
        return found | {"cards_in_decks": await self._cards_by(user_id)}

    async def _cards_by(self, user_id: int) -> list[dict[str, Any]]:
        query = select(*card_authors.c["guild_id", "deck", "card"]).filter_by(user_id=user_id)
        written = {tuple(row) for row in await self._database.rows(query)}
        their_decks = tuple_(decks.c.guild_id, decks.c.name).in_({row[:2] for row in written})
        return [
            {"guild_id": row.guild_id, "deck": row.name, "text": card.text}
            for row in await self._database.rows(select(decks).where(their_decks))
            for key, card in cards_by_key(codec.DECK.load(row.cards)).items()
            if (row.guild_id, row.name, key) in written
        ]

    async def erase(self, user_id: int, now: datetime) -> list[int]:
        """Erase all that is known of a person. Returns the games whose messages that may have outdated."""
        theirs = participants.c.user_id == user_id

        def write(connection: Connection) -> list[int]:
            took_part = select(participants.c.game_id).where(theirs)
            laughed_in = select(laughs.c.game_id).filter_by(user_id=user_id)
            their_dms = messages.c.channel_id.in_(select(people.c.dm_channel_id).filter_by(user_id=user_id))
            wrote_to = select(messages.c.game_id).where(their_dms)
            game_ids = sorted(connection.scalars(took_part.union(laughed_in, wrote_to)))
            for game_id in game_ids:
                mark_erasure(connection, game_id, now)
            erased = {"contents": codec.CONTENTS.dump(Contents(Erased())), "fingerprint": "erased"}
            connection.execute(update(messages).where(their_dms).values(erased))
            authored = select(*participants.c["game_id", "number"]).where(theirs)
            connection.execute(delete(posts).where(tuple_(posts.c.game_id, posts.c.author).in_(authored)))
            connection.execute(delete(laughs).filter_by(user_id=user_id))
            connection.execute(delete(subscriptions).filter_by(user_id=user_id))
            connection.execute(delete(scores).filter_by(user_id=user_id))
            # The cards are the server's, and stay.
            connection.execute(delete(card_authors).filter_by(user_id=user_id))
            connection.execute(update(participants).where(theirs).values(user_id=None, name=None))
            connection.execute(delete(people).where(people.c.user_id == user_id))
            return game_ids

        game_ids = await self._database.transaction(write)
        await self._database.purge_erased()
        return game_ids

    async def games_with(self, user_id: int) -> list[int]:
        """Every game that knows this person, whether they played or only answered."""
        query = select(participants.c.game_id).filter_by(user_id=user_id)
        return [game_id for [game_id] in await self._database.rows(query)]

    async def erase_unused(self) -> None:
        """Drop rows that hold no choice of someone whose games are all gone."""
        unset = [column.is_(None) for column in people.c[_SETTINGS]]
        plays = select(participants.c.user_id).where(participants.c.user_id == people.c.user_id).exists()
        follows = select(subscriptions.c.user_id).where(subscriptions.c.user_id == people.c.user_id).exists()
        await self._database.change(delete(people).where(*unset, ~plays, ~follows))

    async def _set(self, user_id: int, **values: object) -> None:
        await self._database.transaction(
            lambda connection: upsert(connection, people, [{"user_id": user_id, **values}])
        )
