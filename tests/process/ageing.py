"""Letting time pass for a real process, by moving the times in its database."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam, or_, select, update

from bot.reports.digest_times import A_DAY
from bot.storage import models
from bot.storage.game_store import Change
from bot.table.decide import Decision
from tests.process.harness import eventually, stores_at

STALE = select(models.messages.c.message_id).where(models.messages.c.stale_at.is_not(None))
_DIGESTS_IN_HAND = select(models.subscriptions).where(
    or_(models.subscriptions.c.due_at <= bindparam("now"), models.subscriptions.c.tries > 0)
)


async def rewrite_table(stores, stored, **changes):
    decision = Decision(replace(stored.table, **changes), (), ())
    assert await stores.games.save(stored, Change(decision, datetime.now(UTC)))


async def wait_for_half_a_day(stores, stored):
    clock = stored.table.clock
    await rewrite_table(stores, stored, clock=replace(clock, started=clock.started - timedelta(hours=12)))


async def shorten_the_lobbys_wait(stores, stored, seconds=0):
    await rewrite_table(stores, stored, nudge_at=datetime.now(UTC) + timedelta(seconds=seconds))


async def claims_on_digests(stores):
    """When the digests that a process has taken for itself come due again."""
    claimed = select(models.subscriptions.c.due_at).where(models.subscriptions.c.tries > 0)
    return [row.due_at for row in await stores.database.rows(claimed)]


async def make_digests_due(stores, dead_claims=()):
    """One that a living process is sending is left alone, or it would take this for another tap on Follow."""
    due_at, tries = models.subscriptions.c["due_at", "tries"]
    planned = update(models.subscriptions).where(
        due_at.is_not(None), or_(tries == 0, due_at.in_(dead_claims))
    )
    await stores.database.change(planned.values(due_at=datetime.now(UTC).timestamp()))


async def let_a_day_pass_for_digests(stores, dead_claims=()):
    sent_at = models.channel_digests.c.sent_at - A_DAY.total_seconds()
    await stores.database.change(update(models.channel_digests).values(sent_at=sent_at))
    await make_digests_due(stores, dead_claims)


async def digests_sent(stores):
    async def none_in_hand():
        return not await stores.database.rows(_DIGESTS_IN_HAND, {"now": datetime.now(UTC).timestamp()})

    await eventually(none_in_hand)


async def let_a_minute_pass_for_edits(url):
    """For so long an edit is left to the process that got the tap. Then wait for the sweep to make it."""

    async def all_edited():
        return not await stores.database.rows(STALE)

    async with stores_at(url) as stores:
        await stores.database.change(update(models.messages).values(stale_at=models.messages.c.stale_at - 60))
        await eventually(all_edited)
