"""A command means the game that it is typed in, and a button does what it said, or asks again."""

from tests.cogs.steps import answered, tapped, told, walkover


async def test_a_command_in_a_games_thread_means_that_game_even_when_it_is_over(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await party.slash(party.bo, "pause")
    other_id, other = party.game_id, await party.table()
    await party.start(rolls=[3])
    assert "isn't paused" in await told(party, party.ann, "resume")
    await walkover(party)
    commands = {"remove": {"player": "Ann"}, "offer": {"player": "Ann", "to": party.eve}}
    for command in ("resume", "remove", "offer", "stop", "leave", "away", "rehearse"):
        assert "The game is over" in await told(party, party.ann, command, **commands.get(command, {}))
    assert (await party.bot.stores.games.load(other_id)).table == other

    [choice] = await party.ann.autocomplete(party.thread, "spasmager resume", "game", "")
    assert "goes on" in await told(party, party.ann, "resume", game=choice["name"])


async def test_what_cannot_be_undone_names_its_object_and_asks_again_if_more_would_follow(party):
    await party.start(party.bo, party.cy, rolls=[3])
    [choice] = await party.ann.autocomplete(party.thread, "spasmager remove", "player", "cy")
    question = party.private(await party.slash(party.ann, "remove", player=choice["name"]))
    assert "**Cy** from Game 1" in question.text and "ends the game" not in question.text
    await party.confirmed(party.bo, "leave", "quit")
    again = await tapped(party, party.ann, question, "remove")
    assert "ends the game" in again and "**Ann** wins by walkover" in again
    assert "ends the game" in await told(party, party.cy, "leave")
    assert (await party.table()).status == "playing"


async def test_a_card_that_would_now_do_something_else_is_shown_again_before_it_is_played(party):
    await answered(party, "Fish fingers", party.bo, party.cy)
    game = (await party.table()).game
    forward = tuple(card._replace(effect="+1") for card in game.hands["yellow"])
    await party.arrange(
        pieces={**game.pieces, "teal": (4, "start", "start")}, hands={**game.hands, "yellow": forward}
    )
    hand = party.private(await party.slash(party.cy, "hand"))
    assert "blocked" in hand.text
    await party.confirmed(party.bo, "leave", "quit")
    result = await party.click(party.cy, hand, "grade")
    assert "The board has changed" in party.replies(result)[-1].text
    assert (await party.table()).is_judging(3)
    hand = next(message for message in (hand, *party.replies(result)) if "(+1)" in message.text)
    await party.click(party.cy, hand, "grade")
    assert (await party.table()).game.pieces["red"][0] != 3


async def test_an_old_invitation_cannot_end_a_newer_offer(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await party.slash(party.ann, "offer", player="teal", to=party.eve)
    old = party.last
    ids = {action: old.id_of(action) for action in ("accept", "decline", "unoffer")}
    await party.slash(party.ann, "offer", player="yellow", to=party.eve)
    new = party.last
    for member, action in ((party.eve, "accept"), (party.eve, "decline"), (party.ann, "unoffer")):
        await party.click_gone(member, old, ids[action])
        assert list((await party.table()).offers.values()) == ["yellow"]
    await party.click(party.ann, new, "unoffer")
    assert "no longer open" in new.text and not new.ids and not (await party.table()).offers


async def test_rematch_leads_to_a_lobby_again_after_one_was_left_or_expired_and_calls_once(party):
    await party.start(party.bo, party.cy)
    await party.confirmed(party.cy, "leave", "quit")
    ending = await walkover(party)
    await party.click(party.eve, ending, "rematch")
    left = party.last
    await party.in_lobby(party.eve, left, "leave")
    assert "Eve" not in left.text and not left.ids
    await party.click(party.eve, ending, "rematch")
    await party.restart(days=7, minutes=1)
    await party.click(party.eve, ending, "rematch")
    assert "join" in party.last.actions and "Game 4" in party.last.text
    assert sum(party.ann.id in party.pinged_by(m) for m in party.said(party.thread) if m.id > ending.id) == 1
