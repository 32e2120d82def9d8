"""No clock runs on a prompt that nobody can see, someone is always told, and no ending is dropped."""

import discord

from tests.cogs.steps import all_text, answered, laugh, thread_text, told, withdraw
from tests.cogs.words.steps import alt_text, diploma_among
from tests.support.strict import INVITE_PERMISSIONS, limit_bot_permissions


async def test_resume_finds_out_for_itself_that_the_thread_was_deleted_unnoticed(party):
    await party.start(rolls=[3])
    await party.bot.unload_extension("cogs.delivery.server_events")
    party.env.backend.delete_channel(party.thread.id)
    await party.env.settle()
    assert "goes on" in await told(party, party.bo, "resume", party.room)
    assert "answer" in party.last.actions and party.last.channel_id == party.room.id
    assert "no longer post" not in all_text(party.dms(party.ann))


async def test_a_resume_that_finds_the_thread_lost_moves_the_game_though_everyone_is_away(party):
    await party.start(rolls=[3])
    for member in (party.bo, party.ann):
        await party.slash(member, "away")
    await party.bot.unload_extension("cogs.delivery.server_events")
    party.strict.lock(party.thread.id)
    assert "when enough players are back" in await told(party, party.boss, "resume", party.room)
    assert not (await party.table()).unreachable and (await party.table()).clock is None
    for member in (party.ann, party.bo):
        await party.slash(member, "resume", party.room)
    assert (await party.prompt())[1].channel_id == party.room.id


async def test_no_deadline_is_taken_in_a_thread_that_is_gone_and_closed_dms_leave_nobody_untold(party):
    await party.slash(party.ann, "settings", reminders="off")
    party.strict.close_dms(party.ann.id)
    await party.start(rolls=[3])
    await party.wait(hours=21)
    await party.bot.unload_extension("cogs.delivery.server_events")
    party.env.backend.delete_channel(party.thread.id)
    await party.wait(hours=3, minutes=1)
    table = await party.table()
    assert table.status == "paused" and not any(seat.away for seat in table.seats)
    assert "was deleted" in party.dms(party.bo)[-1].text

    await party.bot.load_extension("cogs.delivery.server_events")
    party.strict.close_dms(party.bo.id)
    await party.start(rolls=[3])
    party.strict.lock(party.thread.id)
    await party.env.settle()
    note = party.said(party.room)[-1]
    assert "is locked" in note.text and note.pinged == {party.ann.id}


async def test_a_lobby_that_was_marked_as_lost_starts_in_plain_view(party):
    lobby = await party.open(party.bo)
    muted = discord.Permissions(INVITE_PERMISSIONS)
    muted.send_messages = False
    limit_bot_permissions(party.env, party.guild, muted)
    await party.slash(party.bo, "board", party.room)
    assert (await party.table()).unreachable
    limit_bot_permissions(party.env, party.guild)
    await party.click(party.ann, lobby, "start")
    _, prompt = await party.prompt()
    assert "The game is on" in thread_text(party) and prompt.channel_id == party.thread.id


async def test_a_win_under_a_locked_thread_is_posted_above_it_with_its_diploma(party):
    await answered(party, "Fish fingers")
    hands = (await party.table()).game.hands
    winning = tuple(card._replace(effect="+6") for card in hands["teal"])
    await party.arrange(
        pieces={"red": (33, "goal", "goal"), "teal": ("start",) * 3}, hands={**hands, "teal": winning}
    )
    await party.bot.unload_extension("cogs.delivery.server_events")
    party.strict.lock(party.thread.id)
    await party.click(party.bo, party.private(await party.bo.user.slash("spasmager hand")), "grade")
    ending = party.said(party.room)[-1]
    assert "Ann wins" in ending.text and ending.pinged == {party.ann.id, party.bo.id}
    assert "Bo" in alt_text(diploma_among(party.said(party.room)))
    assert "Fish fingers" in party.private(await party.click(party.bo, ending, "yearbook")).text


async def test_an_ending_that_can_reach_nobody_is_kept_until_it_can(party):
    await party.start()
    party.strict.close_dms(party.ann.id)
    limit_bot_permissions(party.env, party.guild, 0)
    await party.click(party.bo, party.private(await party.bo.user.slash("spasmager leave")), "quit")
    assert (await party.table()).ending and (await party.stored()).owes_messages
    party.strict.open_dms(party.ann.id)
    await party.restart(hours=7)
    assert diploma_among(party.dms(party.ann)) and not (await party.stored()).owes_messages


async def test_a_withdrawn_answer_leaves_an_ending_above_a_locked_thread(party):
    await laugh(party, await answered(party, "Regrettable"), party.eve)
    party.strict.lock(party.thread.id)
    await party.click(party.bo, party.private(await party.slash(party.bo, "leave", party.room)), "quit")
    assert "Regrettable" in all_text(party.said(party.room))
    await withdraw(party, party.boss, "regret", party.room)
    assert "Regrettable" not in all_text(party.said(party.room))
