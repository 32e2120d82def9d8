"""What the server's roles, overwrites and time-outs allow a person in a game."""

from datetime import timedelta

import pytest
from discord import Permissions
from discord.utils import utcnow

from bot.client import DiscordFailure
from bot.games import Venue
from cogs.discord_api.access import Rights
from tests.cogs.delivery.direct_discord import NO_ACCESS, OUTAGE
from tests.support.backstage import ANN, CHANNEL, EVE, GUILD
from tests.support.loopback.world import PRIVATE_THREAD

pytestmark = pytest.mark.asyncio(loop_scope="session")
NOTHING, PLAYER, MODERATOR = Rights(), Rights(True, True, True), Rights(True, True, True, True)


def give(stage, person, *, role=None, denied=None):
    stage.discord.guilds[0].roles[5] = Permissions(**{role: True} if role else {}).value
    stage.user(person).roles = [5]
    deny = Permissions(**{denied: True} if denied else {}).value
    overwrite = {"id": person.user_id, "type": 1, "allow": 0, "deny": deny}
    stage.api.channel_fields[CHANNEL] = {"permission_overwrites": [overwrite]}


async def rights(stage, person):
    return await stage.access.rights(await stage.stored(), person.user_id)


async def test_the_channel_above_the_thread_decides(stage):
    for role, denied, expected in (
        (None, "send_messages", PLAYER),
        (None, "send_messages_in_threads", Rights(True, True)),
        ("manage_guild", "view_channel", NOTHING),
        ("manage_guild", None, MODERATOR),
        ("manage_messages", None, MODERATOR),
        ("administrator", "view_channel", MODERATOR),
    ):
        give(stage, ANN, role=role, denied=denied)
        assert await rights(stage, ANN) == expected
    assert all(request.urgent for request in stage.api.asked())


async def test_a_game_without_a_thread_needs_the_right_to_write_in_its_channel(stage):
    await stage.open_lobby(venue=Venue(GUILD, CHANNEL))
    give(stage, ANN, denied="send_messages")
    assert await rights(stage, ANN) == Rights(True, True)
    member = await stage.discord_api.member(GUILD, ANN.user_id)
    assert await stage.access.rights_in(CHANNEL, member) == Rights(True, True)


async def test_one_who_is_timed_out_only_sees_and_one_who_has_left_does_not(stage):
    stage.user(ANN).timed_out_until = utcnow() + timedelta(hours=1)
    assert await rights(stage, ANN) == Rights(sees=True)
    stage.ban(ANN)
    assert await rights(stage, ANN) == NOTHING


async def test_an_outage_takes_nobodys_rights_away(stage):
    for pattern in ("GET */members/*", "GET /channels/*"):
        stage.api.on(pattern, OUTAGE)
        with pytest.raises(DiscordFailure):
            await rights(stage, ANN)
    stage.api.on("GET /guilds/*", (404, 10004), times=-1)
    with pytest.raises(DiscordFailure):
        await rights(stage, ANN)
    await stage.owe(unreachable="removed")
    assert await rights(stage, ANN) == NOTHING


async def test_with_its_channel_gone_a_game_belongs_to_its_players_and_the_managers(stage):
    del stage.discord.channels[CHANNEL]
    assert (await rights(stage, ANN), await rights(stage, EVE)) == (PLAYER, NOTHING)
    give(stage, EVE, role="manage_guild")
    assert await rights(stage, EVE) == MODERATOR


async def test_a_private_thread_is_for_its_members_and_moderators(stage):
    async def in_thread():
        return await stage.access.rights_in(
            stage.thread.id, await stage.discord_api.member(GUILD, EVE.user_id)
        )

    give(stage, EVE, denied="send_messages")
    assert await in_thread() == PLAYER
    stage.thread.type, membership = PRIVATE_THREAD, f"GET */thread-members/{EVE.user_id}"
    stage.api.on(membership, OUTAGE)
    with pytest.raises(DiscordFailure):
        await in_thread()
    stage.api.on(
        membership, {"id": stage.thread.id, "user_id": EVE.user_id, "join_timestamp": None, "flags": 0}
    )
    stage.api.on(membership, (404, 10007), times=-1)
    assert (await in_thread(), await in_thread()) == (PLAYER, NOTHING) and stage.api.asked(membership)[
        0
    ].urgent
    give(stage, EVE, role="manage_messages")
    assert await in_thread() == MODERATOR


async def test_why_the_bot_cannot_post_is_found_without_posting(stage):
    thread = stage.thread.id
    assert await stage.access.fault(thread) is None
    for refusal, fault in ((NO_ACCESS, "no-access"), ((404, 10003), "deleted"), ((404, 10004), "removed")):
        stage.api.on("GET *", refusal)
        assert await stage.access.fault(thread) == fault
    stage.api.on("GET *", (403, 0))
    with pytest.raises(DiscordFailure):
        await stage.access.fault(thread)
    locked = {
        "archived": True,
        "locked": True,
        "auto_archive_duration": 60,
        "archive_timestamp": "2020-01-01",
    }
    stage.api.channel_fields[thread] = {"thread_metadata": locked}
    assert await stage.access.fault(thread) == "locked"
