"""Following a game without a seat in it."""

import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import discord
import pytest
from discord.utils import snowflake_time

from tests.cogs.afterwards.steps import next_game, skip_to, sweep, win
from tests.cogs.steps import answered, bar, grade, laugh, me_too, stored_text, tapped, walkover

OPEN_A_DM = "POST", "/users/@me/channels"


async def eve_follows(party):
    """She taps Follow in the lobby of a game in which Ann has answered. Returns the reply."""
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    return party.private(await party.click(party.eve, party.said(party.room)[0], "follow"))


async def cy_answers(party, text="Cod nuggets"):
    await grade(party)
    await party.step(answer=text)


async def follows(party, member):
    entries = (await party.menu(member)).entries
    assert ("follow" in entries) is not ("unfollow" in entries)
    return "unfollow" in entries


async def test_the_first_digest_comes_silently_at_the_tap_and_the_next_at_that_time_of_day(party):
    assert "You follow Game 1 and its rematches" in (await eve_follows(party)).text
    [first] = party.dms(party.eve)
    assert not first.notifies and "Fish fingers" in first.text
    await cy_answers(party)
    await party.restart(hours=23)
    assert len(party.dms(party.eve)) == 1
    await party.wait(hours=1, minutes=1)
    [_, digest] = party.dms(party.eve)
    assert digest.notifies and "Cod nuggets" in digest.text and "Game 1" in digest.first_line
    assert digest.actions == ["laugh", "metoo", "unfollow"]
    assert any(part.get("url", "").endswith(f"/{party.thread.id}") for part in digest.parts)


async def test_a_second_tap_on_follow_sends_no_second_dm(party):
    await eve_follows(party)
    assert "You follow" in await tapped(party, party.eve, party.said(party.room)[0], "follow")
    assert len(party.dms(party.eve)) == 1


async def test_a_followers_time_of_day_stays_when_summer_time_begins(party):
    await skip_to(party, datetime(2026, 3, 28, 20, 30, tzinfo=UTC))
    await party.slash(party.eve, "settings", party.room, timezone="Europe/Copenhagen")
    await eve_follows(party)
    await cy_answers(party)
    await party.wait(hours=25)
    local = [snowflake_time(dm.id).astimezone(ZoneInfo("Europe/Copenhagen")) for dm in party.dms(party.eve)]
    assert [(moment.day, moment.hour) for moment in local] == [(28, 21), (29, 21)]


async def test_following_goes_on_from_a_lobby_through_the_end_and_into_the_rematch(party):
    lobby = await party.open(party.bo, limit="none")
    await party.click(party.eve, lobby, "follow")
    await party.click(party.ann, lobby, "start")
    ending = await win(party, party.ann)
    await sweep(party)
    assert "Ann wins Game 1" in party.dms(party.eve)[-1].first_line
    await next_game(party, ending, party.ann, party.bo, rolls=[3])
    await party.step(answer="Fish fingers")
    await party.restart(minutes=1)
    assert "goes on with a rematch: Game 2" in party.dms(party.eve)[-1].first_line
    assert await follows(party, party.eve)
    await party.wait(hours=24, minutes=5)
    assert "Game 2" in party.dms(party.eve)[-1].first_line and "Fish fingers" in party.dms(party.eve)[-1].text


async def test_a_follower_who_slept_through_both_hears_of_the_end_before_the_rematch(party):
    await eve_follows(party)
    await party.wait(hours=3)
    await party.click(party.ann, await win(party, party.ann), "rematch")
    await party.wait(hours=22)
    _, end, rematch = party.dms(party.eve)
    assert "Ann wins" in end.first_line and "rematch" in rematch.first_line


async def test_a_follower_who_slept_through_two_games_hears_of_them_in_their_order(party):
    await eve_follows(party)
    await party.wait(hours=3)
    await next_game(party, await win(party, party.ann), party.ann, party.bo)
    await party.click(party.ann, await win(party, party.bo), "rematch")
    await party.wait(hours=22)
    _, first, second, rematch = (dm.first_line for dm in party.dms(party.eve))
    assert "Ann wins Game 1" in first and "Bo wins Game 2" in second and "Game 3" in rematch


async def test_a_follower_whom_the_ending_honours_is_told_of_it_once(party):
    await eve_follows(party)
    await me_too(party, party.eve, "Cod nuggets")
    await grade(party)
    await laugh(party, party.with_text("Cod nuggets"), party.bo)
    ending = await win(party, party.ann)
    await sweep(party)
    assert party.eve.id in party.pinged_by(ending) and len(party.dms(party.eve)) == 1


async def test_one_tap_stops_it(party):
    await eve_follows(party)
    assert "no longer follow" in await tapped(party, party.eve, party.dms(party.eve)[0], "unfollow")
    await cy_answers(party)
    await party.wait(hours=25)
    assert len(party.dms(party.eve)) == 1 and not await follows(party, party.eve)


async def test_stopping_on_an_earlier_games_dm_stops_the_news_of_its_rematch_too(party):
    await eve_follows(party)
    await party.wait(hours=3)
    await party.click(party.ann, await win(party, party.ann), "rematch")
    await party.click(party.eve, party.dms(party.eve)[0], "unfollow")
    await party.wait(hours=22)
    assert len(party.dms(party.eve)) == 1


async def test_someone_with_closed_dms_is_told_so_at_the_tap_and_does_not_follow(party):
    party.strict.close_dms(party.eve.id)
    assert "Your DMs are closed to me" in (await eve_follows(party)).text
    assert not await follows(party, party.eve)
    party.strict.open_dms(party.eve.id)
    await party.from_menu(party.eve, "follow")
    assert await follows(party, party.eve) and "Fish fingers" in party.dms(party.eve)[0].text


async def test_a_later_dm_that_is_refused_is_tried_again_the_next_day(party):
    await eve_follows(party)
    await cy_answers(party)
    party.strict.close_dms(party.eve.id)
    await party.wait(hours=25)
    party.strict.open_dms(party.eve.id)
    assert await follows(party, party.eve)
    await party.wait(hours=24)
    assert "Cod nuggets" in party.dms(party.eve)[-1].text


@pytest.mark.parametrize("code", [40003, 20026])
async def test_when_discord_says_too_fast_no_dm_is_opened_for_a_while_and_nobody_is_dropped(party, code):
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    lobby, fans = party.said(party.room)[0], (party.eve, party.boss)
    party.strict.fail(*OPEN_A_DM, (403, code))
    for fan in fans:
        assert "the first comes later" in await tapped(party, fan, lobby, "follow")
    await sweep(party)
    await party.wait(minutes=10)
    assert not any(map(party.dms, fans))
    await party.wait(minutes=10)
    assert all("Fish fingers" in party.dms(fan)[0].text for fan in fans)


async def test_a_crowds_dms_are_opened_slowly_and_hold_up_no_players(party, monkeypatch):
    lobby, opened, create_dm = await party.open(party.bo), [], discord.Client.create_dm
    monkeypatch.setattr(
        discord.Client, "create_dm", lambda *given: opened.append(given[1].id) or create_dm(*given)
    )
    crowd = [party.add_member(f"Fan {number}") for number in range(12)]
    for fan in crowd:
        await party.click(fan, lobby, "follow")
    assert len(opened) == 5
    await party.click(party.ann, lobby, "start")
    assert party.dms(party.ann) and party.dms(party.bo)
    await sweep(party)
    await party.wait(minutes=5)
    assert [len(party.dms(fan)) for fan in crowd] == [1] * len(crowd)


async def test_a_full_lobby_offers_following_and_a_second_table(party):
    lobby = await party.open(party.bo, party.cy, *map(party.add_member, ("Di", "Ed", "Flo")))
    assert "follow" in lobby.actions
    await party.click(party.eve, party.private(await party.click(party.eve, lobby, "join")), "new")
    assert "Game 2" in party.lobby.text


async def test_a_follower_who_is_shut_out_hears_no_more(party):
    await eve_follows(party)
    await cy_answers(party)
    await bar(party, party.eve, "hide")
    await party.wait(hours=25)
    assert len(party.dms(party.eve)) == 1


async def test_where_only_players_may_answer_a_follower_can_still_laugh(party):
    await party.slash(party.boss, "settings", party.room, audience="players")
    assert "metoo" not in (await eve_follows(party)).actions
    assert party.dms(party.eve)[0].actions == ["laugh", "unfollow"]


async def test_only_someone_who_does_not_follow_is_offered_it_after_an_answer(party):
    await eve_follows(party)
    assert "follow" not in (await me_too(party, party.eve, "Cod nuggets")).actions
    assert "follow" in (await me_too(party, party.boss, "Custard")).actions


async def test_following_is_exported_and_forgotten(party):
    await eve_follows(party)
    exported = json.loads(party.private(await party.slash(party.eve, "export")).file())
    assert "followed_at" in json.dumps(exported)
    await party.confirmed(party.eve, "forget", "forget")
    await cy_answers(party)
    await party.wait(hours=25)
    assert not party.dms(party.eve) and str(party.eve.id) not in stored_text(party)


async def test_a_follower_hears_of_their_laughs_with_the_next_digest(party):
    reply = await eve_follows(party)
    await party.submit(party.eve, await party.click(party.eve, reply, "metoo"), text="Cod nuggets")
    await grade(party)
    await laugh(party, party.with_text("Cod nuggets"), party.ann, party.bo)
    await party.wait(hours=24)
    assert "2 new laughs" in party.dms(party.eve)[-1].text


async def test_a_follower_reads_in_their_own_language(party):
    party.strict.set_locale(party.eve.id, "da")
    await party.start()
    await party.from_menu(party.eve, "follow")
    await party.click(party.ann, await walkover(party), "rematch")
    await sweep(party)
    first, end, rematch = party.dms(party.eve)
    assert all("Spil" in dm.first_line for dm in (first, end, rematch)) and "revanche" in rematch.text
