"""Quiet hours as people type them, and the questions that keep them from resting on a guess."""

import pytest

from bot.table.preferences import Preferences
from cogs.commands.settings.quiet_hours import likelier_night, parse_quiet_hours
from cogs.commands.settings.zones import find_zone
from cogs.interaction.context import UserError


async def own(party):
    return await party.bot.stores.people.preferences(party.ann.id)


async def asked(party, member=None, **options):
    return party.private(await party.slash(member or party.ann, "settings", **options))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("22-08", "22:00-08:00"),
        ("23.30 – 7", "23:30-07:00"),
        ("2200 til 0630", "22:00-06:30"),
        ("24-6", "00:00-06:00"),
        ("Fra", "off"),
        ("10pm-8am", "22:00-08:00"),
        ("10:30 PM to 7", "22:30-07:00"),
        ("12 a.m. – 12 p.m.", "00:00-12:00"),
    ],
)
def test_quiet_hours_are_read_as_people_write_them(typed, stored):
    assert parse_quiet_hours(typed) == stored


@pytest.mark.parametrize("typed", ["late", "8-8", "25-08", "22:75-08", "22am-7", "10pm-22", "10pm"])
def test_other_quiet_hours_are_refused(typed):
    with pytest.raises(UserError):
        parse_quiet_hours(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("11-7", "23:00-07:00"),
        ("12-8", "00:00-08:00"),
        ("8-23", "23:00-08:00"),
        ("20-10", None),
        ("off", None),
    ],
)
def test_hours_that_cover_most_of_the_day_suggest_a_night(typed, meant):
    assert likelier_night(parse_quiet_hours(typed)) == meant


@pytest.mark.parametrize(
    ("name", "zone"),
    [("Zürich", "Europe/Zurich"), ("São Paulo", "America/Sao_Paulo"), ("Kobenhavn", "Europe/Copenhagen")],
)
async def test_accents_do_not_matter(party, name, zone):
    [choice] = await party.ann.autocomplete(party.room, "spasmager settings", "timezone", name[:-1])
    assert find_zone(name) == find_zone(choice["name"]) == choice["value"] == zone


async def test_hours_without_a_zone_are_saved_once_we_know_what_time_it_is(party):
    question = await asked(party, quiet="10pm-8am", reminders="off")
    assert "What time is it where you are" in question.text and question.labels[0] == "19:00 · New York"
    assert await own(party) == Preferences(reminders="off")
    await party.click(party.ann, question, "zone")
    assert await own(party) == Preferences("America/New_York", "22:00-08:00", "off")
    assert "where it is 19:00 now" in question.text and "22:00–08:00" in question.text


@pytest.mark.parametrize(("options", "quiet"), [({}, None), ({"quiet": "23-7"}, "23:00-07:00")])
async def test_a_place_that_we_do_not_know_asks_the_time_too(party, options, quiet):
    await asked(party, timezone="Tokyo")
    question = await asked(party, timezone="Barcelona", **options)
    assert "Barcelona" in question.text and await own(party) == Preferences("Asia/Tokyo")
    await party.ann.select(question, ["Europe/Copenhagen"], custom_id=question.id_of("zones"))
    assert await own(party) == Preferences("Europe/Copenhagen", quiet)


@pytest.mark.parametrize(("answer", "quiet"), [(0, "23:00-07:00"), (1, "11:00-07:00")])
async def test_a_night_of_twenty_hours_is_asked_about_before_it_is_saved(party, answer, quiet):
    question = await asked(party, quiet="11-7")
    await party.click(party.ann, question, "zone")
    assert "20 hours" in question.text and await own(party) == Preferences("America/New_York")
    await party.click(party.ann, question, "settings", answer)
    assert (await own(party)).quiet == quiet


async def test_a_servers_hours_need_a_zone_too(party):
    await party.click(party.boss, await asked(party, party.boss, quiet="22-8", scope="server"), "zone")
    servers, people = party.bot.stores.servers, party.bot.stores.people
    assert await servers.preferences(party.guild.id) == Preferences("America/New_York", "22:00-08:00")
    assert await people.preferences(party.boss.id) == Preferences()


async def test_hours_that_were_stored_without_a_zone_are_kept_in_utc(party):
    await party.bot.stores.people.set_preferences(party.ann.id, Preferences(quiet="22:00-08:00"))
    await party.start(rolls=[3], language="en")
    assert party.last.silent
    assert "your time zone" in (await asked(party)).text
