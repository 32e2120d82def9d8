"""From adding the bot to a game under way, with no command typed."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.engine.variant import Variant
from tests.cogs.steps import own_deck, tapped, walkover


async def join_server(party, system_channel):
    party.env.backend.edit_guild(party.guild.id, {"system_channel_id": system_channel and system_channel.id})
    await party.env.settle()
    party.bot.dispatch("guild_join", party.bot.get_guild(party.guild.id))
    await party.env.settle()


async def test_the_bot_says_hello_once_and_its_button_opens_a_game(party):
    await join_server(party, party.room)
    await join_server(party, party.room)
    [hello] = party.said(party.room)
    assert hello.silent and hello.actions == ["new"] and "party game" in hello.text
    await party.click(party.bo, hello, "new")
    assert "🔴 **Bo** can also try it alone" in party.lobby.text


@pytest.mark.parametrize(("days_off", "hellos"), [(1, 1), (30, 0)])
async def test_a_server_that_added_the_bot_while_it_was_off_is_greeted_once_if_that_was_lately(
    party, days_off, hellos
):
    party.env.backend.edit_guild(party.guild.id, {"system_channel_id": party.room.id})
    await party.restart(days=days_off)
    for _ in range(2):
        party.strict.view.reconnect()
        await party.env.settle()
        party.strict.view.make_available()
        await party.env.settle()
    assert [hello.actions for hello in party.said(party.room)] == [["new"]] * hellos


async def test_no_hello_is_tried_without_a_system_channel_to_write_in(party):
    await join_server(party, None)
    denied = discord.Permissions(send_messages=True).value
    party.env.backend.set_overwrite(party.room.id, Overwrite(party.bot.user.id, 1, deny=denied))
    await party.env.settle()
    party.strict.clear_logs()
    await join_server(party, party.room)
    assert not party.strict.requests


async def test_new_game_is_no_way_round_the_servers_permissions(party):
    await join_server(party, party.room)
    denied = discord.Permissions(use_application_commands=True).value
    party.env.backend.set_overwrite(party.room.id, Overwrite(party.bo.id, 1, deny=denied))
    await party.env.settle()
    assert "doesn't let you" in await tapped(party, party.bo, party.said(party.room)[0], "new")
    assert len(party.said(party.room)) == 1


async def test_help_and_the_winners_announcement_open_a_game(party):
    await party.click(party.ann, party.private(await party.slash(party.ann, "help")), "new")
    assert "Game 1" in party.lobby.text
    await party.start()
    await walkover(party)
    await party.click(party.eve, party.said(party.room)[-1], "new")
    assert "Game 3" in party.lobby.text


async def test_the_topics_of_help_name_every_everyday_command(party):
    page, text = party.private(await party.slash(party.ann, "help")), ""
    assert "/spasmager" not in page.text
    for topic in ("playing", "between", "life", "hosts"):
        page = party.private(await party.pick(party.ann, page, "help", topic))
        text += page.text
    named = set(re.findall(r"/spasmager (\w+)", text))
    assert named == {command.name for command in party.bot.slash.commands} - {"help"}


async def test_the_host_changes_the_game_in_the_lobby(party):
    await own_deck(party, "Our only card")
    lobby = await party.open(party.bo)
    assert "a friend decides" in lobby.text
    panel = party.private(await party.click(party.ann, lobby, "setup"))
    for index, value in enumerate(("live", "1", "long", "ours")):
        panel = party.private(await party.pick(party.ann, panel, "setting", value, index=index))
    assert "luck decides" in party.lobby.text and "a friend decides" not in party.lobby.text
    assert "long board · live, 5 minutes to answer · deck: ours" in party.lobby.text
    await party.restart(minutes=1)
    await party.click(party.ann, party.lobby, "start")
    table = await party.table()
    assert table.setup.variant == Variant(1) and len(table.game.activities) == 1
    refusal = party.private(await party.pick(party.ann, panel, "setting", "2", index=1))
    assert "has begun" in refusal.text and (await party.table()).setup == table.setup


async def test_only_the_host_or_a_manager_changes_the_game(party):
    lobby = await party.open(party.bo)
    assert "Only the host" in await tapped(party, party.bo, lobby, "setup")
    assert "setting" in party.private(await party.click(party.boss, lobby, "setup")).actions


async def test_no_public_message_of_a_whole_game_names_a_command(party):
    await party.start(party.bo, language="da")
    await party.slash(party.bo, "pause")
    said = [party.last.text]
    await party.slash(party.bo, "resume")
    while (await party.table()).status == "playing":
        await party.step(answer="Tada")
        said.append(party.news)
    said += [message.text for message in party.said(party.room)]
    assert len(said) > 10 and not [text for text in said if "/spasmager" in text]
