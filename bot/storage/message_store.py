"""The sent messages that can still change, and which of them are out of date.

A change counts up `games.changes` and marks the messages that it may have outdated, in its own transaction.
Whoever records a rendering compares that count with the one that it was rendered at, so no mark is lost.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, select, update

from bot.storage import codec
from bot.storage.database import Database, upsert
from bot.storage.models import games, messages
from bot.storage.records import Contents, MessageRef, SentMessage
from bot.table.subjects import ThreadName, Watch

THREAD_NAME_ID = 0

_OF_GAME = messages.c.game_id == bindparam("game")
_THIS_ONE = _OF_GAME, messages.c.message_id == bindparam("message")
_MARK = update(messages).where(_OF_GAME).values(stale_at=bindparam("now"))
# Ordinary play leaves alone an edit that has been put off.
_MARK_UNMARKED = _MARK.where(messages.c.stale_at.is_(None))
_MARK_BY_CHANGE = {
    Watch.ERASURE: _MARK,
    Watch.STATUS: _MARK.where(messages.c.watches >= int(Watch.STATUS)),
    Watch.EVERYTHING: _MARK_UNMARKED.where(messages.c.watches == int(Watch.EVERYTHING)),
}
# A write, so that on either database it and a change take turns, whichever process makes that.
_CHANGES = (
    update(games)
    .where(games.c.id == bindparam("game"))
    .values(changes=games.c.changes)
    .returning(games.c.changes)
)
_UNCHANGED = *_THIS_ONE, messages.c.fingerprint == bindparam("earlier")
_UPDATE, _DELETE = update(messages).where(*_UNCHANGED), delete(messages).where(*_UNCHANGED)
_ONE = select(messages).where(*_THIS_ONE)
_STALE = (
    select(messages)
    .where(_OF_GAME, messages.c.stale_at <= bindparam("now"))
    .order_by(messages.c.watches.desc(), messages.c.message_id.desc())
)


def mark_stale(connection: Connection, game_id: int, watch: Watch, now: datetime) -> None:
    """Mark the messages that watch for such a change. An erasure marks them all."""
    connection.execute(_MARK_BY_CHANGE[watch], {"game": game_id, "now": now.timestamp()})


def mark_erasure(connection: Connection, game_id: int, now: datetime) -> None:
    """Mark all of a game's messages as stale, since a name or a card's text has been erased.

    Its version moves on too, so that a change which was decided before this does not bring that back.
    """
    moved_on = {"version": games.c.version + 1, "changes": games.c.changes + 1}
    connection.execute(update(games).filter_by(id=game_id).values(moved_on))
    mark_stale(connection, game_id, Watch.ERASURE, now)


def mark_counting(connection: Connection, game_id: int, post: int, now: datetime) -> None:
    counting = _MARK_UNMARKED.where(messages.c.counts.contains(_listed([post])))
    connection.execute(counting, {"game": game_id, "now": now.timestamp()})


def record_sent(connection: Connection, game_id: int, sent: SentMessage, changes: int | None = None) -> None:
    """Record a new message, unless it can never change. It is stale at once if the game has moved on.

    `changes` is the game's count, if this transaction has written the game's row and read that already.
    """
    if sent.can_change or not sent.fingerprint:
        changes = connection.scalar(_CHANGES, {"game": game_id}) if changes is None else changes
        is_latest = bool(sent.fingerprint) and sent.changes == changes
        upsert(connection, messages, [_new_row(game_id, sent, is_latest)])


def record_thread_name(connection: Connection, game_id: int, thread_id: int, name: ThreadName) -> None:
    """Keep a thread's name true for this game, in place of any earlier game in that thread."""
    earlier = select(games.c.id).where(games.c.table_channel_id == thread_id)
    connection.execute(
        delete(messages).where(messages.c.game_id.in_(earlier), messages.c.message_id == THREAD_NAME_ID)
    )
    sent = SentMessage(MessageRef(thread_id, THREAD_NAME_ID), Contents(name), watches=Watch.ERASURE)
    upsert(connection, messages, [_new_row(game_id, sent, is_latest=bool(name.players))])


class MessageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, game_id: int, message_id: int) -> SentMessage | None:
        rows = await self._database.rows(_ONE, {"game": game_id, "message": message_id})
        return _sent_message(rows[0]) if rows else None

    async def anywhere(self, message_id: int) -> list[tuple[int, SentMessage]]:
        """Find a message by its id alone, and return it with its game's id. Most ids are not ours."""
        rows = await self._database.rows(select(messages).filter_by(message_id=message_id))
        return [(row.game_id, _sent_message(row)) for row in rows]

    async def of_game(self, game_id: int, watching: Watch = Watch.NOTHING) -> list[SentMessage]:
        """A game's messages that watch for at least this much, the oldest first."""
        query = select(messages).where(messages.c.game_id == game_id, messages.c.watches >= int(watching))
        return [
            _sent_message(row) for row in await self._database.rows(query.order_by(messages.c.message_id))
        ]

    async def in_channel(self, game_id: int, channel_id: int) -> list[SentMessage]:
        query = select(messages).filter_by(game_id=game_id, channel_id=channel_id)
        return [_sent_message(row) for row in await self._database.rows(query)]

    async def stale(self, game_id: int, now: datetime) -> list[SentMessage]:
        """The messages to render again now: those that follow the play first, and then the newest."""
        rows = await self._database.rows(_STALE, {"game": game_id, "now": now.timestamp()})
        return [_sent_message(row) for row in rows]

    async def save(self, game_id: int, renderings: Sequence[tuple[SentMessage, SentMessage]]) -> bool:
        """Record edits, each as the message before and after. False if one is out of date already."""

        def write(connection: Connection) -> bool:
            changes, all_latest = connection.scalar(_CHANGES, {"game": game_id}), True
            for earlier, sent in renderings:
                keys = {"game": game_id, "message": sent.ref.message_id, "earlier": earlier.fingerprint}
                is_latest = sent.changes == changes
                if is_latest and not sent.can_change:
                    saved = connection.execute(_DELETE, keys).rowcount
                else:
                    saved = connection.execute(_UPDATE, keys | _values(sent, is_latest)).rowcount
                if changes is not None and not saved and sent.fingerprint != earlier.fingerprint:
                    # Two edits have crossed, and nobody knows which of them Discord took last.
                    _record_unknown(connection, game_id, sent)
                all_latest = all_latest and is_latest and bool(saved)
            return all_latest

        return await self._database.transaction(write)

    async def mark_unknown(self, game_id: int, sent: SentMessage) -> None:
        """Forget what a message shows, so that it is edited again. Use it when an edit got no answer."""

        def write(connection: Connection) -> None:
            if connection.scalar(_CHANGES, {"game": game_id}) is not None:
                _record_unknown(connection, game_id, sent)

        await self._database.transaction(write)

    async def mark_stale_as_unknown(self) -> None:
        """Forget what every stale message shows. The last process may have edited one and then died."""
        await self._update(messages.c.stale_at.is_not(None), fingerprint="")

    async def forget(self, game_id: int, message_id: int) -> None:
        await self._database.change(delete(messages).filter_by(game_id=game_id, message_id=message_id))

    async def forget_channel(self, game_id: int, channel_id: int) -> None:
        await self._database.change(delete(messages).filter_by(game_id=game_id, channel_id=channel_id))

    async def put_off(self, game_id: int, channel_id: int, until: datetime) -> None:
        """Postpone a game's edits in one channel, which is closed to the bot."""
        here = messages.c.game_id == game_id, messages.c.channel_id == channel_id
        await self._update(*here, messages.c.stale_at.is_not(None), stale_at=until.timestamp())

    async def put_off_one(self, game_id: int, message_id: int, until: datetime) -> None:
        this_one = messages.c.game_id == game_id, messages.c.message_id == message_id
        await self._update(*this_one, stale_at=until.timestamp())

    async def take_up(self, channel_id: int, now: datetime) -> set[int]:
        """Make the edits that were put off in a channel due. Returns their games."""
        later = messages.c.stale_at > now.timestamp(), messages.c.channel_id == channel_id
        game_ids = {
            row.game_id for row in await self._database.rows(select(messages.c.game_id).where(*later))
        }
        if game_ids:
            await self._update(*later, stale_at=now.timestamp())
        return game_ids

    async def games_stale_since(self, moment: datetime) -> set[int]:
        query = select(messages.c.game_id).where(messages.c.stale_at <= moment.timestamp())
        return {row.game_id for row in await self._database.rows(query)}

    async def _update(self, *conditions: ColumnElement[bool], **values: object) -> None:
        await self._database.change(update(messages).where(*conditions).values(values))


def _record_unknown(connection: Connection, game_id: int, sent: SentMessage) -> None:
    """Have a message edited whatever it shows. A subject that it has been given meanwhile stays."""
    keys = {"game": game_id, "message": sent.ref.message_id}
    if recorded := connection.execute(_ONE, keys).first():
        subject = _sent_message(recorded).contents.subject
        sent = replace(sent, contents=replace(sent.contents, subject=subject))
    upsert(connection, messages, [_new_row(game_id, replace(sent, fingerprint=""), is_latest=False)])


def _new_row(game_id: int, sent: SentMessage, is_latest: bool) -> dict[str, Any]:
    where = {"game_id": game_id, "message_id": sent.ref.message_id, "channel_id": sent.ref.channel_id}
    return where | _values(sent, is_latest)


def _values(sent: SentMessage, is_latest: bool) -> dict[str, Any]:
    return {
        "contents": codec.CONTENTS.dump(sent.contents),
        "fingerprint": sent.fingerprint,
        "watches": int(sent.watches),
        "counts": _listed(sent.counts),
        "stale_at": None if is_latest else 0,
    }


def _listed(posts: Sequence[int]) -> str:
    return f",{','.join(map(str, posts))},"


def _sent_message(row: Row[Any]) -> SentMessage:
    counts = tuple(int(post) for post in row.counts.split(",") if post)
    ref = MessageRef(row.channel_id, row.message_id)
    return SentMessage(ref, codec.CONTENTS.load(row.contents), row.fingerprint, Watch(row.watches), counts)
