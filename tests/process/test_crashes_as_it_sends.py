"""`kill -9` just as Discord takes a message, before the bot has heard so: nothing comes twice, or never.

Random kills seldom find the messages that a game has only once, or once a day.
"""

import asyncio
import os
import signal
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.engine.board import GOAL
from bot.engine.game import PIECES
from tests.process.ageing import (
    claims_on_digests,
    digests_sent,
    let_a_day_pass_for_digests,
    let_a_minute_pass_for_edits,
    make_digests_due,
    rewrite_table,
    shorten_the_lobbys_wait,
)
from tests.process.audit import JOKE, assert_told_once, late_answers_shown_and_stored, repeated_messages
from tests.process.crowd import Crowd, buttons, channel_of, digests, encore
from tests.process.harness import (
    SHORT_LEASE,
    all_delivered,
    eventually,
    patient_discord,
    running,
    sqlite_in,
    stores_at,
)
from tests.process.rematches import calls_after, gather_for_a_rematch, lobbies_after
from tests.support.loopback.players import PATIENCE, Players
from tests.support.loopback.traffic import HANG

PLAYERS = 2


@asynccontextmanager
async def killed_as_it_sends(server, folder, words):
    """A process that dies with the first message that has these words. The block ends when it has."""

    def watch(bot):
        def kill(message):
            if words in message.text and not message.ephemeral and bot.returncode is None:
                os.kill(bot.pid, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)

        server.subscribe(kill)

    async with running(server, folder, SHORT_LEASE, on_spawn=watch) as bot:
        yield
        await bot.exited(PATIENCE)


async def graded_card(players, guild):
    """A game, and the prompt of a card in it that has had its grade."""
    game = await players.start_game(guild, PLAYERS, board="long")
    await players.play(game, lambda: game.prompt.action == "done")
    card = game.prompt
    await players.step(game)
    await players.step(game)
    return game, card


@pytest.mark.parametrize("down_for_long", [False, True])
async def test_the_channel_gets_its_digest_once(tmp_path, down_for_long):
    async with patient_discord() as server, stores_at(sqlite_in(tmp_path)) as stores:
        players = Players(server)
        async with running(server, tmp_path):
            game, _ = await graded_card(players, server.guilds[0])
            await all_delivered(stores, [game])
        async with killed_as_it_sends(server, tmp_path, "Today at Spasmager"):
            await let_a_day_pass_for_digests(stores)
        [digest] = digests(game, channel_of(game))
        if down_for_long:
            server.rest.forget_nonce(digest.nonce)
        dead_claims = await claims_on_digests(stores)
        async with running(server, tmp_path):
            await make_digests_due(stores, dead_claims)
            await digests_sent(stores)
            await let_a_minute_pass_for_edits(sqlite_in(tmp_path))
            # It is known to the bot, so a laugh in the thread reaches it.
            [laugh], edits = buttons(digest, "laugh", game), len(digest.edits)
            answer = next(message for message in game.thread.messages if laugh in message.custom_ids)
            server.click(server.guilds[0].users[-1], answer, laugh)
            await eventually(lambda: len(digest.edits) > edits)
        assert digests(game, channel_of(game)) == [digest]


async def test_a_cards_late_answers_stand_once_and_in_one_message(tmp_path):
    async with patient_discord(users=PLAYERS + 4) as server, stores_at(sqlite_in(tmp_path)) as stores:
        players = Players(server)
        crowd, (first, second, *rest) = Crowd(server, players), server.guilds[0].users[PLAYERS:]
        async with killed_as_it_sends(server, tmp_path, "Others had a go too"):
            game, card = await graded_card(players, server.guilds[0])
            unanswered = [asyncio.create_task(crowd.answer_too(game, first, card.message, card.number))]
        gathered = game.thread.messages[-1]
        async with running(server, tmp_path, SHORT_LEASE) as bot:
            await all_delivered(stores, [game])
            await let_a_minute_pass_for_edits(sqlite_in(tmp_path))
            hang = server.fail("PATCH", f"/channels/*/messages/{gathered.id}", HANG)
            unanswered.append(asyncio.create_task(crowd.answer_too(game, second, card.message, card.number)))
            await eventually(lambda: hang.hits)
            await bot.kill()
        for task in unanswered:
            task.cancel()
        async with running(server, tmp_path):
            await all_delivered(stores, [game])
            await let_a_minute_pass_for_edits(sqlite_in(tmp_path))
            assert len(JOKE.findall(gathered.text)) == 2
            for user in rest:
                await crowd.answer_too(game, user, card.message, card.number)
            await let_a_minute_pass_for_edits(sqlite_in(tmp_path))
        shown, due = await late_answers_shown_and_stored(stores, game)
        assert shown == due == [(JOKE.findall(gathered.text), 1)]


async def test_an_ending_keeps_its_encore_and_its_rematch_is_called_and_starts_once(tmp_path):
    async with patient_discord(users=PLAYERS) as server, stores_at(sqlite_in(tmp_path)) as stores:
        players, users = Players(server), server.guilds[0].users
        async with killed_as_it_sends(server, tmp_path, "The diploma is ready"):
            game = await _about_to_be_won(server, stores, players)
            other = next(user for user in users if user is not game.prompt.user)
            await Crowd(server, players).rehearse(game, other)
            await eventually(lambda: _has_a_rehearsal(stores, game))
            players.tap(game)
        for words in ("has called for a rematch", "The rematch ·"):
            async with killed_as_it_sends(server, tmp_path, words):
                if not calls_after(game):
                    await all_delivered(stores, [game])
                    server.click(users[0], game.results, "spasmager:rematch:")
        async with killed_as_it_sends(server, tmp_path, "started by itself"):
            rematch = await gather_for_a_rematch(server, players, game, users)
            await all_delivered(stores, [rematch])
            await shorten_the_lobbys_wait(stores, await stores.games.load(rematch.id))
        async with running(server, tmp_path):
            await all_delivered(stores, [game, rematch])
            assert await encore(server, game) == [f"Joke 1 by {other.name}"]
            await players.step(rematch)
            await all_delivered(stores, [rematch])
            await assert_told_once(stores, rematch)
        assert (lobbies_after(game), len(calls_after(game))) == ([rematch.lobby], 1)
        for words in ("The diploma is ready", "started by itself"):
            assert sum(words in message.text for message in game.thread.messages) == 1
        assert not any(JOKE.search(message.text) for message in other.dm.messages)
        assert repeated_messages(server) == 0


async def _has_a_rehearsal(stores, game):
    return any(seat.rehearsal for seat in (await stores.games.load(game.id)).table.seats)


async def _about_to_be_won(server, stores, players):
    """A game whose prompt has one button left to the players, and that one wins."""
    game = await players.reach("move", server.guilds[0])
    await all_delivered(stores, [game])
    del game.prompt.buttons[1:]
    stored, piece = await stores.games.load(game.id), int(game.prompt.buttons[0].rpartition(":")[2])
    rules = stored.table.game
    own = tuple(max(rules.board.fields) if number == piece else GOAL for number in range(1, PIECES + 1))
    await rewrite_table(
        stores, stored, game=replace(rules, roll=1, pieces={**rules.pieces, rules.player: own})
    )
    return game
