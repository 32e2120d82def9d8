"""The routes answer as discord.py expects, and refuse what Discord refuses."""

from datetime import UTC, datetime
from io import BytesIO
from types import SimpleNamespace

import discord
import pytest
from discord import ui
from discord.http import Route

from tests.support.loopback.server import loopback_discord
from tests.support.loopback.traffic import API


@pytest.fixture
async def rig(monkeypatch):
    async with loopback_discord(2) as server, discord.Client(intents=discord.Intents(guilds=True)) as client:
        monkeypatch.setattr(Route, "BASE", server.world.url + API)
        await client.login(server.token)
        guild = server.guilds[0]
        room = await client.fetch_channel(guild.channels[0].id)
        yield SimpleNamespace(server=server, client=client, guild=guild, room=room)


def v2(text):
    return ui.LayoutView().add_item(ui.TextDisplay(text))


async def test_an_ordinary_message_is_read_from_the_top_and_keeps_what_an_edit_leaves_out(rig):
    ann, bo, cy = rig.guild.users
    embed = discord.Embed(title="Grade 7", description=f"From <@{bo.id}>")
    sent = await rig.room.send(
        f"<@{ann.id}> after <@{cy.id}>",
        embed=embed.set_image(url="attachment://board.png"),
        file=discord.File(BytesIO(b"png"), "board.png"),
        view=ui.View().add_item(ui.Button(label="Roll", custom_id="roll")),
        allowed_mentions=discord.AllowedMentions(users=[discord.Object(ann.id), discord.Object(bo.id)]),
    )
    [message] = rig.guild.channels[0].messages
    assert message.text.splitlines() == [sent.content, "Grade 7", f"From <@{bo.id}>"]
    assert (message.pinged_ids, message.custom_ids) == ([ann.id], ["roll"])

    edited = await sent.edit(view=None)
    assert (edited.content, edited.components, edited.attachments) == (sent.content, [], [])
    assert edited.embeds[0].image.url == message.files[0].url
    await edited.delete()
    with pytest.raises(discord.NotFound, match="10008"):
        await edited.fetch()


async def test_a_file_outlasts_its_embed_until_an_edit_lists_the_files_to_keep(rig):
    def board(name):
        return discord.Embed().set_thumbnail(url=f"attachment://{name}")

    files = [discord.File(BytesIO(b"png"), name) for name in ("1.png", "2.png")]
    sent = await rig.room.send(embeds=[board("1.png"), board("2.png")], files=files)
    [message] = rig.guild.channels[0].messages

    edited = await sent.edit(embeds=[board("1.png")])
    assert [file.filename for file in edited.attachments] == ["2.png"]
    with pytest.raises(discord.HTTPException, match="50035"):
        await sent.edit(embeds=[board("1.png")], attachments=edited.attachments)
    await sent.edit(embeds=[board("3.png")], attachments=[discord.File(BytesIO(b"png"), "3.png")])
    assert [file.name for file in message.files] == ["3.png"]


async def test_a_message_is_ordinary_or_v2_and_never_empty(rig):
    classic = await rig.room.send("News")
    with pytest.raises(discord.HTTPException, match="50035"):
        await classic.edit(view=v2("Old news"))
    with pytest.raises(discord.HTTPException, match="50006"):
        await classic.edit(content=None)
    await classic.edit(content=None, view=v2("Old news"))
    with pytest.raises(discord.HTTPException, match="50035"):
        await classic.edit(content="News again")
    assert [message.text for message in rig.guild.channels[0].messages] == ["Old news"]


async def test_only_the_servers_members_can_be_added_to_its_thread(rig):
    made = await rig.room.create_thread(name="Game", type=discord.ChannelType.public_thread)
    thread, ann = await rig.client.fetch_channel(made.id), rig.guild.users[0]
    await thread.add_user(discord.Object(ann.id))
    with pytest.raises(discord.NotFound, match="10007"):
        await thread.add_user(discord.Object(rig.server.guilds[1].users[0].id))
    assert rig.guild.threads[0].members == {ann}


async def test_a_member_has_roles_and_may_be_timed_out(rig):
    ann = rig.guild.users[0]
    rig.guild.roles[7] = discord.Permissions(manage_guild=True).value
    ann.roles, ann.timed_out_until = [7], datetime(2100, 1, 1, tzinfo=UTC)
    member = await (await rig.client.fetch_guild(rig.guild.id)).fetch_member(ann.id)
    assert member.is_timed_out() and member.get_role(7).permissions.manage_guild


async def test_the_bot_can_ask_about_its_application_and_its_servers(rig):
    rig.server.world.application["interactions_endpoint_url"] = "https://example.com/"
    assert (await rig.client.application_info()).interactions_endpoint_url == "https://example.com/"
    first, second = rig.server.guilds
    assert {guild.name async for guild in rig.client.fetch_guilds()} == {first.name, second.name}
    assert [guild.id async for guild in rig.client.fetch_guilds(after=discord.Object(first.id))] == [
        second.id
    ]
