"""One database of each kind, and its engines, for test after test.

Migrating, and compiling each statement for a new engine, would be a third of a short test's time.
"""

import shutil
from contextlib import ExitStack, contextmanager
from functools import cached_property
from unittest.mock import patch

from sqlalchemy import event

from bot.storage import database
from bot.storage.database import REVISIONS
from bot.storage.engines import async_engine_for, parse_url
from bot.storage.models import metadata
from tests.support.databases import administer, copy_migrated, fresh_postgres, migrate

_EMPTY_POSTGRES = ";".join(
    [
        *(f"DELETE FROM {table.name}" for table in reversed(metadata.sorted_tables)),
        f"UPDATE alembic_version SET version_num = '{REVISIONS[-1]}'",
    ]
)


class SharedDatabases:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        # By shared address: the engines that have been closed. Each gets new connections when it is used.
        self._spare_engines = {}

    def emptied(self, kind):
        """The URL of an empty, up-to-date database of one of `BOTH_KINDS`."""
        if kind == "postgres":
            administer(_EMPTY_POSTGRES, url := self._postgres)
        else:
            shutil.rmtree(self._folder)
            copy_migrated(self._folder / "spasmager.db")
            url = f"sqlite:///{self._folder / 'spasmager.db'}"
        self._spare_engines.setdefault(parse_url(url), [])
        return url

    def engine_for(self, url):
        if (spare := self._spare_engines.get(url)) is None:
            return async_engine_for(url)
        if spare:
            return spare.pop()
        engine = async_engine_for(url)
        event.listen(engine.sync_engine, "engine_disposed", lambda _: engine in spare or spare.append(engine))
        return engine

    @cached_property
    def _postgres(self):
        url = self._stack.enter_context(fresh_postgres())
        migrate(url)
        return url


@contextmanager
def shared_databases_in(folder):
    with ExitStack() as stack:
        shared = SharedDatabases(folder, stack)
        stack.enter_context(patch.object(database, "async_engine_for", shared.engine_for))
        yield shared


@contextmanager
def before_each_statement(database, listener):
    """A listener must not stay on an engine that the next test gets."""
    event.listen(database.engine, "before_cursor_execute", listener)
    try:
        yield
    finally:
        event.remove(database.engine, "before_cursor_execute", listener)
