"""The messages of one row: progress, nonces, and refusals that cost only their own part."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
import pytest_asyncio

from bot.client import DiscordFailure
from bot.storage.connecting.engines import DatabaseError
from bot.storage.records import MessageRef
from bot.table.notices import Hand, Results
from bot.table.subjects import Performance, Personal, Rematch, Watch
from cogs.delivery import notice_sender
from cogs.delivery.lease_keeper import LeaseKeeper, LeaseLost
from cogs.delivery.message_sender import MessageSender
from cogs.delivery.notice_sender import NoticeSender, NowhereToPost
from cogs.delivery.renderer import Renderer
from cogs.delivery.send_errors import is_the_messages_fault
from cogs.messages.context import RenderContext
from cogs.messages.destinations import Destination
from tests.cogs.delivery.direct_discord import LOCKED, OUTAGE, REFUSED
from tests.cogs.delivery.stage import SEND
from tests.support.backstage import ANN, BO, EVE

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(loop_scope="session")
async def owed(stage, monkeypatch):
    """A row under a lease. Each call is a new attempt at it, from what is stored."""
    await stage.owe(Results())
    keeper = LeaseKeeper(stage.bot, await stage.claim(stage.id))
    stage.thread.messages.clear()
    monkeypatch.setattr(RenderContext, "name", lambda _, who: f"Host{who}")

    async def attempt(destination, **changes):
        monkeypatch.setattr(notice_sender, "destinations", lambda *_: [destination])
        row, *_ = await stage.owed()
        renderer = await Renderer.load(stage.bot, stage.discord_api, await stage.stored(), stage.rights())
        sender = MessageSender(urgent=True, renew_lease=keeper.renew)
        return await NoticeSender(renderer, sender, keeper, replace(row, **changes)).send()

    async def in_thread(*subjects, **changes):
        return await attempt(Destination("game", subjects), **changes)

    async def by_dm(to):
        return await attempt(Destination("dm", [Personal(Hand(to), to)]))

    return SimpleNamespace(in_thread=in_thread, by_dm=by_dm, renew=keeper.renew)


def naming(name):
    """A subject whose message holds a name such as Host1."""
    return Rematch(int(name[-1]), ())


def names(channel):
    return [re.search(r"Host\d", message.text)[0] for message in channel.messages]


async def performance(stage, text="My answer", **more):
    table = (await stage.answer(text, **more)).table
    return Performance(table.performance, table.game.player)


async def test_a_retry_skips_what_was_sent_even_when_discord_has_forgotten_the_nonces(stage, owed):
    stage.api.rest.deduplicate = False
    subjects = naming("Host1"), None, naming("Host2"), naming("Host3"), None
    stage.api.on(SEND, OUTAGE, holding="Host3")
    with pytest.raises(DiscordFailure):
        await owed.in_thread(*subjects)
    await owed.in_thread(*subjects)
    assert names(stage.thread) == ["Host1", "Host2", "Host3"]
    # The last one is noted together with its row.
    assert (await stage.owed())[0].messages_sent == 3


async def test_a_message_keeps_its_nonce_and_shares_it_with_no_other(stage, owed):
    dms = stage.user(ANN).dm.messages, stage.user(BO).dm.messages
    before = [len(messages) for messages in dms]
    for _ in range(2):
        await owed.in_thread(naming("Host1"), naming("Host2"), messages_sent=0)
        await owed.in_thread(naming("Host3"), nonce="other", messages_sent=0)
        await owed.by_dm(1)
        await owed.by_dm(2)
    assert names(stage.thread) == ["Host1", "Host2", "Host3"] and stage.api.rest.repeats == 5
    assert [len(messages) - 1 for messages in dms] == before


async def test_the_receipt_has_all_that_must_be_remembered(stage, owed):
    subject = await performance(stage, picture=True)
    receipt = await owed.in_thread(subject)
    sent, post = receipt.sent, subject.performed.post
    assert sent.ref == MessageRef(stage.thread.id, stage.thread.messages[0].id) and receipt.posts == [post]
    assert (sent.contents.subject, sent.contents.words, sent.contents.files) == (
        subject,
        (post,),
        ("photo.png",),
    )
    assert (sent.watches, sent.counts, sent.changes) == (
        Watch.EVERYTHING,
        (post,),
        (await stage.stored()).changes,
    )
    assert await owed.in_thread(None) is None


async def test_a_refusal_costs_the_picture_first_then_the_words_and_never_the_buttons(stage, owed):
    subject = await performance(stage, "rude", picture=True)
    rival = stage.make_slow(SEND)
    stage.api.on(SEND, REFUSED, holding="photo.png", times=-1)
    await owed.in_thread(subject)
    stage.api.on(SEND, REFUSED, holding="rude", times=-1)
    await owed.renew()
    await owed.in_thread(subject, nonce="other")
    without_picture, without_words = stage.thread.messages
    assert "rude" in without_picture.text and "picture" in without_picture.text and not without_picture.files
    assert "rude" not in without_words.text and not rival.won
    assert all(any(":metoo:" in id for id in message.custom_ids) for message in stage.thread.messages)
    assert len({request.body["nonce"] for request in stage.api.asked(SEND)}) == 2


async def test_one_refused_answer_costs_no_other_in_its_message_and_goes_back_once(stage):
    await stage.answer_too(stage.third, "Quite kind")
    await stage.answer_too(EVE, "Quite rude")
    await stage.answer()
    await stage.step(stage.id)
    in_thread = f"POST /channels/{stage.thread.id}/messages"
    stage.api.on(in_thread, REFUSED, holding="Quite rude", times=-1)
    stage.api.on(in_thread, OUTAGE, holding="board-1.png")
    sent = await stage.publish() + await stage.publish()
    assert [message.channel for message in sent if "Quite kind" in message.text] == [stage.thread]
    assert [message.channel for message in sent if "Quite rude" in message.text] == [stage.user(EVE).dm]


async def test_a_dm_channel_is_remembered_and_opened_anew_when_discord_no_longer_knows_it(stage, owed):
    async def remembered():
        return (await stage.stored()).participants[1].dm_channel_id

    await owed.by_dm(2)
    assert [request.line for request in stage.api.asked()] == [
        f"POST /channels/{stage.user(BO).dm.id}/messages"
    ]
    dms, rival = stage.user(ANN).dm, stage.make_slow("POST *")
    for code in (50007, 50278):
        stage.api.on(SEND, (403, code))
        with pytest.raises(NowhereToPost):
            await owed.by_dm(1)
        assert await remembered() == dms.id
        await owed.renew()
    assert not stage.api.asked("POST /users/@me/channels")
    stage.api.on(SEND, (404, 10003))
    assert (await owed.by_dm(1)).sent.ref.channel_id == dms.id == await remembered()
    assert len(stage.api.asked(SEND)) == 5 and len(stage.api.asked("POST /users/@me/channels")) == 1
    assert not rival.won


async def test_a_forgotten_person_has_no_dms_but_an_outage_is_no_reason_to_give_up_on_them(stage, owed):
    stage.api.on(SEND, OUTAGE)
    with pytest.raises(DiscordFailure):
        await owed.by_dm(1)
    await stage.stores.people.erase(ANN.user_id, stage.now)
    with pytest.raises(NowhereToPost):
        await owed.by_dm(1)


@pytest.mark.parametrize("fault", [LOCKED, (400, 0), (400, 40003), (400, 50278), (400, 50007)])
async def test_a_message_is_not_cut_down_for_a_fault_that_is_not_its_own(stage, owed, fault):
    stage.api.on(SEND, fault)
    with pytest.raises(DiscordFailure):
        await owed.in_thread(naming("Host1"))


async def test_a_message_that_is_malformed_is_our_bug_and_one_that_is_blocked_is_not(
    stage, owed, logged_errors
):
    for number, (fault, errors) in enumerate(((REFUSED, 0), ((400, 50035), 1))):
        stage.api.on(SEND, fault)
        await owed.in_thread(naming("Host1"), nonce=str(number))
        assert len(logged_errors) == errors
    logged_errors.clear()
    assert is_the_messages_fault(KeyError())
    assert not is_the_messages_fault(LeaseLost()) and not is_the_messages_fault(DatabaseError("away"))
