"""Stale taps, restarts, closed DMs, failing calls, awkward text and bugs."""

import asyncio
import logging
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from string import ascii_lowercase

import aiohttp
import pytest
from yarl import URL

from bot.decks.deck import Card
from bot.engine.events import Rolled
from bot.engine.game import Phase
from bot.storage.connecting.engines import DatabaseError
from cogs.discord_api import drawing
from cogs.messages.context import EMOJI
from cogs.messages.play import turns

MARKUP = "@everyone `x` [a](https://example.com) <@1>\n# Big"
AS_TYPED = "\\@everyone \\`x\\` \\[a\\](https\\://example.com) \\<@1>"


async def rolls(party):
    return [
        event for event in await party.bot.stores.games.events(party.game_id) if isinstance(event, Rolled)
    ]


async def own_deck(party, *cards):
    """A deck takes no card twice, so each gets a last letter of its own."""
    for letter, card in zip(ascii_lowercase, cards, strict=False):
        await party.bot.stores.decks.add_card(
            party.guild.id, "ours", replace(card, text=card.text[:499] + letter)
        )
    return {"deck": "ours"}


async def test_a_second_tap_and_yesterdays_button_change_nothing(party):
    await party.start(pace="live", limit="none", rolls=[1])
    message, roll = party.last, party.last.id_of("roll")
    await party.step()
    for _ in range(2):
        note = party.private(await party.click_gone(party.ann, message, roll))
        assert "nothing was changed" in note.text and "waiting for 💧 **Bo** to roll" in note.text
        await party.restart(hours=4)
    assert len(await rolls(party)) == 1


async def test_a_tap_after_the_stand_in_is_too_late(party):
    await party.start(party.bo, party.cy, pace="live", rolls=[1])
    message, roll = party.last, party.last.id_of("roll")
    await party.wait(minutes=5, seconds=1)
    assert "nothing was changed" in party.private(await party.click_gone(party.ann, message, roll)).text
    assert len(await rolls(party)) == 1


async def test_a_form_and_a_dm_outlive_a_restart(party):
    await party.start(rolls=[3], limit="72")
    form = await party.click(party.ann, party.last, "answer")
    await party.restart()
    await party.submit(party.ann, form, text="Still here")
    assert "Still here" in party.news
    await party.restart(days=2)
    await party.click(*await party.prompt(), "grade")
    assert "## Grade" in party.news


async def test_an_answer_that_comes_too_late_is_handed_back(party):
    await party.start(rolls=[3])
    form = await party.click(party.ann, party.last, "answer")
    await party.step()
    assert "My sonnet" in party.private(await party.submit(party.ann, form, text="My sonnet")).text


async def test_with_closed_dms_the_judge_chooses_privately_in_the_thread(party):
    party.strict.close_dms(party.bo.id)
    await party.start(rolls=[3])
    await party.step()
    call = party.last
    assert call.actions == ["hand", "metoo", "menu"] and call.pinged == {party.bo.id}
    assert "isn't yours" in party.private(await party.click(party.ann, call, "hand")).text
    hand = party.private(await party.click(party.bo, call, "hand"))
    assert not any("Grade" in message.text for message in party.said(party.thread))
    await party.click(party.bo, hand, "grade")
    assert "has been read out" in hand.text and "## Grade" in party.news and not call.ids


async def test_when_the_acknowledgement_fails_no_move_is_made(party):
    await party.start(pace="live")
    party.strict.fail("POST", "/interactions/*", (404, 10062), times=2)
    await party.ann.click(party.last, custom_id=party.last.id_of("roll"))
    assert not await rolls(party) and party.last.actions == ["roll", "menu"]


async def test_when_the_reply_fails_the_move_is_made_once_and_announced(party):
    await party.start(pace="live", rolls=[1])
    message = party.last
    party.strict.fail("PATCH", "/webhooks/*", 500)
    await party.step()
    assert "**Ann** rolled 1" in party.news and len(await rolls(party)) == 1 and not message.ids


async def test_names_cards_answers_and_comments_show_as_typed_and_ping_nobody(party):
    party.ann = party.add_member("@everyone `x`")
    deck = await own_deck(party, Card("activity", MARKUP), *[Card("grade", MARKUP, "7", "0")] * 6)
    await party.start(rolls=[3], **deck)
    assert AS_TYPED in party.last.text and "\n# Big" not in party.last.text
    await party.step(answer=MARKUP)
    await party.submit(party.bo, await party.click(party.bo, party.dms(party.bo)[-1], "comment"), text=MARKUP)
    await party.step()
    _players, activity, answer, grade = party.said(party.thread)[:4]
    assert [message.text.count(AS_TYPED) for message in (activity, answer, grade)] == [0, 2, 2]
    assert "**\\@everyone \\`x\\`**" in answer.text
    for message in (*party.said(party.room), *party.said(party.thread), *party.dms(party.bo)):
        assert "\n# Big" not in message.text and not message.mentions_everyone


@pytest.mark.parametrize(("filler", "language"), [("*", "da"), ("🎲", "en"), ("*\n", "da")])
async def test_the_longest_cards_answers_and_names_fit_every_message(party, filler, language):
    def longest(length):
        return (filler * length)[: length - 1] + "_"

    party.ann, *guests = (party.add_member("_" * 32) for _ in range(4))
    grades = [Card("grade", longest(500), "12", "+6")] * 18
    deck = await own_deck(party, Card("activity", longest(500)), *grades)
    lobby = await party.open(*guests, language=language, **deck)
    for _ in range(2):
        await party.in_lobby(party.ann, lobby, "computer")
    await party.click(party.ann, lobby, "start")
    await party.slash(guests[0], "away")
    while (table := await party.table()).status == "playing":
        if table.game.phase is Phase.JUDGE:
            member = await party.waiting()
            message = party.private(await party.slash(member, "hand"))
            await party.submit(member, await party.click(member, message, "comment"), text=longest(200))
        await party.step(answer=longest(1000))
    everything = [*party.said(party.thread), *party.dms(party.ann)]
    assert "rematch" in party.last.actions and not party.strict.violations
    assert max(len(message.text.encode("utf-16-le")) // 2 for message in everything) <= 4000


async def test_any_name_is_right_in_text(party):
    names = {"__Søren__": "\\_\\_Søren\\_\\_", "🎲🎲": "🎲🎲", "محمد": "\u2068محمد\u2069", "李雷": "李雷"}
    await party.start(*map(party.add_member, names), pace="live")
    alt = party.last.pictures[0]["description"]
    record = await party.stored()
    colours = {record.participants[seat.holder].name: seat.colour for seat in record.table.seats}
    for name, shown in names.items():
        assert f"{EMOJI[colours[name]]} **{shown}**" in party.news and f"{name} ({colours[name]})" in alt


async def test_with_pictures_off_the_words_give_the_position_and_the_choices(party):
    await party.start(rolls=[1, 1, 1, 6, 1])
    message = party.last
    assert (
        "🔴 Ann: ① 2 · ② start · ③ start" in message.text
        and "💧 Bo: ① 22 · ② start · ③ start" in message.text
    )
    assert all(picture["description"] for picture in message.pictures)
    alt = message.pictures[-1]["description"]
    for fact in ("Ann's turn, with a roll of 1", "Bo (teal), pieces 1: 22", "Piece 1 can move from 2 to 3"):
        assert fact in alt


async def test_while_ten_boards_are_drawn_another_tap_is_acknowledged(party, monkeypatch):
    await party.start(pace="live")
    prompt, draw = party.last, drawing.draw_board
    being_drawn, release, threads = threading.Event(), threading.Event(), set()

    def stuck(scene):
        threads.add(threading.current_thread())
        being_drawn.set()
        assert release.wait(30)
        return draw(scene)

    monkeypatch.setattr(drawing, "draw_board", stuck)
    boards = [party.tap_without_waiting(party.ann, prompt, prompt.id_of("roll")) for _ in range(10)]
    await asyncio.to_thread(being_drawn.wait)
    tap = party.tap_without_waiting(party.eve, prompt, f"spasmager:back:{party.game_id}")
    async with asyncio.timeout(30):
        while not tap.followup_ids:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    release.set()
    await party.env.settle()
    assert all(interaction.responded for interaction in (*boards, tap)) and len(await rolls(party)) == 1
    assert len(threads) == 1 and threading.current_thread() not in threads


async def test_owed_messages_arrive_in_order_once_discord_answers_again(party, caplog):
    await party.start(rolls=[3])
    sent = len(party.said(party.thread))
    for fault in (429, (403, 0), TimeoutError, aiohttp.ServerDisconnectedError):
        party.strict.fail("POST", "/channels/*/messages", fault)
    party.strict.fail("POST", "/channels/*/messages", 503, times=None)
    await party.step(answer="First")
    await party.click(party.bo, party.private(await party.slash(party.bo, "hand")), "grade")
    party.strict.clear_logs()
    await party.wait(minutes=10)
    assert 5 <= sum(request.method == "POST" for request in party.strict.requests) <= 8, "it backs off"
    party.strict.heal()
    await party.wait(minutes=5)
    answer, grade, *_, prompt = party.said(party.thread)[sent:]
    assert "First" in answer.text and "## Grade" in grade.text and prompt.ids
    assert len(party.dms(party.bo)) == 1, "the judge had answered, so the call was dropped"
    assert {record.levelno for record in caplog.records if record.name.startswith("cogs")} == {
        logging.WARNING
    }


async def test_the_log_of_a_failed_request_holds_no_token(party, caplog):
    await party.start(pace="live")
    request = aiohttp.RequestInfo(
        URL("http://127.0.0.1/webhooks/1/hush"), "POST", {"Authorization": "Bot hush"}
    )
    for path in ("/channels/*", "/webhooks/*"):
        party.strict.fail("*", path, aiohttp.ClientResponseError(request, ()))
    await party.step()
    assert caplog.text.count("ClientResponseError") == 2 and "hush" not in caplog.text


async def test_a_prompt_answered_before_it_is_sent_has_neither_buttons_nor_ping(party):
    await party.start(pace="live", rolls=[1, 1])
    party.strict.fail("POST", "/channels/*/messages", 503, times=None)
    first = party.last
    await party.step()
    await party.click_gone(party.bo, first, f"spasmager:roll:{party.game_id}:{(await party.table()).prompt}")
    party.strict.heal()
    await party.wait(seconds=10)
    stale, live = party.said(party.thread)[-2:]
    assert (stale.ids, party.pinged_by(stale)) == ([], set()) and live.pinged == {party.ann.id}
    assert "Bo (teal), pieces 1: start" in stale.pictures[0]["description"], "the position as it was then"


async def test_a_send_whose_answer_was_lost_is_not_repeated(party):
    party.strict.fail("POST", "/channels/*/threads", TimeoutError, after=True)
    await party.start(pace="live", rolls=[1])
    await party.wait(seconds=5)
    party.strict.fail("POST", "/channels/*/messages", TimeoutError, after=True)
    await party.step()
    await party.wait(seconds=10)
    assert len(party.room.threads) == 1 and len(party.said(party.thread)) == 3
    assert not (await party.stored()).owes_messages


async def test_one_games_outage_holds_up_no_other(party):
    await party.start(pace="live")
    party.strict.fail("POST", f"/channels/{party.thread.id}/messages", 503, times=None)
    await party.step()
    await party.start(pace="live")
    await party.step()
    assert "**Ann** rolled" in party.news


async def test_a_message_that_discord_will_not_take_gives_way_to_its_buttons(party):
    await party.start(pace="live", rolls=[1])
    # The turn with its picture, and without it, is refused; then what is left of it is taken.
    party.strict.fail("POST", "/channels/*/messages", (400, 200000), times=2)
    await party.step()
    assert "couldn't be shown" in party.news and party.last.actions == ["roll", "menu"]
    assert party.last.pinged == {party.bo.id}


async def test_a_bug_in_a_message_stalls_no_game(party, monkeypatch, logged_errors):
    await party.start(pace="live", rolls=[1])
    monkeypatch.setattr(turns, "narrate", lambda *_: 1 / 0)
    await party.step()
    assert party.last.actions == ["roll", "menu"]
    assert len(logged_errors) == 2, "the new message, and the edit of the one that was answered"
    assert all("ZeroDivisionError" in error for error in logged_errors)
    logged_errors.clear()


async def test_a_broken_game_harms_no_other_and_its_log_holds_no_hand(party, logged_errors):
    await party.start(pace="live")
    broken, prompt, hand = party.game_id, party.last, (await party.table()).game.hands["teal"]
    with sqlite3.connect(party.bot.stores.database.file) as database:
        database.execute('UPDATE games SET state = replace(state, \'"phase"\', \'"hands":7,"phase"\')')
    assert "Sorry" in party.private(await party.click(party.ann, prompt, "roll")).text
    await party.start(pace="live", rolls=[1])
    await party.wait(minutes=6)
    assert "Time is up" in party.news
    assert "Your game\n" in party.private(await party.slash(party.ann, "games")).text
    assert 3 <= len(logged_errors) <= 5, "the tap, the list, and a sweep that waits longer each time"
    for error in logged_errors:
        assert f"Game {broken}" in error and "Traceback" in error and f"'{hand[0].id}'" not in error
    logged_errors.clear()


async def test_a_button_from_nowhere_gets_a_private_answer(party):
    lobby = await party.open()
    for custom_id, answer in (
        ("spasmager:roll:1:1", "no longer exists"),
        ("spasmager:dance:x", "don't know"),
    ):
        assert answer in party.private(await party.click_gone(party.ann, lobby, custom_id)).text


async def test_a_database_that_is_away_is_not_blamed_on_discord(party, monkeypatch, caplog):
    async def away(*_):
        raise DatabaseError("Connection refused")

    await party.start(party.bo, party.cy, pace="live", rolls=[1])
    with monkeypatch.context() as patch:
        patch.setattr(party.bot.stores.games, "save", away)
        assert "my notes" in party.private(await party.click(party.ann, party.last, "roll")).text
        await party.wait(minutes=5, seconds=20)
    assert "the database failed" in caplog.text and "Discord" not in caplog.text
    await party.wait(seconds=10)
    assert len(await rolls(party)) == 1, "the deadline is taken as soon as the database is back"


async def test_a_retry_is_not_put_off_by_a_sweep_that_comes_before_it(party):
    await party.start(pace="live", rolls=[1])
    party.strict.fail("GET", "/guilds/*", 503)
    await party.wait(seconds=((await party.table()).due_at - party.env.now()).total_seconds() + 1)
    assert party.strict.requests[-1].status == 503
    party.strict.fail("POST", "/channels/*/messages", 503)
    await party.step()
    await party.wait(seconds=15)
    assert party.pinged_by(party.last) == {party.bo.id}


async def test_a_picture_that_cannot_be_drawn_is_our_bug_and_stalls_no_game(
    party, monkeypatch, logged_errors
):
    def broken(scene):
        raise OSError("cannot open resource")

    await party.start(pace="live", rolls=[1])
    monkeypatch.setattr(drawing, "draw_board", broken)
    await party.step()
    assert party.last.actions == ["roll", "menu"] and party.last.pinged == {party.bo.id}
    assert "cannot open resource" in logged_errors.pop()


async def test_a_game_from_a_newer_release_is_refused_and_left_untouched(party, logged_errors):
    def stored():
        with closing(sqlite3.connect(party.bot.stores.database.file)) as database:
            return database.execute("SELECT * FROM games").fetchall()

    await party.start(pace="live")
    with closing(sqlite3.connect(party.bot.stores.database.file)) as database, database:
        database.execute("UPDATE games SET state = '9' || state")
    before = stored()
    assert "newer version" in party.private(await party.click(party.ann, party.last, "roll")).text
    await party.wait(minutes=6)
    assert stored() == before and all("upgrade Spasmager" in error for error in logged_errors)
    logged_errors.clear()
