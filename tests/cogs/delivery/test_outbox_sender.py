"""An outbox is emptied in order and once, whatever fails on the way."""

from datetime import timedelta

import pytest

from bot.storage.connecting.engines import DatabaseError
from bot.storage.records import MessageRef
from bot.table import actions
from bot.table.notices import Hand, HostNote
from cogs.discord_api.access import Rights
from tests.cogs.delivery.direct_discord import LOCKED, OUTAGE
from tests.cogs.delivery.stage import SECOND, SEND
from tests.support.backstage import ANN, BO, LEASE

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("claimed", [False, True])
async def test_rows_go_out_in_order_under_one_lease_and_only_the_first_message_is_urgent(stage, claimed):
    stored = await stage.answer(claiming=claimed)
    assert bool(stage.claimed) is claimed
    rival = stage.make_slow(SEND)
    rights = stage.rights()
    rights.note(stored, stage.performer.user_id, Rights(True, True, True))
    answer, dm = await stage.send(rights)
    assert (answer.channel, dm.channel) == (stage.thread, stage.user(stage.judge).dm)
    assert [request.urgent for request in stage.api.asked(SEND)] == [True, False]
    assert not stage.api.asked(f"GET */members/{stage.performer.user_id}")
    assert not rival.won and not (await stage.stored()).owes_messages and not await stage.owed()
    assert (await stage.post(stage.prompt)).message_id == answer.id
    *_, of_answer, of_dm = await stage.stores.messages.of_game(stage.id)
    assert (of_answer.ref.message_id, of_dm.ref) == (answer.id, MessageRef(dm.channel.id, dm.id))
    assert stage.dispatched == [("work_due", stored.table.due_at)]
    assert await stage.send() == []


@pytest.mark.parametrize("claimed", [False, True])
async def test_a_retry_goes_on_from_the_row_that_failed(stage, claimed):
    await stage.answer(claiming=claimed)
    dms = stage.user(stage.judge).dm
    stage.api.on(f"POST /channels/{dms.id}/messages", OUTAGE)
    assert [message.channel for message in await stage.send()] == [stage.thread]
    assert [message.channel for message in await stage.send()] == [dms]
    assert stage.api.rest.repeats == 0


async def test_a_taps_own_rows_go_out_without_reading_the_game_or_its_outbox_again(stage):
    await stage.answer(claiming=True)
    stage.stores.games.load = stage.stores.outbox.owed = None
    assert len(await stage.send()) == 2


async def test_a_row_that_is_queued_during_a_send_goes_out_too(stage):
    rival = stage.make_slow(SEND)
    stage.api.on(SEND, lambda: stage.owe(Hand(2)))
    await stage.do(actions.Show(), stage.performer, claiming=True)
    assert [message.channel for message in await stage.send()][-1].recipient == stage.user(BO)
    assert not rival.won and not await stage.owed() and stage.api.rest.repeats == 0


async def test_retries_wait_twice_as_long_each_time_up_to_four_minutes_and_a_success_forgets_them(stage):
    await stage.owe(Hand(1))
    stage.api.on(SEND, OUTAGE, times=9)
    for seconds in (2, 4, 8, 16, 32, 64, 128, 240, 240):
        assert await stage.send() == [] and await stage.waits() == seconds * SECOND
        assert stage.dispatched.pop() == ("work_due", stage.now + seconds * SECOND)
    assert len(await stage.send()) == 1
    await stage.owe(Hand(1))
    stage.api.on(SEND, OUTAGE)
    await stage.send()
    assert await stage.waits() == 2 * SECOND


async def test_a_second_sender_keeps_out_until_the_lease_has_run_out(stage):
    await stage.owe(Hand(1))
    await stage.claim(stage.id)
    stage.now += LEASE - SECOND
    assert await stage.send() == []
    stage.now += SECOND
    assert len(await stage.send()) == 1


@pytest.mark.parametrize("rows", [1, 2])
async def test_a_sender_that_has_lost_its_lease_notes_what_it_sent_and_stops(stage, rows):
    await stage.owe(*[Hand(1), Hand(2)][:rows])
    stage.api.on(SEND, stage.lose_lease)
    assert len(await stage.send()) == 1
    assert len(await stage.owed()) == rows - 1 and await stage.waits() == LEASE
    assert stage.dispatched == []


@pytest.mark.parametrize(("error", "wait"), [(DatabaseError("away"), LEASE), (KeyError(), 2 * SECOND)])
async def test_a_failure_of_the_database_or_our_own_is_tried_again(stage, error, wait, logged_errors):
    async def fail(_):
        raise error

    await stage.owe(Hand(1))
    stage.stores.decks.card_set = fail
    assert await stage.send() == [] and len(await stage.owed()) == 1
    assert await stage.waits() == wait and stage.dispatched == [("work_due", stage.now + wait)]
    assert bool(logged_errors) is isinstance(error, KeyError)
    logged_errors.clear()


async def test_a_lost_channel_holds_its_rows_back_but_not_the_note_or_a_hand(stage):
    await stage.answer()
    await stage.owe(Hand(2))
    stage.api.on(f"POST /channels/{stage.thread.id}/*", LOCKED, times=-1)
    sent = await stage.send()
    assert [message.channel.recipient for message in sent][-2:] == [stage.user(ANN), stage.user(stage.judge)]
    assert "paused" in sent[-1].text
    assert len(stage.api.asked(f"POST /channels/{stage.thread.id}/*")) == 1
    stored, left = await stage.stored(), [owed.notice for owed in await stage.owed()]
    assert stored.table.unreachable == "locked" and not stored.owes_messages
    assert left and not any(isinstance(notice, Hand | HostNote) for notice in left)


async def test_an_ending_that_reaches_nobody_is_kept_for_six_hours_and_a_picture_goes_back(stage):
    await stage.answer(picture=True)
    await stage.do(actions.Stop(), ANN)
    stage.api.on(SEND, (403, 50013), times=-1)
    assert await stage.send() == [] and await stage.waits() == timedelta(hours=6)
    assert [owed.notice.kind for owed in await stage.owed()] == ["results", "returned"]
    stage.api.heal()
    ending, returned = await stage.send()
    assert ending.channel is stage.thread and not await stage.owed()
    assert (
        returned.channel is stage.user(stage.performer).dm and returned.files and "My answer" in returned.text
    )
