"""Work on a SQLite file as a whole. Each job has a connection of its own, so that no tap waits for it."""

import asyncio
import os
import sqlite3
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import aiosqlite

_HEADER_BYTES = 100


@asynccontextmanager
async def connected(file: Path, patience: float = 30) -> AsyncIterator[aiosqlite.Connection]:
    """Open a file that exists, and never create one. `patience` is the seconds to wait for a lock."""
    address = f"file:{quote(os.fsencode(file), safe='')}?mode=rw"
    async with aiosqlite.connect(address, uri=True, timeout=patience, isolation_level=None) as connection:
        try:
            yield connection
        except asyncio.CancelledError:
            # Or a shutdown would wait for a large copy to finish.
            await connection.interrupt()
            raise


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
        await ask(connection, "PRAGMA journal_mode=DELETE")
    # SQLite checks its structure, but not the values in it. The header has this one field for programs.
    checksum = await asyncio.to_thread(_checksum, file)
    async with connected(file) as connection:
        await connection.execute("PRAGMA synchronous=FULL")
        await connection.execute(f"PRAGMA user_version={checksum}")
    if not await is_whole(file):
        raise sqlite3.DatabaseError("the copy came out damaged")


async def is_whole(file: Path) -> bool:
    """Check that a SQLite file is undamaged.

    It must not be in use, since reading it would release this process's locks on it.
    """
    async with connected(file) as connection:
        # SQLite reads the missing end of a last page as zeros.
        if await asyncio.to_thread(os.path.getsize, file) < await _size(connection):
            return False
        if await ask(connection, "PRAGMA integrity_check") != "ok":
            return False
        checksum = await ask(connection, "PRAGMA user_version")
        # A copy that has since served as the bot's database has rightly changed.
        if not checksum or await ask(connection, "PRAGMA journal_mode") == "wal":
            return True
    return bool(checksum == await asyncio.to_thread(_checksum, file))


def _checksum(file: Path) -> int:
    """Sum up all of a file but its header, in the 31 bits that `user_version` holds."""
    checksum = 0
    with file.open("rb") as stream:
        stream.seek(_HEADER_BYTES)
        while chunk := stream.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return checksum >> 1


async def _size(connection: aiosqlite.Connection) -> int:
    return int(await ask(connection, "PRAGMA page_count") * await ask(connection, "PRAGMA page_size"))


async def ask(connection: aiosqlite.Connection, query: str) -> Any:
    """The first value that a query gives."""
    first_row, *_ = await connection.execute_fetchall(query)
    return first_row[0]
