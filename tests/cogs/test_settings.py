"""Time as people give it, and settings that hold from now."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cogs.commands.zones import find_zone
from tests.cogs.steps import diplomas_drawn, told, walkover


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
    text = await told(party, party.ann, "help")
    assert "/spasmager nyt" in text and "/spasmager kortsæt tilføj" in text and "spasmager new" not in text
