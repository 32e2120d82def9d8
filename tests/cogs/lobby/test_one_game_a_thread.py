"""A thread holds one open game, and is named for it. A reply from outside names its game."""

import pytest

from tests.cogs.steps import tapped, told, walkover


async def test_a_late_tap_on_rematch_points_to_the_game_under_way(party):
    await party.start(rolls=[3])
    ending = await walkover(party)
    await party.click(party.ann, ending, "rematch")
    lobby = party.with_button("start")
    await party.click(party.cy, lobby, "join")
    await party.click(party.ann, lobby, "start")
    assert "rematch has begun" in await tapped(party, party.bo, ending, "rematch")
    assert not any("start" in message.actions for message in party.said(party.thread))
    assert "Game 2 is paused" in await told(party, party.ann, "pause")


async def test_neither_new_nor_a_rematch_nor_a_resume_brings_a_second_game_into_a_thread(party):
    await party.start()
    ending, thread = await walkover(party), party.thread
    await party.slash(party.cy, "new", thread)
    taken = "Game 2 is open in this thread"
    assert taken in await told(party, party.eve, "new", thread)
    assert taken in await tapped(party, party.ann, ending, "rematch")
    await party.start()
    party.strict.lock(party.thread.id)
    await party.env.settle()
    assert taken in await told(party, party.ann, "resume", thread, game=str(party.game_id))
    assert sum("setup" in message.actions for message in party.said(thread)) == 1


@pytest.mark.parametrize("how", ["new", "rematch"])
async def test_a_finished_games_thread_is_named_for_the_next(party, how):
    await party.start()
    ending = await walkover(party)
    assert party.thread.name == "🎲 Game 1: Ann, Bo"
    await (party.slash(party.cy, "new") if how == "new" else party.click(party.cy, ending, "rematch"))
    assert party.thread.name == "🎲 Game 2"
    await party.confirmed(party.bo, "forget", "forget")
    assert party.thread.name == "🎲 Game 2", "the first game no longer has a say in it"


async def test_a_thread_of_somebody_elses_keeps_its_name(party):
    thread = party.env.backend.create_thread(party.room.id, "Friday bar", party.eve.id)
    await party.env.settle()
    party.room = party.channel(thread.id)
    await party.start()
    assert party.room.name == "Friday bar"


async def test_a_reply_from_outside_names_its_game(party):
    await party.start(variant=1, pace="live")
    for command in (
        "resume",
        "rehearse",
        "hand",
        "board",
        "pause",
        "pause",
        "resume",
        "away",
        "away",
        "recap",
    ):
        reply = party.private(await party.bo.user.slash(f"spasmager {command}"))
        assert "Game 1" in reply.text, command
    assert "Game 1" not in await told(party, party.ann, "resume"), "in its thread that goes without saying"
    party.strict.lock(party.thread.id)
    await party.env.settle()
    assert "Game 1" in await told(party, party.bo, "board", party.room)
