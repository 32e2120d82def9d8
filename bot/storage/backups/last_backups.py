"""Finding the backups that hold what their database has lost, and so must not be deleted for their age."""

import asyncio
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from bot.storage.connecting.sqlite_files import connected

# A row that a database keeps for as long as it lives, and the query that looks for that row in another file:
# its last move, or else a lobby or a deck. Plain SQL, since a backup may have any release's tables.
# A server that has removed the bot is left out, since its rows are meant to go.
_LANDMARKS = (
    (
        "SELECT e.game_id, e.version, e.at FROM events e CROSS JOIN games g ON g.id = e.game_id "
        "JOIN servers s USING (guild_id) WHERE s.removed_at IS NULL ORDER BY e.rowid DESC LIMIT 1",
        "SELECT 1 FROM events WHERE game_id = ? AND version = ? AND at = ?",
    ),
    (
        "SELECT id FROM games JOIN servers USING (guild_id) WHERE removed_at IS NULL LIMIT 1",
        "SELECT 1 FROM games WHERE id = ?",
    ),
    (
        "SELECT guild_id, name FROM decks JOIN servers USING (guild_id) WHERE removed_at IS NULL LIMIT 1",
        "SELECT 1 FROM decks WHERE guild_id = ? AND name = ?",
    ),
)


async def last_of_lost_databases(database: Path, newest_first: Iterable[Path]) -> list[Path]:
    """The backups whose last move is neither in the database nor in a newer one of those returned.

    That is one for each time the file was lost or set back. Restoring it takes it off the list.
    """
    found: list[Path] = []
    for backup in newest_first:
        if not await _is_continued(backup, [database, *found]):
            found.append(backup)
    return found


async def _is_continued(backup: Path, later_files: list[Path]) -> bool:
    for choose, look_for in _LANDMARKS:
        landmarks = await _rows(backup, choose)
        # What cannot be read may hold anything.
        if landmarks is None:
            return False
        if landmarks:
            return any([await _rows(file, look_for, *landmarks[0]) for file in later_files])
    return True


async def _rows(file: Path, query: str, *values: object) -> list[sqlite3.Row] | None:
    """Query a SQLite file. None if it is missing, damaged or without our tables."""
    if not await asyncio.to_thread(file.is_file):
        return None
    try:
        async with connected(file) as connection:
            return list(await connection.execute_fetchall(query, values))
    except sqlite3.DatabaseError:
        return None
