"""Players who are not there: how they come to be away, and how the game goes on without them."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain

from bot.engine import game as rules
from bot.engine.game import Game, Phase
from bot.engine.strategy import best_move
from bot.table import turns
from bot.table.actions import GoAway, GoOnWithout
from bot.table.clock import PAUSE_LIFE, QuietHours
from bot.table.draft import Draft
from bot.table.events import AwayReason, PassedOver, Paused, StoodIn, WentAway
from bot.table.notices import Told
from bot.table.refusals import Refusal, Refused
from bot.table.state import Seat, Table

_LEAST_PATIENCE = timedelta(hours=12)
# By pace: how long the others wait for someone who has no deadline.
_LONGEST_WAIT = {"days": timedelta(hours=48), "live": timedelta(minutes=15)}


def go_away(draft: Draft, action: GoAway) -> None:
    """Step away of one's own accord. A performance that is posted already counts, and can win."""
    seat = draft.own_seat
    draft.require_started()
    if seat.away:
        raise Refused(Refusal.ALREADY_AWAY)
    if draft.table.waits_for(seat.holder):
        turns.take_posted_performance(draft, action.posted)
    if not draft.table.ending:
        send_away(draft, seat, "asked")


def go_on_without(draft: Draft, action: GoOnWithout) -> None:
    """Stop waiting for a player, as their deadline would. One who has posted their performance stays."""
    actor = draft.own_seat.holder
    turns.check_asked(draft.table, action.prompt)
    if not may_go_on_without(draft.table, actor, draft.context.now, draft.quiet_hours):
        raise Refused(Refusal.MUST_WAIT)
    if not turns.take_posted_performance(draft, action.posted):
        send_away(draft, draft.waiting_seat, "passed-over", by=actor)


def may_go_on_without(table: Table, who: int | None, now: datetime, quiet: QuietHours | None) -> bool:
    """Whether a player may stop waiting for the one who is waited for, and whose `quiet` hours these are."""
    seat, game, limit = table.seat_of(who), table.game, table.setup.limit
    if not (seat and game and table.clock) or seat.away or table.waits_for(who) or table.setup.pace == "live":
        return False
    patience = max(limit / 2, _LEAST_PATIENCE) if limit else _LONGEST_WAIT["days"]
    if table.clock.counted_to(now, quiet).used < patience or len(_others_there(table)) < 2:
        return False
    # It must gain nobody anything: neither another judge for oneself, nor a rival's win undone.
    return game.player != seat.colour and not _could_win(game)


def may_end_the_wait(table: Table, who: int | None, now: datetime, quiet: QuietHours | None) -> bool:
    """Whether a player has waited so long that they may offer the seat or stop the game, host or not."""
    if who not in _others_there(table):
        return False
    if table.clock and not table.setup.limit:
        return table.clock.counted_to(now, quiet).used >= _LONGEST_WAIT[table.setup.pace]
    if table.has_company or not table.closes_at:
        return False
    paused_at = table.closes_at - PAUSE_LIFE
    return now - paused_at >= _LONGEST_WAIT[table.setup.pace]


def require_host_or_long_wait(draft: Draft) -> None:
    table, context = draft.table, draft.context
    if not (table.game and may_end_the_wait(table, context.actor, context.now, draft.quiet_hours)):
        draft.require_host()


def wait_for_company(draft: Draft) -> None:
    """Pause a game in which somebody would race on alone, and tell them so."""
    draft.pause(Paused("all-away"))
    draft.table = replace(draft.table, nudge_at=draft.context.now + _LONGEST_WAIT[draft.table.setup.pace])
    for who in _others_there(draft.table):
        if who != draft.context.actor and draft.may_notify(f"waits {draft.table.prompt}", 1):
            draft.notices.append(Told(who, "waits"))


def tell_that_the_wait_can_end(draft: Draft) -> None:
    table, now = draft.table, draft.context.now
    draft.notices += [
        Told(who, "stuck", prompt=table.prompt)
        for who in _others_there(table)
        if may_end_the_wait(table, who, now, draft.quiet_hours)
    ]


def _others_there(table: Table) -> list[int]:
    """The people who are neither away nor waited for."""
    return [seat.holder for seat in table.humans if not (seat.away or table.waits_for(seat.holder))]


def _could_win(game: Game) -> bool:
    """Whether the move that is waited for, or the grade of the performance that is, could win the game."""
    if game.phase is Phase.PERFORM:
        # Any card of the deck, or the answer would tell what the judge holds.
        return any(game.wins(game.grade_move(card)) for card in chain(game.grades, *game.hands.values()))
    return any(map(game.wins, game.options.moves))


def judge_at(table: Table) -> str:
    """The colour that judges this turn: the next player who is there. A running game always has one."""
    assert table.game
    if table.game.phase is Phase.JUDGE and not table.seat_at(table.game.waiting_for).away:
        return table.game.waiting_for
    return next(colour for colour in table.game.others if not table.seat_at(colour).away)


def send_away(draft: Draft, seat: Seat, reason: AwayReason, by: int | None = None) -> None:
    """Hand a seat to a stand-in, and tell its player how to come back, unless they cannot see the game."""
    draft.record(WentAway(seat.holder, reason, by=by))
    draft.change_seat(seat.colour, away=True)
    if seat.colour == draft.game.waiting_for:
        draft.table = replace(draft.table, clock=None, stopped_clock=None)
    if reason in ("missed", "passed-over"):
        draft.notices.append(Told(seat.holder, "away"))
    elif reason == "asked" and draft.may_notify(f"away {seat.holder} {draft.table.prompt}", 1):
        draft.notices.append(Told(seat.holder, "away", silent=True))


def stand_in(draft: Draft) -> None:
    """Take the next step for an away player. It moves their pieces, but never performs, judges or wins."""
    game, seat = draft.game, draft.waiting_seat
    match game.phase:
        case Phase.ROLL:
            turns.roll(draft)
        case Phase.MOVE:
            draft.record(StoodIn(seat.holder))
            move = best_move(game)
            has_answer = seat.rehearsal is not None
            draft.take(
                rules.pass_turn(game) if game.wins(move) else rules.move(game, move.piece, draws=has_answer)
            )
        case Phase.PERFORM:
            draft.record(PassedOver(seat.holder, game.activities[0]))
            draft.reveal()
            draft.take(rules.drop_activity(game))
        case Phase.JUDGE:
            draft.take(rules.judge_instead(game, judge_at(draft.table)))
