import discord
import pytest
import simcord

from bot.doctor.diagnosis import Level
from bot.doctor.online import examine_application, examine_online
from tests.support.loopback.server import TOKEN
from tests.support.loopback.traffic import DROP
from tests.support.loopback.world import Refusal
from tests.support.portal import loopback_portal
from tests.support.strict import limit_bot_permissions, strict_discord

THREAD, RENAME, MENTION = (
    "thread from a message",
    "renaming the thread",
    "joining the thread by a silent mention",
)
BUTTONS, THUMBNAIL = "editing the buttons under a picture", "turning a picture into a thumbnail"
EMBEDDED, SPOILER = "picture with alt text in an embed", "picture as a spoiler"
REPLACING, REMOVAL = "replacing a picture by an edit", "removing a picture by an edit"
DELETED, V2_EDIT = "telling that a message is deleted", "editing a V2 message"
DM, DM_EDIT, DM_DELETED = "DM with buttons", "adding a picture to a DM by an edit", "deleting a DM"
SHAPES = [
    *(THREAD, RENAME, MENTION, SPOILER, BUTTONS, REPLACING, REMOVAL, DELETED, EMBEDDED, THUMBNAIL),
    *("silent V2 message with a picture", V2_EDIT, DM, DM_EDIT, DM_DELETED),
]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("bot.doctor.probes._SECONDS_BETWEEN_LOOKS", 0)


@pytest.fixture
async def portal(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    async with loopback_portal(monkeypatch, channels=4) as portal:
        portal.world.commands = [{"id": "1", "application_id": "1", "name": "spasmager", "description": "."}]
        yield portal


async def report(channel="room-0", user=None):
    diagnoses = []
    await examine_online(channel, user, diagnoses.append)
    assert TOKEN not in str(diagnoses)
    return {diagnosis.topic: diagnosis for diagnosis in diagnoses}


async def alarms(*arguments):
    return {
        topic: str(diagnosis) for topic, diagnosis in (await report(*arguments)).items() if diagnosis.level
    }


async def test_no_shape_breaks_a_rule_of_the_strict_simulator_or_needs_more_permissions():
    diagnoses = []
    async with simcord.run(discord.Client(intents=discord.Intents(guilds=True))) as env:
        guild = env.create_guild()
        room, host = guild.create_text_channel("games"), guild.add_member(env.create_user("Host"))
        limit_bot_permissions(env, guild)
        with strict_discord(env) as strict:
            await examine_application(env.bot, "games", host.id, diagnoses.append)
        assert not strict.violations
        assert all(message.is_system() for message in room.history())
    assert {diagnosis.topic for diagnosis in diagnoses if diagnosis.text == "passed"} >= set(SHAPES)
    # No bot has registered its commands here.
    assert {diagnosis.topic for diagnosis in diagnoses if diagnosis.level} <= {"commands"}


async def test_it_posts_every_shape_and_leaves_only_a_closed_thread(portal):
    posted = []
    portal.server.subscribe(posted.append)
    status, output = await portal.spasmager("doctor", "--online", "--channel", "#Room-1")
    alarming = [line.split(":")[0] for line in output.splitlines() if not line.startswith("OK")]
    assert (status, alarming) == (1, ["WARN database"])
    assert all(f"OK   {shape}: passed" in output for shape in SHAPES)
    assert "through the reply to a tap: cannot be tried" in output
    [thread] = portal.guild.threads
    assert [message.channel for message in posted] == [
        portal.guild.channels[1],
        *[thread] * 5,
        portal.owner.dm,
    ]
    assert not portal.world.messages
    assert [(one.pinged_ids, one.silent) for one in posted if one.pinged_ids] == [([portal.owner.id], True)]
    assert (thread.name, thread.members) == ("Spasmager test", {portal.owner})
    assert "PUT" not in {method for method, *_ in portal.calls}
    shrinking = [body for method, _, body in portal.calls if method == "PATCH" and body.get("embeds")]
    embeds = [one for method, _, body in portal.calls if method == "POST" for one in body.get("embeds", ())]
    [board] = [one["image"]["attachment_id"] for one in embeds if "image" in one]
    assert [body["embeds"][0]["thumbnail"]["attachment_id"] for body in shrinking] == [board] * 2
    assert not any("attachments" in body for body in shrinking)
    assert portal.calls[-1] == ("PATCH", f"/channels/{thread.id}", {"archived": True})
    assert "only a moderator can delete it" in output and not portal.server.gateway.identifies


async def test_a_bot_that_may_delete_the_thread_does_and_a_teams_owner_gets_the_dm(portal):
    portal.permissions |= discord.Permissions(manage_threads=True).value
    owner = portal.guild.users[1]
    portal.application["team"] = {
        "id": "5",
        "name": "Us",
        "icon": None,
        "members": [],
        "owner_user_id": owner.id,
    }
    assert await alarms() == {}
    assert portal.calls[-1][:2] == ("DELETE", f"/channels/{portal.guild.threads[0].id}")
    assert ("POST", f"/channels/{owner.dm.id}/messages") in [ctx[:2] for ctx in portal.calls]


async def test_without_a_channel_it_only_reads_and_lists_what_is_missing_where(portal):
    files = discord.Permissions(attach_files=True).value
    portal.denied, portal.hidden = {"room-1": files, "room-3": files}, {"room-2"}
    portal.world.commands = []
    portal.application["interactions_endpoint_url"] = "https://example.com/secret"
    found = await report(None)
    assert [line.strip() for line in found["permissions in Guild 0"].text.splitlines()] == [
        "all are given in 1 of 3 text channels that the bot can see",
        "missing in #room-1, #room-3: Attach Files",
    ]
    assert {topic: diagnosis.level for topic, diagnosis in found.items() if diagnosis.level} == {
        "Developer Portal": Level.FAIL,
        "commands": Level.FAIL,
        "test messages": Level.WARN,
    }
    assert "example.com" not in str(found) and {method for method, *_ in portal.calls} == {"GET"}


async def test_each_refusal_shows_discords_error_and_advice_and_the_rest_goes_on(portal):
    portal.denied = {"room-0": discord.Permissions(create_public_threads=True).value}
    portal.server.fail("POST", "*/threads", (403, 50013))
    portal.server.fail("PATCH", "*/messages/*", (400, 50035))
    portal.server.fail("PATCH", "*/messages/*", DROP, times=None)
    portal.owner.dms_open = False
    found = await alarms()
    assert "missing Create Public Threads" in found.pop("channel")
    assert "HTTP 403, code 50013: Injected fault. Under Edit Channel" in found.pop(THREAD)
    assert all("not tried" in found.pop(shape) for shape in (RENAME, MENTION))
    assert "code 50035: Injected fault. Please send this report" in found.pop(BUTTONS)
    assert all("Check the network" in found.pop(shape) for shape in (REPLACING, REMOVAL, THUMBNAIL, V2_EDIT))
    assert found.pop(DM).startswith("WARN DM with buttons: HTTP 403, code 50007")
    assert not found and not portal.world.messages


async def test_a_picture_lost_in_an_edit_and_a_message_left_behind_are_noticed(portal):
    def losing_pictures(method, path, query, body, files):
        return portal.answer(
            method, path, query, {"attachments": []} | body if method == "PATCH" else body, files
        )

    portal.server.rest.answer = losing_pictures
    portal.server.fail("DELETE", f"/channels/{portal.guild.channels[0].id}/*", 503)
    found = await alarms()
    [left] = portal.world.messages
    assert "The edit lost the picture" in found.pop(BUTTONS)
    assert "was not uploaded" in found.pop(THUMBNAIL)
    assert "4 of 5" in found.pop("cleaning up")
    assert found.pop("left behind").endswith(str(left)) and not found


def keeping_the_image(method, body):
    for embed in body.get("embeds", ()) if method == "PATCH" else ():
        embed["image"] = dict(embed["thumbnail"])


@pytest.mark.parametrize(
    ("shape", "ignored"),
    [
        (RENAME, lambda method, body: method == "PATCH" and body.pop("name", None)),
        (MENTION, lambda method, body: method == "POST" and body.update(allowed_mentions={})),
        (THUMBNAIL, lambda method, body: [embed.pop("thumbnail", None) for embed in body.get("embeds", ())]),
        (THUMBNAIL, keeping_the_image),
        (
            EMBEDDED,
            lambda method, body: [e.get("image", {}).pop("description", 0) for e in body.get("embeds", ())],
        ),
        (REMOVAL, lambda method, body: body.get("attachments") == [] and body.pop("attachments")),
    ],
)
async def test_a_request_that_discord_accepts_but_does_not_carry_out_is_noticed(portal, shape, ignored):
    def ignoring(method, path, query, body, files):
        ignored(method, body or {})
        return portal.answer(method, path, query, body, files)

    portal.server.rest.answer = ignoring
    assert list(await alarms()) == [shape]


async def test_files_that_an_edit_does_not_take_are_noticed(portal):
    def ignoring_new_files(method, path, query, body, files):
        if method == "PATCH" and files:
            body, files = {}, []
        return portal.answer(method, path, query, body, files)

    portal.server.rest.answer = ignoring_new_files
    assert list(await alarms()) == [REPLACING, DM_EDIT]


async def test_a_deleted_message_that_stays_or_gets_another_code_is_noticed(portal):
    def keeping(method, *request):
        return None if method == "DELETE" else portal.answer(method, *request)

    portal.server.rest.answer = keeping
    found = await alarms()
    assert list(found) == [DELETED, DM_DELETED] and "still there" in found[DELETED]

    def misnaming(method, path, *request):
        if (
            method == "GET"
            and "/messages/" in path
            and int(path.rpartition("/")[2]) not in portal.world.messages
        ):
            raise Refusal(404, 10003, "Unknown Channel")
        return portal.answer(method, path, *request)

    portal.server.rest.answer = misnaming
    assert "code 10003" in (await alarms())[DELETED]


async def test_a_server_whose_uploads_are_limited_is_told_so(portal):
    def refusing_files(method, path, query, body, files):
        if files:
            raise Refusal(403, 400001, "Access to file uploads has been limited for this guild")
        return portal.answer(method, path, query, body, files)

    portal.server.rest.answer = refusing_files
    assert "games go without pictures" in (await alarms())[EMBEDDED]


async def test_an_uncovered_spoiler_and_a_dm_that_cannot_be_edited_are_noticed(portal):
    def uncovering(method, path, query, body, files):
        return portal.answer(
            method, path, query, body, [(name.removeprefix("SPOILER_"), size) for name, size in files]
        )

    portal.server.rest.answer = uncovering
    portal.server.fail("PATCH", f"/channels/{portal.owner.dm.id}/messages/*", (403, 50001))
    assert list(await alarms()) == [SPOILER, DM_EDIT]


async def test_a_hidden_channel_is_said_to_be_hidden_by_name_and_by_id(portal):
    hidden = portal.guild.channels[2]
    portal.hidden = {hidden.name}
    for given in (hidden.name, str(hidden.id)):
        assert "give the bot View Channel" in (await alarms(given))["channel"]
    portal.server.fail("GET", f"/channels/{hidden.id}", (403, 50001))
    assert "view the channel" in (await alarms(str(hidden.id)))["channel"]
    assert {method for method, *_ in portal.calls} == {"GET"}


async def test_a_channel_is_found_by_its_link_in_any_server_and_a_name_must_be_clear(portal):
    for _ in range(10):
        portal.world.add_guild(channels=1, users=1)
    portal.joined = portal.server.guilds
    last = portal.joined[-1]
    found = await report(f"https://discord.com/channels/{last.id}/{last.channels[0].id}", last.users[0].id)
    assert found["channel"].text == "#room-0 in Guild 10" and "only the first 10" in found["servers"].text
    assert not any(diagnosis.level for diagnosis in found.values())
    for given, problem in {
        "room-0": "10 text channels have that name",
        "kitchen": "no text channel of that name",
        "404": "code 10003",
        str(last.threads[0].id): "no ordinary text channel",
    }.items():
        assert problem in (await alarms(given))["channel"]


async def test_a_bot_in_no_server_gets_its_invitation(portal):
    portal.joined = []
    assert "oauth2/authorize" in (await alarms(None))["servers"]


async def test_a_wrong_token_is_named_and_not_shown(portal, monkeypatch):
    for token, problem in {
        "": "no token",
        "a.b.c": "refused",
        f'"{TOKEN}"': "quotes",
        "x" * 32: "Secret",
    }.items():
        monkeypatch.setenv("DISCORD_TOKEN", token)
        assert problem in (await alarms())["login"]
    assert len(portal.server.requests) == 1
