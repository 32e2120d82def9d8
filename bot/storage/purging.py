"""Getting erased data out of a SQLite database's files.

`secure_delete` overwrites a row, but the old pages stay in the `-wal` file until that log is emptied. And
moving a row between pages can have left a scrap of it, which only rebuilding the file removes.
"""

import asyncio
import logging
import sqlite3
from pathlib import Path
from time import monotonic

from bot.storage.connecting.failures import cause_of
from bot.storage.connecting.sqlite_files import ask, connected

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 10.0
_SECONDS_BETWEEN_REBUILDS = 3600.0
# Writers wait while a checkpoint does, so it waits briefly, and is tried again.
_CHECKPOINT_WAIT_SECONDS = 0.05
# Writers also wait during a rebuild: a fraction of a second for this much data, and some seconds for that.
_MOST_BYTES_DURING_PLAY = 25_000_000
_MOST_BYTES_IN_A_LULL = 500_000_000


async def purge(file: Path, patience: float) -> bool:
    """Empty the log, and rebuild the file if that is quick. `keep_purging` rebuilds a larger one.

    False if a reader kept the log for `patience` seconds.
    """
    if not await _empty_log(file, patience):
        return False
    return not await _rebuild(file, _MOST_BYTES_DURING_PLAY) or await _empty_log(file, patience)


async def keep_purging(file: Path) -> None:
    """Purge whatever any process erases, until cancelled.

    It watches the files, so code that erases need not tell it. The log is emptied at each look. A file that
    has changed is rebuilt at most once an hour, and a large one only when nothing was written since the last
    look.
    """
    seen, rebuilt, failure = 0, 0, ""
    rebuild_at = monotonic()
    while True:
        try:
            if await _empty_log(file, patience=0):
                before, seen = seen, await _changed_at(file)
                most_bytes = _MOST_BYTES_IN_A_LULL if seen == before else _MOST_BYTES_DURING_PLAY
                if seen != rebuilt and monotonic() >= rebuild_at and await _rebuild(file, most_bytes):
                    rebuild_at = monotonic() + _SECONDS_BETWEEN_REBUILDS
                    await _empty_log(file, patience=0)
                    rebuilt, failure = await _changed_at(file), ""
        except (sqlite3.Error, OSError) as error:
            # A rebuild that filled the disk would do so again.
            rebuild_at = monotonic() + _SECONDS_BETWEEN_REBUILDS
            if cause_of(error) != failure:
                failure = cause_of(error)
                log.warning("Erased text is not yet purged from %s: %s", file, failure)
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)


async def _changed_at(file: Path) -> int:
    return (await asyncio.to_thread(file.stat)).st_mtime_ns


async def _empty_log(file: Path, patience: float) -> bool:
    give_up = monotonic() + patience
    async with connected(file, _CHECKPOINT_WAIT_SECONDS) as connection:
        # This kind does the copying while others write on, and leaves little for the kind that stops them.
        await ask(connection, "PRAGMA wal_checkpoint(PASSIVE)")
        while await ask(connection, "PRAGMA wal_checkpoint(TRUNCATE)"):
            if monotonic() > give_up:
                return False
            await asyncio.sleep(4 * _CHECKPOINT_WAIT_SECONDS)
    return True


async def _rebuild(file: Path, most_bytes: int) -> bool:
    """Vacuum the file, or return False if it holds more data than that. Empty pages do not count."""
    async with connected(file) as connection:
        pages = await ask(connection, "PRAGMA page_count") - await ask(connection, "PRAGMA freelist_count")
        if pages * await ask(connection, "PRAGMA page_size") > most_bytes:
            return False
        await connection.execute("VACUUM")
    return True
