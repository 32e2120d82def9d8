"""What the releases left lying in channels and in the outbox, after their databases have been migrated.

A fixture holds the ids of its messages, so Discord is given a message of the release's shape under each.
"""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.engine.game import Phase
from bot.storage.backups.copying import restore
from bot.storage.database import Database
from bot.table import actions
from tests.bot.storage.make_fixture import CHANNELS, FIXTURES
from tests.cogs.delivery.stage import Stage, laughs_on
from tests.support.backstage import BO
from tests.support.databases import BOTH_KINDS
from tests.support.loopback.world import V2, Message
from tests.support.real_delivery import admit
from tests.support.shared_databases import emptied_database

FIRST_RELEASE, SECOND_RELEASE = FIXTURES / "format-1.sqlite", FIXTURES / "format-3.sqlite"
# The first release's fixture was made without sending anything, so these are noted as that release did.
ANSWER, JUDGES_DM, PROMPT, DM_CHANNEL = range(1_380_000_000_000_000_001, 1_380_000_000_000_000_005)
AS_SENT = "As the release sent it"
BUTTONS = {"type": 1, "components": [{"type": 2, "style": 1, "label": "Tap", "custom_id": "spasmager:old"}]}
BOARD = {"type": 12, "items": [{"media": {"url": "https://example.com/board.png"}}]}


@pytest.fixture(params=BOTH_KINDS)
def upgraded(request, tmp_path):
    """Open a release's database, for the sake of one of its games."""
    url = emptied_database(request.param)

    @asynccontextmanager
    async def open_game(fixture, name):
        file = shutil.copyfile(fixture, tmp_path / "released.sqlite")
        with closing(sqlite3.connect(file)) as old, old:
            [[game_id]] = old.execute("SELECT id FROM games WHERE channel_id = ?", [CHANNELS[name]])
            if fixture == FIRST_RELEASE and name != "owing":
                note_as_sent(old, game_id, name)
            answers = old.execute(
                "SELECT number, channel_id, message_id, text FROM posts"
                " WHERE game_id = ? AND message_id ORDER BY message_id",
                [game_id],
            ).fetchall()
            copies = old.execute(
                "SELECT channel_id, message_id FROM copies WHERE game_id = ?", [game_id]
            ).fetchall()
        async with Database(url) as database:
            if database.file:
                shutil.copyfile(file, database.file)
            else:
                await restore(file, database)
        async with Database(url) as database:
            await database.migrate()
            async with Stage(database).connected() as stage:
                stage.id, is_v2 = game_id, fixture == FIRST_RELEASE
                admit(stage.discord, await stage.stored())
                posted = {post: lay(stage, *where, text, is_v2=is_v2) for post, *where, text in answers}
                prompts = [lay(stage, *where, AS_SENT, BUTTONS, is_v2=is_v2) for where in copies]
                yield stage, SimpleNamespace(answers=posted, prompts=prompts)

    return open_game


def note_as_sent(old, game_id, name):
    [[prompt, answer]] = old.execute(
        "SELECT json_extract(substr(state, 2), '$[0].prompt'), (SELECT min(number) FROM posts"
        " WHERE game_id = games.id) FROM games WHERE id = ?",
        [game_id],
    )
    old.execute(
        "UPDATE posts SET channel_id = ?, message_id = ? WHERE game_id = ? AND number = ?",
        [CHANNELS[name], ANSWER, game_id, answer],
    )
    old.execute("UPDATE people SET dm_channel_id = ? WHERE user_id = ?", [DM_CHANNEL, BO.user_id])
    where = (JUDGES_DM, DM_CHANNEL) if name == "judge" else (PROMPT, CHANNELS[name])
    old.execute(
        "INSERT INTO copies (game_id, message_id, channel_id, prompt) VALUES (?, ?, ?, ?)",
        [game_id, *where, prompt],
    )


def lay(stage, channel_id, message_id, text, *rows, is_v2):
    world = stage.discord
    message = Message(message_id, world.channels[channel_id], world.bot, text, list(rows))
    if is_v2:
        message.content, message.components, message.flags = "", [{"type": 10, "content": text}, *rows], V2
    return world.add_message(message)


def either_release(test):
    return pytest.mark.parametrize("fixture", [FIRST_RELEASE, SECOND_RELEASE], ids=["first", "second"])(test)


async def test_an_answer_of_the_second_release_is_laughed_at_and_then_withdrawn(upgraded):
    async with upgraded(SECOND_RELEASE, "away") as (stage, old):
        (post, answer), (_, other) = old.answers.items()
        words = answer.text
        await stage.laugh(post=post)
        await stage.publish()
        assert laughs_on(answer) == ["😂 1"] and words in answer.text and not other.edits
        await stage.withdraw(post)
        await stage.publish()
        assert words not in answer.text and not laughs_on(answer) and "An answer by" in other.text


async def test_an_answer_of_the_first_release_is_deleted_when_it_is_withdrawn(upgraded):
    async with upgraded(FIRST_RELEASE, "finished") as (stage, old):
        [(post, answer)] = old.answers.items()
        await stage.laugh(post=post)
        await stage.publish()
        assert answer.id in stage.discord.messages and not answer.edits
        await stage.withdraw(post)
        await stage.publish()
        assert answer.id not in stage.discord.messages


@either_release
@pytest.mark.parametrize("name", ["perform", "judge"])
async def test_a_prompt_or_a_judges_dm_keeps_its_buttons_until_it_is_answered(upgraded, fixture, name):
    async with upgraded(fixture, name) as (stage, old):
        [prompt] = old.prompts
        assert bool(prompt.channel.recipient) == (name == "judge")
        await stage.publish()
        assert prompt.custom_ids
        await stage.step(stage.id)
        assert await stage.publish() and not any(":old" in id or ":grade:" in id for id in prompt.custom_ids)
        await stage.play_until(stage.id)
        sent = await stage.publish()
        assert any(":rematch:" in id for message in sent for id in message.custom_ids)
        assert not await stage.owed() and not await stage.stale()


async def test_a_prompt_of_the_first_release_keeps_its_board(upgraded):
    async with upgraded(FIRST_RELEASE, "move") as (stage, old):
        [prompt] = old.prompts
        prompt.components.insert(1, BOARD)
        await stage.step(stage.id)
        assert await stage.publish() and BOARD in prompt.components and not prompt.edits
        assert not await stage.stale()


@either_release
@pytest.mark.parametrize("removal", [actions.Withdraw, actions.Hide])
async def test_a_removed_answer_leaves_the_judges_dm_and_the_judge_can_still_grade(
    upgraded, fixture, removal
):
    async with upgraded(fixture, "judge") as (stage, old):
        [dm], table = old.prompts, await stage.table(stage.id)
        assert table.game.phase is Phase.JUDGE
        await stage.act(stage.id, removal((table.performance.post,)))
        await stage.publish()
        await stage.sweep()
        standing = list(stage.discord.messages.values())
        assert dm not in standing or AS_SENT not in dm.text
        assert any(id.split(":")[1] in ("grade", "hand") for each in standing for id in each.custom_ids)


@either_release
async def test_what_was_queued_is_sent_once(upgraded, fixture):
    async with upgraded(fixture, "owing") as (stage, _):
        stage.now += timedelta(minutes=1)
        [answer] = [each for each in await stage.publish() if "Look!" in each.text and each.channel.guild]
        assert answer.files and laughs_on(answer) and not await stage.owed()
        assert not await stage.publish()
