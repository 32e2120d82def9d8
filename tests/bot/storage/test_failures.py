"""Whatever goes wrong with the database is a `DatabaseError`, and nothing else is."""

import socket
import traceback

import pytest
from sqlalchemy import exc, insert, select, text

from bot.storage.connecting.engines import DatabaseError
from bot.storage.database import Database
from bot.storage.game_store import RematchExists
from bot.storage.models import participants, people
from bot.table.refusals import Refusal, Refused

NAME = "Søren"
sqlite_only = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


async def failure(attempt):
    with pytest.raises(DatabaseError) as failed:
        await attempt
    assert "\n" not in str(failed.value)
    assert NAME not in "".join(traceback.format_exception(failed.value))
    return str(failed.value)


async def test_a_server_that_is_down_fails_every_way_in():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        async with Database(f"postgres://bot@127.0.0.1:{deaf.getsockname()[1]}/games") as database:
            for attempt in (database.rows, database.change, database.transaction):
                assert (await failure(attempt(select(people)))).startswith("The database failed: ")


async def test_a_refused_row_is_not_quoted(stage):
    row = {"game_id": 1, "number": 1, "name": NAME}
    assert "foreign key" in (await failure(stage.database.change(insert(participants), row))).lower()
    assert (
        "null" in (await failure(stage.database.change(insert(participants), row | {"number": None}))).lower()
    )


async def test_a_value_of_the_wrong_kind_is_not_quoted(stage):
    if stage.database.is_sqlite:
        query, cause = "SELECT CAST(:name || x'ff' AS TEXT) AS name", "Could not decode"
    else:
        query, cause = "SELECT CAST(:name AS integer)", "a value was refused"
    assert cause in await failure(stage.database.rows(text(query), {"name": NAME}))


@sqlite_only
async def test_time_outs_are_named_and_our_own_errors_pass_unchanged(stage):
    def raising(error):
        def work(connection):
            connection.execute(insert(people), {"user_id": 1})
            raise error

        return stage.database.transaction(work)

    assert "TimeoutError" in await failure(raising(TimeoutError()))
    assert "free connection" in await failure(raising(exc.TimeoutError("QueuePool limit")))
    for ours in (Refused(Refusal.NO_GAME), RematchExists(1), KeyError("a bug")):
        with pytest.raises(type(ours)) as raised:
            await raising(ours)
        assert raised.value is ours
    assert await stage.database.rows(select(people)) == []


@sqlite_only
async def test_a_commit_that_fails_leaves_no_transaction_open(stage):
    def fail_at_the_commit(connection):
        connection.execute(insert(people), {"user_id": 1})
        connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
        connection.execute(insert(participants), {"game_id": 1, "number": 1})

    await failure(stage.database.transaction(fail_at_the_commit))
    await stage.database.change(insert(people), {"user_id": 2})
    assert await stage.database.rows(select(people.c.user_id)) == [(2,)]
