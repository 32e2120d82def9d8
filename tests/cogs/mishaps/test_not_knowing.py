"""What Discord has not told, or hides, is not taken for a no."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.cogs.steps import everything_said, grade, me_too, thread_text, told


@pytest.fixture(params=["after READY", "in an outage", "at start-up"])
def lose_server(request, party):
    async def lose():
        if request.param == "after READY":
            party.strict.view.reconnect()
        else:
            party.strict.view.begin_outage(party.guild.id)
        if request.param == "at start-up":
            await party.restart(seconds=0)
        await party.env.settle()
        assert party.bot.get_guild(party.guild.id).unavailable

    return lose


async def get_server_back(party):
    party.strict.view.make_available()
    await party.wait(minutes=5)


async def wait_until_just_before(party, moment):
    await party.wait(seconds=(moment - party.env.now()).total_seconds() - 10)


async def hide_channel_from_bot(party):
    backend, view = party.env.backend, discord.Permissions(view_channel=True)
    backend.set_overwrite(party.room.id, Overwrite(backend.bot_user.id, 1, deny=view.value))
    await party.env.settle()
    assert party.bot.get_channel(party.room.id).name != "games"


async def test_a_reminder_waits_for_an_unavailable_server_and_costs_nobody_their_seat(party, lose_server):
    await party.start(rolls=[3])
    before = await party.table()
    await wait_until_just_before(party, before.due_at)
    await lose_server()
    await party.wait(minutes=1)
    assert await party.table() == before
    await get_server_back(party)
    table = await party.table()
    assert table.clock.reminders_sent == 1
    assert table.prompt == before.prompt and not any(seat.away for seat in table.seats)


async def test_a_lobby_keeps_its_host_while_the_server_is_unavailable(party, lose_server):
    await party.open(party.bo)
    before = await party.table()
    await wait_until_just_before(party, before.due_at)
    await lose_server()
    await party.wait(minutes=1)
    await get_server_back(party)
    table = await party.table()
    assert (table.host, table.seats) == (before.host, before.seats)
    assert "start" in party.dms(party.ann)[-1].actions


async def test_an_answer_that_is_owed_waits_for_an_unavailable_server(party, lose_server):
    await party.start(rolls=[3])
    party.strict.fail("POST", "/channels/*/messages", 503, times=None)
    await party.step(answer="Fish fingers")
    await lose_server()
    party.strict.heal()
    await party.wait(minutes=1)
    assert "Fish fingers" not in everything_said(party)
    await get_server_back(party)
    assert thread_text(party).count("Fish fingers") == 1


async def test_a_sealed_answer_is_posted_though_the_judge_tried_while_the_server_was_away(party, lose_server):
    await party.start(party.bo, rolls=[3])
    await me_too(party, party.eve, "Mine is better")
    await party.step(answer="Fish fingers")
    judging = (await party.table()).prompt
    await lose_server()
    await grade(party)
    await get_server_back(party)
    assert (await party.table()).prompt == judging
    await grade(party)
    assert "Mine is better" in thread_text(party)


@pytest.mark.parametrize("who", ["ann", "boss"])
async def test_a_game_whose_channel_is_hidden_from_the_bot_is_resumed_elsewhere(party, who):
    other = party.guild.create_text_channel("other")
    await party.start(rolls=[3])
    await hide_channel_from_bot(party)
    assert (await party.table()).unreachable
    await party.slash(getattr(party, who), "resume", other)
    party.room = other
    member, prompt = await party.prompt()
    assert (member, prompt.channel_id) == (party.ann, party.thread.id)


@pytest.mark.parametrize("who", ["ann", "boss"])
async def test_a_game_whose_channel_is_hidden_from_the_bot_is_stopped_from_elsewhere(party, who):
    other, member = party.guild.create_text_channel("other"), getattr(party, who)
    await party.start(rolls=[3])
    await hide_channel_from_bot(party)
    question = party.private(await party.slash(member, "stop", other, game=str(party.game_id)))
    await party.click(member, question, "stop")
    assert (await party.table()).ending.reason == "stopped"


async def test_an_outsider_cannot_move_a_game_out_of_a_channel_that_is_hidden_from_the_bot(party):
    other = party.guild.create_text_channel("other")
    await party.start(rolls=[3])
    await hide_channel_from_bot(party)
    await party.slash(party.eve, "resume", other, game=str(party.game_id))
    assert (await party.table()).unreachable and not party.said(other)


@pytest.mark.parametrize("fault", [(403, 50001), 503])
async def test_new_reports_no_success_where_no_lobby_was_posted(party, fault):
    party.strict.fail("POST", "/channels/*/messages", fault, times=None)
    failed = await told(party, party.ann, "new", party.room)
    assert not party.said(party.room)
    party.strict.heal()
    assert "The table is set" in await told(party, party.bo, "new", party.room)
    assert "The table is set" not in failed
