"""`spasmager backup` in one process while another plays."""

import asyncio

from tests.process.harness import SHORT_LEASE, all_delivered, patient_discord, running, sqlite_in, stores_at
from tests.support.loopback.players import Players
from tests.support.loopback.process import spawn


async def test_a_backup_taken_in_mid_play_holds_games_that_play_on(tmp_path):
    file, elsewhere = tmp_path / "games.backup", tmp_path / "elsewhere"
    elsewhere.mkdir()
    async with patient_discord(users=4) as server:
        players = Players(server)
        async with running(server, tmp_path, SHORT_LEASE) as bot:
            games = [await players.start_game(server.guilds[0], board="long") for _ in range(3)]
            async with spawn(server, tmp_path, "backup", file, warm=True) as backup:
                await asyncio.gather(*(players.play(g, lambda: backup.returncode is not None) for g in games))
                assert await backup.exited() == 0
            assert await bot.terminate() == 0

        async with spawn(server, elsewhere, "restore", file, warm=True) as restore:
            assert await restore.exited(60) == 0
        async with (
            stores_at(sqlite_in(tmp_path)) as original,
            stores_at(sqlite_in(elsewhere)) as restored,
            running(server, elsewhere),
        ):
            await all_delivered(restored, games)
            played_on = 0
            for game in games:
                kept = await restored.games.events(game.id)
                assert kept == (await original.games.events(game.id))[: len(kept)] != []
                table = (await restored.games.load(game.id)).table
                if table.status == "playing":
                    # The players go back to the buttons that were live when the backup was taken.
                    seen = [*(tap.prompt for tap in game.taps), game.prompt]
                    game.prompt, game.results = next(p for p in seen if p.number == table.prompt), None
                    await players.step(game)
                    assert len(await restored.games.events(game.id)) > len(kept)
                    played_on += 1
            assert played_on
