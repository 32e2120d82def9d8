import simcord

from bot.client import Spasmager, create_bot


async def test_a_failed_command_sync_is_tried_again_until_it_works_and_then_no_more(monkeypatch):
    tries = []

    async def failing_twice(bot, sync=Spasmager.sync_commands):
        tries.append(bot)
        if len(tries) > 2:
            await sync(bot)

    monkeypatch.setattr("bot.client.EXTENSIONS", ())
    monkeypatch.setattr("bot.client._SECONDS_TO_WAIT_FOR_SYNC", 0)
    monkeypatch.setattr(Spasmager, "sync_commands", failing_twice)
    async with simcord.run(create_bot()) as env:
        assert (len(tries), env.bot.slash_id) == (1, None)
        await env.advance_time(3600)
        assert len(tries) == 3 and env.bot.slash_id
