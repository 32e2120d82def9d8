"""Real discord.py, in a process of its own, can play on the loopback server."""

import contextlib

import pytest

from tests.support.loopback.process import spawn
from tests.support.loopback.server import loopback_discord
from tests.support.loopback.tiny_bot import PICTURE
from tests.support.loopback.traffic import DROP, HANG

TINY_BOT = {"module": "tests.support.loopback.tiny_bot", "warm": True}
SEND = "/channels/*/messages"


@contextlib.asynccontextmanager
async def table(folder, **options):
    async with loopback_discord(**options) as server, spawn(server, folder, **TINY_BOT) as bot:
        await bot.ready()
        guild = server.guilds[0]
        lobby = await server.slash(guild.users[0], guild.channels[0], "new").reply()
        yield server, guild.users[0], lobby
        assert "ERROR" not in bot.output


async def test_every_kind_of_interaction_is_answered(tmp_path):
    async with table(tmp_path) as (server, ann, lobby):
        ann.locale = "da"
        second = await server.slash(ann, lobby.channel, "new", variant=1).reply()
        assert (second.text, second.files[0].size) == ("Variant 1 in da", len(PICTURE))

        imported = server.slash(ann, lobby.channel, "deck import", file=("deck.txt", b"Sing"), author=ann)
        assert ((await imported.reply()).text, imported.original.ephemeral) == ("Player 1: Sing", True)

        server.click(ann, lobby, "spasmager:start")
        await ann.dm.next_message()
        turn = await server.guilds[0].threads[0].next_message()
        assert (turn.pinged_ids, turn.silent) == ([ann.id], True)

        opened = await server.click(ann, turn, "spasmager:answer").acknowledged()
        submitted = server.submit_modal(opened, {"words": "Look", "photo": [("cat.png", b"png")]})
        answer = await submitted.reply()
        assert answer.text == "Look cat.png"

        server.post(ann, lobby.channel, "Secret")
        assert (await server.click(ann, second, "spasmager:done").reply()).text == "Player 1 wrote ''"
        assert (second.custom_ids, len(second.edits), len(second.files)) == ([], 1, 1)


async def test_faults_strike_before_or_after_the_work(tmp_path):
    async with table(tmp_path) as (server, ann, lobby):

        async def outcome(fault, after):
            before = len(lobby.channel.messages)
            injected = server.fail("POST", SEND, fault, after=after)
            tap = server.click(ann, lobby, "spasmager:roll")
            await server.until(lambda: injected.hits)
            server.heal()
            return (await tap.reply()).text, len(lobby.channel.messages) - before

        assert await outcome(503, after=True) == ("DiscordServerError", 1)
        assert await outcome(DROP, after=True) == ("ServerDisconnectedError", 1)
        server.rest.deduplicate = False
        assert await outcome((403, 50001), after=False) == ("Forbidden", 1)
        assert await outcome(HANG, after=False) == ("ServerDisconnectedError", 1)
        assert await outcome(HANG, after=True) == ("ServerDisconnectedError", 2)


async def test_the_global_limit_slows_sends_and_spares_replies(tmp_path):
    async with table(tmp_path) as (server, ann, lobby):
        server.traffic.global_limit = 3
        for _ in range(5):
            server.click(ann, lobby, "spasmager:roll")
        await server.until(lambda: len(lobby.channel.messages) == 6)
        assert {request.counted for request in server.requests if request.status == 429} == {True}


async def test_a_dropped_gateway_resumes_or_starts_afresh(tmp_path):
    async with table(tmp_path) as (server, ann, lobby):
        server.gateway.drop()
        await server.click(ann, lobby, "spasmager:answer").acknowledged()
        assert (server.gateway.resumes, len(server.gateway.identifies)) == ([0], 1)

        server.gateway.drop(resumable=False)
        assert server.click(ann, lobby, "spasmager:answer").shard_id is None
        await server.gateway.ready()
        assert len(server.gateway.identifies) == 2


async def test_a_guild_goes_to_its_shard_and_a_dm_to_shard_zero(tmp_path):
    async with (
        loopback_discord(guilds=2, shard_count=2) as server,
        spawn(server, tmp_path, 0, 2, **TINY_BOT) as first,
        spawn(server, tmp_path, 1, 2, **TINY_BOT) as second,
    ):
        await first.ready([0])
        await second.ready([1])
        ann, room = server.guilds[1].users[0], server.guilds[1].channels[0]
        lobby = await server.slash(ann, room, "new").reply()
        server.click(ann, lobby, "spasmager:start")
        for message, bot in ((lobby, second), (await ann.dm.next_message(), first)):
            tap = server.click(ann, message, "spasmager:roll")
            assert (await message.channel.next_message(after=tap)).text == f"Process {bot.pid}"

        await second.kill()
        with pytest.raises(TimeoutError):
            await server.gateway.ready([1], within=0.1)


async def test_a_wrong_token_cannot_log_in(tmp_path):
    wrong = {"DISCORD_TOKEN": "wrong"}
    async with loopback_discord() as server, spawn(server, tmp_path, env=wrong, **TINY_BOT) as bot:
        with pytest.raises(AssertionError, match="LoginFailure"):
            await bot.ready()
        assert [request.status for request in server.requests] == [401]
