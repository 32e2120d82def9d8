"""Turns, activities and grades, through the real cogs."""

import re
from io import BytesIO

import pytest
from PIL import Image

from bot.engine.events import Moved, Passed
from bot.engine.game import Phase
from bot.engine.variant import Variant
from cogs.messages.text import plain
from tests.cogs.steps import diploma_message, walkover
from tests.support.positions import three


def photo():
    file = BytesIO()
    Image.new("RGB", (8, 8), "pink").save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("variant", "pace", "language"),
    [(1, "live", "en"), (2, "days", "da")],
)
async def test_a_whole_game_with_restarts_between_taps(party, variant, pace, language):
    await party.start(variant=variant, pace=pace, language=language)
    taps = 0
    while (await party.table()).status == "playing":
        member, prompt = await party.prompt()
        assert prompt.pinged <= {member.id}
        await party.step(answer="Tada!" if taps % 2 else None)
        taps += 1
        if taps % 9 == 0:
            await party.restart(minutes=1)
    *story, results = party.said(party.thread)
    assert ("vinder!" if language == "da" else "wins!") in party.news and diploma_message(party).silent
    assert results.actions == ["rematch", "leaderboard", "yearbook", "replay"]
    assert {action for message in story for action in message.actions} - {"next"} == {"laugh"}
    events = await party.bot.stores.games.events(party.game_id)
    turns = sum(isinstance(event, Moved | Passed) for event in events)
    assert sum(len(message.pictures) for message in story) >= turns


async def test_each_legal_move_is_a_button_that_says_where_it_leads(party):
    await party.start(rolls=[1, 1, 1, 6, 1])
    assert party.last.labels == [
        "Piece 1 → 3, pink: perform",
        "Piece 2 → 1, nothing happens",
        "☰ Menu",
    ] and party.last.pinged == {party.ann.id}


async def test_turns_that_play_themselves_share_a_message_with_the_newest_picture_large(party, real_pictures):
    await party.start(rolls=[1, 1, 1, 6, 1])
    _players, message = party.said(party.thread)
    assert (message.thumbnails, message.images) == (message.pictures[:3], message.pictures[3:])
    assert [line for line in message.text.split("\n") if "rolled" in line and "→" in line] == [
        "🔴 **Ann** rolled 1: piece\xa01\xa0→\xa01",
        "💧 **Bo** rolled 1: piece\xa01\xa0→\xa016",
        "🔴 **Ann** rolled 1: piece\xa01\xa0→\xa02",
        "💧 **Bo** rolled 6: piece\xa01\xa0→\xa022",
    ]
    assert Image.open(BytesIO(message.file())).width == 1024
    boards = message.pictures
    await party.step()
    assert len(boards) == 4 and (message.thumbnails, message.images) == (boards, []), "it is past now"


async def test_more_than_ten_turns_take_more_messages_and_only_the_last_pings(party):
    await party.start(rolls=[3])
    await party.arrange(variant=Variant.TOP_CARD)
    await party.arrange(
        pieces={"red": (33, "goal", "goal"), "teal": (42, "goal", "goal")}, grades=await _cards(party, "0")
    )
    party.dice.rolls = [6] * 13 + [1]
    await party.step()
    first, prompt = party.said(party.thread)[-2:]
    assert [len(first.pictures), len(prompt.pictures)] == [8, 6]
    assert (first.pinged, prompt.pinged) == (set(), {party.ann.id})
    assert prompt.labels == ["Piece 1 → goal 👑 and win!", "☰ Menu"], "a winning move waits for its tap"


async def _cards(party, effect):
    return tuple(card._replace(effect=effect) for card in (await party.table()).game.grades)


async def test_a_piece_that_must_or_cannot_move_gets_its_reason(party):
    await party.start(pace="live")
    await party.arrange(pieces={"red": (5, 33, 21), "teal": (11, 33 + 6, "start")})
    party.dice.rolls = [2, 2]
    await party.step()
    assert "**Ann** rolled 2: piece\xa01\xa0→\xa032 (arrow)" in party.news
    await party.step()
    assert "Piece 2: the goal takes an exact roll." in party.last.text


async def test_a_live_turn_pings_once(party):
    await party.start(pace="live")
    assert party.last.pinged == {party.ann.id}
    await party.arrange(pieces={"red": three(11), "teal": three()})
    party.dice.rolls = [1]
    await party.step()
    assert party.last.actions == ["move", "move", "menu"] and not party.last.pinged


async def test_the_latest_copy_of_a_prompt_has_the_buttons_and_a_tap_on_an_older_one_works(party):
    await party.start(rolls=[1, 1, 1, 6, 1])
    original, ids = party.last, party.last.ids
    await party.slash(party.eve, "board")
    copy = party.last
    assert copy.ids == ids and not original.ids and copy.images and not copy.pinged
    party.strict.clear_logs()
    await party.click_gone(party.ann, original, ids[0])
    assert not original.ids and not copy.ids and "<t:" not in copy.text
    counted = [
        (request.method, request.path.endswith(str(copy.id)))
        for request in party.strict.requests
        if request.counted
    ]
    assert counted == [("POST", False), ("PATCH", True)], "the send first, and none for the tapped"


async def test_the_wrong_person_is_told_who_the_game_waits_for(party):
    await party.start(pace="live")
    for member in (party.bo, party.eve):
        assert (
            "waiting for 🔴 **Ann** to roll"
            in party.private(await party.click(member, party.last, "roll")).text
        )
    assert party.last.actions == ["roll", "menu"]


async def test_an_answer_is_posted_and_the_judge_chooses_in_a_dm(party):
    await party.start(rolls=[3])
    activity, hand = (
        party.last.text.split("🎭 ")[-1].split("\n")[0],
        (await party.table()).game.hands["teal"],
    )
    await party.step(answer="A fine answer")
    answer, dm = party.last, party.dms(party.bo)[-1]
    assert "A fine answer" in answer.text and not answer.pinged
    assert activity in dm.text and "A fine answer" in dm.text and "See the performance" not in dm.text
    assert dm.actions == ["grade", "grade", "grade", "laugh", "comment", "menu"]
    assert all(f"{held.grade}** ({held.effect}" in dm.text for held in hand)
    chosen = (await _texts(party))[hand[1].id]
    assert chosen in dm.text
    party.dice.rolls = [6, 3]
    await party.arrange(pieces={**(await party.table()).game.pieces, "teal": (42, "goal", "goal")})
    await party.click(party.bo, dm, "grade", 1)
    assert chosen in party.news
    drawn = (await party.table()).game.hands["teal"][-1]
    assert f"**Grade {drawn.grade}**" in dm.text and (await _texts(party))[drawn.id] not in dm.text
    assert "grade" not in dm.actions and "To the game" in dm.labels


async def _texts(party):
    """What each grade card says now."""
    stored = await party.stored()
    texts = (await party.bot.stores.decks.card_set(stored.card_set)).texts
    return {card: plain(texts[wording]) for card, wording in stored.table.wordings.items()}


async def test_variant_1_is_read_out_in_the_name_of_the_player_on_the_left(party):
    await party.start(party.bo, party.cy, variant=1, rolls=[3, 3])
    await party.step()
    assert f"{party.ann.mention}, Cy reads out your grade" in party.news and not party.dms(party.cy)


async def test_a_hand_that_is_dealt_shows_its_holder_grades_and_effects_and_keeps_its_jokes(party):
    await party.start(rolls=[3])
    texts = await _texts(party)
    hands = (await party.table()).game.hands
    for member, colour in ((party.ann, "red"), (party.bo, "teal")):
        for message in (party.dms(member)[0], party.private(await party.slash(member, "hand"))):
            shown = re.findall(r"\*\*Grade (\S+)\*\* · \w", message.text)
            assert shown == [card.grade for card in hands[colour]]
            assert not any(text in message.text for text in texts.values())
    assert "don't have a seat" in party.private(await party.slash(party.eve, "hand")).text


async def test_done_links_the_judge_to_what_was_posted(party):
    await party.start(rolls=[3])
    performance = await party.ann.send(party.thread, "", attachments=[("me.png", photo())])
    await party.bo.send(party.thread, "Ha!")
    await party.step()
    assert f"/{party.thread.id}/{performance.id})" in party.dms(party.bo)[-1].text


async def test_what_was_done_aloud_offers_nothing_to_see(party):
    await party.start(rolls=[1, 1, 1, 6, 1])
    await party.ann.send(party.thread, "Small talk, before any card was drawn")
    await party.step()
    await party.step()
    assert "takes a bow" in party.news and "](" not in party.news
    assert "See the performance" not in party.dms(party.bo)[-1].text


async def test_the_form_takes_a_picture_and_keeps_it_only_until_it_is_posted(party):
    await party.start(rolls=[3])
    post = (await party.table()).prompt
    party.strict.fail("POST", "/channels/*/messages", 503)
    await party.submit(
        party.ann, await party.click(party.ann, party.last, "answer"), picture=("Min kat.PNG", photo())
    )
    await party.restart(seconds=10)
    for message in (party.last, party.dms(party.bo)[-1]):
        assert Image.open(BytesIO(message.file())).tobytes() == Image.open(BytesIO(photo())).tobytes()
    assert "Ann" in party.last.pictures[0]["description"]
    assert (await party.bot.stores.posts.of_game(party.game_id))[post].picture is None


@pytest.mark.parametrize(
    ("name", "size", "cause"), [("big.png", 20 * 2**20 + 1, "over 20 MB"), ("x.pdf", 9, "PNG")]
)
async def test_a_bad_picture_is_refused_and_the_text_handed_back(party, name, size, cause):
    await party.start(rolls=[3])
    form = await party.click(party.ann, party.last, "answer")
    reply = party.private(await party.submit(party.ann, form, text="My poem", picture=(name, bytes(size))))
    assert (
        cause in reply.text and "My poem" in reply.text and (await party.table()).game.phase is Phase.PERFORM
    )


async def test_there_is_one_other_card_and_a_skip_is_graded(party):
    await party.start(variant=1, rolls=[3])
    first = party.last.text
    await party.click(party.ann, party.last, "swap")
    prompt = party.last
    assert prompt.actions == ["answer", "done", "metoo", "menu"] and prompt.text.split("###")[-1] not in first
    question = party.private(await party.from_menu(party.ann, "skip"))
    assert (
        "graded all the same" in question.text
        and (await party.table()).waits_for(1)
        and party.last.id == prompt.id
    )
    await party.click(party.ann, question, "skipped")
    assert not prompt.ids
    assert "sits this one out" in party.news and "## Grade" in party.news


async def test_the_judges_comment_is_read_out_with_the_card(party):
    await party.start(rolls=[3])
    await party.step()
    await party.submit(
        party.bo, await party.click(party.bo, party.dms(party.bo)[-1], "comment"), text="Bravo"
    )
    assert "Bravo" not in party.news
    await party.step()
    assert "💬 Bravo" in party.news


async def test_the_next_game_draws_first_what_the_server_has_not_seen(party):
    await party.start(variant=1)
    for _ in range(10):
        await party.step()
    await walkover(party)
    seen = {
        event.card for event in await party.bot.stores.games.events(party.game_id) if event.kind == "activity"
    }
    await party.start(pace="live")
    assert len(seen) > 1 and set((await party.table()).game.activities[-len(seen) :]) == seen


async def test_help_rules_and_privacy(party):
    page = party.private(await party.slash(party.eve, "help"))
    assert "</spasmager new:" in party.private(await party.pick(party.eve, page, "help", "playing")).text
    assert "30 days" in party.private(await party.click(party.eve, page, "privacy")).text
    book = "".join(message.text for message in party.replies(await party.slash(party.eve, "rules")))
    assert book.count("\n📜") == 11 and "exact roll" in book
    await party.slash(party.eve, "rules", topic="arrows")
    assert "📜 A piece that lands on a green arrow" in party.news, "a dispute is settled for all to see"


async def test_the_judge_and_the_thread_are_told_when_a_grade_is_stopped_short(party):
    await party.start(rolls=[3])
    game = (await party.table()).game
    hand = tuple(
        held._replace(effect=effect)
        for held, effect in zip(game.hands["teal"], ("+1", "+2", "start"), strict=True)
    )
    pieces = {"red": (3, 4, "start"), "teal": ("goal", "start", "start")}
    await party.arrange(pieces=pieces, hands={**game.hands, "teal": hand})
    await party.step(answer="Ta-da")
    dm = party.dms(party.bo)[-1]
    for fact in ("(+1, blocked)", "(+2, blocked)", "(Back to the start)", "Bo leads, with 1 in the goal"):
        assert fact in dm.text
    await party.click(party.bo, dm, "grade")
    assert "something is in the way" in party.news and "piece 1 stays on 3" in party.news
