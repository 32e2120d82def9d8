"""The stricter simulator refuses what Discord refuses."""

import io
from contextlib import suppress
from types import SimpleNamespace

import aiohttp
import discord
import pytest
import simcord
from discord import app_commands, ui
from simcord.backend.models import Overwrite

from tests.support.limits import NEW_DMS
from tests.support.strict import INVITE_PERMISSIONS, MAX_FILE_BYTES, limit_bot_permissions, strict_discord


class TinyBot(discord.AutoShardedClient):
    """Defers every tap, and keeps the interaction for the test to answer."""

    def __init__(self, description="Says where you are from"):
        super().__init__(intents=discord.Intents(guilds=True), shard_count=1)
        self.tree = app_commands.CommandTree(self)

        @self.tree.command(description=description)
        async def locale(interaction: discord.Interaction):
            await interaction.response.send_message(interaction.locale.value, ephemeral=True)

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            self.tap = interaction
            await interaction.response.defer()


@pytest.fixture
def simcord_bot():
    return TinyBot()


@pytest.fixture
async def world(simcord_env):
    env = simcord_env
    with strict_discord(env) as strict:
        guild = env.create_guild()
        room = guild.create_text_channel("games")
        limit_bot_permissions(env, guild)
        ann = guild.add_member(env.create_user("Ann"))
        await env.settle()
        channel = env.bot.get_channel(room.id)
        yield SimpleNamespace(env=env, strict=strict, guild=guild, room=room, ann=ann, channel=channel)


def layout(*items):
    view = ui.LayoutView()
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def buttons(*custom_ids, label="Go"):
    return ui.ActionRow(*(ui.Button(label=label, custom_id=custom_id) for custom_id in custom_ids))


def picture(size=10, name="board.png", **details):
    return discord.File(io.BytesIO(bytes(size)), name, **details)


async def refusal(request):
    with pytest.raises(discord.HTTPException) as raised:
        await request
    return raised.value.code


async def new_thread(world):
    return await (await world.channel.send("Lobby")).create_thread(name="Game", auto_archive_duration=60)


async def test_an_archived_thread_refuses_edits_until_a_message_reopens_it(world):
    thread = await new_thread(world)
    message = await thread.send(view=layout(buttons("go")), silent=True)
    world.strict.archive(thread.id)
    await world.ann.click(message, custom_id="go")

    assert await refusal(message.edit(view=layout(buttons("stop")))) == 50083
    assert await refusal(world.env.bot.tap.edit_original_response(view=layout(buttons("stop")))) == 50083
    await thread.send("Wake up")
    await world.env.bot.tap.edit_original_response(view=layout(buttons("stop")))
    assert world.strict.violations == []


async def test_an_idle_thread_archives_itself(world):
    message = await (await new_thread(world)).send("Your turn")
    await world.env.advance_time(3601)
    assert await refusal(message.edit(content="Too late")) == 50083


async def test_an_idle_thread_that_is_opened_again_stays_open_for_as_long_as_after_a_message(world):
    thread = await new_thread(world)
    message = await thread.send("Your turn")
    await world.env.advance_time(3601)
    await thread.edit(archived=False)
    assert (await message.edit(content="Just in time")).content == "Just in time"
    await world.env.advance_time(3601)
    assert await refusal(message.edit(content="Too late")) == 50083


async def test_a_restarted_bot_does_not_know_archived_threads(world):
    archived, active = await new_thread(world), await new_thread(world)
    world.strict.archive(archived.id)
    await world.env.restart_bot(TinyBot())
    assert world.env.bot.get_channel(archived.id) is None
    assert world.env.bot.get_channel(active.id) is not None


async def test_a_locked_thread_refuses_messages(world):
    thread = await new_thread(world)
    world.strict.lock(thread.id)
    assert await refusal(thread.send("Hello")) == 160005
    world.strict.unlock(thread.id)
    await thread.send("Hello")


async def test_a_message_gets_one_thread_and_a_thread_none(world):
    thread = await new_thread(world)
    assert await refusal(world.channel.get_partial_message(thread.id).create_thread(name="Again")) == 160004
    assert await refusal((await thread.send("Lobby")).create_thread(name="Nested")) == 50024


async def test_a_nonce_stops_a_repeat_for_a_few_minutes_only(world):
    first = await world.channel.send("Once", nonce="n")
    assert (await world.channel.send("Once", nonce="n")).id == first.id
    await world.env.advance_time(600)
    assert (await world.channel.send("Once", nonce="n")).id != first.id


@pytest.mark.parametrize(
    "message",
    [
        lambda: {"content": "x", "nonce": "n" * 26},
        lambda: {"file": picture(MAX_FILE_BYTES + 1)},
        lambda: {"files": [picture() for _ in range(11)]},
        lambda: {"file": picture(description="x" * 1025)},
        lambda: {"view": layout(ui.TextDisplay("x" * 2001), ui.TextDisplay("x" * 2000))},
        lambda: {"view": layout(buttons("same", "same"))},
        lambda: {"view": layout(buttons("go", label="x" * 81))},
        lambda: {"view": layout(buttons("go", label=None))},
        lambda: {"view": layout(ui.Container())},
        lambda: {"view": layout(ui.File("attachment://bræt.png")), "file": picture(name="bræt.png")},
    ],
)
async def test_a_broken_limit_is_refused_and_recorded(world, message):
    await refusal(world.channel.send(**message()))
    assert len(world.strict.violations) == 1


async def test_a_checked_file_arrives_whole(world):
    message = await world.channel.send(file=picture(1234), silent=True)
    assert message.attachments[0].size == 1234


@pytest.mark.parametrize(
    "change",
    [
        {"name_localizations": {"da": "Nyt Spil"}},
        {"description_localizations": {"da": "x" * 101}},
        {"description_localizations": {"dk": "Ukendt sprog"}},
        {"name_localizations": {"da": "help"}},
        {"choices": [{"name": "a", "name_localizations": {"da": ""}, "value": 1}]},
    ],
)
async def test_commands_are_checked_in_every_language(world, change):
    def sync(change):
        options = [
            {"type": 4, "name": "new", "description": "New", "name_localizations": {"da": "blå"}, **change},
            {"type": 4, "name": "help", "description": "Help"},
        ]
        command = {"name": "game", "description": "Game", "options": options}
        return world.env.bot.http.bulk_upsert_global_commands(world.env.bot.application_id, [command])

    await sync({})
    assert await refusal(sync(change)) == 50035


async def test_commands_synced_at_start_up_are_checked_too():
    async with simcord.run(TinyBot(description="x" * 101)) as env:
        with strict_discord(env) as strict:
            assert "description" in strict.violations[0].reason


async def test_a_locale_survives_a_restart(world):
    world.strict.set_locale(world.ann.id, "da")
    await world.env.restart_bot(TinyBot())
    assert (await world.ann.slash(world.room, "locale")).response.content == "da"
    assert not world.strict.requests[-1].counted


async def test_closed_dms_refuse_the_send(world):
    dm = await world.env.bot.create_dm(discord.Object(world.ann.id))
    world.strict.close_dms(world.ann.id)
    assert await refusal(dm.send("Your hand")) == 50007
    world.strict.open_dms(world.ann.id)
    await dm.send("Your hand")


async def test_history_starts_at_the_mark_and_hides_what_people_wrote(world):
    mark = await world.channel.send("Perform")
    first = await world.ann.send(world.room, "One")
    await world.ann.send(world.room, "Two")
    found = [message async for message in world.channel.history(after=mark, limit=1)]
    assert [(message.id, message.content) for message in found] == [(first.id, "")]


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize(
    ("fault", "seen"),
    [
        (503, discord.DiscordServerError),
        ((403, 50001), discord.Forbidden),
        (TimeoutError, TimeoutError),
        (aiohttp.ServerDisconnectedError(), aiohttp.ServerDisconnectedError),
    ],
)
async def test_a_fault_strikes_before_or_after_the_work(world, fault, seen, after):
    world.strict.fail("POST", "/channels/*/messages", fault, after=after)
    with pytest.raises(seen):
        await world.channel.send("First")
    await world.channel.send("Second")
    assert len(world.room.history()) == 1 + after


async def test_a_lasting_fault_ends_when_healed(world):
    world.strict.fail("*", "*", 503, times=None)
    for _ in range(2):
        await refusal(world.channel.send("Down"))
    world.strict.heal()
    await world.channel.send("Up")
    assert [(r.status, r.counted) for r in world.strict.requests] == [(503, True), (503, True), (200, True)]


async def test_the_bot_has_only_the_given_permissions_and_people_keep_theirs(world):
    assert world.channel.guild.me.guild_permissions.value == INVITE_PERMISSIONS
    without_files = INVITE_PERMISSIONS & ~discord.Permissions.attach_files.flag
    limit_bot_permissions(world.env, world.guild, without_files)

    assert await refusal(world.channel.send(file=picture(), silent=True)) == 50013
    await world.ann.send(world.room, "Mine", attachments=[("photo.png", b"png")])
    limit_bot_permissions(world.env, world.guild)
    await world.channel.send(file=picture(), silent=True)


async def test_a_message_with_nothing_to_notify_with_must_be_silent(world):
    assert await refusal(world.channel.send(view=layout(ui.TextDisplay("Your turn")))) == 50035
    await world.channel.send(view=layout(ui.TextDisplay("Your turn")), silent=True)
    await world.channel.send("Your turn")
    assert len(world.strict.violations) == 1


async def test_a_v2_message_with_a_picture_is_not_to_be_edited(world):
    file = picture()
    gallery = ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{file.filename}"))
    message = await world.channel.send(view=layout(gallery), file=file, silent=True)
    assert await refusal(message.edit(view=ui.LayoutView.from_message(message))) == 50035
    assert len(world.strict.violations) == 1


async def test_a_server_is_a_stub_after_ready_until_discord_sends_it(world):
    world.strict.view.reconnect()
    stub = world.env.bot.get_guild(world.guild.id)
    assert stub.unavailable and not stub.channels and not stub.roles
    world.strict.view.make_available()
    await world.env.advance_time(5)
    assert not world.env.bot.get_guild(world.guild.id).unavailable
    assert world.env.bot.get_channel(world.room.id).name == "games"


async def test_a_bot_that_starts_in_an_outage_gets_only_the_stub(world):
    world.strict.view.begin_outage(world.guild.id)
    await world.env.restart_bot(TinyBot())
    assert world.env.bot.get_guild(world.guild.id).unavailable


async def test_in_an_outage_no_change_is_told_of_until_the_server_is_back(world):
    world.strict.view.begin_outage(world.guild.id)
    other = world.guild.create_text_channel("other")
    assert world.channel.guild.unavailable and world.env.bot.get_channel(other.id) is None
    world.strict.view.make_available()
    assert not world.channel.guild.unavailable and world.env.bot.get_channel(other.id)


async def test_a_channel_that_the_bot_cannot_view_is_hidden_with_its_threads(world):
    backend, thread = world.env.backend, await new_thread(world)
    view = discord.Permissions(view_channel=True).value
    backend.set_overwrite(world.room.id, Overwrite(backend.bot_user.id, 1, deny=view))
    ann = await world.channel.guild.fetch_member(world.ann.id)
    assert world.channel.name == "___hidden___" and not world.channel.permissions_for(ann).view_channel
    assert await world.channel.guild.fetch_channels() == []
    world.strict.lock(thread.id)
    assert not world.env.bot.get_channel(thread.id).locked

    backend.delete_overwrite(world.room.id, backend.bot_user.id)
    assert world.channel.name == "games" and world.channel.permissions_for(ann).view_channel


async def test_a_change_of_roles_hides_a_channel_too(world):
    limit_bot_permissions(world.env, world.guild, discord.Permissions.none())
    assert world.channel.name == "___hidden___"


async def test_an_age_restriction_is_a_flag_of_the_channel_and_holds_in_its_threads(world):
    thread = await new_thread(world)
    assert not thread.is_nsfw()
    world.strict.view.restrict_age(world.room.id)
    assert world.channel.is_nsfw() and thread.is_nsfw()


async def test_adding_a_thread_member_posts_a_line(world):
    thread = await new_thread(world)
    await thread.add_user(discord.Object(world.ann.id))
    assert (await anext(thread.history())).type is discord.MessageType.recipient_add
    assert ["posts a line" in violation.reason for violation in world.strict.violations] == [True]


async def test_a_mention_adds_a_thread_member_with_no_line_unless_it_is_not_allowed(world):
    thread, mention = await new_thread(world), f"<@{world.ann.id}>"
    await thread.send(mention, allowed_mentions=discord.AllowedMentions.none())
    assert await refusal(thread.fetch_member(world.ann.id)) == 10007
    await thread.send(mention, silent=True)
    assert (await thread.fetch_member(world.ann.id)).id == world.ann.id
    assert discord.MessageType.recipient_add not in [message.type async for message in thread.history()]


async def test_only_its_maker_renames_a_thread_and_only_while_it_is_open(world):
    own = await new_thread(world)
    anns = world.env.backend.create_thread(world.room.id, "Ann's", world.ann.id)
    assert (await own.edit(name="Game 2")).name == "Game 2"
    assert await refusal(world.env.bot.get_channel(anns.id).edit(name="Game 2")) == 50013
    await own.edit(archived=True)
    assert await refusal(own.edit(name="Game 3")) == 50083


async def test_a_form_cannot_have_other_content_under_an_id_that_someone_has_seen(world):
    async def open_form(custom_id, filled):
        form = ui.Modal(title="Answer", custom_id=custom_id)
        form.add_item(ui.TextInput(label="Words", custom_id="text", default=filled))

        async def on_interaction(interaction):
            with suppress(discord.HTTPException):
                await interaction.response.send_modal(form)

        world.env.bot.on_interaction = on_interaction
        return (await world.ann.click(message, custom_id="go")).modal

    message = await world.channel.send(view=layout(buttons("go")), silent=True)
    assert await open_form("a", "Fish") and await open_form("a", "Fish") and await open_form("b", "Chips")
    assert not await open_form("a", "Chips")
    assert len(world.strict.violations) == 1


async def test_a_form_cannot_wait_for_another_request(world):
    async def on_interaction(interaction):
        await world.env.bot.fetch_channel(world.room.id)
        form = ui.Modal(title="Answer").add_item(ui.TextInput(label="Words"))
        with suppress(discord.HTTPException):
            await interaction.response.send_modal(form)

    world.env.bot.on_interaction = on_interaction
    message = await world.channel.send(view=layout(buttons("go")), silent=True)
    assert not (await world.ann.click(message, custom_id="go")).modal
    [violation] = world.strict.violations
    assert f"GET /channels/{world.room.id}" in violation.reason


async def test_a_thread_takes_two_renames_in_ten_minutes(world):
    thread, other = await new_thread(world), await new_thread(world)
    await thread.edit(name="Game 2")
    await thread.edit(name="Game 3")
    await other.edit(name="Game 2")
    await world.env.advance_time(590)
    await refusal(thread.edit(name="Game 4"))
    await world.env.advance_time(11)
    assert (await thread.edit(name="Game 4")).name == "Game 4"
    assert len(world.strict.violations) == 1


async def test_a_channel_takes_three_edits_of_old_messages_in_six_seconds(world):
    old = await world.channel.send(view=layout(buttons("go")), silent=True)
    await world.env.advance_time(3601)
    new = await world.channel.send("New")
    for _ in range(3):
        await old.edit(view=layout(buttons("go")))
    assert await refusal(old.edit(view=layout(buttons("go")))) == 30046

    await new.edit(content="Newer")
    await world.ann.click(old, custom_id="go")
    await world.env.bot.tap.edit_original_response(view=layout(buttons("go")))
    await world.env.advance_time(7)
    await old.edit(view=layout(buttons("go")))
    assert len(world.strict.violations) == 1


async def test_dms_cannot_be_opened_too_fast(world):
    *crowd, last = (discord.Object(world.env.create_user(f"user{n}").id) for n in range(NEW_DMS.times + 1))
    for user in crowd:
        await world.env.bot.create_dm(user)
    assert await refusal(world.env.bot.create_dm(last)) == 40003
    await world.env.advance_time(61)
    await world.env.bot.create_dm(last)
    assert len(world.strict.violations) == 1


async def test_a_server_whose_uploads_are_limited_takes_messages_but_no_files(world):
    world.strict.limit_uploads(world.guild.id)
    message = await world.channel.send(view=layout(buttons("go")), silent=True)
    await world.ann.click(message, custom_id="go")
    assert await refusal(world.channel.send("Look", file=picture())) == 400001
    assert await refusal(message.edit(attachments=[picture()])) == 400001
    assert await refusal(world.env.bot.tap.followup.send(file=picture(), ephemeral=True)) == 400001

    world.strict.allow_uploads(world.guild.id)
    assert (await world.channel.send("Look", file=picture())).attachments
    assert world.strict.violations == []


def showing(name, alt_text="The board"):
    return discord.Embed.from_dict({"thumbnail": {"url": f"attachment://{name}", "description": alt_text}})


@pytest.mark.parametrize("alt_text", [None, "x" * 1025])
async def test_an_embeds_picture_needs_alt_text_of_its_own(world, alt_text):
    embed, file = showing("board.png", alt_text), picture(description="The board")
    assert await refusal(world.channel.send("Look", embed=embed, file=file)) == 50035


async def test_an_embed_names_only_a_file_that_its_message_has(world):
    assert await refusal(world.channel.send("Look", embed=showing("other.png"), file=picture())) == 50035
    message = await world.channel.send("Look", embed=showing("board.png"), file=picture())
    assert await refusal(message.edit(embed=showing("other.png"))) == 50035
    assert await refusal(message.edit(attachments=[])) == 50035
    # The file that an embed shows is not among these, so passing them back would delete it.
    assert await refusal(message.edit(attachments=message.attachments)) == 50035
    assert await message.edit(embed=showing("other.png"), attachments=[picture(name="other.png")])


async def test_an_edit_keeps_the_files_unless_it_lists_none(world):
    message = await world.channel.send("Look", file=picture())
    [file] = message.attachments
    assert (await message.edit(embed=showing("board.png"))).embeds[0].thumbnail.url == file.url
    assert (await message.edit(embed=None)).attachments == [file]
    assert (await message.edit(attachments=[])).attachments == []
