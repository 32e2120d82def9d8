"""No mark on a sent message is lost, whichever process makes it and whenever."""

import asyncio
import concurrent.futures
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy.util import await_only

from bot.engine.game import Phase
from bot.storage.outbox_store import Receipt
from bot.storage.records import Contents, Lease
from bot.table import actions
from bot.table.subjects import OlderMessage, Watch
from tests.support.backstage import ANN, CHANNEL, EVE, GUILD, sent_message
from tests.support.shared_databases import before_each_statement

SUBJECT = OlderMessage()


class Game:
    """A game that waits for a grade, and what a sender and an updater do to the record of its messages."""

    def __init__(self, stage, game_id, table):
        self.stage, self.id, self.messages = stage, game_id, stage.stores.messages
        self.post = table.performance.post

    async def rendered(self, fingerprint="as sent", message_id=1, **more):
        changes = (await self.stage.load(self.id)).changes
        details = {"fingerprint": fingerprint, "changes": changes, "counts": (self.post,)} | more
        return sent_message(SUBJECT, message_id, **details)

    async def record(self, sent):
        await self.stage.stores.outbox.mark(Lease(self.id), self.stage.now, 0, Receipt(sent))
        return sent

    async def laugh(self, process=None):
        await (process or self.stage).stores.posts.laugh(self.id, self.post, EVE.user_id, self.stage.now)

    async def stale(self):
        stale = await self.messages.stale(self.id, self.stage.now)
        return {sent.ref.message_id: sent.fingerprint for sent in stale}


@pytest.fixture
async def game(stage):
    game_id = await stage.start()
    return Game(stage, game_id, await stage.play_until(game_id, Phase.JUDGE))


CHANGES = {
    "laugh": lambda game, process: game.laugh(process),
    "move": lambda game, process: process.act(game.id, actions.Show(), ANN),
    "ending": lambda game, process: process.act(game.id, actions.Stop(), ANN),
    "withdrawal": lambda game, process: process.act(game.id, actions.Withdraw((game.post,))),
    "forget": lambda game, process: process.stores.people.erase(ANN.user_id, process.now),
    "lost link": lambda game, process: process.stores.posts.detach(game.id, 9, [game.post], process.now),
}


@pytest.mark.parametrize(
    ("change", "marked"),
    [
        ("laugh", {4}),
        ("move", {3}),
        ("ending", {2, 3}),
        ("withdrawal", {1, 2, 3, 4, 5}),
        ("forget", {1, 2, 3, 4, 5}),
        ("lost link", {1, 2, 3, 4, 5}),
    ],
)
async def test_a_change_marks_only_the_messages_that_it_can_outdate(stage, game, change, marked):
    for watch in (Watch.ERASURE, Watch.STATUS, Watch.EVERYTHING):
        await game.record(await game.rendered(message_id=int(watch), watches=watch, counts=()))
    await game.record(await game.rendered(message_id=4, watches=Watch.NOTHING))
    await game.record(
        await game.rendered(message_id=5, watches=Watch.NOTHING, counts=(-game.post, 10 * game.post))
    )
    assert await game.stale() == {}
    await CHANGES[change](game, stage)
    assert (await game.stale()).keys() == marked


async def test_a_message_is_recorded_only_while_it_can_change(game):
    fixed = await game.rendered("fixed", watches=Watch.NOTHING, counts=())
    await game.record(fixed)
    assert await game.messages.of_game(game.id) == []
    quoting = await game.record(
        replace(fixed, fingerprint="quoting", contents=Contents(SUBJECT, (game.post,)))
    )
    assert await game.messages.find(game.id, 1)
    assert await game.messages.save(game.id, [(quoting, fixed)])
    assert await game.messages.of_game(game.id) == []


@pytest.mark.parametrize("change", CHANGES)
async def test_a_change_during_a_send_leaves_the_message_to_be_edited(game, other, change):
    sent = await game.rendered()
    await CHANGES[change](game, other)
    await game.record(sent)
    assert await game.stale() == {1: "as sent"}


@pytest.mark.parametrize("change", CHANGES)
async def test_a_change_during_an_edit_leaves_the_message_to_be_edited_again(game, other, change):
    sent = await game.record(await game.rendered())
    await game.laugh()
    edited = await game.rendered("edited")
    await CHANGES[change](game, other)
    assert not await game.messages.save(game.id, [(sent, edited)])
    assert await game.stale() == {1: "edited"}
    assert await game.messages.save(game.id, [(edited, await game.rendered("again"))])
    assert await game.stale() == {}


async def test_a_laugh_in_the_middle_of_recording_an_edit_is_not_lost(stage, game, other):
    """The laugh gets its chance between the look at the game's count and the write that clears the mark."""
    sent = await game.record(await game.rendered())
    await game.laugh()
    edited, laughs = await game.rendered("edited"), []

    loop = asyncio.get_running_loop()

    def let_the_other_laugh(_connection, _cursor, statement, *_):
        if statement.startswith("UPDATE messages") and not laughs:
            laughs.append(asyncio.run_coroutine_threadsafe(game.laugh(other), loop))
            if stage.database.is_sqlite:
                concurrent.futures.wait(laughs, timeout=0.3)
            else:
                await_only(asyncio.wait([asyncio.wrap_future(laughs[0])], timeout=0.3))

    with before_each_statement(stage.database, let_the_other_laugh):
        await game.messages.save(game.id, [(sent, edited)])
    await asyncio.wrap_future(laughs[0])
    assert await game.stale() == {1: "edited"}


@pytest.mark.parametrize("newer_first", [False, True])
async def test_after_crossed_edits_nobody_knows_what_the_message_reads(game, other, newer_first):
    sent = await game.record(await game.rendered())
    older = await game.rendered("older")
    await game.laugh()
    edits = [older, await game.rendered("newer")]
    first, second = reversed(edits) if newer_first else edits
    await game.messages.save(game.id, [(sent, first)])
    assert not await other.stores.messages.save(game.id, [(sent, second)])
    assert await game.stale() == {1: ""}


async def test_an_edit_that_was_put_off_waits_through_play_but_not_through_a_withdrawal(stage, game):
    await game.record(await game.rendered())
    await game.laugh()
    await game.messages.put_off(game.id, CHANNEL, stage.now + timedelta(hours=6))
    for change in ("laugh", "move"):
        await CHANGES[change](game, stage)
    assert await game.stale() == {} and await game.messages.take_up(CHANNEL + 1, stage.now) == set()
    await CHANGES["withdrawal"](game, stage)
    assert await game.stale() == {1: "as sent"}


async def test_an_edit_of_a_game_that_has_been_erased_meanwhile_leaves_no_row(stage, game):
    sent, edited = await game.record(await game.rendered()), await game.rendered("edited")
    await stage.stores.servers.set_removed([GUILD], stage.now)
    await stage.stores.servers.erase_removed(stage.now + timedelta(days=30))
    await game.messages.save(game.id, [(sent, edited)])
    await game.messages.mark_unknown(game.id, sent)
    assert await game.messages.anywhere(1) == []
