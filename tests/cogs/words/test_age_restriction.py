"""What was written in an age-restricted channel is quoted in no ordinary one."""

import pytest

from tests.cogs.steps import answered, grade, laugh, stored_text, suggested_answers, told

WORDS = "For grown-ups only"


@pytest.fixture
async def general(party):
    """An ordinary channel, beside the age-restricted one in which Ann's answer has got a laugh."""
    party.strict.view.restrict_age(party.room.id)
    channel = party.guild.create_text_channel("general")
    await party.env.settle()
    await laugh(party, await answered(party, WORDS), party.bo)
    await grade(party)
    return channel


async def look(party, command, channel):
    named = {"game": str(party.game_id)} if command == "recap" else {}
    return await told(party, party.boss, command, channel, **named)


@pytest.mark.parametrize("command", ["best", "recap"])
async def test_an_answer_is_quoted_only_where_the_restriction_holds(party, general, command):
    also_restricted = party.guild.create_text_channel("after-dark")
    party.strict.view.restrict_age(also_restricted.id)
    await party.env.settle()
    assert WORDS not in await look(party, command, general)
    for channel in (party.thread, party.room, also_restricted):
        assert WORDS in await look(party, command, channel)


@pytest.mark.parametrize("command", ["best", "recap"])
async def test_a_restriction_that_comes_later_holds_for_earlier_answers(party, command):
    general = party.guild.create_text_channel("general")
    await laugh(party, await answered(party, WORDS), party.bo)
    await grade(party)
    assert WORDS in await look(party, command, general)
    party.strict.view.restrict_age(party.room.id)
    await party.env.settle()
    assert WORDS not in await look(party, command, general)


@pytest.mark.parametrize("command", ["best", "recap"])
async def test_the_restriction_outlives_the_thread(party, general, command):
    party.env.backend.delete_channel(party.thread.id)
    await party.env.settle()
    assert WORDS not in await look(party, command, general)


async def test_a_moderator_is_suggested_the_answer_only_where_the_restriction_holds(party, general):
    assert WORDS in str(await suggested_answers(party, party.boss))
    assert WORDS not in str(await suggested_answers(party, party.boss, channel=general))


async def test_a_game_that_loses_its_thread_takes_no_answer_to_an_ordinary_channel(party, general):
    party.env.backend.delete_channel(party.thread.id)
    await party.env.settle()
    await party.slash(party.ann, "resume", general)
    assert (await party.table()).unreachable and not party.said(general)
    await party.slash(party.ann, "resume", party.room)
    assert not (await party.table()).unreachable


async def test_the_game_is_followed_only_from_where_the_restriction_holds(party, general):
    fan, lobby = party.add_member("Fan"), party.said(party.room)[0]
    elsewhere = party.private(await party.slash(party.eve, "help", general))
    refusal = await party.click_gone(party.eve, elsewhere, lobby.id_of("follow"))
    assert "age-restricted" in party.private(refusal).text
    await party.click(fan, lobby, "follow")
    await party.wait(hours=24, minutes=1)
    assert not party.dms(party.eve)
    [digest] = party.dms(fan)
    assert WORDS in digest.text
    assert (await party.click(fan, digest, "metoo")).modal


async def test_nobody_takes_part_from_an_ordinary_channel(party, general):
    elsewhere = party.private(await party.slash(party.eve, "help", general))
    form = await party.click_gone(party.eve, elsewhere, party.last.id_of("metoo"))
    assert "age-restricted" in party.private(await party.submit(party.eve, form, text="Mine")).text
    assert "Mine" not in stored_text(party)
