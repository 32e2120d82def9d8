"""Discord's limits cost a game little. The strict simulator fails any test in which the bot passes one."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.cogs.steps import answered, grade, me_too, thread_text, told, walkover
from tests.support.pictures import blank_png

OPENING_A_DM = "POST", "/users/@me/channels"
OBJECTIONS = [((400, 40003), "too fast"), ((403, 20026), "quarantined")]


def dms_opened(party):
    return [request for request in party.strict.requests if request[:2] == OPENING_A_DM]


@pytest.mark.parametrize(("fault", "explanation"), OBJECTIONS)
async def test_when_discord_objects_to_dms_none_is_opened_and_the_judge_gets_my_hand(
    party, caplog, fault, explanation
):
    party.strict.fail(*OPENING_A_DM, fault)
    await answered(party, "Fish fingers")
    await party.from_menu(party.eve, "follow")
    call = party.with_button("hand")
    assert len(dms_opened(party)) == 1 and explanation in caplog.text and "My hand" in str(call.labels)
    assert party.pinged_by(call) == {party.bo.id} and not party.dms(party.bo)
    await grade(party)
    assert "## Grade" in thread_text(party)

    await party.wait(hours=1, minutes=1)
    await party.step(answer="Chips")
    assert "grade" in party.dms(party.ann)[-1].actions and party.dms(party.eve)


@pytest.mark.parametrize(("fault", "explanation"), OBJECTIONS)
async def test_so_it_is_when_the_objection_comes_to_the_message_itself(party, caplog, fault, explanation):
    await party.start(rolls=[3])
    party.strict.fail("POST", f"/channels/{party.dms(party.bo)[-1].channel_id}/messages", fault)
    await party.step(answer="Fish fingers")
    assert party.last.pinged == {party.bo.id} and "hand" in party.last.actions and explanation in caplog.text
    party.strict.requests.clear()
    await party.from_menu(party.eve, "follow")
    assert not dms_opened(party) and not (await party.table()).unreachable


async def test_a_game_is_played_to_its_end_in_words_where_uploads_are_limited(party):
    party.strict.limit_uploads(party.guild.id)
    await party.start(rolls=[3])
    assert "answer" in party.last.actions and "picture couldn't be shown" in party.last.text
    await me_too(party, party.eve, "Gravy", picture=[("photo.png", blank_png())])
    await party.step(answer="Fish fingers")
    await grade(party)
    assert "Gravy" in thread_text(party) and "Fish fingers" in await told(party, party.cy, "recap")
    assert "Ann wins" in (await walkover(party)).text and not (await party.table()).unreachable
    assert not any(message.pictures for message in party.said(party.thread))


async def test_a_judge_with_closed_dms_grades_a_picture_where_uploads_have_been_limited(party):
    party.strict.close_dms(party.bo.id)
    await party.start(rolls=[3])
    form = await party.click(party.ann, party.last, "answer")
    await party.submit(party.ann, form, text="Look", picture=[("photo.png", blank_png())])
    party.strict.limit_uploads(party.guild.id)
    await grade(party)
    assert "## Grade" in thread_text(party)


async def test_a_file_that_the_server_refuses_is_explained(party):
    await answered(party, "Fish fingers")
    party.strict.limit_uploads(party.guild.id)
    assert "upload" in await told(party, party.ann, "export")


async def test_pictures_come_back_when_uploads_do(party):
    party.strict.limit_uploads(party.guild.id)
    await answered(party, "Fish fingers")
    party.strict.allow_uploads(party.guild.id)
    await grade(party)
    assert party.last.images


async def test_a_third_rename_waits_and_holds_up_no_reply(party):
    await party.start(rolls=[3])
    thread = party.env.backend.get_channel(party.thread.id)
    for _ in range(3):
        await party.confirmed(party.ann, "stop", "stop")
        asked_at = party.env.now()
        await party.slash(party.ann, "new")
        assert (party.env.now() - asked_at).total_seconds() < 3
    assert "Game 3" in thread.name
    await party.wait(minutes=12)
    assert "Game 4" in thread.name


async def test_an_erasure_reaches_every_old_message_at_the_pace_that_discord_allows(party):
    await answered(party, "Regrettable", limit="none")
    for _ in range(6):
        await party.step(answer="Regrettable" if await party.waiting() is party.ann else "Fine")
    await party.wait(hours=1, minutes=1)
    party.strict.requests.clear()
    await party.confirmed(party.ann, "forget", "forget")
    await party.wait(minutes=1)
    here = f"/channels/{party.thread.id}/messages/"
    assert sum(each.method == "PATCH" and each.path.startswith(here) for each in party.strict.requests) > 3
    assert "Regrettable" not in thread_text(party)


async def test_a_form_in_a_dm_opens_before_any_request(party):
    await answered(party, "Fish fingers")
    party.strict.requests.clear()
    assert (await party.click(party.bo, party.dms(party.bo)[-1], "comment")).modal
    assert [request.counted for request in party.strict.requests] == [False]


async def test_a_board_has_its_alt_text_in_the_embed_both_large_and_small(party):
    await party.start(rolls=[3])
    turn = party.last
    [large] = [embed.to_dict()["image"] for embed in turn.embeds if embed.image]
    await party.step(answer="Fish fingers")
    [small] = [embed.to_dict()["thumbnail"] for embed in turn.embeds if embed.thumbnail]
    assert "Ann" in large["description"] and "Ann" in small["description"]


async def test_the_help_names_the_setting_that_hides_embeds_and_needs_none_itself(party):
    [help_text, *_] = party.replies(await party.slash(party.bo, "help", party.room))
    assert "link previews" in help_text.text and not help_text.embeds


async def test_losing_embed_links_pauses_the_game_and_says_why(party):
    await party.start(rolls=[3])
    denied = discord.Permissions(embed_links=True).value
    party.env.backend.set_overwrite(party.room.id, Overwrite(party.bot.user.id, 1, deny=denied))
    await party.env.settle()
    assert (await party.table()).clock is None and "Embed Links" in party.dms(party.ann)[-1].text
