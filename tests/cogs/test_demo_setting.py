from tests.support.pictures import blank_pictures


async def test_the_demo_setting_keeps_a_game_in_one_channel_without_clock_or_dms(party):
    party.bot.settings.demo = True
    with blank_pictures():
        await party.start(rolls=[3])
        await party.step(answer="Ta-da")
        judge, prompt = await party.prompt()
        assert (judge, prompt.channel_id) == (party.bo, party.room.id) and "hand" in prompt.actions
        await party.step()
    assert not (await party.table()).is_judging((await party.stored()).number_of(party.bo.id))
    assert (await party.table()).setup.limit is None
    assert not party.room.threads and not party.dms(party.ann) and not party.dms(party.bo)
