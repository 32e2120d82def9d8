import asyncio
import socket
import sqlite3
import sys
from contextlib import AsyncExitStack, closing, suppress
from importlib.resources import files
from urllib.parse import quote

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import event, insert, inspect, make_url, text
from sqlalchemy.exc import IntegrityError

from bot.storage.connecting.engines import DatabaseError
from bot.storage.database import REVISIONS, Database
from bot.storage.models import metadata, participants
from tests.support.backstage import backstage_at
from tests.support.databases import administer, fresh_postgres, needs_postgres

sqlite_only = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


async def ask(database, query):
    [[answer]] = await database.rows(text(query))
    return answer


async def refusal(url):
    with pytest.raises(DatabaseError) as refused:
        async with Database(url) as database:
            await database.migrate()
    assert "\n" not in str(refused.value)
    return str(refused.value)


async def test_the_migrations_build_the_tables_of_the_models(stage):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, metadata)

    def primary_keys(connection):
        return {n: inspect(connection).get_pk_constraint(n)["constrained_columns"] for n in metadata.tables}

    async with stage.database.read() as connection:
        assert await connection.run_sync(differences) == []
        # Alembic does not compare these.
        assert await connection.run_sync(primary_keys) == {
            name: table.primary_key.columns.keys() for name, table in metadata.tables.items()
        }
    assert await stage.database.revision() == REVISIONS[-1]


def test_the_list_of_revisions_is_that_of_the_migrations():
    scripts = ScriptDirectory(str(files("bot.storage") / "migrations"))
    assert tuple(script.revision for script in scripts.walk_revisions())[::-1] == REVISIONS


async def test_the_second_revision_numbers_each_servers_games_from_its_oldest(unused_url):
    # Id, server and time of creation. Of two made at the same instant, the lower id comes first.
    old_games = [(5, 1, 30), (9, 1, 10), (7, 2, 20), (6, 1, 30), (8, 2, 5)]
    async with Database(unused_url) as database:
        async with database.migrated("0001") as connection:
            await connection.execute(text("INSERT INTO servers (guild_id) VALUES (1), (2)"))
            await connection.execute(text("INSERT INTO card_sets (digest, cards) VALUES ('set', '')"))
            await connection.execute(
                text(
                    "INSERT INTO games (id, guild_id, created_at, channel_id, card_set, version, open, host,"
                    " queued, state) VALUES (:id, :guild, :at, 1, 'set', 1, false, 1, 0, '')"
                ),
                [{"id": id, "guild": guild, "at": at} for id, guild, at in old_games],
            )
        await database.migrate()
        numbers = dict(map(tuple, await database.rows(text("SELECT id, number FROM games"))))
    assert numbers == {9: 1, 5: 2, 6: 3, 8: 1, 7: 2}
    async with backstage_at(unused_url) as stage:
        assert [(await stage.load(await stage.open(guild=guild))).number for guild in (1, 2, 3)] == [4, 3, 1]


async def test_processes_that_start_together_migrate_once(unused_url):
    created = []
    async with AsyncExitStack() as stack:
        databases = [await stack.enter_async_context(Database(unused_url)) for _ in range(5)]
        for database in databases:
            event.listen(database.engines[0], "after_cursor_execute", lambda *ctx: created.append(ctx[2]))
        await asyncio.gather(*(database.migrate() for database in databases))
        assert await ask(databases[0], "SELECT count(*) FROM alembic_version") == 1
    assert sum("CREATE TABLE games" in statement for statement in created) == 1


async def test_a_migration_that_fails_leaves_no_tables(unused_url, monkeypatch):
    def upgrade_then_fail(*arguments, upgrade=command.upgrade):
        upgrade(*arguments)
        raise OSError("No space left on device")

    monkeypatch.setattr(command, "upgrade", upgrade_then_fail)
    assert "No space left" in await refusal(unused_url)
    async with Database(unused_url) as database, database.read() as connection:
        assert await connection.run_sync(lambda plain: inspect(plain).get_table_names()) == []


async def test_a_database_from_a_newer_version_is_refused_untouched(url, stage):
    await stage.start()
    async with stage.database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = await stage.rows()
    assert "newer version of Spasmager (revision 9999)" in await refusal(url)
    assert await stage.rows() == before
    assert await ask(stage.database, "SELECT version_num FROM alembic_version") == "9999"


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_a_newer_file_keeps_every_byte(tmp_path, journal):
    file = tmp_path / "newer.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(
            f"PRAGMA journal_mode={journal}; CREATE TABLE alembic_version AS SELECT '9999' AS version_num"
        )
    before = file.read_bytes()
    assert "newer version" in await refusal(f"sqlite:///{file}")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {file: before}


@sqlite_only
async def test_sqlite_writes_ahead_and_in_full(stage):
    assert await ask(stage.database, "PRAGMA journal_mode") == "wal"
    assert await ask(stage.database, "PRAGMA synchronous") == 2


async def test_foreign_keys_hold_and_their_errors_quote_no_name(stage):
    with pytest.raises(IntegrityError) as refused:
        async with stage.database.write() as connection:
            await connection.execute(insert(participants), {"game_id": 1, "number": 1, "name": "Søren"})
    assert "Søren" not in str(refused.value)


@pytest.mark.parametrize(
    "form",
    [
        "sqlite:///new/games.db",
        "sqlite+aiosqlite:///new/games.db",
        "sqlite:///~/new/games.db",
        "sqlite:///{}/new/games.db",
    ],
)
async def test_a_sqlite_file_is_made_with_its_folder(form, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    async with backstage_at(form.format(tmp_path)) as stage:
        await stage.open()
    assert (tmp_path / "new" / "games.db").is_file()


@pytest.fixture(scope="module")
def postgres():
    with fresh_postgres() as url:
        yield make_url(url)


@needs_postgres
@pytest.mark.parametrize(
    "form",
    [
        "postgres://{}",
        "postgresql://{}",
        "postgresql+asyncpg://{}",
        "postgresql+psycopg2://{}",
        "postgresql+psycopg://{}",
        "postgres://{}?sslmode=disable",
        "postgres://{}?sslmode=prefer&channel_binding=require",
        "postgres://{}?ssl=false",
        "postgres://{}?connect_timeout=10&application_name=spasmager",
        "postgres://{}?schema=public&pgbouncer=true",
        "postgres://{}?options=-c%20statement_timeout%3D60000",
    ],
)
async def test_the_urls_that_hosting_services_hand_out_connect(postgres, form):
    address = postgres.render_as_string(hide_password=False).partition("://")[2]
    async with Database(form.format(address)) as database:
        assert await ask(database, "SELECT current_database()") == postgres.database


@needs_postgres
async def test_a_socket_can_be_given_as_the_host(postgres):
    async with Database(postgres.render_as_string(hide_password=False)) as database:
        folder = (await ask(database, "SHOW unix_socket_directories")).split(",")[0]
    if not folder.startswith("/"):
        pytest.skip("the PostgreSQL server has no socket")
    over_socket = f"postgresql://{postgres.username}@/{postgres.database}?host={folder}&port={postgres.port}"
    async with Database(over_socket) as database:
        assert await ask(database, "SELECT inet_client_addr() IS NULL")


@pytest.fixture
async def doorman():
    """A server that has no TLS, asks for a password, notes it, and turns it down."""
    passwords = []

    async def packet(reader):
        return await reader.readexactly(int.from_bytes(await reader.readexactly(4)) - 4)

    async def greet(reader, writer):
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError):
            if len(await packet(reader)) == len(b"TLS?"):
                writer.write(b"N")
                await packet(reader)
            writer.write(b"R" + (8).to_bytes(4) + (3).to_bytes(4))
            await reader.readexactly(1)
            passwords.append((await packet(reader)).rstrip(b"\0").decode())
            error = b"SFATAL\0C28P01\0Mpassword authentication failed\0\0"
            writer.write(b"E" + (len(error) + 4).to_bytes(4) + error)
            await writer.drain()

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", passwords


async def test_a_percent_encoded_password_arrives_as_meant_and_is_never_shown(doorman):
    (address, passwords), password = doorman, "hunter2 @:/?#%+&æ"
    said = await refusal(f"postgres://bot:{quote(password, safe='')}@{address}/games")
    assert set(passwords) == {password}
    assert (
        said
        == f"Cannot open the database postgresql://bot:***@{address}/games: password authentication failed"
    )


@pytest.mark.parametrize("query", ["sslmode=require", "ssl=true", "sslmode=require&channel_binding=require"])
async def test_required_tls_is_not_given_up(doorman, query):
    address, passwords = doorman
    assert "SSL" in await refusal(f"postgres://bot:hunter2@{address}/games?{query}")
    assert not passwords


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("games.db", "is not a URL"),
        ("postgres://bot:hunter2@127.0.0.1:port/games", "is not a URL"),
        ("postgres://bot:hunter2@127.0.0.1:99999/games", "port above"),
        ("postgres://bot:my@hunter2@127.0.0.1:{port}/games", "%40"),
        ("mysql://bot:hunter2@127.0.0.1:{port}/games", "not mysql"),
        ("sqlite://", "names no file"),
        ("sqlite:///:memory:", "names no file"),
        ("sqlite://folder/games.db", "three slashes"),
        ("sqlite:///.", "a folder"),
        ("postgres://bot:hunter2@127.0.0.1:{port}/games", "Cannot open the database postgresql://bot:***@"),
        ("postgres://bot@127.0.0.1:{port}/games?password=hunter2", "Cannot open"),
        ("postgres://bot:hunter2@127.0.0.1:{port}/games?sslmode=maybe", "sslmode"),
    ],
)
async def test_a_url_that_does_not_work_gets_one_line_without_the_password(given, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        said = await refusal(given.format(port=deaf.getsockname()[1]))
    assert cause in said
    assert "hunter2" not in said


@needs_postgres
async def test_a_database_that_does_not_exist_is_named(postgres):
    missing = postgres.set(database="not_there").render_as_string(hide_password=False)
    assert 'database "not_there" does not exist' in await refusal(missing)


async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Buy milk. " * 100)
    assert "not a database" in await refusal(f"sqlite:///{notes}")
    assert notes.read_text() == "Buy milk. " * 100


async def test_postgres_without_its_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(DatabaseError, match='extra "postgres"'):
        Database("postgres://bot@127.0.0.1/games")


@needs_postgres
async def test_play_goes_on_after_the_server_has_dropped_every_connection():
    with fresh_postgres() as url:
        async with backstage_at(url) as stage:
            game_id = await stage.start()
            before = await stage.table(game_id)
            administer(
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
                f"WHERE datname = '{make_url(url).database}'"
            )
            assert (await stage.step(game_id)).prompt > before.prompt
