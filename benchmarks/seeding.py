"""A large SQLite database, made of copies of games that were really played."""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from bot.storage.models import metadata

_PEOPLE_A_SERVER = 20
# As Discord's ids count time. Each copy was played this much earlier than the one before it.
_TEN_MINUTES = 600_000 << 22
_OWN_IDS = {"games": ("table_channel_id", "lobby_message_id")} | dict.fromkeys(
    ("messages", "posts"), ("channel_id", "message_id")
)
_SCORER = (
    "plan.first_user + (SELECT number FROM played.participants AS own "
    "WHERE own.game_id = source.game_id AND own.user_id = source.user_id)"
)
_TABLES_OF_A_GAME = [table.name for table in metadata.sorted_tables if "game_id" in table.c]


def seed(played: Path, target: Path, games: int, under_way: int, guild_ids: Sequence[int]) -> None:
    """Fill `target` with so many games in all, spread over the servers, each with all its rows."""
    shutil.copy(played, target)
    with closing(sqlite3.connect(target)) as connection:
        connection.executescript(
            "PRAGMA foreign_keys=ON; DELETE FROM games; PRAGMA foreign_keys=OFF;"
            "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-200000;"
            "CREATE TEMP TABLE plan (id INTEGER PRIMARY KEY, original, guild_id, first_user, earlier);"
        )
        connection.execute("ATTACH ? AS played", (str(played),))
        connection.executemany(
            "INSERT INTO plan VALUES (?, ?, ?, ?, ?)", _plan(connection, games, under_way, guild_ids)
        )
        connection.execute("INSERT OR IGNORE INTO main.servers (guild_id) SELECT guild_id FROM plan")
        _copy(connection, "games", "id", guild_id="plan.guild_id", series="plan.id", **_own_ids("games"))
        _copy(connection, "participants", "game_id", user_id="plan.first_user + source.number")
        _copy(connection, "scores", "game_id", guild_id="plan.guild_id", series="plan.id", user_id=_SCORER)
        for table in _TABLES_OF_A_GAME:
            if table not in ("participants", "scores"):
                _copy(connection, table, "game_id", **_own_ids(table))
        connection.execute(
            "INSERT OR IGNORE INTO main.people (user_id, dm_channel_id) "
            "SELECT user_id, user_id FROM main.participants"
        )
        connection.commit()
        connection.execute("PRAGMA main.journal_mode=WAL")


def repeat_finished(database: Path, times: int) -> None:
    """Add copies of the finished games, with the same people and in the same threads.

    They all become one series, and have no scores yet, like the games of an earlier release.
    """
    played = database.with_suffix(".played")
    shutil.copy(database, played)
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("ATTACH ? AS played", (str(played),))
        connection.execute("CREATE TEMP TABLE plan (id INTEGER PRIMARY KEY, original)")
        for _ in range(times):
            connection.execute("INSERT INTO plan (original) SELECT id FROM played.games WHERE NOT open")
        _copy(connection, "games", "id", number="plan.id + (SELECT max(number) FROM played.games)")
        for table in _TABLES_OF_A_GAME:
            _copy(connection, table, "game_id")
        connection.execute("UPDATE games SET counted = -1, series = (SELECT min(id) FROM played.games)")
        connection.execute("DELETE FROM scores")
        connection.commit()


def _own_ids(table: str) -> dict[str, str]:
    """Give each copy its own thread and messages. The id 0, which stands for a thread's name, stays."""
    return {column: f"max(source.{column} - plan.earlier, 0)" for column in _OWN_IDS.get(table, ())}


def _plan(
    connection: sqlite3.Connection, games: int, under_way: int, guild_ids: Sequence[int]
) -> list[tuple[int, ...]]:
    chance, query = Random(0), "SELECT id FROM played.games WHERE open = ?"
    originals = {open: [id for [id] in connection.execute(query, (open,))] for open in (True, False)}
    plan = []
    for number, game_id in enumerate(chance.sample(range(1, 1 << 47), games)):
        guild_id = guild_ids[number % len(guild_ids)]
        original = chance.choice(originals[number < under_way])
        first_user = guild_id + chance.randrange(_PEOPLE_A_SERVER)
        plan.append((game_id, original, guild_id, first_user, (number + 1) * _TEN_MINUTES))
    return plan


def _copy(connection: sqlite3.Connection, table: str, key: str, **changed: str) -> None:
    columns = metadata.tables[table].c.keys()
    values = [{**changed, key: "plan.id"}.get(column, f'source."{column}"') for column in columns]
    names = ", ".join(f'"{column}"' for column in columns)
    # CROSS JOIN keeps the plan's order, in which the indexes fill fastest.
    connection.execute(
        f"INSERT INTO main.{table} ({names}) SELECT {', '.join(values)} "
        f"FROM plan CROSS JOIN played.{table} AS source ON source.{key} = plan.original"
    )
