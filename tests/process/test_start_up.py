"""`spasmager run` logs in, or says in one line why it cannot."""

from urllib.parse import parse_qs, urlsplit

from tests.process.audit import assert_told_once
from tests.process.harness import all_delivered, patient_discord, running, sqlite_in, stores_at
from tests.support.loopback.players import Players
from tests.support.loopback.process import spawn

GUILDS_AND_THEIR_MESSAGES = 1 | 1 << 9
GUILD_INSTALL = 0


async def test_a_first_start_prints_the_invite_link_syncs_the_commands_and_plays_a_game(tmp_path):
    async with patient_discord(users=2) as server, running(server, tmp_path, warm=False) as bot:
        [link] = [word for word in bot.output.split() if "/oauth2/authorize" in word]
        asked = parse_qs(urlsplit(link).query)
        assert (asked["client_id"], asked["permissions"]) == ([str(server.world.bot.id)], ["309237763072"])
        assert [identify["intents"] for identify in server.gateway.identifies] == [GUILDS_AND_THEIR_MESSAGES]

        [group] = server.world.commands
        commands = {command["name"]: command for command in group["options"]}
        assert (group["name"], group["integration_types"]) == ("spasmager", [GUILD_INSTALL])
        assert commands.keys() >= {"new", "board", "hand", "help", "rules", "games", "deck", "forget"}
        assert commands["rules"]["name_localizations"] == {"da": "regler"}
        assert [request.path.endswith("/commands") for request in server.requests].count(True) == 1

        players = Players(server)
        game = await players.start_game(server.guilds[0])
        await players.play(game)
        assert [file.name for file in game.thread.messages[-2].files] == ["diploma.png"]
        async with stores_at(sqlite_in(tmp_path)) as stores:
            await all_delivered(stores, [game])
            await assert_told_once(stores, game)


async def test_a_failed_command_sync_does_not_keep_the_bot_from_connecting(tmp_path):
    async with patient_discord() as server:
        server.fail("PUT", "/applications/*/commands", 503)
        async with running(server, tmp_path) as bot:
            assert "WARNING bot.client: Could not register the commands" in bot.output


async def test_a_rate_limited_command_sync_keeps_the_bot_neither_from_connecting_nor_from_stopping(tmp_path):
    async with patient_discord() as server:
        limit = server.fail("PUT", "/applications/*/commands", 429, retry_after=3600)
        async with running(server, tmp_path) as bot:
            assert limit.hits and not server.world.commands
            assert await bot.terminate() == 0


async def _only_line(server, folder, env):
    async with spawn(server, folder, "run", env=env, warm=True) as bot:
        assert await bot.exited(60) == 1
        [line] = bot.output.splitlines()
        return line


async def test_a_missing_token_gets_one_line(tmp_path):
    async with patient_discord() as server:
        assert "DISCORD_TOKEN is not set" in await _only_line(server, tmp_path, {"DISCORD_TOKEN": None})
        assert server.requests == []


async def test_a_wrong_token_gets_one_line_and_is_tried_once(tmp_path):
    async with patient_discord() as server:
        line = await _only_line(server, tmp_path, {"DISCORD_TOKEN": "quite.wrong.secret"})
        assert "Discord refused DISCORD_TOKEN" in line
        assert "quite.wrong.secret" not in line
        assert [request.status for request in server.requests] == [401]


async def test_an_outage_at_login_gets_one_line(tmp_path):
    async with patient_discord() as server:
        server.fail("GET", "/users/@me", 503)
        assert "Cannot reach Discord: 503" in await _only_line(server, tmp_path, {})
