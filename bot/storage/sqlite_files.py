"""Work on a SQLite file as a whole. Each job has a connection of its own, so that no tap waits for it."""

import asyncio
import os
import sqlite3
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from time import monotonic
from typing import Any

import aiosqlite

_HEADER_BYTES = 100
# Writers wait while a checkpoint does, so it waits briefly, and is tried again.
_CHECKPOINT_WAIT_SECONDS = 0.05
# Writers also wait while a file is rebuilt, which at this size takes a fraction of a second.
_LARGEST_REBUILT_BYTES = 25_000_000


@asynccontextmanager
async def connected(file: Path, patience: float = 30) -> AsyncIterator[aiosqlite.Connection]:
    """`patience` is the seconds to wait for a lock."""
    async with aiosqlite.connect(file, timeout=patience, isolation_level=None) as connection:
        try:
            yield connection
        except asyncio.CancelledError:
            # Or a shutdown would wait for a large copy to finish.
            await connection.interrupt()
            raise


async def purge(file: Path, patience: float) -> bool:
    """Leave nothing deleted in the file or its log. False if a reader kept the log for `patience` seconds."""
    if not await _empty_log(file, patience):
        return False
    async with connected(file, patience) as connection:
        if await _size(connection) > _LARGEST_REBUILT_BYTES:
            return True
        # `secure_delete` overwrites a row, but not the scrap that moving it between pages can have left.
        await connection.execute("VACUUM")
    return await _empty_log(file, patience)


async def _empty_log(file: Path, patience: float) -> bool:
    give_up = monotonic() + patience
    async with connected(file, _CHECKPOINT_WAIT_SECONDS) as connection:
        while await _ask(connection, "PRAGMA wal_checkpoint(TRUNCATE)"):
            if monotonic() > give_up:
                return False
            await asyncio.sleep(4 * _CHECKPOINT_WAIT_SECONDS)
    return True


async def copy(file: Path, to: Path) -> None:
    """A verified copy of one moment, for its owner only. It appears whole or not at all."""
    draft = to.with_name(f"{to.name}.unfinished")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        async with connected(file) as connection:
            await connection.execute("VACUUM INTO ?", [str(draft.absolute())])
        await finish_copy(draft)
        draft.replace(to)
    finally:
        draft.unlink(missing_ok=True)
        draft.with_name(f"{draft.name}-journal").unlink(missing_ok=True)


async def finish_copy(file: Path) -> None:
    """Make it a single file that holds its own checksum, and verify it."""
    async with connected(file) as connection:
        await _ask(connection, "PRAGMA journal_mode=DELETE")
    # SQLite checks its structure, but not the values in it. The header has this one field for programs.
    checksum = await asyncio.to_thread(_checksum, file)
    async with connected(file) as connection:
        await connection.execute("PRAGMA synchronous=FULL")
        await connection.execute(f"PRAGMA user_version={checksum}")
    if not await is_whole(file):
        raise sqlite3.DatabaseError("the copy came out damaged")


async def is_whole(file: Path) -> bool:
    """For a file that is not in use: reading one would release this process's locks on it."""
    async with connected(file) as connection:
        # SQLite reads the missing end of a last page as zeros.
        if await asyncio.to_thread(os.path.getsize, file) < await _size(connection):
            return False
        if await _ask(connection, "PRAGMA integrity_check") != "ok":
            return False
        checksum = await _ask(connection, "PRAGMA user_version")
        # A copy that has since served as the bot's database has rightly changed.
        if not checksum or await _ask(connection, "PRAGMA journal_mode") == "wal":
            return True
    return bool(checksum == await asyncio.to_thread(_checksum, file))


def _checksum(file: Path) -> int:
    """Of all but the header, in the 31 bits that `user_version` holds."""
    checksum = 0
    with file.open("rb") as stream:
        stream.seek(_HEADER_BYTES)
        while chunk := stream.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return checksum >> 1


async def _size(connection: aiosqlite.Connection) -> int:
    return int(await _ask(connection, "PRAGMA page_count") * await _ask(connection, "PRAGMA page_size"))


async def _ask(connection: aiosqlite.Connection, query: str) -> Any:
    first_row, *_ = await connection.execute_fetchall(query)
    return first_row[0]
