"""The one query that loads a game with its people and their settings."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, func, select

from bot.storage import codec
from bot.storage.models import (
    PERSONAL,
    PREFERENCES,
    games,
    laughs,
    participants,
    people,
    servers,
)
from bot.storage.records import Participant, StoredGame
from bot.table.preferences import Preferences

STORED_GAMES = (
    select(
        games,
        participants.c.number.label("participant"),
        *participants.c["user_id", "name", "laughs_heard"],
        select(func.count())
        .where(laughs.c.game_id == games.c.id, laughs.c.author == participants.c.number)
        .scalar_subquery()
        .label("laughs"),
        *people.c[(*PREFERENCES, *PERSONAL, "dm_channel_id", "language")],
        servers.c.audience,
        *(column.label(f"server_{column.name}") for column in servers.c[PREFERENCES]),
    )
    .join(servers, servers.c.guild_id == games.c.guild_id)
    .join(participants, participants.c.game_id == games.c.id)
    .outerjoin(people, people.c.user_id == participants.c.user_id)
)


def stored_game_of(rows: Sequence[Row[Any]]) -> StoredGame:
    game = rows[0]
    defaults = Preferences(game.server_zone, game.server_quiet, game.server_reminders)
    return StoredGame(
        id=game.id,
        guild_id=game.guild_id,
        channel_id=game.channel_id,
        table_channel_id=game.table_channel_id,
        lobby_message_id=game.lobby_message_id,
        card_set=game.card_set,
        is_rematch=game.rematch_of is not None,
        created_at=game.created_at,
        version=game.version,
        queued=game.queued,
        owes_messages=game.send_at is not None,
        table=codec.TABLE.load(game.state),
        participants={
            row.participant: Participant(
                row.user_id,
                row.name,
                Preferences(row.zone, row.quiet, row.reminders, row.moves, row.digest).over(defaults),
                row.dm_channel_id,
                row.language,
                row.laughs,
                row.laughs_heard,
            )
            for row in rows
        },
        number=game.number or 0,
        server_zone=game.server_zone,
        changes=game.changes,
        due_at=game.due_at,
        series=game.series,
        onlookers_answer=game.audience != "players",
    )
