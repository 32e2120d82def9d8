"""Which messages a decision owes, who is called by them, and which sent messages it outdates."""

from dataclasses import replace

from bot.engine.events import Dealt
from bot.engine.game import Phase
from bot.table.draft import Draft
from bot.table.events import Event, Offered, Revealed
from bot.table.notices import AddToThread, Alert, Announcement, Ask, Notice, Results, Returned, Story, Told
from bot.table.position import walk
from bot.table.state import Table
from bot.table.subjects import Watch

# A pause and a resume call the same person to the same prompt again.
_CALLS_AGAIN = 2


def owed(before: Table, draft: Draft) -> list[Notice]:
    """The telling of the events, and the draft's own notices around it, in the order of sending."""
    after, called = draft.table, _is_called(before, draft.table)
    judge_called = called and draft.game.phase is Phase.JUDGE
    enough = (
        called
        and after.prompt == before.prompt
        and not draft.may_notify(f"prompt {after.prompt}", _CALLS_AGAIN)
    )
    notices: list[Notice] = [notice for notice in draft.notices if isinstance(notice, AddToThread)]
    if public := tuple(filter(_is_told, draft.events)):
        alert = _alert(before, draft) if called and not (judge_called or enough) else "none"
        story = Story(public, after.holders, before.position, after.position, after.prompt, alert)
        notices.append(replace(story, judge_by_dm=judge_called and not enough))
    notices += [notice for notice in draft.notices if not isinstance(notice, AddToThread | Returned | Told)]
    if judge_called and not enough:
        notices.append(Ask(after.prompt, "turn", by_dm=True))
    if after.ending and after.game and not before.ending:
        # Someone who has tried it alone need not have the result told to the whole server.
        notices += [Results(), Announcement()] if after.ending.winner and not after.is_solo else [Results()]
    notices += [notice for notice in draft.notices if isinstance(notice, Told | Returned)]
    return [_as_latest_copy(draft, notice) for notice in notices]


def outdated(before: Table, after: Table) -> Watch:
    """How large a change was. Sent messages that watch for this, or for less, may no longer be true."""

    def status(table: Table) -> object:
        away = {seat.holder for seat in table.seats if seat.away}
        return table.status, table.unreachable, table.replayed, table.host, table.holders, away

    # Whoever takes a seat in a game under way gets its colour wherever they are named.
    if before.game and (after.holders.items() - before.holders.items() or before.is_solo != after.is_solo):
        return Watch.ERASURE
    return Watch.EVERYTHING if status(before) == status(after) else Watch.STATUS


def _is_told(event: Event) -> bool:
    """Hands stay out of the channel, an offer has a message of its own, and the ending has the encore."""
    return not (isinstance(event, Dealt | Offered) or (isinstance(event, Revealed) and event.encore))


def _as_latest_copy(draft: Draft, notice: Notice) -> Notice:
    """Number a notice that puts the prompt, so that it takes over from the one before it in its place."""
    if isinstance(notice, Ask) and notice.by_dm:
        draft.table = replace(draft.table, dm_copy=draft.table.dm_copy + 1)
        to, judging = draft.waiting_seat.holder, draft.game.phase is Phase.JUDGE
        return replace(notice, copy=draft.table.dm_copy, to=to, judging=judging)
    if isinstance(notice, Ask) or (isinstance(notice, Story) and not notice.has_late_answer):
        draft.table = replace(draft.table, thread_copy=draft.table.thread_copy + 1)
        return replace(notice, copy=draft.table.thread_copy)
    return notice


def _is_called(before: Table, after: Table) -> bool:
    return after.clock is not None and (before.clock is None or after.prompt != before.prompt)


def _alert(before: Table, draft: Draft) -> Alert:
    """How a story calls its player. Whoever has just tapped, and is still on that turn, gets no ping."""
    actor = draft.context.actor
    turn_ended = any(ends_turn for _, _, ends_turn in walk(before.position, draft.events))
    if turn_ended or not (before.waits_for(actor) and draft.table.waits_for(actor)):
        return "ping"
    # In a slow game the mention leaves a badge on the thread for whoever puts the phone down.
    return "silent" if before.setup.pace == "days" else "none"
