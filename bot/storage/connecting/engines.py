"""From a URL to an engine, for SQLite or PostgreSQL."""

import asyncio
from pathlib import Path
from time import monotonic
from typing import Any
from uuid import uuid4

from sqlalchemy import URL, Dialect, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import SetupError
from bot.storage.connecting.postgres_tls import ways_to_connect

_SQLITE_PATIENCE = 30
_SQLITE_OPTIONS: dict[str, Any] = {"hide_parameters": True, "connect_args": {"timeout": _SQLITE_PATIENCE}}
_HIGHEST_PORT = 65535
# Options for other drivers, which asyncpg would send to the server as settings.
_IGNORED_OPTIONS = (
    *("channel_binding", "connect_timeout", "gssencmode", "sslcompression", "sslsni"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("connection_limit", "pool_timeout", "schema", "supa", "uselibpqcompat", "workaround"),
)
# Supabase's, whose URLs do not always say `pgbouncer=true`.
_TRANSACTION_POOLER_PORT = 6543
_REFUSED_BY_PG_HBA = "28000"


class DatabaseError(SetupError):
    pass


def parse_url(given: str) -> URL:
    """Accept the forms that people and hosting services write, and name our drivers."""
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        raise DatabaseError(
            "SPASMAGER_DATABASE_URL is not a URL like sqlite:///FILE or postgresql://…"
        ) from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise DatabaseError(
                "SPASMAGER_DATABASE_URL names no file, and a database in memory would lose games"
            )
        if url.host or url.username:
            raise DatabaseError("SPASMAGER_DATABASE_URL needs three slashes before the file: sqlite:///FILE")
        return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database or "").expanduser()))
    if backend not in ("postgres", "postgresql"):
        raise DatabaseError(f"SPASMAGER_DATABASE_URL must be SQLite or PostgreSQL, not {backend}")
    # The rest of such a password would be taken for the host, and be shown in errors.
    if url.password is not None and given.split(":", 2)[2].count("@") > 1:
        raise DatabaseError("SPASMAGER_DATABASE_URL has an @ in its password. Write it as %40.")
    if (url.port or 0) > _HIGHEST_PORT:
        raise DatabaseError(f"SPASMAGER_DATABASE_URL has a port above {_HIGHEST_PORT}")
    return url.set(drivername="postgresql+asyncpg")


def engine_for(url: URL) -> AsyncEngine:
    return _sqlite_engine(url) if url.get_backend_name() == "sqlite" else _postgres_engine(url)


def _sqlite_engine(url: URL) -> AsyncEngine:
    engine = create_async_engine(url, **_SQLITE_OPTIONS)
    event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def blocking_sqlite_engine(url: URL) -> Engine:
    engine = create_engine(url.set(drivername="sqlite"), **_SQLITE_OPTIONS)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _: Any) -> None:
    cursor = connection.cursor()
    # FULL: a move that has been announced survives a power cut. secure_delete: so does forgetting.
    for pragma in ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


async def switch_to_wal(connection: AsyncConnection) -> None:
    """Put a SQLite database in write-ahead mode, trying again while it is locked.

    SQLite waits for every other lock, but gives this one up at once if another process wants it too.
    """
    give_up = monotonic() + _SQLITE_PATIENCE
    while True:
        try:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except OperationalError as error:
            if "locked" not in str(error.orig) or monotonic() > give_up:
                raise
        await asyncio.sleep(0.05)


def _postgres_engine(url: URL) -> AsyncEngine:
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    # asyncpg reads libpq's options from a URL but not from arguments.
    dsn = url.set(drivername="postgresql").difference_update_query((*_IGNORED_OPTIONS, "pgbouncer", "ssl"))
    arguments: dict[str, Any] = {"dsn": dsn.render_as_string(hide_password=False), "timeout": 10}
    if options.get("pgbouncer") == "true" or url.port == _TRANSACTION_POOLER_PORT:
        # Each transaction may get another of the server's connections, with others' prepared statements.
        arguments |= {
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": lambda: f"spasmager_{uuid4().hex}",
        }
    try:
        engine = create_async_engine(
            "postgresql+asyncpg://", connect_args=arguments, pool_pre_ping=True, hide_parameters=True
        )
    except ModuleNotFoundError:
        raise DatabaseError('PostgreSQL needs the extra "postgres": pip install ".[postgres]"') from None

    @event.listens_for(engine.sync_engine, "do_connect")
    def connect(dialect: Dialect, _: Any, positional: Any, named: dict[str, Any]) -> Any:
        # A service file has TLS options of its own, which only asyncpg reads.
        if "service" in options and "ssl" not in options:
            return dialect.connect(*positional, **named)
        first, *others = ways_to_connect(options)
        try:
            return dialect.connect(*positional, **named, ssl=first)
        except Exception as error:
            if not (others and _wants_the_other_way(error)):
                raise
        return dialect.connect(*positional, **named, ssl=others[0])

    return engine


def _wants_the_other_way(error: Exception) -> bool:
    """Whether the server has no TLS, or turns the connection down for having TLS or for lacking it."""
    return isinstance(error, ConnectionError) or getattr(error, "sqlstate", None) == _REFUSED_BY_PG_HBA
