import asyncio
from datetime import timedelta

from bot.storage.outbox_store import Receipt
from bot.table import actions
from bot.table.notices import Lobby
from tests.support.backstage import ANN, LEASE, sent_message

MOMENT = timedelta(seconds=1)


async def test_an_outbox_has_one_sender_at_a_time(stage, other):
    game_id = await stage.open()
    leases = await asyncio.gather(*(own.claim(game_id) for own in [stage, other] * 4))
    assert len([lease for lease in leases if lease]) == 1
    assert await other.stores.outbox.work(other.now) == ([], [])


async def test_an_empty_outbox_cannot_be_claimed(stage):
    game_id = await stage.open()
    assert [row.notice.kind for row in await stage.deliver(game_id)] == ["lobby"]
    assert await stage.claim(game_id) is None


async def test_a_lease_that_has_run_out_passes_on_and_its_old_holder_learns_so(stage, other):
    game_id, outbox = await stage.start(), stage.stores.outbox
    old = await stage.claim(game_id)
    other.now += LEASE - MOMENT
    assert await other.claim(game_id) is None
    other.now += MOMENT
    assert await other.stores.outbox.work(other.now) == ([game_id], [])
    new = await other.claim(game_id)

    first, *rest = await outbox.owed(game_id)
    assert not await outbox.renew(old, other.now + LEASE)
    assert not await outbox.mark(old, other.now + LEASE, first.number, None)
    assert not await outbox.release(old, (await stage.load(game_id)).queued)
    await outbox.back_off(old, other.now)
    # The message that the old holder did send is not sent again.
    assert await outbox.owed(game_id) == rest
    assert await other.stores.outbox.renew(new, other.now + LEASE)


async def test_each_message_sent_renews_the_lease_and_is_remembered(stage, other):
    game_id, outbox = await stage.open(), stage.stores.outbox
    lease = await stage.claim(game_id)
    sent = sent_message(Lobby(), 77)
    assert await outbox.mark(lease, stage.now + 2 * LEASE, 1, Receipt(sent), messages_sent=1)
    other.now += LEASE + MOMENT
    assert await other.claim(game_id) is None
    assert [row.messages_sent for row in await outbox.owed(game_id)] == [1]
    assert await stage.stores.messages.of_game(game_id) == [sent]
    assert (await stage.load(game_id)).lobby_message_id == 77


async def test_a_row_queued_during_a_lease_keeps_the_sender_at_work(stage, other):
    game_id, outbox = await stage.open(), stage.stores.outbox
    lease, seen = await stage.claim(game_id), await stage.load(game_id)
    await other.act(game_id, actions.Show(), ANN)
    assert await other.claim(game_id) is None
    assert not await outbox.release(lease, seen.queued)
    assert await outbox.release(lease, (await stage.load(game_id)).queued)


async def test_a_tap_takes_an_idle_outbox_in_its_own_write_and_leaves_a_busy_one(stage, other):
    game_id = await stage.start()
    await stage.deliver(game_id)
    until, outbox = stage.now + LEASE, stage.stores.outbox
    first, claim = await stage.games.act_and_claim(await stage.load(game_id), actions.Show(), ANN, until)
    assert claim.rows == await outbox.owed(game_id) and await other.claim(game_id) is None
    _, second = await other.games.act_and_claim(await other.load(game_id), actions.Show(), ANN, until)
    assert second is None and not await outbox.release(claim.lease, first.queued)


async def test_a_release_that_races_a_new_row_never_strands_it(stage, other):
    game_id, outbox = await stage.open(), stage.stores.outbox
    save = other.stores.games.save
    for _ in range(20):
        lease, seen, results = await stage.claim(game_id), await stage.load(game_id), []

        async def save_during_release(stored, change, claim, lease=lease, seen=seen, results=results):
            results += await asyncio.gather(save(stored, change, claim), outbox.release(lease, seen.queued))
            return results[0]

        other.stores.games.save = save_during_release
        await other.act(game_id, actions.Show(), ANN)
        # Either the sender still holds the outbox, or the sweep finds it at once.
        released = results[1]
        assert await outbox.work(stage.now) == ([game_id] if released else [], [])
        assert await outbox.renew(lease, stage.now) != released


async def test_a_failed_send_waits_for_the_sweep_and_is_counted(stage):
    game_id, outbox = await stage.open(), stage.stores.outbox
    await outbox.back_off(await stage.claim(game_id), stage.now + MOMENT)
    assert await outbox.work(stage.now) == ([], [])
    assert await outbox.work(stage.now + MOMENT) == ([game_id], [])
    assert (await stage.claim(game_id)).failures == 1


async def test_nothing_falls_due_while_a_message_is_owed(stage):
    game_id = await stage.start()
    before = await stage.table(game_id)
    stage.now = before.clock.deadline
    assert await stage.stores.outbox.work(stage.now) == ([game_id], [])
    assert (await stage.act(game_id, actions.Tick())).table == before
    await stage.deliver(game_id)
    # The prompt came late, so its clock starts now.
    due_at = (await stage.table(game_id)).due_at
    assert due_at > stage.now and await stage.stores.outbox.work(due_at) == ([], [game_id])
