import asyncio
import os
import stat
import sys
from pathlib import Path

import pytest

from bot.settings import load_settings
from bot.setup.env_file import save_token
from bot.setup.steps import run_setup
from bot.setup.tokens import WrongToken, token_in
from tests.support.loopback.server import TOKEN
from tests.support.loopback.traffic import DROP, HANG
from tests.support.portal import loopback_portal

ENV = Path(".env")
SECRET = "aB3-" * 8
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such file modes")


@pytest.fixture
async def portal(monkeypatch):
    monkeypatch.setattr("bot.setup.steps._SECONDS_BETWEEN_LOOKS", 0.01)
    async with loopback_portal(monkeypatch) as portal:
        yield portal


@pytest.fixture
def at_terminal(monkeypatch, capsys):
    async def run(*typed):
        answers = list(typed)
        monkeypatch.setattr("getpass.getpass", lambda _: answers.pop(0))
        await asyncio.to_thread(run_setup, None, interactive=True, wait=20)
        output = "".join(capsys.readouterr())
        assert not answers and not any(answer in output for answer in typed if answer)
        return output

    return run


def saved():
    return ENV.read_text("utf-8")


def test_what_is_pasted_along_with_a_token_does_no_harm():
    for form in (
        ' "{0}"\r\n',
        "Bot {0}",
        "'bot {0}'",
        "“{0}”",
        'export DISCORD_TOKEN = "{0}"',
        "\ufeff{0}{0}",
    ):
        assert token_in(form.format(TOKEN)) == TOKEN


def test_what_is_no_token_is_named_and_never_quoted():
    for pasted, named in {
        SECRET: "Client Secret",
        '"1234567890123456789"': "Application ID",
        "0f" * 32: "Public Key",
        "https://discord.com/oauth2/authorize?client_id=1": "a link",
        "\x16": "Right-click",
        "one.two\nthree.four": "only letters",
        '""': "Nothing",
        "a." * 100_000: "too long",
    }.items():
        with pytest.raises(WrongToken, match=named) as error:
            token_in(pasted)
        assert pasted not in str(error.value)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("SPASMAGER_CONTACT=Søren", "SPASMAGER_CONTACT=Søren\nDISCORD_TOKEN=new\n"),
        (
            '\ufeffexport DISCORD_TOKEN = "old"\r\n# Mine\r\nA="b\r\nc"\r\n',
            'DISCORD_TOKEN=new\n# Mine\nA="b\nc"\n',
        ),
    ],
)
def test_the_rest_of_the_file_is_kept(before, after, tmp_path):
    ENV.write_bytes(before.encode())
    save_token(ENV, "new")
    assert (saved(), load_settings().token.get_secret_value()) == (after, "new")
    assert [file.name for file in tmp_path.iterdir()] == [".env"]


@posix_only
def test_a_linked_file_stays_linked_keeps_its_owner_and_becomes_private():
    real, owner = Path("real"), os.geteuid() or 4321
    real.touch(0o644)
    os.chown(real, owner, -1)
    ENV.symlink_to(real)
    save_token(ENV, "new")
    assert ENV.is_symlink() and real.read_text() == "DISCORD_TOKEN=new\n"
    assert (stat.S_IMODE(real.stat().st_mode), real.stat().st_uid) == (0o600, owner)


async def test_a_person_is_led_from_the_portal_to_a_first_game(portal, at_terminal):
    portal.joined = []
    portal.server.fail("GET", "/users/@me/guilds", 503)
    setting_up = asyncio.create_task(at_terminal(SECRET, "an.old.one", f"Bot {TOKEN}"))
    await portal.server.until(lambda: sum(path.endswith("guilds") for _, path, _ in portal.calls) >= 2)
    portal.joined = [portal.guild]
    output = await setting_up
    link = f"client_id={portal.world.bot.id}&scope=bot+applications.commands&permissions=309237763072\n"
    steps = [
        "Reset Token",
        "Client Secret",
        "refused",
        "works",
        link,
        "Waiting",
        "joined Guild 0",
        "/spasmager new",
    ]
    places = [output.index(step) for step in steps]
    assert places == sorted(places) and "/spasmager nyt" in output
    # The client secret was never sent.
    assert [request.status for request in portal.server.requests].count(401) == 1
    assert saved() == f"DISCORD_TOKEN={TOKEN}\n"


async def test_running_it_again_keeps_a_token_that_works_and_replaces_one_that_does_not(portal, at_terminal):
    save_token(ENV, "an.old.one")
    assert "New Application" in await at_terminal(TOKEN)
    again = await at_terminal("")
    assert "Reset Token" not in again and "Waiting" not in again
    assert saved() == f"DISCORD_TOKEN={TOKEN}\n"


async def test_with_no_terminal_it_takes_flags_or_the_settings_token(portal, monkeypatch):
    status, output = await portal.spasmager("setup")
    assert (status, "--token-stdin" in output) == (1, True)
    portal.joined = []
    status, output = await portal.spasmager("setup", "--token-stdin", stdin=f"{TOKEN}\n")
    assert (status, "oauth2/authorize" in output, "Waiting" in output) == (0, True, False)
    status, output = await portal.spasmager("setup", "--wait", 1)
    assert (status, "joined no server yet" in output) == (1, True)
    monkeypatch.setenv("DISCORD_TOKEN", "an.old.one")
    assert "wins over the file" in (await portal.spasmager("setup", "--token-stdin", stdin=TOKEN))[1]


async def test_a_token_on_the_command_line_is_refused_and_not_repeated(portal):
    for arguments in ([TOKEN], ["--token", TOKEN], [f"--token={TOKEN}"]):
        status, output = await portal.spasmager("setup", *arguments)
        assert (status, "history" in output) == (1, True)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (401, "refused the token"),
        (503, "HTTP 503"),
        (DROP, "Cannot reach Discord"),
        (HANG, "no answer in time"),
    ],
)
async def test_a_token_that_was_not_accepted_changes_nothing(portal, monkeypatch, fault, cause):
    if fault == HANG:
        monkeypatch.setattr("bot.setup.connection.SECONDS_FOR_AN_ANSWER", 0.05)
    save_token(ENV, "the.first.one")
    portal.server.fail("GET", "/users/@me", fault, times=None)
    status, output = await portal.spasmager("setup", "--token-stdin", stdin=TOKEN)
    assert (status, cause in output, len(output.splitlines())) == (1, True, 1)
    assert saved() == "DISCORD_TOKEN=the.first.one\n"


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ({"interactions_endpoint_url": "https://example.com/"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Code Grant"),
        ({"integration_types_config": {"1": {}}}, "Guild Install is off"),
    ],
)
async def test_a_setting_in_the_portal_that_is_in_the_way_is_named(portal, setting, named):
    portal.application |= setting
    status, output = await portal.spasmager("setup", "--token-stdin", stdin=TOKEN)
    assert (status, named in output, "oauth2/authorize" in output) == (1, True, False)
    assert TOKEN in saved()


async def test_user_install_can_stay_as_the_portal_sets_it(portal, at_terminal):
    portal.application["integration_types_config"] = {"0": {}, "1": {}}
    output = await at_terminal(TOKEN)
    assert "oauth2/authorize" in output and "User Install" not in output
