"""Throwaway databases: SQLite files, and PostgreSQL on the server that SPASMAGER_TEST_POSTGRES_URL names."""

import asyncio
import os
import secrets
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import pytest

from bot.storage.database import Database

SERVER_URL = os.environ.get("SPASMAGER_TEST_POSTGRES_URL")

# In CI a missing server fails the tests, rather than skip them unnoticed.
needs_postgres = pytest.mark.skipif(
    not SERVER_URL and os.environ.get("CI") != "true", reason="SPASMAGER_TEST_POSTGRES_URL is not set"
)


def administer(statement, url=SERVER_URL):
    """Run a statement on the server."""
    assert SERVER_URL, "SPASMAGER_TEST_POSTGRES_URL is not set"

    async def execute():
        connection = await asyncpg.connect(url)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    _run(execute())


def copy_migrated(file):
    """Put an empty, up-to-date SQLite database there, at a fraction of the cost of migrating."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.write_bytes(_migrated())


def migrate(url):
    async def migrate_and_close():
        async with Database(url) as database:
            await database.migrate()

    _run(migrate_and_close())


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        migrate(f"sqlite:///{Path(folder, 'empty.db')}")
        return Path(folder, "empty.db").read_bytes()


def _run(coroutine):
    """In a thread of its own, so that async tests can call it too."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()


@contextmanager
def fresh_postgres():
    """Yield the URL of a new, empty database, and drop it afterwards."""
    name = f"spasmager_test_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(SERVER_URL)._replace(path=f"/{name}").geturl()
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


BOTH_KINDS = ["sqlite", pytest.param("postgres", marks=needs_postgres)]


@contextmanager
def fresh_database(kind, file):
    """Yield the URL of an empty database of one of `BOTH_KINDS`. SQLite's will be in `file`."""
    with fresh_postgres() if kind == "postgres" else nullcontext(f"sqlite:///{file}") as url:
        yield url
