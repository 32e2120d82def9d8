"""`kill -9` loses no move and makes none twice. For a long run:

SPASMAGER_TEST_KILLS=200 pytest -s tests/process/test_crashes.py -k random
"""

import asyncio
import os
import shutil
from collections import Counter
from contextlib import closing
from difflib import SequenceMatcher
from random import Random
from sqlite3 import connect

from tests.process.audit import announced, assert_told_once, repeated_messages, stored
from tests.process.harness import (
    SEND,
    SHORT_LEASE,
    all_delivered,
    eventually,
    patient_discord,
    running,
    sqlite_in,
    stores_at,
)
from tests.support.loopback.players import Players
from tests.support.loopback.traffic import HANG

KILLS = int(os.environ.get("SPASMAGER_TEST_KILLS", 3))
TABLES = 6
KINDS = ({}, {"variant": 1}, {"pace": "live"})
LONGEST_PLAY_SECONDS = 1.0
# An answer takes a while to come back, so that kills also fall between a send and its mark.
LATENCY = 0.02


async def test_kills_at_random_moments(tmp_path):
    chance, left_owed, cut_off = Random(0), 0, []
    async with patient_discord(TABLES, latency=LATENCY) as server:
        players = Players(server)
        games = []
        for life in range(KILLS + 1):
            async with running(server, tmp_path, SHORT_LEASE) as bot:
                # Closed again before the kill, or it would tidy up the crash for the next process.
                async with stores_at(sqlite_in(tmp_path)) as stores:
                    await all_delivered(stores, games)
                    for game in games:
                        await _assert_has_its_prompt(stores, game)
                await asyncio.gather(*(_tap_again(server, game, tap) for game, tap in cut_off))
                if life == KILLS:
                    break
                games = [game for game in games if not game.over]
                while len(games) < TABLES:
                    number = len(players.games)
                    games.append(await players.open_game(server.guilds[number % TABLES], **KINDS[number % 3]))
                await _play_and_kill(players, games, bot, chance.uniform(0, LONGEST_PLAY_SECONDS))
            cut_off = [(game, game.taps[-1]) for game in games if game.taps[-1].next_prompt_at is None]
            left_owed += _owes_messages(tmp_path)

    games, faults = list(players.games.values()), Counter()
    async with stores_at(sqlite_in(tmp_path)) as stores:
        for game in filter(lambda game: game.thread, games):
            faults += _differences(await stored(stores, game), announced(game))
    print(
        f"\n{KILLS} kills, {sum(len(game.taps) for game in games)} taps, {len(games)} games "
        f"({sum(game.over for game in games)} finished); {left_owed} kills left messages owed; "
        f"{server.rest.repeats} repeats absorbed by their nonce; "
        f"{repeated_messages(server)} duplicate messages; "
        f"{faults['told']} of {faults['stored']} stored steps announced, {faults['lost']} never, "
        f"and {faults['extra']} announced twice or without being stored"
    )
    assert (faults["lost"], faults["extra"], repeated_messages(server)) == (0, 0, 0)
    assert faults["told"] > 0
    # One change for each prompt that was answered, however often it was tapped.
    answered = {game.id: _prompts_answered(game) for game in games}
    assert _changes_stored(tmp_path) == Counter(answered)


async def test_a_message_appears_twice_only_if_it_was_sent_but_not_marked_and_its_nonce_is_forgotten(
    tmp_path,
):
    async with patient_discord() as server, stores_at(sqlite_in(tmp_path)) as stores:
        players = Players(server)
        async with running(server, tmp_path, SHORT_LEASE) as bot:
            games = [await players.reach("move", server.guilds[0]) for _ in range(2)]
            await all_delivered(stores, games)
            server.fail(*SEND, HANG, times=None, after=True)
            long_ago, just_now = games
            taps = [players.tap(game) for game in games]
            await eventually(lambda: all(tap.next_message for tap in taps))
            await bot.kill()
        server.heal()
        moves = await stored(stores, long_ago)
        server.rest.forget_nonce(taps[0].next_message.nonce)

        async with running(server, tmp_path):
            await all_delivered(stores, games)
            await assert_told_once(stores, just_now)
            first, second = (m for m in long_ago.thread.messages if m.nonce == taps[0].next_message.nonce)
            assert first.text == second.text
            assert repeated_messages(server) == 1
            # Only the telling is repeated: the move was made once, and the game goes on.
            assert await stored(stores, long_ago) == moves
            await players.step(long_ago)


async def _play_and_kill(players, games, bot, seconds):
    before = len(players.taps)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(players.play(game)) for game in games]
        # Counted from when play is in full swing, since a new process draws its boards first.
        await eventually(lambda: len(players.taps) >= before + 2 * len(games) or all(g.over for g in games))
        await asyncio.sleep(seconds)
        await bot.kill()
        for task in playing:
            task.cancel()


async def _assert_has_its_prompt(stores, game):
    """Nobody has asked for it: all that happened since the kill is the restart."""
    record = await stores.games.load(game.id)
    assert game.over == (record.table.status == "over")
    if not game.over:
        assert game.prompt.number == record.table.prompt
        assert set(game.prompt.buttons) <= set(game.prompt.message.custom_ids)
    if record.table.status == "playing":
        assert game.prompt.user.id == record.user_of(record.table.waiting_for.holder)


async def _tap_again(server, game, tap):
    """A player who saw no answer tries again. If the first tap did count, this one is refused."""
    if game.over or game.prompt.number > tap.prompt.number:
        again = server.click(tap.prompt.user, tap.prompt.message, tap.prompt.buttons[0])
        assert (await again.reply()).ephemeral


def _differences(stored_steps, told):
    blocks = SequenceMatcher(None, stored_steps, told, autojunk=False).get_matching_blocks()
    same = sum(block.size for block in blocks)
    return Counter(stored=len(stored_steps), told=same, lost=len(stored_steps) - same, extra=len(told) - same)


def _prompts_answered(game):
    return len(
        {tap.prompt.number for tap in game.taps if game.over or tap.prompt.number < game.prompt.number}
    )


def _changes_stored(folder):
    with closing(connect(folder / "spasmager.db")) as database:
        return Counter(game_id for [game_id] in database.execute("SELECT game_id FROM events"))


def _owes_messages(folder):
    """Read from a copy, so that the next process finds the files as the crash left them."""
    for suffix in ("", "-wal"):
        shutil.copy(folder / f"spasmager.db{suffix}", folder / f"copy.db{suffix}")
    with closing(connect(folder / "copy.db")) as database:
        return database.execute("SELECT 1 FROM outbox").fetchone() is not None
