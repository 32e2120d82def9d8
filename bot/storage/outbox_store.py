"""A game's owed messages, and the lease on sending them.

`games.send_at` is empty when nothing is owed. Otherwise it is when anyone may try: now, after a back-off,
or when the lease of the sender in `games.sender` runs out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from sqlalchemy import (
    Connection,
    bindparam,
    case,
    delete,
    func,
    literal,
    select,
    union_all,
    update,
)

from bot.storage import codec
from bot.storage.database import Database
from bot.storage.message_store import record_sent
from bot.storage.models import games, outbox, participants, posts
from bot.storage.records import Lease, OutboxRow, SentMessage
from bot.storage.subscription_store import (
    CHANNEL,
    Subscription,
    close_channels_day,
    plan_next,
    put_off_digest,
)
from bot.table.notices import Lobby

_GAME = games.c.id == bindparam("game")
_CLAIM = (
    update(games)
    .where(
        _GAME, games.c.send_at.is_not(None), games.c.sender.is_(None) | (games.c.send_at <= bindparam("now"))
    )
    # A lease that ran out was a try that died.
    .values(failures=games.c.failures + case((games.c.sender.is_(None), 0), else_=1))
    .returning(games.c.failures)
)
_HELD = update(games).where(_GAME, games.c.sender == bindparam("token"))
_RENEW = _HELD.returning(games.c.changes)
# The test is on the game's own row: PostgreSQL re-reads that after waiting for a writer, but no other.
_RELEASE = _RENEW.where(games.c.queued == bindparam("seen")).values(sender=None, send_at=None, failures=0)
_OWED = select(outbox).where(outbox.c.game_id == bindparam("game")).order_by(outbox.c.number)
_ROW = outbox.c.game_id == bindparam("game"), outbox.c.number == bindparam("row")
_ROW_DONE, _ROW_PROGRESS = delete(outbox).where(*_ROW), update(outbox).where(*_ROW)
_POSTED = (
    update(posts)
    .where(posts.c.game_id == bindparam("game"), posts.c.number.in_(bindparam("numbers", expanding=True)))
    .where(posts.c.channel_id.is_(None), ~posts.c.returned)
    .values(channel_id=bindparam("channel"), message_id=bindparam("message"))
)
_HEARD = update(participants).where(
    participants.c.game_id == bindparam("game"), participants.c.number == bindparam("who")
)
_WORK = union_all(
    select(games.c.id, literal("send")).where(games.c.send_at <= bindparam("now")),
    # Nothing falls due while a message is undelivered.
    select(games.c.id, literal("due")).where(games.c.due_at <= bindparam("now"), games.c.send_at.is_(None)),
)
_NEXT_WORK = select(
    *(
        select(func.min(column)).where(column > bindparam("now")).scalar_subquery()
        for column in games.c["send_at", "due_at"]
    )
)


@dataclass(frozen=True)
class Receipt:
    """A message that Discord took, and what to remember of it."""

    sent: SentMessage
    # The posts that it has shown to the server for the first time.
    posts: Sequence[int] = ()
    # By participant: the laughs that they have now been told of.
    laughs_heard: Mapping[int, int] = field(default_factory=dict)
    # Those of the posts whose picture it holds, and from which that can be read back.
    pictures: Sequence[int] = ()
    # Of a DM: its reader, and the time before which they get no digest.
    holds_digest: tuple[int, datetime] | None = None


class OutboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def work(self, now: datetime) -> tuple[list[int], list[int]]:
        """The games with messages to send, and those in which something has fallen due."""
        rows = await self._database.rows(_WORK, {"now": now.timestamp()})
        return [game for game, job in rows if job == "send"], [game for game, job in rows if job == "due"]

    async def next_work(self, now: datetime) -> datetime | None:
        [times] = await self._database.rows(_NEXT_WORK, {"now": now.timestamp()})
        return min((datetime.fromtimestamp(time, UTC) for time in times if time), default=None)

    async def claim(self, game_id: int, now: datetime, until: datetime) -> Lease | None:
        """Take the outbox, if anything is owed and nobody else is sending it."""
        lease = Lease(game_id)
        values = {
            "game": game_id,
            "now": now.timestamp(),
            "sender": lease.token,
            "send_at": until.timestamp(),
        }
        failures = await self._database.transaction(lambda connection: connection.scalar(_CLAIM, values))
        return None if failures is None else replace(lease, failures=failures)

    async def owed(self, game_id: int) -> list[OutboxRow]:
        return [
            OutboxRow(
                row.number,
                row.nonce,
                datetime.fromtimestamp(row.queued_at, UTC),
                row.messages_sent,
                codec.NOTICE.load(row.notice),
            )
            for row in await self._database.rows(_OWED, {"game": game_id})
        ]

    async def mark(
        self,
        lease: Lease,
        until: datetime,
        row: int,
        receipt: Receipt | None,
        messages_sent: int | None = None,
    ) -> bool:
        """Note a row as done, or as `messages_sent` messages along. Renews the lease, unless it is lost."""

        def write(connection: Connection) -> bool:
            changes = connection.scalar(_RENEW, lease.keys | {"send_at": until.timestamp()})
            _mark(connection, lease.game_id, changes, row, receipt, messages_sent)
            return changes is not None

        return await self._database.transaction(write)

    async def release(
        self, lease: Lease, queued: int, last: tuple[int, Receipt | None] | None = None
    ) -> bool:
        """Mark the `last` row, and give the outbox up. False if rows have come after the number `queued`."""

        def write(connection: Connection) -> bool:
            changes = connection.scalar(_RELEASE, lease.keys | {"seen": queued})
            if last:
                _mark(connection, lease.game_id, changes, *last)
            return changes is not None

        return await self._database.transaction(write)

    async def record_digest(
        self, told: Subscription, due_at: datetime | None, receipt: Receipt | None, *, told_of_end: bool
    ) -> None:
        """Remember a digest and when the next is due, in one write, so that no crash comes between them."""

        def write(connection: Connection) -> None:
            # The game's row first, as a change to the game takes them.
            if receipt:
                _record(connection, told.game_id, replace(receipt, holds_digest=None))
                shown = posts.c.game_id == told.game_id, posts.c.number.in_(receipt.sent.contents.words)
                connection.execute(update(posts).where(*shown).values(digested=True))
                if told.user_id == CHANNEL:
                    close_channels_day(connection, receipt.sent.ref.channel_id)
            plan_next(connection, told, due_at, told_of_end=told_of_end)

        await self._database.transaction(write)

    async def renew(self, lease: Lease, until: datetime) -> bool:
        return bool(await self._database.change(_HELD, lease.keys | {"send_at": until.timestamp()}))

    async def back_off(self, lease: Lease, until: datetime) -> None:
        values = {"sender": None, "send_at": until.timestamp(), "failures": lease.failures + 1}
        await self._database.change(_HELD, lease.keys | values)

    async def bring_forward(self, later_than: datetime, now: datetime) -> None:
        """Make leases and retries that lie this far off due. The machine's clock was ahead."""
        await self._database.change(
            update(games).where(games.c.send_at > later_than.timestamp()).values(send_at=now.timestamp())
        )


def _mark(
    connection: Connection,
    game_id: int,
    changes: int | None,
    row: int,
    receipt: Receipt | None,
    messages_sent: int | None = None,
) -> None:
    game = {"game": game_id}
    if messages_sent is None:
        connection.execute(_ROW_DONE, game | {"row": row})
    else:
        connection.execute(_ROW_PROGRESS, game | {"row": row, "messages_sent": messages_sent})
    if receipt:
        _record(connection, game_id, receipt, changes)


def _record(connection: Connection, game_id: int, receipt: Receipt, changes: int | None = None) -> None:
    game, sent = {"game": game_id}, receipt.sent
    record_sent(connection, game_id, sent, changes)
    if isinstance(sent.contents.subject, Lobby):
        connection.execute(update(games).where(_GAME), game | {"lobby_message_id": sent.ref.message_id})
    if receipt.posts:
        where = {"channel": sent.ref.channel_id, "message": sent.ref.message_id}
        connection.execute(_POSTED, game | where | {"numbers": list(receipt.posts)})
    if receipt.pictures:
        uploaded = posts.c.game_id == game_id, posts.c.number.in_(receipt.pictures), ~posts.c.returned
        connection.execute(update(posts).where(*uploaded).values(picture=None))
    if receipt.holds_digest:
        put_off_digest(connection, game_id, *receipt.holds_digest)
    for who, laughs in receipt.laughs_heard.items():
        connection.execute(_HEARD, game | {"who": who, "laughs_heard": laughs})
