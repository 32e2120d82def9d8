"""Friends round one table: the cards are done aloud, and a phone sounds only for someone who dawdles."""

import pytest

from bot.engine.game import Phase
from tests.cogs.steps import thread_text


async def start_at(party, pace, rolls):
    lobby = await party.open(party.bo, party.cy)
    await party.change_game(party.ann, lobby, "pace", pace)
    await party.in_lobby(party.ann, lobby, "youngest")
    party.dice.rolls = list(rolls)
    await party.click(party.ann, lobby, "start")


def sounds(party):
    """Who has heard their phone, once for each time."""
    in_thread = [who for m in party.said(party.thread) if not m.silent for who in party.pinged_by(m)]
    by_dm = [who for who, member in party.members.items() for m in party.dms(member) if not m.silent]
    return sorted(in_thread + by_dm)


async def test_were_together_chooses_live_pace_and_the_room_deck(party):
    lobby = await party.open(party.bo)
    await party.change_game(party.ann, lobby, "pace", "together")
    setup = (await party.table()).setup
    assert (setup.pace, setup.deck) == ("live", "room") and "round one table" in lobby.text
    await party.change_game(party.ann, lobby, "deck", "mixed")
    assert (await party.table()).setup.together


async def test_the_card_says_to_do_it_aloud_and_done_asks_nothing(party):
    await start_at(party, "together", [3])
    await party.step()
    assert "Do it aloud for the others, and tap **Done**" in party.last.text
    await party.click(party.ann, party.last, "done")
    assert (await party.table()).game.phase is Phase.JUDGE


async def test_no_phone_sounds_while_everyone_keeps_up(party):
    await start_at(party, "together", [3])
    for _ in range(15):
        await party.wait(seconds=25)
        await party.step()
    assert "Grade" in thread_text(party) and not sounds(party)


@pytest.mark.parametrize(
    ("rolls", "phase", "seconds"),
    [([3], Phase.ROLL, 30), ([1], Phase.MOVE, 30), ([3], Phase.JUDGE, 30), ([3], Phase.PERFORM, 150)],
)
async def test_whoever_keeps_the_table_waiting_gets_one_reminder_with_a_sound(party, rolls, phase, seconds):
    await start_at(party, "together", rolls)
    if phase is Phase.MOVE:
        await party.arrange(pieces={**(await party.table()).game.pieces, "red": (2, "start", "start")})
    await party.play_until(phase)
    await party.wait(seconds=seconds - 2)
    assert not sounds(party)
    await party.wait(seconds=4)
    assert sounds(party) == [(await party.waiting()).id]
    await party.wait(seconds=290 - seconds)
    assert len(sounds(party)) == 1


async def test_another_live_game_calls_with_a_sound_and_reminds_half_way(party):
    await start_at(party, "live", [3])
    assert party.last.notifies and party.last.pinged == {party.ann.id}
    await party.step()
    assert "Do it aloud for the others" not in party.last.text
    await party.step()
    assert party.dms(party.cy)[-1].notifies
    heard = sounds(party)
    await party.wait(seconds=148)
    assert sounds(party) == heard
    await party.wait(seconds=4)
    assert sounds(party) == sorted([*heard, party.cy.id])
