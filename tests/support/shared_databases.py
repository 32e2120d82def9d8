"""One database of each kind, and its engines, for test after test.

Migrating, and compiling each statement for a new engine, would be a third of a short test's time.
"""

import shutil
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import event

from bot.storage.connecting.engines import parse_url
from bot.storage.database import REVISIONS
from bot.storage.models import metadata
from tests.support.databases import administer, copy_migrated, fresh_postgres, migrate

_EMPTY_POSTGRES = ";".join(
    [
        *(f"DELETE FROM {table.name}" for table in reversed(metadata.sorted_tables)),
        f"UPDATE alembic_version SET version_num = '{REVISIONS[-1]}'",
    ]
)
# By shared address and maker: the engines that have been closed. Each gets new connections when used again.
_spare_engines = {}
_until_the_end = ExitStack()


def emptied_database(kind):
    """The URL of an empty, up-to-date database of one of `BOTH_KINDS`."""
    if kind == "postgres":
        administer(_EMPTY_POSTGRES, url := _postgres())
    else:
        shutil.rmtree(_folder())
        copy_migrated(file := _folder() / "spasmager.db")
        url = f"sqlite:///{file}"
    _spare_engines.setdefault(parse_url(url), {})
    return url


def reusing(make_engine):
    """Takes the place of a function that makes an engine for a URL."""

    def reused_engine(url):
        if url not in _spare_engines:
            return make_engine(url)
        if spare := _spare_engines[url].setdefault(make_engine, []):
            return spare.pop()
        engine = make_engine(url)
        listened_to = getattr(engine, "sync_engine", engine)
        event.listen(listened_to, "engine_disposed", lambda _: engine in spare or spare.append(engine))
        return engine

    return reused_engine


def drop_shared_databases():
    _until_the_end.close()


@cache
def _folder():
    return Path(_until_the_end.enter_context(TemporaryDirectory()))


@cache
def _postgres():
    migrate(url := _until_the_end.enter_context(fresh_postgres()))
    return url


@contextmanager
def before_each_statement(database, listener):
    """A listener must not stay on an engine that the next test gets."""
    for engine in database.engines:
        event.listen(engine, "before_cursor_execute", listener)
    try:
        yield
    finally:
        for engine in database.engines:
            event.remove(engine, "before_cursor_execute", listener)
