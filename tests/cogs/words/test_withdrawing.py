"""People own their words: withdrawing an answer, the export, and forgetting an onlooker."""

import json

import discord

from tests.cogs.steps import (
    all_text,
    answered,
    answered_by_all,
    bar,
    diplomas_drawn,
    grade,
    laugh,
    me_too,
    prompt_with_a_comment,
    rehearse,
    stored_text,
    suggested_answers,
    tapped,
    thread_text,
    told,
    walkover,
    withdraw,
)
from tests.cogs.words.steps import alt_text, diploma_among, shown_anywhere
from tests.support.pictures import blank_png
from tests.support.strict import INVITE_PERMISSIONS, limit_bot_permissions


async def test_an_author_takes_back_words_and_picture_from_the_thread_and_the_judges_dm(party):
    await party.start(rolls=[3])
    form = await party.click(party.ann, party.last, "answer")
    await party.submit(party.ann, form, text="Regrettable", picture=("me.png", blank_png()))
    answer, dm = party.with_button("laugh"), party.dms(party.bo)[-1]
    laugh_id = answer.id_of("laugh")
    assert answer.pictures and dm.pictures and not await suggested_answers(party, party.bo)

    own = party.private(await party.click(party.ann, answer, "laugh"))
    question = party.private(await party.click(party.ann, own, "withdraw"))
    assert "Regrettable" in question.text and "Regrettable" in answer.text, "it asks first"
    not_theirs = await party.click_gone(party.bo, answer, question.id_of("withdrawn"))
    assert "Only its author or a moderator" in party.private(not_theirs).text
    await party.click(party.ann, question, "withdrawn")
    assert "Regrettable" not in all_text([answer, dm]) + stored_text(party)
    assert not answer.pictures and not dm.pictures and "laugh" not in answer.actions
    assert "That answer" in party.private(await party.click_gone(party.eve, answer, laugh_id)).text
    await grade(party)
    assert "## Grade" in thread_text(party)


async def test_a_moderator_takes_an_answer_out_of_everything_that_has_quoted_it(party):
    others = {party.eve: "Regrettable", party.cy: "A neighbour"}
    await laugh(party, await answered_by_all(party, "Harmless", others), party.bo)
    await grade(party)
    extras = party.with_text("Regrettable")
    await laugh(party, extras, party.ann, party.bo)
    ending = await walkover(party)
    diploma = diploma_among(party.said(party.thread))

    async def everywhere():
        commands = [await told(party, party.cy, command) for command in ("recap", "best")]
        return [extras.text, alt_text(diploma), *commands, await tapped(party, party.cy, ending, "yearbook")]

    assert all("Regrettable" in text for text in await everywhere())
    [choice] = await suggested_answers(party, party.boss, "regret")
    question = party.private(await party.slash(party.boss, "withdraw", answer=choice["name"]))
    assert "**Eve**" in question.text
    party.strict.archive(party.thread.id)
    # The simulator asks for this to reopen a thread. Discord lets anyone who can post do that.
    limit_bot_permissions(
        party.env, party.guild, INVITE_PERMISSIONS | discord.Permissions.manage_channels.flag
    )
    with diplomas_drawn() as diplomas:
        await party.click(party.boss, question, "withdrawn")
    assert not any("Regrettable" in text for text in [*await everywhere(), stored_text(party)])
    assert "A neighbour" in extras.text and extras.actions == ["laugh"]
    assert diplomas[-1].quote.text == "Harmless"
    assert len(diploma.pictures) == 1 and "rematch" in ending.actions


async def test_a_withdrawal_right_after_a_laugh_leaves_the_ending_too(party):
    await answered_by_all(party, "Harmless", {party.cy: "One", party.eve: "Regrettable", party.boss: "Three"})
    await grade(party)
    extras = party.with_text("Regrettable")
    place = sorted(("One", "Regrettable", "Three"), key=extras.text.index).index
    await laugh(party, extras, party.ann, party.bo, party.cy, index=place("Regrettable"))
    await laugh(party, extras, party.eve, index=place("One"))
    await walkover(party)
    for member, joke in ((party.ann, "One"), (party.bo, "One"), (party.bo, "Three")):
        await party.click(member, extras, "laugh", place(joke))
    await withdraw(party, party.eve, "regret")
    await party.wait(seconds=2)
    assert "Regrettable" not in shown_anywhere(party)
    assert "“One”" in alt_text(diploma_among(party.said(party.thread)))


async def test_a_moderator_reaches_the_game_before_the_rematch(party):
    answer = await answered(party, "Regrettable")
    await party.click(party.ann, await walkover(party), "rematch")
    await withdraw(party, party.boss, "regret")
    assert "Regrettable" not in answer.text


async def test_what_a_locked_thread_kept_goes_once_it_opens(party):
    answer = await answered(party, "Regrettable")
    await walkover(party)
    party.strict.lock(party.thread.id)
    assert "still show it" in (await withdraw(party, party.ann, "regret", party.room)).text
    party.strict.unlock(party.thread.id)
    await party.click(party.ann, party.with_button("rematch"), "rematch")
    await party.wait(seconds=2)
    assert "Regrettable" not in answer.text


async def test_what_is_still_secret_is_its_authors_alone_to_see_and_withdraw(party):
    await party.start(rolls=[3])
    prompt = party.last
    await me_too(party, party.eve, "Secret and sealed")
    await rehearse(party, party.bo, "Secret and rehearsed")
    assert not await suggested_answers(party, party.boss)
    assert "Only its author" in await told(party, party.boss, "withdraw", answer=f"{party.game_id}:-1")
    await withdraw(party, party.bo, "secret")
    general = party.guild.create_text_channel("general")
    await bar(party, party.eve, "hide")
    await withdraw(party, party.eve, "secret", general)
    assert "🙋 Me too" in prompt.labels and "Secret" not in stored_text(party)
    await party.step()
    await grade(party)
    assert await party.waiting() is party.bo and "withdrawn" not in thread_text(party)


async def test_the_export_and_forget_cover_an_onlookers_laughs_and_answers_and_a_players_rehearsal(party):
    async def exported(member):
        return json.loads(party.private(await party.slash(member, "export")).file())

    eve = party.add_member("Forgetmenot")
    answer = await answered_by_all(party, "Fish fingers", {eve: "Unmistakably shown"}, party.bo, party.cy)
    await laugh(party, answer, eve, party.bo)
    await grade(party)
    await laugh(party, party.with_text("Unmistakably"), party.ann)
    await me_too(party, eve, "Unmistakably sealed")
    await rehearse(party, party.bo, "Unmistakably rehearsed")

    hers = await exported(eve)
    texts = {post["text"] for post in hers["answers_comments_and_rehearsals"]}
    assert texts == {"Unmistakably shown", "Unmistakably sealed"} and "Fish" not in str(hers)
    assert [len(hers[key]) for key in ("games", "laughs_given", "laughs_received")] == [1, 1, 1]
    assert "Unmistakably rehearsed" in str(await exported(party.bo))

    for member in (eve, party.bo):
        await party.confirmed(member, "forget", "forget")
    file = party.bot.stores.database.file
    on_disk = b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*"))
    assert b"Unmistakably" not in on_disk and b"Forgetmenot" not in on_disk
    assert str(eve.id) not in stored_text(party) and not any((await exported(eve)).values())
    await party.restart(minutes=2)
    assert answer.labels == ["😂"]
    await party.step()
    await grade(party)
    assert "Unmistakably sealed" not in thread_text(party)
    assert "Forgetmenot" not in await told(party, party.ann, "recap")


async def test_a_judges_comment_can_be_withdrawn_wherever_it_was_repeated(party):
    await prompt_with_a_comment(party, "Regrettable")
    assert "Regrettable" in party.last.text and party.last.pinged == {party.ann.id}, "her prompt repeats it"
    await withdraw(party, party.bo, "regret")
    assert "Regrettable" not in thread_text(party) + await told(party, party.ann, "recap")
    assert "## Grade" in thread_text(party) and "move" in party.last.actions


async def test_a_withdrawal_that_waits_for_its_thread_outlasts_its_author_being_forgotten(party):
    answer = await answered(party, "Regrettable")
    await walkover(party)
    party.strict.lock(party.thread.id)
    await withdraw(party, party.ann, "regret", party.room)
    await party.click(party.ann, party.private(await party.slash(party.ann, "forget", party.room)), "forget")
    party.strict.unlock(party.thread.id)
    await party.restart(hours=7)
    assert "Regrettable" not in answer.text and "Ann" not in answer.text


async def test_a_comment_is_withdrawn_from_a_prompt_that_was_paused_meanwhile(party):
    await answered(party, "Ta-da")
    await party.submit(
        party.bo, await party.click(party.bo, party.dms(party.bo)[-1], "comment"), text="Nasty"
    )
    await grade(party)
    for command in ("pause", "resume"):
        await party.slash(party.bo, command)
    await withdraw(party, party.bo, "nasty")
    assert "Nasty" not in thread_text(party) and "**Bo** paused" in thread_text(party)
