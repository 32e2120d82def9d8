"""A database in each format there has been, which every later version must open and finish."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import update

from bot.client import create_bot
from bot.engine.game import Phase
from bot.reports import recap
from bot.reports.history import past_activities
from bot.reports.tally import month_of
from bot.storage import codec
from bot.storage.backups.copying import restore
from bot.storage.database import REVISIONS, Database
from bot.storage.models import games
from bot.storage.records import Post
from bot.storage.subscription_store import CHANNEL as OF_CHANNEL
from bot.table import actions
from bot.table.position import Position
from tests.bot.storage.make_fixture import CHANNELS, FIXTURES
from tests.support.backstage import ANN, BO, CHANNEL, CY, EVE, GUILD, backstage_at, person_at
from tests.support.party import party_in

FIXTURE, FIFTH = FIXTURES / "format-1.sqlite", FIXTURES / "format-5.sqlite"
# The first four fixtures have no rows in these, and the very first none in the later tables either.
NEWEST_TABLES = {"channel_digests", "scores"}
LATER_TABLES = {"laughs", "card_authors", "heartbeat", *NEWEST_TABLES}


@pytest.fixture
def fixture():
    return FIXTURE


@pytest.fixture
async def stage(url, fixture):
    """SQLite opens the file as a bot does after an upgrade; PostgreSQL has it restored."""
    async with Database(url) as database:
        if database.file:
            shutil.copyfile(fixture, database.file)
        else:
            await restore(fixture, database)
    async with backstage_at(url) as stage:
        yield stage


@pytest.fixture
def ids(fixture):
    with closing(sqlite3.connect(f"{fixture.as_uri()}?immutable=1", uri=True)) as connection:
        by_channel = dict(connection.execute("SELECT channel_id, id FROM games"))
    return {name: by_channel[channel] for name, channel in CHANNELS.items() if channel in by_channel}


def test_the_current_format_has_a_fixture():
    newest = max(FIXTURES.glob("format-*.sqlite"), key=lambda file: int(file.stem.partition("-")[2]))
    shapes = {
        "state FROM games": codec.TABLE,
        "events FROM events": codec.EVENTS,
        "notice FROM outbox": codec.NOTICE,
        "cards FROM decks": codec.DECK,
        "contents FROM messages": codec.CONTENTS,
    }
    with closing(sqlite3.connect(f"{newest.as_uri()}?immutable=1", uri=True)) as stored:
        assert stored.execute("SELECT version_num FROM alembic_version").fetchone() == (REVISIONS[-1],)
        for source, shape in shapes.items():
            assert stored.execute(f"SELECT {source}").fetchone()[0].startswith(f"{shape.format}[")


@pytest.mark.parametrize("fixture", [FIXTURES / f"format-{number}.sqlite" for number in (2, 3, 4, 5)])
async def test_a_later_format_keeps_its_audience_and_plays_on(stage, ids):
    assert {name for name, rows in (await stage.rows()).items() if not rows} <= {"heartbeat", *NEWEST_TABLES}
    stored = await stage.load(ids["audience"])
    table = stored.table
    [sealed], rehearsal = table.open_activity.extras, table.seat_at("teal").rehearsal
    numbers = [sealed.post, rehearsal, *(secret.post for secret in table.secrets)]
    posts = await stage.stores.posts.of_game(stored.id)
    assert [posts[number].text for number in numbers] == ["Sealed", "Rehearsed", "Moo", "Baa"]
    assert stored.participants[sealed.who].laughs == 1
    assert [posts[number].secret for number in numbers] == [False, False, True, True]
    assert all([await stage.stores.outbox.owed(ids["owing"]), await stage.play_until(stored.id)])
    activities = past_activities(await stage.stores.games.events(stored.id))
    assert {sealed.post, rehearsal} <= {post for activity in activities for _, post in activity.answers}


@pytest.mark.parametrize("fixture", [FIXTURES / "format-4.sqlite", FIFTH])
async def test_sent_messages_and_returned_words_are_kept(stage, ids):
    messages = stage.stores.messages
    sent = [each for game_id in ids.values() for each in await messages.of_game(game_id)]
    assert {each.contents.subject.kind for each in sent} >= {
        *("lobby", "invitation", "turns", "direct-prompt", "performance", "extras", "grade"),
        *("digest", "authorship", "ending", "thread-name", "personal"),
    }
    assert await messages.stale(ids["thread"], stage.now)
    written = await stage.stores.posts.of_game(ids["thread"])
    assert [each.text for each in written.values() if each.returned] == ["Barred"]


@pytest.mark.parametrize(("fixture", "unsent"), [(FIXTURES / "format-4.sqlite", "day"), (FIFTH, "first")])
async def test_followers_an_absent_judge_and_extra_time_are_kept(stage, ids, unsent):
    assert await stage.stores.subscriptions.follows(ids["substitute"], EVE.user_id)
    due = await stage.stores.subscriptions.due(stage.now, limit=10)
    assert {(each.game_id, each.news) for each in due} == {
        (ids["finished"], unsent),
        (ids["lobby"], "rematch"),
    }
    assert (await stage.table(ids["more time"])).clock.extended
    table = await stage.table(ids["substitute"])
    assert table.seat_at(table.game.left).away and table.game.substitute == table.game.others[-1]
    for name in ("substitute", "more time"):
        assert (await stage.play_until(ids[name])).ending.reason == "won"


@pytest.mark.parametrize("fixture", [FIXTURES / "format-4.sqlite"])
async def test_an_erased_card_stays_out_of_its_game(stage, ids):
    stored = await stage.load(ids["erased card"])
    assert stored.table.retired == (await stage.stores.decks.card_set(stored.card_set)).erased == ("a1",)
    assert (await stage.play_until(stored.id)).game.activities == ("a2",)


@pytest.mark.parametrize("fixture", [FIXTURES / f"format-{number}.sqlite" for number in (1, 2, 3, 4)])
async def test_games_from_before_there_were_series_have_their_scores(stage, ids):
    finished, rematch = await stage.load(ids["finished"]), await stage.load(ids["lobby"])
    winner = finished.user_of(finished.table.holders[finished.table.ending.winner])
    assert rematch.series == finished.series == finished.id
    assert (await stage.stores.scores.of_series(finished)).streak == 1
    month = await stage.stores.scores.of_month(GUILD, month_of(stage.now))
    assert [score.user_id for score in month if score.wins] == [winner]
    assert (await stage.stores.scores.of_person(GUILD, winner))["answers"] > 0


async def test_an_upgrade_takes_up_the_games_and_digests_that_had_nothing_due(tmp_path):
    """A game with no limit had nothing due after its reminders, nor had a person after one refused DM."""
    file = shutil.copyfile(FIXTURES / "format-4.sqlite", tmp_path / "released.sqlite")
    with closing(sqlite3.connect(file)) as old, old:
        [[game_id]] = old.execute("SELECT id FROM games WHERE channel_id = ?", [CHANNELS["move"]])
        old.executescript("UPDATE games SET due_at = NULL; UPDATE subscriptions SET due_at = NULL")
    async with backstage_at(f"sqlite:///{file}") as stage:
        due = await stage.stores.subscriptions.due(stage.now + timedelta(days=1), limit=100)
        assert {each.user_id for each in due if each.game_id == game_id} == {
            ANN.user_id,
            BO.user_id,
            OF_CHANNEL,
        }
        assert await stage.stores.games.last_up() == stage.now
        assert game_id in await stage.stores.games.with_something_due()
        table = (await stage.act(game_id, actions.Tick())).table
        assert (await stage.load(game_id)).due_at == table.due_at.timestamp() > stage.now.timestamp()


@pytest.mark.parametrize("fixture", [FIFTH])
async def test_a_series_its_encore_and_its_digest_are_kept(stage, ids):
    assert [name for name, rows in (await stage.rows()).items() if not rows] == []
    game_id, rematch = ids["series"], await stage.load(ids["regulars"])
    written = await stage.stores.posts.of_game(game_id)
    [encore] = [past for past in past_activities(await stage.stores.games.events(game_id)) if past.encore]
    assert written[encore.extras[0].post].text == "Encore"
    assert sum(post.hidden for post in written.values()) == 1
    assert "Late" in [post.text for post in written.values() if post.digested]
    sent = [each for id in (game_id, rematch.id) for each in await stage.stores.messages.of_game(id)]
    subjects = {each.contents.subject.kind: each.contents.subject for each in sent}
    assert (len(subjects["late-answers"].extras), subjects["digest"].news) == (2, "channel")
    assert subjects["lobby"].series == await stage.stores.scores.of_series(rematch)
    stage.now = rematch.table.nudge_at
    assert (await stage.act(rematch.id, actions.Start())).table.status == "playing"


@pytest.mark.parametrize("fixture", [FIFTH])
async def test_a_stopped_clock_computers_answers_and_a_moved_games_readers_are_kept(stage, ids):
    waiting = await stage.load(ids["waiting"])
    assert waiting.table.stopped_clock and (await stage.table(ids["together"])).setup.together
    assert "waits" in [
        getattr(row.notice, "news", None) for row in await stage.stores.outbox.owed(waiting.id)
    ]
    assert any(post.author < 0 for post in (await stage.stores.posts.of_game(ids["solo"])).values())
    assert [post.readers_of for post in (await stage.stores.posts.of_game(ids["moved"])).values()] == [
        CHANNEL - 1
    ]
    [away] = [seat.holder for seat in waiting.table.seats if seat.away]
    await stage.act(waiting.id, actions.ComeBack(), person_at(waiting, away))
    for name in ("waiting", "solo"):
        assert (await stage.play_until(ids[name])).ending.reason == "won"


async def test_a_game_of_the_release_gains_an_audience_from_its_next_activity(stage, ids):
    table = await stage.table(ids["perform"])
    assert table.open_activity is None
    await stage.step(ids["perform"])
    table = await stage.play_until(ids["perform"], Phase.PERFORM)
    stored = await stage.act(
        ids["perform"],
        actions.AnswerToo(table.open_activity.number, 2),
        EVE,
        posts=[Post(text="Hi")],
    )
    assert len(stored.table.open_activity.extras) == 1
    judged = await stage.table(ids["judge"])
    assert judged.performance.activity == judged.performance.post, "upgraded from format 1"


async def test_it_is_whole(stage, ids):
    tables = {name: await stage.table(game_id) for name, game_id in ids.items()}
    assert {name: (table.status, table.game and table.game.phase) for name, table in tables.items()} == {
        "lobby": ("lobby", None),
        "roll": ("playing", Phase.ROLL),
        "move": ("playing", Phase.MOVE),
        "perform": ("playing", Phase.PERFORM),
        "judge": ("playing", Phase.JUDGE),
        "finished": ("over", Phase.OVER),
        "walkover": ("over", Phase.ROLL),
        "paused": ("paused", Phase.MOVE),
        "lost": ("paused", Phase.MOVE),
        "away": ("playing", Phase.MOVE),
        "offer": ("playing", Phase.MOVE),
        "own deck": ("playing", Phase.PERFORM),
        "owing": ("playing", Phase.JUDGE),
    }
    assert tables["lost"].unreachable == "deleted"
    assert [seat.holder for seat in tables["away"].seats if seat.away] == [3]
    assert tables["offer"].offers == {3: "teal"}
    assert [
        name for name, rows in (await stage.rows()).items() if not rows and name not in LATER_TABLES
    ] == []

    owed = [row for game_id in ids.values() for row in await stage.stores.outbox.owed(game_id)]
    kinds = {"lobby", "story", "ask", "hand", "invitation", "results", "host-note"}
    assert {row.notice.kind for row in owed} == kinds

    own = await stage.stores.decks.card_set((await stage.load(ids["own deck"])).card_set)
    assert [own.texts[card] for card in own.activities] == ["Syng om rødgrød", "=1+1"]
    assert len((await stage.stores.decks.load(GUILD, "Vores")).activities) == 2

    for name, table in tables.items():
        position = Position({})
        for event in await stage.stores.games.events(ids[name]):
            position = position.after(event)
        assert position.pieces == table.position.pieces, name


async def test_every_game_can_be_finished(stage, ids):
    await stage.act(ids["lobby"], actions.Start(), ANN)
    await stage.act(ids["paused"], actions.Resume(), BO)
    await stage.act(ids["lost"], actions.Resume(), ANN)
    await stage.act(ids["offer"], actions.Accept(), EVE)
    for name in sorted(ids.keys() - {"finished", "walkover"}):
        assert (await stage.play_until(ids[name])).ending.reason == "won", name
    assert await stage.stores.games.open_in_server(GUILD) == []


async def test_the_finished_game_adds_up_to_the_same_standings(stage, ids):
    stored = await stage.load(ids["finished"])
    marks = recap.marks(await stage.stores.games.events(stored.id))
    standings = [
        (
            row.rank,
            stored.participants[row.seat.holder].name,
            row.seat.colour,
            row.home,
            row.average,
        )
        for row in recap.standings(stored.table, marks)
    ]
    assert standings == [
        (1, "Cy", "yellow", 3, 5.5),
        (2, "Bø 🎲", "teal", 1, 5.25),
        (3, "Ann", "red", 0, 6.0),
    ]


@pytest.fixture
def simcord_bot(own_settings, monkeypatch):
    monkeypatch.setenv("SPASMAGER_REQUESTS_PER_SECOND", "0")
    return create_bot()


def move_in(party, file):
    """Give a copy the simulated server's ids."""
    shutil.copyfile(FIXTURE, file)
    with closing(sqlite3.connect(file)) as connection, connection:
        for table in ("servers", "games", "card_sets", "decks", "deck_drafts", "seen_cards"):
            connection.execute(f"UPDATE {table} SET guild_id = ? WHERE guild_id", [party.guild.id])
        for person, member in {ANN: party.ann, BO: party.bo, CY: party.cy, EVE: party.eve}.items():
            for table in ("participants", "people"):
                connection.execute(
                    f"UPDATE {table} SET user_id = ? WHERE user_id = ?", [member.id, person.user_id]
                )
        connection.execute("UPDATE games SET channel_id = ?1, table_channel_id = ?1", [party.room.id])
    return file


async def test_its_owed_messages_reach_discord_and_their_buttons_work(simcord_env, ids, tmp_path):
    async with party_in(simcord_env) as party:
        stores = party.bot.stores
        await restore(move_in(party, tmp_path / "moved.sqlite"), stores.database)
        # The simulated day is long after the fixture's, and nothing is to fall due.
        await stores.database.change(update(games).values(due_at=None))
        await party.wait(minutes=5)
        assert [name for name, game_id in ids.items() if await stores.outbox.owed(game_id)] == ["lost"]
        said = party.said(party.room)
        assert any("Look!" in message.text for message in said)
        assert any("rematch" in message.actions for message in said)
        party.game_id = ids["owing"]
        before = await party.table()
        await party.step()
        assert (await party.table()).prompt > before.prompt
