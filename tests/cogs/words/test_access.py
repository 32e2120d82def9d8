"""The server's moderation, and its channels' privacy, hold for all that the bot shows or posts."""

import discord
import pytest

from tests.cogs.steps import (
    all_text,
    answered,
    answered_by_all,
    bar,
    grade,
    laugh,
    rehearse,
    tapped,
    thread_text,
    told,
)


@pytest.mark.parametrize("how", ["ban", "time-out"])
async def test_a_barred_player_changes_nothing_from_a_dm(party, how):
    await answered(party, "Fish fingers")
    dm = party.dms(party.bo)[-1]
    comment = await party.click(party.bo, dm, "comment")
    ahead = party.private(await party.bo.user.slash("spasmager rehearse"))
    rehearsal = await party.click(party.bo, ahead, "prepare")
    await bar(party, party.bo, how)
    before = await party.table(), thread_text(party)

    refusals = [
        party.private(await party.submit(party.bo, form, text="Rude")) for form in (comment, rehearsal)
    ]
    refusals.append(party.private(await party.click(party.bo, dm, "grade")))
    opened_late = await party.click(party.bo, dm, "comment")
    refusals.append(party.private(await party.submit(party.bo, opened_late, text="Rude")))
    for command in ("board", "pause", "away"):
        refusals.append(party.private(await party.bo.user.slash(f"spasmager {command}")))
    why = "can't see" if how == "ban" else "doesn't let you post"
    assert all(why in refusal.text for refusal in refusals)
    assert (await party.table(), thread_text(party)) == before


async def test_words_that_were_waiting_are_not_posted_once_their_author_is_barred(party):
    extras = {party.eve: "Rude and sealed", party.bo: "Polite"}
    await answered_by_all(party, "Fish fingers", extras, party.bo, party.cy)
    await party.submit(party.cy, await party.click(party.cy, party.dms(party.cy)[-1], "comment"), text="Rude")
    await rehearse(party, party.cy, "Rude and rehearsed")
    await bar(party, party.eve, "ban")
    await bar(party, party.cy, "mute")
    await grade(party)
    shown = thread_text(party) + all_text(party.dms(party.bo)) + await told(party, party.ann, "recap")
    assert "Rude" not in shown and "Polite" in shown and (await party.table()).is_judging(2)
    assert "doesn't let you post" in await tapped(party, party.cy, party.said(party.thread)[-1], "metoo")


async def test_a_judge_who_is_shut_out_is_not_sent_the_answer(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await bar(party, party.cy, "hide")
    await party.step(answer="Between us")
    assert "Between us" not in all_text(party.dms(party.cy))


async def test_an_outsider_neither_sees_into_a_hidden_channel_nor_makes_the_bot_post_there(party):
    general, party.room = party.room, party.guild.create_text_channel("staff")
    for outsider in (party.eve, party.boss):
        await bar(party, outsider, "hide")
    await answered(party, "Staff only")
    before, game = thread_text(party), str(party.game_id)
    assert not await party.eve.autocomplete(general, "spasmager board", "game", "")
    assert not await party.eve.autocomplete(general, "spasmager remove", "player", "", game=game)
    assert not await party.boss.autocomplete(general, "spasmager withdraw", "answer", "")
    answers = [
        await told(party, party.eve, command, general, game=game) for command in ("board", "recap", "hand")
    ]
    answers += [await told(party, party.boss, command, general, game=game) for command in ("pause", "stop")]
    assert all("can't find that game" in text or "no game going on" in text for text in answers)
    assert "can't see the game" in await told(party, party.ann, "offer", player="teal", to=party.eve)
    assert thread_text(party) == before


async def test_without_a_time_limit_a_host_who_leaves_the_server_late_stalls_no_game(party):
    await party.start(party.bo, party.cy, variant=1, rolls=[3, 3], limit="none")
    await party.wait(hours=49)
    party.guild.remove_member(party.ann)
    await party.wait(hours=25)
    assert await party.waiting() is party.cy


async def test_a_host_who_has_gone_is_replaced_when_a_host_is_needed(party):
    lobby = await party.open(party.bo, party.cy)
    await party.restart(hours=4)
    party.guild.remove_member(party.ann)
    await party.click(party.cy, lobby, "start")
    assert (await party.table()).status == "playing"


async def test_a_game_that_moves_out_of_a_hidden_channel_keeps_its_old_answers_to_those_who_saw_them(party):
    general, party.room = party.room, party.guild.create_text_channel("staff")
    await bar(party, party.eve, "hide")
    await laugh(party, await answered(party, "Staff only"), party.bo)
    await grade(party)
    party.strict.lock(party.thread.id)
    await party.slash(party.ann, "resume", general)
    assert "Staff only" not in await told(party, party.eve, "recap", general)
    assert "Staff only" in await told(party, party.cy, "recap", general)


async def test_a_game_in_a_private_thread_stays_there_even_when_the_thread_is_locked(party):
    general, backend = party.room, party.env.backend
    thread = backend.create_thread(
        general.id, "us", party.ann.id, type=discord.ChannelType.private_thread.value
    )
    for member_id in (party.ann.id, party.bo.id, backend.bot_user.id):
        backend.add_thread_member(thread.id, member_id)
    await party.env.settle()
    party.room = party.channel(thread.id)
    await laugh(party, await answered(party, "Between us"), party.bo)
    await grade(party)
    game = str(party.game_id)
    assert "Between us" in await told(party, party.bo, "recap", general, game=game)
    assert "can't find that game" in await told(party, party.eve, "recap", general, game=game)
    assert "Between us" not in await told(party, party.eve, "best", general)

    party.strict.lock(thread.id)
    await party.env.settle()
    await party.click(party.bo, party.private(await party.slash(party.bo, "leave", general)), "quit")
    assert "Between us" in all_text(party.dms(party.ann)[-1:]) and party.said(general) == []


async def test_an_answer_that_was_never_posted_goes_back_and_is_not_in_the_yearbook(party):
    await answered_by_all(party, "Fish fingers", {party.eve: "Rude", party.cy: "Polite"})
    await bar(party, party.eve, "ban")
    party.strict.lock(party.thread.id)
    await party.env.settle()
    await party.click(party.bo, party.private(await party.slash(party.bo, "leave", party.room)), "quit")
    yearbook = await tapped(party, party.ann, party.said(party.room)[-1], "yearbook")
    assert "Fish fingers" in yearbook and "Rude" not in yearbook and "Polite" not in yearbook
    assert "Polite" in all_text(party.dms(party.cy))
