"""`kill -9` loses no move, answer or laugh, and makes none twice. For a long run:

SPASMAGER_TEST_KILLS=200 pytest -s tests/process/test_crashes.py -k random
"""

import asyncio
import os
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta
from difflib import SequenceMatcher
from functools import partial
from random import Random

import pytest
from sqlalchemy import select

from bot.storage import codec, models
from bot.table.events import CameBack, Performed, Revealed, Started, WentAway
from bot.table.lobby import starts_by_itself
from tests.process.ageing import (
    STALE,
    claims_on_digests,
    digests_sent,
    let_a_day_pass_for_digests,
    let_a_minute_pass_for_edits,
    shorten_the_lobbys_wait,
    wait_for_half_a_day,
)
from tests.process.audit import (
    announced,
    assert_told_once,
    behind_a_button,
    encore_posts,
    late_answers_shown_and_stored,
    late_posts,
    laughs_shown,
    laughs_stored,
    loose_boards,
    repeated_messages,
    stored,
)
from tests.process.crowd import Crowd, channel_of, digests, encore, news_of_the_end, offers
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
from tests.process.rematches import calls_after, gather_for_a_rematch, lobbies_after
from tests.support.databases import BOTH_KINDS
from tests.support.loopback.players import PATIENCE, Players
from tests.support.loopback.traffic import HANG
from tests.support.shared_databases import emptied_database

KILLS = int(os.environ.get("SPASMAGER_TEST_KILLS", 2))
TABLES, PLAYERS, ONLOOKERS = 6, 3, 2
KINDS = ({}, {"variant": 1}, {"pace": "live"})
LONGEST_PLAY_SECONDS, LONGEST_LOBBY_SECONDS = 1.0, 3.0
# An answer takes a while to come back, so that kills also fall between a send and its mark.
LATENCY = 0.02


@pytest.fixture(params=BOTH_KINDS)
def url(request, tmp_path):
    return sqlite_in(tmp_path) if request.param == "sqlite" else emptied_database("postgres")


async def test_kills_at_random_moments(tmp_path, url):
    chance, left, cut_off, dead_claims = Random(0), Counter(), [], []
    async with patient_discord(TABLES, users=PLAYERS + ONLOOKERS, latency=LATENCY) as server:
        players, games, rematches = Players(server), [], {}
        crowd = Crowd(server, players)
        for life in range(KILLS + 1):
            async with running(server, tmp_path, SHORT_LEASE | {"SPASMAGER_DATABASE_URL": url}) as bot:
                # Closed again before the kill, or it would tidy up the crash for the next process.
                async with stores_at(url) as stores:
                    await _let_due_lobbies_start(stores, games)
                    await all_delivered(stores, games)
                    for game in games:
                        await _assert_has_its_prompt(stores, game)
                await asyncio.gather(*(_tap_again(server, game, tap) for game, tap in cut_off))
                if life == KILLS:
                    await asyncio.gather(*(_rematch(server, crowd, game, rematches) for game in rematches))
                    async with stores_at(url) as stores:
                        await all_delivered(stores, players.games.values())
                        await let_a_day_pass_for_digests(stores, dead_claims)
                        await digests_sent(stores)
                    await let_a_minute_pass_for_edits(url)
                    encores = {
                        game: await encore(server, game) for game in players.games.values() if game.over
                    }
                    break
                # Two games in three get a rematch.
                rematches |= {game: None for game in games if game.over and chance.randrange(3)}
                gathering = {
                    g: partial(_rematch, server, crowd, g, rematches) for g in rematches if not rematches[g]
                }
                games = [game for game in players.games.values() if not game.over]
                while len(games) + len(gathering) < TABLES:
                    number = len(players.games)
                    guild = server.guilds[number % TABLES]
                    games.append(await players.open_game(guild, PLAYERS, **KINDS[number % 3]))
                    await crowd.follow(games[-1], guild.users[PLAYERS:])
                async with stores_at(url) as stores:
                    plans = await _plan_absences(stores, crowd, games, chance)
                    plans |= gathering | await _plan_starts(stores, games, chance)
                    await let_a_day_pass_for_digests(stores, dead_claims)
                await _play_and_kill(players, crowd, games, plans, bot, chance)
            cut_off = [(game, tap) for game in games for tap in game.taps[-1:] if tap.next_prompt_at is None]
            undone, dead_claims = await _left_undone(tmp_path, url)
            left += undone

    games, steps, answers, late = list(players.games.values()), Counter(), Counter(), Counter()
    async with stores_at(url) as stores:
        for game in filter(lambda game: game.thread, games):
            its_events, posts = await stores.games.events(game.id), await stores.posts.of_game(game.id)
            late_texts = [posts[post].text for card in late_posts(its_events) for post in card]
            steps += _differences(await stored(stores, game), announced(game, but=late_texts))
            shown, due = await late_answers_shown_and_stored(stores, game)
            assert shown == due
            late.update(answers=len(late_texts), messages=len(shown))
            assert encores.get(game, []) == [posts[post].text for post in encore_posts(its_events)]
            answers += await _fate_of_answers(stores, game)
        texts = {row.text for row in await stores.database.rows(select(models.posts.c.text))}
        laughs = await stores.database.rows(select(*models.laughs.c["game_id", "post", "user_id"]))
        miscounted = [g.id for g in games if g.thread and laughs_shown(g) != await laughs_stored(stores, g)]
        loose = [m for g in games if g.thread for m in g.thread.messages if loose_boards(m)]
        changes = [await _changes_and_prompts_answered(stores, game, crowd) for game in games]
        events = [event for game in games for event in await stores.games.events(game.id)]
    gone, back = (sum(isinstance(event, kind) for event in events) for kind in (WentAway, CameBack))
    by_itself = sum(isinstance(event, Started) and event.by_itself for event in events)
    sent, repeated = _digests_sent_and_repeated(
        games, lambda game: [u.dm for u in game.lobby.channel.guild.users]
    )
    in_channels, repeated_there = _digests_sent_and_repeated(games, lambda game: [channel_of(game)])
    ends_told = [len(news_of_the_end(game, user)) for game, user in crowd.followers if game.over]
    print(
        f"\n{KILLS} kills, {sum(made for made, _ in changes)} prompts answered, {len(games)} games "
        f"({sum(game.over for game in games)} finished); {left['messages']} kills left messages owed, "
        f"and after {left['edits']} an edit was; {server.rest.repeats} repeats absorbed by their nonce; "
        f"{repeated_messages(server)} duplicate messages; "
        f"{steps['told']} of {steps['stored']} stored steps announced, {steps['lost']} never, "
        f"and {steps['extra']} announced twice or without being stored; answers: {dict(answers)}; "
        f"{len(laughs)} laughs stored, and {len(miscounted)} games with a wrong count on a button; "
        f"{gone} players gone on without, and {back} back; {sent} digests, {repeated} with nothing new, "
        f"{in_channels} in channels, {repeated_there} with nothing new, "
        f"and taps in them: {dict(crowd.taps_in_digests)}; "
        f"{ends_told.count(1)} of {len(ends_told)} followers told of the end once; "
        f"{len(rematches)} rematches, of which {by_itself} started by themselves; "
        f"{late['answers']} late answers in {late['messages']} messages; "
        f"{sum(map(len, encores.values()))} answers in encores"
    )
    assert (steps["lost"], steps["extra"], repeated_messages(server)) == (0, 0, 0)
    assert steps["told"] > 0
    assert (answers["shown"] > 0, answers["astray"], crowd.accepted - texts) == (True, 0, set())
    assert (miscounted, set(map(tuple, laughs)) - crowd.laughs) == ([], set())
    assert loose == []
    assert (sent > 0, repeated, ends_told) == (True, 0, [1] * len(ends_told))
    assert (in_channels > 0, repeated_there) == (True, 0)
    for game, rematch in rematches.items():
        assert (lobbies_after(game), len(calls_after(game))) == ([rematch.lobby], 1)
    # One change for each prompt that was answered, however often it was tapped.
    assert [made for made, _ in changes] == [answered for _, answered in changes]


async def test_an_edit_that_a_dead_process_left_is_made_by_the_sweep(tmp_path):
    url = sqlite_in(tmp_path)
    async with patient_discord() as server, stores_at(url) as stores:
        players = Players(server)
        async with running(server, tmp_path) as bot:
            game = await players.reach("grade", server.guilds[0])
            await all_delivered(stores, [game])
            hang = server.fail("PATCH", "/webhooks/*", HANG)
            server.click(game.prompt.user, game.thread.messages[-1], "spasmager:laugh")
            await eventually(lambda: hang.hits)
            await bot.kill()
        [(post, _)] = laughs_shown(game)
        assert laughs_shown(game) == [(post, 0)]
        async with running(server, tmp_path):
            await let_a_minute_pass_for_edits(url)
        assert laughs_shown(game) == [(post, 1)]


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


async def _play_and_kill(players, crowd, games, plans, bot, chance):
    """A game with an entry in `plans` begins with that, once the others are some way in."""
    before, busy = len(players.taps), [game for game in games if game not in plans]
    full_swing = 2 * len(busy)

    async def after_taps(count):
        await eventually(lambda: len(players.taps) >= before + count or all(game.over for game in busy))

    async def play(game):
        if game in plans:
            await after_taps(chance.randint(0, full_swing))
            await plans[game]()
        await crowd.play(game)

    async with asyncio.TaskGroup() as group:
        tables = dict.fromkeys([*games, *plans])
        playing = [group.create_task(each(game)) for game in tables for each in (play, crowd.act_on_digests)]
        await after_taps(full_swing)
        await asyncio.sleep(chance.uniform(0, LONGEST_PLAY_SECONDS))
        await bot.kill()
        for task in playing:
            task.cancel()


async def _plan_absences(stores, crowd, games, chance):
    """By game: whoever is away is to come back, and one table is to go on without its player."""
    planned, unhurried = {}, []
    for game in (game for game in games if game.thread):
        stored = await stores.games.load(game.id)
        users = {user.id: user for user in game.thread.guild.users}
        seated = {seat: users[stored.user_of(seat.holder)] for seat in stored.table.humans}
        if away := [user for seat, user in seated.items() if seat.away]:
            planned[game] = partial(crowd.come_back, game, *away)
        elif stored.table.setup.pace == "days" and stored.table.clock:
            unhurried.append((game, stored, seated.values()))
    if unhurried:
        game, stored, users = chance.choice(unhurried)
        await wait_for_half_a_day(stores, stored)
        if offer := await crowd.offer_to_go_on(game, users):
            planned[game] = partial(crowd.go_on_without, game, *offer)
    return planned


async def _rematch(server, crowd, game, rematches):
    if not rematches[game]:
        users = game.thread.guild.users[:PLAYERS]
        rematches[game] = await gather_for_a_rematch(server, crowd.players, game, users)
        crowd.followers += [(rematches[game], user) for followed, user in crowd.followers if followed is game]


async def _plan_starts(stores, games, chance):
    """By game: a rematch that is to start by itself does so in the next moments, and nobody taps Start."""
    planned = {}
    for game in games:
        if starts_by_itself((stored := await stores.games.load(game.id)).table):
            await shorten_the_lobbys_wait(stores, stored, chance.uniform(0, LONGEST_LOBBY_SECONDS))
            planned[game] = partial(game.moved_on, game.prompt)
    return planned


async def _let_due_lobbies_start(stores, games):
    soon = datetime.now(UTC) + timedelta(seconds=LONGEST_LOBBY_SECONDS)
    for game in games:
        if starts_by_itself(table := (await stores.games.load(game.id)).table) and table.nudge_at < soon:
            await game.changes.until(lambda game=game: game.prompt.action != "start", PATIENCE)


def _digests_sent_and_repeated(games, channels_of):
    """A repeated one offers its readers nothing that the earlier ones did not."""
    sent = repeated = 0
    for game in games:
        for channel in channels_of(game):
            offered = set()
            for digest in digests(game, channel):
                sent, repeated = sent + 1, repeated + (offers(digest, game) <= offered)
                offered |= offers(digest, game)
    return sent, repeated


async def _assert_has_its_prompt(stores, game):
    """Nobody has asked for it: all that happened since the kill is the restart."""
    stored = await stores.games.load(game.id)
    assert game.over == (stored.table.status == "over")
    if not game.over:
        assert game.prompt.number == stored.table.prompt
        assert set(game.prompt.buttons) <= set(game.prompt.message.custom_ids)
    if stored.table.status == "playing":
        assert game.prompt.user.id == stored.user_of(stored.table.waiting_for.holder)


async def _tap_again(server, game, tap):
    """A player who saw no answer tries again. If the first tap did count, this one is refused."""
    if game.over or game.prompt.number > tap.prompt.number:
        again = server.click(tap.prompt.user, tap.prompt.message, tap.prompt.buttons[0])
        assert (await again.reply()).ephemeral


def _differences(stored_steps, told):
    matcher = SequenceMatcher(None, stored_steps, told, autojunk=False)
    for how, start, end, told_start, told_end in matcher.get_opcodes():
        if how != "equal":
            print(f"Stored: {stored_steps[start:end]}. Announced: {told[told_start:told_end]}.")
    same = sum(block.size for block in matcher.get_matching_blocks())
    return Counter(stored=len(stored_steps), told=same, lost=len(stored_steps) - same, extra=len(told) - same)


async def _fate_of_answers(stores, game):
    """Each stored answer is shown once, unless it is sealed, rehearsed, behind a button or handed back."""
    stored, posts = await stores.games.load(game.id), models.posts
    table, users = stored.table, {user.id: user for user in game.thread.guild.users}
    sealed = {extra.post for extra in table.open_activity.extras} if table.open_activity else set()
    held_back = sealed | {seat.rehearsal for seat in table.seats}
    events, told, fates = await stores.games.events(game.id), Counter(announced(game)), Counter()
    rehearsed = {event.post for event in events if isinstance(event, Performed) and event.post < 0}
    query = select(*posts.c["number", "text", "author", "returned"]).where(
        posts.c.game_id == game.id, posts.c.text != ""
    )
    for number, text, author, returned in await stores.database.rows(query):
        if returned:
            in_dms = sum(text in message.text for message in users[stored.user_of(author)].dm.messages)
            fates["handed back" if (told[text,], in_dms) == (0, 1) else "astray"] += 1
        elif number in behind_a_button(events):
            fates["astray" if told[text,] else "behind a button"] += 1
        elif told[text,] != (number not in held_back):
            fates["astray"] += 1
        elif number in held_back:
            fates["held back"] += 1
        else:
            fates["shown"] += 1
            fates["of them rehearsed" if number in rehearsed else "of them extra"] += number < 0
    return fates


async def _changes_and_prompts_answered(stores, game, crowd):
    query = select(models.events.c.events).where(models.events.c.game_id == game.id)
    changes = [codec.EVENTS.load(batch) for [batch] in await stores.database.rows(query)]
    # An extra answer that comes late is a change of its own, as is coming back. They answer no prompt.
    changes = [each for each in changes if not all(isinstance(event, Revealed | CameBack) for event in each)]
    tapped = {tap.prompt.number for tap in game.taps} | {n for where, n in crowd.gone_on if where is game}
    tapped = {number for number in tapped if game.over or number < game.prompt.number}
    by_form = {
        first.post for first, *_ in changes if isinstance(first, Performed) and first.how == "answered"
    }
    by_itself = sum(isinstance(first, Started) and first.by_itself for first, *_ in changes)
    return len(changes), len(tapped | by_form) + by_itself


async def _left_undone(folder, url):
    if url == sqlite_in(folder):
        # Read from a copy, so that the next process finds the files as the crash left them.
        for suffix in ("", "-wal"):
            shutil.copy(folder / f"spasmager.db{suffix}", folder / f"copy.db{suffix}")
        url = f"sqlite:///{folder / 'copy.db'}"
    async with stores_at(url) as stores:
        messages, edits = [await stores.database.rows(query) for query in (select(models.outbox), STALE)]
        return Counter(messages=bool(messages), edits=bool(edits)), await claims_on_digests(stores)
