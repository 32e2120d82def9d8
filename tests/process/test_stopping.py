"""Asked to stop, the bot finishes the work in hand and exits with 0."""

import os
import signal

import pytest

from tests.process.audit import assert_told_once
from tests.process.harness import all_delivered, eventually, patient_discord, running, sqlite_in, stores_at
from tests.support.loopback.players import Players
from tests.support.loopback.traffic import HANG


@pytest.mark.parametrize("asked", [signal.SIGTERM, signal.SIGINT], ids=lambda asked: asked.name)
async def test_a_tap_in_hand_is_finished_and_a_later_one_is_turned_away(tmp_path, asked):
    async with (
        patient_discord() as server,
        running(server, tmp_path) as bot,
        stores_at(sqlite_in(tmp_path)) as stores,
    ):
        players = Players(server)
        game = await players.reach("done", server.guilds[0])
        other = await players.start_game(server.guilds[0])
        await all_delivered(stores, [game, other])
        # Done looks for the performance first, so the tap is in hand with nothing stored yet.
        hang = server.fail("GET", f"/channels/{game.thread.id}/messages", HANG, times=None)
        in_hand = players.tap(game)
        await eventually(lambda: hang.hits)

        os.kill(bot.pid, asked)
        await eventually(lambda: "Stopping" in bot.output)
        too_late = players.tap(other)
        assert "restarting" in (await too_late.interaction.reply()).text
        assert in_hand.next_message is None
        server.heal()

        assert await bot.exited() == 0
        assert game.prompt.action == "grade"
        assert not (await stores.games.load(game.id)).owes_messages
        await assert_told_once(stores, game)
        assert (await stores.games.load(other.id)).table.prompt == too_late.prompt.number
        assert "Traceback" not in bot.output
