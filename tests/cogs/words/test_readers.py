"""Words reach only those who could read them where they were written, also after their game has moved."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.cogs.steps import all_text, answered, bar, diplomas_drawn, grade, laugh, tapped, told


async def with_a_confession(party):
    await laugh(party, await answered(party, "My confession", party.bo, limit="none"), party.cy)
    await grade(party)


async def move(party, channel):
    party.strict.lock(party.thread.id)
    await party.env.settle()
    await party.slash(party.ann, "resume", channel)
    party.room = channel


async def end_in_public(party):
    """Returns all that the ending shows to the game's new channel and its thread."""
    with diplomas_drawn() as diplomas:
        await party.confirmed(party.bo, "leave", "quit")
    assert diplomas
    return all_text(party.said(party.room) + party.said(party.thread)) + repr(diplomas)


@pytest.fixture
async def moved_out_of_private(party):
    """Eve could not see the first channel, and Cy could. Both see the new one."""
    await bar(party, party.eve, "hide")
    await with_a_confession(party)
    await move(party, party.guild.create_text_channel("general"))


async def test_a_reply_checks_its_reader(party, moved_out_of_private):
    async def read_by(member):
        yearbook = await tapped(party, member, party.with_button("yearbook"), "yearbook")
        return [
            "confession" in text
            for text in (await told(party, member, "recap"), await told(party, member, "best"), yearbook)
        ]

    await party.confirmed(party.ann, "stop", "stop")
    assert await read_by(party.cy) == [True] * 3 and await read_by(party.eve) == [False] * 3


async def test_a_digest_checks_its_reader(party, moved_out_of_private):
    for member in (party.eve, party.boss):
        await party.from_menu(member, "follow")
    assert "confession" in all_text(party.dms(party.boss))
    await party.wait(hours=25)
    assert party.dms(party.eve) and "confession" not in all_text(party.dms(party.eve))
    assert "confession" not in all_text(party.said(party.room)), "nor is it in the channel's own digest"


async def test_the_ending_and_its_diploma_leave_out_a_private_channels_words(party, moved_out_of_private):
    assert "confession" not in await end_in_public(party)


@pytest.mark.parametrize(
    ("first", "is_quoted"),
    [
        ("open to everyone", True),
        ("age-restricted", False),
        ("deleted", False),
        ("hidden from the bot", False),
    ],
)
async def test_a_channel_shows_the_words_of_another_only_if_that_is_known_to_be_open(party, first, is_quoted):
    backend, old = party.env.backend, party.room
    await with_a_confession(party)
    await move(party, party.guild.create_text_channel("general"))
    if first == "age-restricted":
        party.strict.view.restrict_age(old.id)
    elif first == "deleted":
        backend.delete_channel(old.id)
    elif first == "hidden from the bot":
        view = discord.Permissions(view_channel=True)
        backend.set_overwrite(old.id, Overwrite(backend.bot_user.id, 1, deny=view.value))
    await party.env.settle()
    assert ("confession" in await end_in_public(party)) == is_quoted


async def test_a_public_thread_shares_its_words_with_the_private_channel_above_it(party):
    await bar(party, party.eve, "hide")
    await with_a_confession(party)
    await move(party, party.room)
    await party.click(party.bo, party.private(await party.slash(party.bo, "leave", party.room)), "quit")
    assert "confession" in all_text(party.said(party.room))


async def test_a_judge_who_has_lost_sight_of_the_first_channel_is_not_sent_its_answer(party):
    await answered(party, "My confession", limit="none")
    await bar(party, party.bo, "hide")
    party.strict.close_dms(party.bo.id)
    await move(party, party.guild.create_text_channel("general"))
    hand = await tapped(party, party.bo, party.with_button("hand"), "hand")
    assert "A · " in hand and "confession" not in hand + all_text(party.said(party.thread))
