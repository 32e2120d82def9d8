"""Deadlines, reminders, quiet hours and downtime."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.engine.game import Phase
from tests.support.positions import three

COPENHAGEN = ZoneInfo("Europe/Copenhagen")


def hours_left(party, message):
    return round((message.deadline - party.env.now().timestamp()) / 3600, 1)


def reminders(party, messages=None):
    messages = party.dms(party.ann) if messages is None else messages
    return [message for message in messages if message.text.startswith("⏰") and message.ids]


async def go_to(party, *local):
    await party.restart(
        seconds=(datetime(*local, tzinfo=COPENHAGEN).astimezone(UTC) - party.env.now()).total_seconds()
    )


@pytest.mark.parametrize(
    ("options", "seconds"),
    [({}, 86400), ({"limit": "12"}, 43200), ({"limit": "72"}, 259200), ({"pace": "live"}, 300)],
)
async def test_the_deadline_is_shown(party, options, seconds):
    await party.start(**options)
    assert party.last.deadline == int(party.env.now().timestamp()) + seconds


async def test_a_live_game_takes_no_limit_in_hours(party):
    assert "5 minutes" in party.private(await party.slash(party.ann, "new", pace="live", limit="72")).text


async def test_two_reminders_with_live_buttons_and_then_the_game_goes_on(party):
    await party.start(party.bo, party.cy, rolls=[3, 3])
    prompt = party.last
    await party.wait(hours=5, minutes=59)
    assert party.last.id == prompt.id
    await party.wait(minutes=2)
    [reminder] = reminders(party)
    assert (reminder.ids[:3], reminder.deadline, reminder.notifies) == (prompt.ids[:3], prompt.deadline, True)
    await party.wait(hours=17, minutes=58)
    [second] = reminders(party)
    assert second.id > reminder.id and "newer message" in reminder.text and party.last.id == prompt.id
    await party.wait(minutes=2)
    assert (await party.table()).seats[0].away and "Time is up for 🔴 **Ann**" in party.news
    assert await party.waiting() is party.cy and not prompt.ids and not reminders(party)


async def test_without_a_limit_nobody_is_stood_in_for(party):
    await party.start(rolls=[3], limit="none")
    assert "<t:" not in party.news
    await party.wait(hours=49)
    await party.restart(days=90)
    _hand, first, second = party.dms(party.ann)
    assert "newer message" in first.text and reminders(party)[0].id == second.id
    assert (await party.table()).game.phase is Phase.PERFORM


async def test_the_judge_gets_a_full_window_after_a_late_performance(party):
    await party.start(rolls=[3])
    await party.wait(hours=23)
    await party.step()
    assert hours_left(party, party.dms(party.bo)[-1]) == 24


@pytest.mark.parametrize(
    ("where", "in_thread", "by_dm"), [("default", 0, 1), ("thread", 1, 0), ("off", 0, 0), ("closed", 1, 0)]
)
async def test_reminders_go_where_they_are_wanted(party, where, in_thread, by_dm):
    await party.slash(party.ann, "settings", reminders="dm" if where == "closed" else where)
    await party.start(rolls=[3])
    if where == "closed":
        party.strict.close_dms(party.ann.id)
    await party.wait(hours=6, minutes=1)
    assert (len(reminders(party, party.said(party.thread))), len(reminders(party))) == (in_thread, by_dm)
    await party.step()
    assert await party.waiting() is party.bo


@pytest.mark.parametrize(("month", "day"), [(3, 27), (10, 30)])
async def test_on_the_nights_that_the_clocks_change_one_reminder_comes_after_eight(party, month, day):
    await go_to(party, 2027, month, day, 17)
    await party.start(rolls=[3], language="da")
    nine = datetime(2027, month, day + 1, 9, tzinfo=COPENHAGEN).astimezone(UTC)
    await party.wait(seconds=(nine - party.env.now()).total_seconds() - 60)
    assert not reminders(party)
    await party.wait(hours=2)
    [reminder] = reminders(party)
    assert timedelta(0) <= reminder.message.created_at - nine < timedelta(minutes=1) and not reminder.silent


async def test_at_night_a_danish_turn_arrives_silently_and_the_clock_stands_still(party):
    await go_to(party, 2026, 1, 5, 23)
    await party.start(rolls=[3], language="da", limit="12")
    assert party.last.silent and party.last.pinged == {party.ann.id} and hours_left(party, party.last) == 21
    await party.step()
    assert party.dms(party.bo)[-1].silent and party.last.silent


async def test_a_live_game_has_no_quiet_hours(party):
    await go_to(party, 2026, 1, 5, 23)
    await party.start(language="da", pace="live")
    assert not party.last.silent and hours_left(party, party.last) == 0.1


async def test_own_settings_come_before_the_servers_which_only_managers_set(party):
    refusal = party.private(await party.slash(party.ann, "settings", scope="server", quiet="0-12"))
    assert "Manage Server" in refusal.text
    await party.slash(party.boss, "settings", scope="server", timezone="UTC", quiet="0-12")
    shown = party.private(await party.bo.user.slash("spasmager settings", timezone="tokyo"))
    assert "Time zone: Tokyo," in shown.text
    await party.restart(hours=4)
    await party.start(rolls=[3])
    assert party.last.silent
    await party.step()
    assert not party.dms(party.bo)[-1].silent, "it is afternoon in Tokyo"


async def test_quiet_hours_set_during_a_wait_are_kept(party):
    await party.start(rolls=[3], limit="12")
    await party.slash(party.ann, "settings", timezone="UTC", quiet="05-13")
    await party.wait(hours=12, minutes=50)
    assert not reminders(party) and await party.waiting() is party.ann
    assert party.last.deadline == int((await party.table()).clock.deadline.timestamp())


async def test_time_zones_are_suggested_and_bad_settings_named(party):
    for typed in ("copen", "Køben"):
        [choice] = await party.ann.autocomplete(party.room, "spasmager settings", "timezone", typed)
        assert choice["value"] == "Europe/Copenhagen"
    assert "Narnia" in party.private(await party.slash(party.ann, "settings", timezone="Narnia")).text


async def test_after_a_missed_deadline_the_stand_in_plays_at_once_until_im_back(party):
    await party.start(party.bo, party.cy, pace="live", rolls=[1] * 7)
    await party.wait(minutes=5, seconds=1)
    for _ in range(2):
        await party.step()
    assert await party.waiting() is party.cy and party.last.actions == ["roll", "menu"]
    back = party.dms(party.ann)[-1]
    assert "aren't" in party.private(await party.click_gone(party.bo, party.last, back.id_of("back"))).text
    await party.click(party.ann, back, "back")
    await party.arrange(pieces={**(await party.table()).game.pieces, "yellow": three(), "teal": three()})
    for _ in range(2):
        await party.step()
    assert await party.waiting() is party.ann and not (await party.table()).seats[0].away


async def test_when_everyone_is_away_the_game_pauses_until_two_are_back(party):
    await party.start(pace="live")
    await party.slash(party.bo, "away")
    await party.slash(party.ann, "away")
    assert "too few are here" in party.news and party.last.actions == ["back", "menu"]
    assert (await party.table()).game.pieces["red"] == ("start",) * 3
    await party.click(party.ann, party.last, "back")
    assert (await party.table()).pause
    await party.click(party.bo, party.last, "back")
    assert "roll" in party.last.actions and party.last.pinged == {party.ann.id}


async def test_a_lobby_closes_after_7_days_and_a_paused_game_after_60(party):
    lobby = await party.open()
    await party.restart(days=6, hours=23)
    assert lobby.ids
    await party.restart(hours=2)
    assert "within 7 days" in party.news and not lobby.ids
    await party.start()
    await party.slash(party.bo, "pause")
    await party.restart(days=59)
    assert (await party.table()).status == "paused"
    await party.restart(days=2)
    assert (
        "paused for 60 days" in party.news and party.last.notifies and (await party.table()).status == "over"
    )


async def test_downtime_costs_no_turn_and_ends_in_no_reminders(party):
    await party.start(rolls=[3])
    prompt, ids = party.last, party.last.ids
    await party.wait(hours=2)
    await party.restart(days=3)
    assert party.last.id == prompt.id and prompt.ids == ids and hours_left(party, prompt) == 22
    assert not reminders(party)


async def test_nothing_falls_due_while_its_prompt_is_undelivered(party):
    await party.start(pace="live", rolls=[1])
    party.strict.fail("POST", "/channels/*/messages", 503, times=None)
    await party.step()
    await party.wait(hours=1)
    party.strict.heal()
    while (await party.stored()).owes_messages:
        await party.wait(seconds=10)
    assert party.pinged_by(party.last) == {party.bo.id}
    assert party.last.deadline - party.env.now().timestamp() > 285
    assert len(party.said(party.thread)) == 3


async def test_the_others_cannot_go_on_without_a_player_for_hours_in_which_the_bot_was_down(party):
    await party.start(party.bo, party.cy, rolls=[3, 3])
    await party.wait(hours=2)
    await party.restart(hours=13)
    await party.wait(hours=9, minutes=50)
    assert "without" not in (await party.menu(party.bo)).entries
    await party.wait(minutes=20)
    assert "without" in (await party.menu(party.bo)).entries


async def test_a_pause_gives_no_new_window_and_an_hour_is_made_up_only_once(party):
    async def left_after_a_pause():
        await party.slash(party.ann, "pause")
        await party.wait(hours=2)
        await party.slash(party.ann, "resume")
        return hours_left(party, party.last)

    await party.start(rolls=[3], limit="12")
    await party.wait(hours=5)
    assert await left_after_a_pause() == 7
    await party.wait(hours=6, minutes=48)
    assert await left_after_a_pause() == 1
    await party.wait(minutes=48)
    assert await left_after_a_pause() == 0.2


async def test_a_call_that_came_in_the_night_sounds_when_the_night_ends(party):
    await go_to(party, 2026, 1, 5, 22, 30)
    await party.start(rolls=[3], language="da")
    assert party.last.silent
    await party.wait(hours=9, minutes=29)
    assert not reminders(party)
    await party.wait(minutes=2)
    [reminder] = reminders(party)
    await party.wait(hours=7)
    assert not reminder.silent and [each.id for each in reminders(party)] == [reminder.id]
