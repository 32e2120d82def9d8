"""Against a PostgreSQL of the test's own, on loopback, with a certificate for `localhost`."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import text

from bot.storage.connecting.engines import DatabaseError
from bot.storage.database import Database

# Debian keeps the server's programs off the PATH.
INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
pytestmark = pytest.mark.skipif(
    os.name == "nt" or not (INITDB and shutil.which("openssl")), reason="needs initdb and openssl"
)
ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
RULES = """
hostssl postgres bot 127.0.0.1/32 scram-sha-256
hostnossl template1 bot 127.0.0.1/32 scram-sha-256
hostssl template1 bot 127.0.0.1/32 cert
"""


def is_root():
    return os.geteuid() == 0


@pytest.fixture(scope="module")
def server():
    """The database `postgres` takes only TLS. `template1` takes no TLS, or a client's certificate."""
    with TemporaryDirectory() as name, socket.socket() as free:
        folder, programs = Path(name), Path(INITDB).resolve().parent
        # PostgreSQL refuses to run as root.
        user = "nobody" if is_root() else None
        if user:
            shutil.chown(folder, user)

        def run(program, arguments, *more):
            subprocess.run([program, *arguments.split(), *more], cwd=folder, user=user, check=True)

        new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        for each in ("ca", "stranger"):
            run("openssl", f"{new} -subj /CN={each} -keyout {each}.key -out {each}.crt")
        for each in ("localhost", "bot"):
            signed = f"-CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:{each}"
            run("openssl", f"{new} {signed} -subj /CN={each} -keyout {each}.key -out {each}.crt")
        (folder / "password").write_text("hunter2")
        (folder / "password").chmod(0o644)
        run(programs / "initdb", "-D data -U bot --pwfile password -A reject -E UTF8 --no-locale --no-sync")
        (folder / "data" / "pg_hba.conf").write_text(RULES)
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
        free.close()
        settings = (
            f"-p {port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off -c ssl=on "
            "-c ssl_cert_file=../localhost.crt -c ssl_key_file=../localhost.key -c ssl_ca_file=../ca.crt"
        )
        run(programs / "pg_ctl", "start -D data -l log -o", settings)
        try:
            yield folder, port
        finally:
            run(programs / "pg_ctl", "stop -D data -m immediate")


@pytest.fixture
def url_of(server, tmp_path, monkeypatch):
    folder, port = server
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)

    def url_of(query, host="localhost", database="postgres"):
        return f"postgres://bot:hunter2@{host}:{port}/{database}?{query.format(folder)}"

    return url_of


@pytest.fixture
def trusted_by_the_system(server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(server[0] / "ca.crt"))


async def encrypted(url):
    async with Database(url) as database:
        [[answer]] = await database.rows(text(ENCRYPTED))
        return answer


@pytest.mark.parametrize(
    "query",
    [
        "",
        "sslmode=allow",
        "sslmode=require",
        "sslmode=no-verify",
        "ssl=true",
        "sslmode=require&channel_binding=require",
        "sslmode=require&supa=base-pooler.x&pgbouncer=true&connection_limit=1",
        "sslmode=require&keepalives=1&keepalives_idle=30&ssl_min_protocol_version=TLSv1.3",
        "sslmode=verify-full&sslrootcert={}/ca.crt",
    ],
)
async def test_a_server_with_an_authority_of_its_own_is_reached_over_tls(url_of, query):
    assert await encrypted(url_of(query))


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=verify-full",
        "sslmode=verify-ca&ssl=true",
        "sslrootcert=system",
        "sslmode=verify-full&sslrootcert=system&channel_binding=require",
    ],
)
async def test_the_systems_authorities_vouch_for_the_right_name_only(url_of, request, query):
    with pytest.raises(DatabaseError, match="certificate verify failed"):
        await encrypted(url_of(query))
    request.getfixturevalue("trusted_by_the_system")
    assert await encrypted(url_of(query))
    with pytest.raises(DatabaseError, match="mismatch"):
        await encrypted(url_of(query, host="127.0.0.1"))


async def test_with_a_named_authority_only_verify_full_checks_the_name(url_of):
    assert await encrypted(url_of("sslmode=verify-ca&sslrootcert={}/ca.crt", host="127.0.0.1"))
    with pytest.raises(DatabaseError, match="mismatch"):
        await encrypted(url_of("sslmode=verify-full&sslrootcert={}/ca.crt", host="127.0.0.1"))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmode=verify-full&sslrootcert={}/stranger.crt", "certificate verify failed"),
        ("sslmode=require&sslrootcert={}/stranger.crt", "certificate verify failed"),
        ("sslmode=verify-full&sslrootcert=missing.crt", "sslrootcert names missing.crt"),
        ("sslmode=require&ssl_min_protocol_version=9", "no TLS version 9"),
        ("sslmode=disable", "no encryption"),
    ],
)
async def test_a_refusal_names_its_cause(url_of, trusted_by_the_system, query, cause):
    with pytest.raises(DatabaseError, match=cause):
        await encrypted(url_of(query))


async def test_a_client_certificate_is_shown_and_without_one_tls_is_only_preferred(url_of):
    assert await encrypted(url_of("sslcert={0}/bot.crt&sslkey={0}/bot.key", database="template1"))
    assert not await encrypted(url_of("", database="template1"))


async def test_libpqs_usual_file_and_variables_count(url_of, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    with pytest.raises(DatabaseError, match="certificate verify failed"):
        await encrypted(url_of(""))
    (tmp_path / ".postgresql").mkdir()
    shutil.copy(server[0] / "ca.crt", tmp_path / ".postgresql" / "root.crt")
    assert await encrypted(url_of(""))


CONNECT_AS_AN_ORDINARY_USER = f"""
import asyncio, os, pwd, sys
from sqlalchemy import text
from bot.storage.database import Database

async def connect():
    for url in sys.argv[1:]:
        async with Database(url) as database:
            print(*(await database.rows(text({ENCRYPTED!r})))[0])

# Root can read any folder. It connects first, to import what another user may be unable to read.
if os.geteuid() == 0:
    asyncio.run(connect())
    os.setuid(pwd.getpwnam("nobody").pw_uid)
assert not os.access(os.environ["HOME"], os.X_OK)
asyncio.run(connect())
"""


def test_a_home_folder_that_cannot_be_read_is_no_obstacle(url_of, trusted_by_the_system, tmp_path):
    home = tmp_path / "home"
    home.mkdir(mode=0)
    urls = [url_of(query) for query in ("", "sslmode=require", "sslmode=verify-full")]
    result = subprocess.run(
        [sys.executable, "-c", CONNECT_AS_AN_ORDINARY_USER, *urls],
        env=os.environ | {"HOME": str(home), "PYTHONPATH": str(Path(__file__).parents[3])},
        capture_output=True,
        text=True,
    )
    home.rmdir()
    assert (result.returncode, set(result.stdout.split())) == (0, {"True"}), result.stderr
