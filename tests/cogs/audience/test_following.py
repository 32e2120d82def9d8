"""Following a game without a seat in it."""

import json

from tests.cogs.steps import answered, bar, grade, laugh, stored_text, tapped, walkover


async def eve_follows(party):
    """She taps Follow in the lobby of a game in which Ann has answered. Returns the reply."""
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    return party.private(await party.click(party.eve, party.said(party.room)[0], "follow"))


async def test_a_follower_is_invited_daily_at_the_time_of_day_when_they_tapped(party):
    await eve_follows(party)
    await party.restart(hours=23)
    assert not party.dms(party.eve)
    await party.wait(hours=1, minutes=1)
    [digest] = party.dms(party.eve)
    assert digest.notifies and "Fish fingers" in digest.text and "Game 1" in digest.first_line
    assert digest.actions == ["laugh", "metoo", "unfollow"]
    assert any(part.get("url", "").endswith(f"/{party.thread.id}") for part in digest.parts)


async def test_a_lobby_can_be_followed_and_the_end_and_the_rematch_are_told(party):
    lobby = await party.open(party.bo)
    await party.click(party.eve, lobby, "follow")
    await party.click(party.ann, lobby, "start")
    ending = await walkover(party)
    await party.wait(hours=24, minutes=1)
    assert "Ann wins Game 1" in party.dms(party.eve)[-1].first_line
    await party.click(party.ann, ending, "rematch")
    await party.wait(hours=24)
    [_, rematch] = party.dms(party.eve)
    assert "rematch" in rematch.first_line
    assert "You follow Game 2" in await tapped(party, party.eve, rematch, "follow")


async def test_one_tap_stops_it(party):
    await eve_follows(party)
    await party.wait(hours=24, minutes=1)
    assert "no longer follow" in await tapped(party, party.eve, party.dms(party.eve)[0], "unfollow")
    await grade(party)
    await party.wait(hours=25)
    assert len(party.dms(party.eve)) == 1


async def test_a_full_lobby_offers_following_and_a_second_table(party):
    lobby = await party.open(party.bo, party.cy, *map(party.add_member, ("Di", "Ed", "Flo")))
    assert "join" not in lobby.actions and "follow" in lobby.actions
    await party.click(party.eve, lobby, "new")
    assert "Game 2" in party.lobby.text


async def test_a_follower_who_is_shut_out_hears_no_more(party):
    await eve_follows(party)
    await bar(party, party.eve, "hide")
    await party.wait(hours=25)
    assert not party.dms(party.eve)


async def test_where_only_players_may_answer_a_follower_can_still_laugh(party):
    await party.slash(party.boss, "settings", party.room, audience="players")
    assert "metoo" not in (await eve_follows(party)).actions
    await party.wait(hours=24, minutes=1)
    assert party.dms(party.eve)[0].actions == ["laugh", "unfollow"]


async def test_following_is_exported_and_forgotten(party):
    await eve_follows(party)
    exported = json.loads(party.private(await party.slash(party.eve, "export")).file())
    assert "followed_at" in json.dumps(exported)
    await party.confirmed(party.eve, "forget", "forget")
    await party.wait(hours=25)
    assert not party.dms(party.eve) and str(party.eve.id) not in stored_text(party)


async def test_a_follower_hears_of_their_laughs_with_the_next_digest(party):
    reply = await eve_follows(party)
    await party.submit(party.eve, await party.click(party.eve, reply, "metoo"), text="Cod nuggets")
    await grade(party)
    await laugh(party, party.with_text("Cod nuggets"), party.ann, party.bo)
    await party.wait(hours=24)
    assert "2 new laughs" in party.dms(party.eve)[0].text
