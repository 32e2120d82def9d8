"""Absence does not decide a game: it waits, says so, and in the end lets whoever is left out of the wait."""

import pytest

from tests.cogs.steps import answered, bar, miss_the_deadline, told


async def bo_is_left_alone(party, **options):
    """Ann, who is the host, misses her deadline."""
    await party.start(rolls=[3], **options)
    await miss_the_deadline(party)


async def test_one_of_two_cannot_go_on_without_the_other(party):
    await party.start(rolls=[3])
    await party.wait(hours=13)
    assert "without" not in (await party.menu(party.bo)).entries
    await party.click_gone(
        party.bo, party.last, f"spasmager:without:{party.game_id}:{(await party.table()).prompt}"
    )
    assert await party.waiting() is party.ann


async def test_a_missed_deadline_leaves_the_game_as_it_stands_and_both_are_told_that_it_waits(party):
    await party.start(rolls=[3])
    before = (await party.table()).game
    await miss_the_deadline(party)
    assert (await party.table()).game == before and "Nobody races on alone" in party.news
    absent, left = party.dms(party.ann)[-1], party.dms(party.bo)[-1]
    assert "waiting for you to come back" in absent.first_line and "without you" not in absent.text
    assert "the game waits" in left.first_line and absent.notifies and left.notifies
    assert "Too few are here" in await told(party, party.bo, "resume")
    await party.click(party.ann, absent, "back")
    assert await party.waiting() is party.ann and "answer" in party.last.actions
    assert "is over" in left.text and "back" not in absent.actions


async def test_computers_are_no_company(party):
    lobby = await party.open(party.bo)
    await party.in_lobby(party.ann, lobby, "computer")
    await party.click(party.ann, lobby, "start")
    await party.slash(party.ann, "away")
    assert (await party.table()).pause.reason == "all-away"


@pytest.mark.parametrize(("pace", "minutes"), [("days", 48 * 60), ("live", 15)])
async def test_after_a_long_wait_whoever_is_left_can_stop_the_game_with_no_winner(party, pace, minutes):
    await bo_is_left_alone(party, pace=pace)
    await party.wait(minutes=minutes - 1)
    assert not {"offer", "stop"} & set((await party.menu(party.bo)).entries)
    assert "Only the host" in await told(party, party.bo, "stop")
    await party.wait(minutes=2)
    dm = party.dms(party.bo)[-1]
    assert "don't have to wait any longer" in dm.first_line and dm.notifies
    await party.click(party.bo, party.private(await party.click(party.bo, dm, "do")), "stop")
    ending = (await party.table()).ending
    assert ending and not ending.winner and "do" not in dm.actions


async def test_after_a_long_wait_whoever_is_left_can_offer_the_seat(party):
    await bo_is_left_alone(party, pace="live")
    await party.wait(minutes=16)
    assert "offer" in (await party.menu(party.bo)).entries
    await party.slash(party.bo, "offer", player="red", to=party.eve)
    await party.click(party.eve, party.with_button("accept"), "accept")
    assert await party.waiting() is party.eve


async def test_two_days_of_silence_with_no_limit_give_the_same_way_out(party):
    await party.start(rolls=[3], limit="none")
    await party.wait(hours=47, minutes=59)
    assert "stop" not in (await party.menu(party.bo)).entries
    await party.wait(minutes=2)
    dm = party.dms(party.bo)[-1]
    assert "don't have to wait any longer" in dm.first_line
    assert {"offer", "stop"} <= set((await party.menu(party.bo)).entries)
    await party.step(answer="Sorry")
    assert "do" not in dm.actions and "stop" not in (await party.menu(party.bo)).entries


async def test_a_game_with_no_limit_finds_out_that_its_judge_has_gone(party):
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    await party.wait(hours=49)
    await bar(party, party.cy, "ban")
    await party.wait(hours=25)
    assert await party.waiting() is party.bo and "Fish fingers" in (await party.prompt())[1].text
