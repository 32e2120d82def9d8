"""Time as people give it, and settings that hold from now."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.table.preferences import Preferences
from cogs.commands.settings.zones import find_zone
from tests.cogs.steps import diplomas_drawn, told, walkover
from tests.support.party import Seen
from tests.support.phone import whole_channel

# Of a screen of 390 × 844, after Discord's own bars.
CHAT_HEIGHT = 490


@pytest.mark.parametrize(
    ("hours_in_winter", "names"),
    [
        (1, ["GMT+1", "UTC+1", "utc +01:00", "+1", "CET", "cest", "København", " copenhagen "]),
        (-5, ["EST", "GMT-5", "UTC−5", "New York", "america/new_york"]),
        (5.5, ["UTC+5:30", "IST", "Delhi"]),
        (0, ["GMT", "UTC", "UTC+0", "London"]),
    ],
)
def test_the_usual_names_of_a_zone_are_understood(hours_in_winter, names):
    offsets = {datetime(2027, 1, 11, tzinfo=ZoneInfo(find_zone(name))).utcoffset() for name in names}
    assert offsets == {timedelta(hours=hours_in_winter)}


@pytest.mark.parametrize("name", ["UTC+15", "UTC+1:07", "Narnia", "../UTC", ""])
def test_what_names_no_zone_is_not_guessed_at(name):
    assert find_zone(name) is None


async def test_a_suggestions_label_names_its_zone_too(party):
    for typed in ("cet", "gmt+1", "køben", "new y"):
        [choice, *_] = await party.ann.autocomplete(party.room, "spasmager settings", "timezone", typed)
        assert find_zone(choice["name"]) == choice["value"]


async def test_quiet_hours_set_during_a_turn_stop_its_clock_and_can_go_back_to_the_servers(party):
    await party.start(rolls=[3])
    deadline, now = party.last.deadline, party.env.now()
    await party.slash(party.boss, "settings", timezone="UTC", quiet="12-13", scope="server")
    assert party.last.deadline == deadline + 3600 and not party.last.notifies
    own = await told(party, party.ann, "settings", timezone="GMT+1", quiet="10-15")
    assert f"UTC+1, where it is {now + timedelta(hours=1):%H:%M} now" in own
    assert party.last.deadline == deadline + 5 * 3600
    reset = await told(party, party.ann, "settings", timezone="default", quiet="standard")
    assert "12:00–13:00" in reset and party.last.deadline == deadline + 3600


async def test_the_diploma_is_dated_where_the_server_is(party):
    assert party.env.now() == datetime(2026, 1, 1, tzinfo=UTC)
    await party.slash(party.boss, "settings", timezone="Los Angeles", scope="server")
    await party.start()
    with diplomas_drawn() as diplomas:
        await walkover(party)
    assert [diploma.date for diploma in diplomas] == ["December 31, 2025"]


async def test_a_deadline_that_was_set_while_the_machines_clock_was_ahead_is_put_right(party):
    games, true_time = party.bot.games, party.bot.games.now
    games.now = lambda: true_time() + timedelta(days=365)
    await party.start(rolls=[3])
    games.now = true_time
    await party.wait(minutes=61)
    assert 0 < party.last.deadline - true_time().timestamp() <= 24 * 3600


async def test_danish_help_names_the_danish_commands(party):
    party.strict.set_locale(party.ann.id, "da")
    page, text = party.private(await party.slash(party.ann, "help")), ""
    for topic in list(page.options):
        text += party.private(await party.pick(party.ann, page, "help", topic)).text
    assert "/spasmager nyt" in text and "/spasmager kortsæt tilføj" in text and "spasmager new" not in text


async def tap_new_button(party, channel, custom_id):
    """Ann taps a button in a message of its own. Returns that message and what came of the tap."""
    view = discord.ui.View().add_item(discord.ui.Button(label="Tap", custom_id=custom_id))
    view.stop()
    sent = await party.bot.get_partial_messageable(channel.id).send("Menu", view=view)
    message = Seen(party.env, party.env.backend.get_message(channel.id, sent.id))
    return message, await party.click(party.ann, message, message.actions[0])


@pytest.mark.parametrize("in_dm", [False, True])
async def test_every_notification_setting_is_changed_without_typing(party, in_dm):
    channel = await party.bot.create_dm(discord.Object(party.ann.id)) if in_dm else party.room
    menu, result = await tap_new_button(party, channel, "spasmager:notifications:me")
    [panel] = [reply for reply in party.replies(result) if reply.id != menu.id]
    assert panel.ephemeral and menu.text == "Menu"

    async def tap(label, index=0):
        ids = [part["custom_id"] for part in panel.parts if label in part.get("label", "")]
        await (party.ann.user if in_dm else party.ann).click(panel, custom_id=ids[index])
        return await party.bot.stores.people.preferences(party.ann.id)

    assert await tap("23–07") == Preferences()
    assert await tap("Chicago") == Preferences("America/Chicago", "23:00-07:00")
    await tap("Set time zone")
    assert await tap("Los Angeles") == Preferences("America/Los_Angeles", "23:00-07:00")
    await tap("None")
    await tap("Thread")
    assert await tap("Off", 1) == Preferences("America/Los_Angeles", "off", "thread", digest="off")
    assert [part["label"] for part in panel.parts if part.get("style") == 1] == ["None", "Thread", "Off"]


@pytest.mark.parametrize("locale", ["en-US", "da"])
async def test_the_settings_fit_one_phone_screen(party, locale):
    party.strict.set_locale(party.ann.id, locale)
    await party.slash(party.ann, "settings", timezone="Los Angeles", reminders="thread")
    async with whole_channel(party.env, party.room, party.ann) as page:
        box = await page.locator(".channel-message").bounding_box()
    assert 200 < box["height"] <= CHAT_HEIGHT


@pytest.mark.parametrize(("moves", "said"), [("auto", "I choose your moves"), ("ask", "your own moves")])
async def test_one_tap_sets_who_chooses_the_moves(party, moves, said):
    menu, result = await tap_new_button(party, party.room, f"spasmager:automove:{moves}")
    assert said in party.private(result).text and menu.text == "Menu"
    assert (await party.bot.stores.people.preferences(party.ann.id)).moves == moves


@pytest.mark.parametrize(
    "options", [{"scope": "server"}, {"audience": "everyone"}, {"audience": "players", "moves": "auto"}]
)
async def test_a_manager_is_told_that_automod_does_not_see_our_forms(party, options):
    assert "AutoMod never sees" in await told(party, party.boss, "settings", **options)
