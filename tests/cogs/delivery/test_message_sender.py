"""The messages of one row: progress, nonces, and refusals that cost only their own part."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
import pytest_asyncio
from cogs.delivery.rendering import render_context

from bot.client import DiscordFailure
from bot.storage.engines import DatabaseError
from bot.storage.outbox_store import Receipt
from bot.table.notices import Results
from cogs.delivery.lease_keeper import LeaseKeeper, LeaseLost
from cogs.delivery.message_sender import MessageSender, NoDm, is_the_messages_fault
from cogs.messages.layout import Message, Upload, button, classic, picture, row, say
from tests.cogs.delivery.direct_discord import LOCKED, OUTAGE, REFUSED
from tests.cogs.delivery.stage import SEND
from tests.support.backstage import ANN, BO

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def owed(stage):
    """A row under a lease. Each call is a new attempt at it, from what is stored."""
    await stage.owe(Results())
    hold = LeaseKeeper(stage.bot, await stage.claim(stage.id))
    stage.thread.messages.clear()

    async def attempt():
        [owed] = await stage.owed()
        render = await render_context(stage.bot, await stage.stored())
        return MessageSender(stage.bot, stage.discord_api, hold, owed, urgent=True), render

    async def in_thread(*messages, way="t", **more):
        posting, render = await attempt()
        return await posting.to_channel(render, stage.thread.id, messages, way, **more)

    async def by_dm(to, *messages):
        posting, render = await attempt()
        return await posting.to_person(render, to, messages)

    return SimpleNamespace(in_thread=in_thread, by_dm=by_dm, renew=hold.renew)


def texts(channel):
    return [message.text for message in channel.messages]


async def test_a_retry_skips_what_was_sent_even_when_discord_has_forgotten_the_nonces(stage, owed):
    stage.api.rest.deduplicate = False
    messages = replace(say("one"), prompt=90), Message(), say("two"), say("three"), Message()
    stage.api.on(SEND, OUTAGE, holding="three")
    with pytest.raises(DiscordFailure):
        await owed.in_thread(*messages)
    await owed.in_thread(*messages)
    assert texts(stage.thread) == ["one", "two", "three"]
    assert [request.urgent for request in stage.api.asked(SEND)] == [True, False, False, True]
    assert 90 in [copy.prompt for copy in await stage.stores.outbox.copies(stage.id)]
    # The last one is noted together with its row.
    assert (await stage.owed())[0].messages_sent == 3


async def test_a_message_keeps_its_nonce_and_shares_it_with_no_other(stage, owed):
    for _ in range(2):
        await owed.in_thread(say("one"), say("two"), skip=0)
        await owed.in_thread(say("elsewhere"), way="p", skip=0)
        await owed.by_dm(1, say("for Ann"))
        await owed.by_dm(2, say("for Bo"))
    assert texts(stage.thread) == ["one", "two", "elsewhere"] and stage.api.rest.repeats == 5
    assert (texts(stage.user(ANN).dm)[-1], texts(stage.user(BO).dm)[-1]) == ("for Ann", "for Bo")


async def test_the_receipt_has_all_that_must_be_remembered(stage, owed):
    receipt = await owed.in_thread(
        replace(say("x"), prompt=7, posts=(5,), laughs_heard={1: 2}, is_results=True)
    )
    assert receipt == Receipt(stage.thread.id, stage.thread.messages[0].id, 7, (5,), {1: 2}, True)
    assert await owed.in_thread(Message()) is None


async def test_a_refusal_costs_the_picture_first_then_the_words_and_never_the_buttons(stage, owed):
    message = say("rude") + picture(Upload("photo.png", b"pixels"), "alt") + row(button("Go", "roll", 1))
    rival = stage.make_slow(SEND)
    stage.api.on(SEND, REFUSED, holding="photo.png", times=-1)
    await owed.in_thread(message)
    stage.api.on(SEND, REFUSED, holding="rude", times=-1)
    await owed.renew()
    await owed.in_thread(message, way="p")
    without_picture, without_words = stage.thread.messages
    assert "rude" in without_picture.text and "picture" in without_picture.text and not without_picture.files
    assert "rude" not in without_words.text and not rival.won
    assert without_picture.custom_ids == without_words.custom_ids == ["spasmager:roll:1"]
    assert len({request.body["nonce"] for request in stage.api.asked(SEND)}) == 2


async def test_a_refused_message_goes_out_in_its_parts_and_a_retry_repeats_none(stage, owed):
    parts = [replace(classic(say(text)), prompt=90) for text in ("kind", "rude", "last")]
    messages = say("before"), replace(say("kind rude last"), if_refused=parts, silent=True)
    stage.api.on(SEND, REFUSED, holding="rude", times=-1)
    stage.api.on(SEND, OUTAGE, holding="last")
    with pytest.raises(DiscordFailure):
        await owed.in_thread(*messages)
    assert (await stage.owed())[0].messages_sent == 1
    receipt = await owed.in_thread(*messages)
    _, kind, rude, last = stage.thread.messages
    assert (kind.text, last.text, receipt.message_id) == ("kind", "last", last.id) and "rude" not in rude.text
    assert kind.silent and last.silent
    copies = await stage.stores.outbox.copies(stage.id)
    assert {copy.message_id for copy in copies if copy.prompt == 90} == {kind.id, rude.id, last.id}


async def test_a_dm_channel_is_remembered_until_discord_no_longer_knows_it(stage, owed):
    async def remembered():
        return (await stage.stored()).participants[1].dm_channel_id

    await owed.by_dm(2, say("hello"))
    assert [request.line for request in stage.api.asked()] == [
        f"POST /channels/{stage.user(BO).dm.id}/messages"
    ]
    dms, rival = stage.user(ANN).dm, stage.make_slow("POST *")
    for status, code, left in (
        (403, 50007, dms.id),
        (403, 50278, dms.id),
        (403, 40003, dms.id),
        (404, 10003, None),
    ):
        stage.api.on(SEND, (status, code))
        with pytest.raises(NoDm):
            await owed.by_dm(1, say("hello"))
        assert await remembered() == left
    assert await owed.by_dm(1, Message()) is None and await remembered() is None
    assert (await owed.by_dm(1, say("hello"))).channel_id == dms.id == await remembered()
    assert len(stage.api.asked(SEND)) == 6 and len(stage.api.asked("POST /users/@me/channels")) == 1
    assert not rival.won


async def test_a_forgotten_person_has_no_dms_but_an_outage_is_no_reason_to_give_up_on_them(stage, owed):
    stage.api.on(SEND, OUTAGE)
    with pytest.raises(DiscordFailure):
        await owed.by_dm(1, say("hello"))
    await stage.stores.people.erase(ANN.user_id)
    with pytest.raises(NoDm):
        await owed.by_dm(1, say("hello"))


@pytest.mark.parametrize("fault", [LOCKED, (400, 0), (400, 40003), (400, 50278), (400, 50007)])
async def test_a_message_is_not_cut_down_for_a_fault_that_is_not_its_own(stage, owed, fault):
    stage.api.on(SEND, fault)
    with pytest.raises(DiscordFailure):
        await owed.in_thread(say("hello"))


async def test_a_message_that_is_malformed_is_our_bug_and_one_that_is_blocked_is_not(
    stage, owed, logged_errors
):
    for way, (fault, errors) in enumerate(((REFUSED, 0), ((400, 50035), 1))):
        stage.api.on(SEND, fault)
        await owed.in_thread(say("hello"), way=str(way))
        assert len(logged_errors) == errors
    logged_errors.clear()
    assert is_the_messages_fault(KeyError())
    assert not is_the_messages_fault(LeaseLost()) and not is_the_messages_fault(DatabaseError("away"))
