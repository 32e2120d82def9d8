from bot.storage.backups.copying import restore
from bot.storage.database import Database
from tests.process.harness import eventually, patient_discord, running


async def test_a_running_bot_makes_a_backup_that_restores_and_says_where(tmp_path):
    async with patient_discord() as server, running(server, tmp_path) as bot:
        await eventually(lambda: "Made the daily backup" in bot.output)
        assert await bot.terminate() == 0
    [backup] = tmp_path.glob("spasmager.db.backups/*.sqlite")
    assert str(backup) in bot.output
    async with Database.in_file(tmp_path / "new.db") as target:
        assert await restore(backup, target) == 0
