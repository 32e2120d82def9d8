"""`/spasmager new` and the lobby."""

import discord
import pytest

from bot.client import PERMISSIONS
from tests.cogs.steps import all_text, tapped, told
from tests.support.strict import INVITE_PERMISSIONS, limit_bot_permissions


def without(permission):
    return INVITE_PERMISSIONS & ~discord.Permissions(**{permission: True}).value


async def test_the_bot_asks_for_no_privileged_intent_and_only_its_permissions(party):
    assert party.bot.intents == discord.Intents(guilds=True, guild_messages=True)
    assert PERMISSIONS.value == INVITE_PERMISSIONS


async def test_a_lobby_explains_the_game_and_seats_the_host(party):
    lobby = await party.open()
    setup = (await party.table()).setup
    assert (setup.variant, setup.board.name, setup.pace, setup.language) == (2, "short", "days", "en")
    for expected in (
        "three pieces",
        "by DM",
        "Alone it takes about 5 minutes",
        "Variant 2: a friend decides",
        "🔴 **Ann**",
        "24 hours",
    ):
        assert expected in lobby.text
    assert not lobby.pinged


async def test_a_danish_caller_gets_a_danish_game(party):
    party.strict.set_locale(party.ann.id, "da")
    assert "Jeg er med" in (await party.open()).labels


async def test_commands_are_localised(party):
    [group] = party.env.backend.commands[None].values()
    new = next(command for command in group["options"] if command["name"] == "new")
    assert new["name_localizations"] == {"da": "nyt"} and "bord" in new["description_localizations"]["da"]
    assert [choice["value"] for choice in new["options"][0]["choices"]] == [1, 2]


async def test_joining_twice_gives_one_seat(party):
    lobby = await party.open(party.bo)
    assert "in already" in await tapped(party, party.bo, lobby, "join")
    assert lobby.text.count("💧 **Bo**") == 1


async def test_a_seventh_player_is_refused(party):
    lobby = await party.open()
    join = lobby.id_of("join")
    for _ in range(5):
        await party.in_lobby(party.ann, lobby, "computer")
    assert "six seats" in party.private(await party.click_gone(party.bo, lobby, join)).text
    await party.in_lobby(party.ann, lobby, "uncomputer")
    await party.click(party.bo, lobby, "join")
    assert len((await party.table()).humans) == 2


async def test_only_the_host_starts(party):
    lobby = await party.open(party.bo)
    assert "Only the host" in party.private(await party.click(party.bo, lobby, "start")).text
    assert (await party.table()).status == "lobby"


@pytest.mark.parametrize(
    ("claims", "told"), [(0, "Nobody admitted"), (1, "**Bo** is the youngest"), (2, "2 of you")]
)
async def test_the_youngest_begins_or_lots_are_drawn(party, claims, told):
    lobby = await party.open(party.bo, party.cy, pace="live")
    claimants = [party.bo, party.cy][:claims]
    for member in claimants:
        await party.in_lobby(member, lobby, "youngest")
    await party.click(party.ann, lobby, "start")
    assert told in party.news and ("drew lots" in party.news) == (claims != 1)
    assert not claimants or await party.waiting() in claimants


async def test_the_lobbys_leave_does_not_reach_a_game_that_has_begun(party):
    lobby = await party.open(party.bo)
    menu = await party.menu(party.bo, lobby)
    await party.click(party.ann, lobby, "start")
    assert lobby.actions == ["follow", "menu"]
    assert "has begun" in all_text(party.replies(await party.click(party.bo, menu, "leave")))
    assert len((await party.table()).seats) == 2


async def test_each_game_gets_a_public_thread(party):
    await party.start()
    await party.start()
    kinds = [party.env.backend.get_channel(thread.id).type for thread in party.room.threads]
    assert kinds == [discord.ChannelType.public_thread.value] * 2


async def test_a_deleted_lobby_is_posted_anew(party):
    lobby = await party.open(party.bo)
    party.env.backend.delete_message(lobby.channel_id, lobby.id)
    await party.confirmed(party.bo, "leave", "quit")
    assert "Bo" not in party.lobby.text and party.lobby.id != lobby.id


@pytest.mark.parametrize("place", ["thread", "voice", "no permission"])
async def test_where_no_thread_can_be_made_the_game_is_played_on_the_spot(party, place):
    if place == "thread":
        await party.start()
        await party.confirmed(party.ann, "stop", "stop")
        party.room = party.thread
    elif place == "voice":
        party.room = party.guild.create_voice_channel("call")
    else:
        limit_bot_permissions(party.env, party.guild, without("create_public_threads"))
    await party.env.settle()
    await party.start(pace="live")
    assert party.thread is party.room and party.last.actions == ["roll", "menu"]


async def test_a_missing_permission_is_named_with_its_fix(party):
    limit_bot_permissions(party.env, party.guild, without("attach_files"))
    reply = party.private(await party.slash(party.ann, "new"))
    assert "**Attach Files**" in reply.text and "Edit Channel" in reply.text and not party.said(party.room)


async def test_a_game_needs_a_server(party):
    assert "not in a DM" in party.private(await party.ann.user.slash("spasmager new")).text


async def test_a_host_and_a_server_have_a_limit_of_open_games(party, monkeypatch):
    monkeypatch.setenv("SPASMAGER_MAX_GAMES_PER_HOST", "1")
    monkeypatch.setenv("SPASMAGER_MAX_GAMES_PER_SERVER", "2")
    await party.restart()
    await party.open()
    assert "You host 1 open" in party.private(await party.slash(party.ann, "new")).text
    await party.open(host=party.bo)
    assert "server has 2 open" in party.private(await party.slash(party.cy, "new")).text
    await party.confirmed(party.ann, "stop", "stop")
    assert "table is set" in await told(party, party.cy, "new")


async def test_with_several_games_a_command_asks_which_and_suggests_them(party):
    await party.start()
    await party.start(party.cy)
    assert "more than one" in party.private(await party.slash(party.ann, "pause", party.room)).text
    [choice] = await party.ann.autocomplete(party.room, "spasmager pause", "game", "cy")
    await party.slash(party.ann, "pause", party.room, game=choice["value"])
    assert (await party.table()).status == "paused"
