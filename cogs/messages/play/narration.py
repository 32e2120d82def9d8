"""Each event in words."""

from typing import assert_never

from bot.engine import moves
from bot.engine.events import ActivityDrawn, Dealt, Graded, Moved, Passed, Rolled, Won
from bot.engine.moves import Move
from bot.table import events as table_events
from bot.table.events import Event
from bot.table.position import Position
from cogs.messages.context import EMOJI, RenderContext
from cogs.messages.text import plain, small

_ROOM_FOR_A_CARD = 300


def narrate(render: RenderContext, event: Event, board: Position | None) -> list[str]:
    """Tell an event in a line or so. `board` is the one that its turn left."""
    texts = render.texts
    match event:
        case Moved(colour, move):
            roll, to = len(move.path) - 1, render.place(move.to)
            arrow = int(bool(render.table.setup.board.arrow(move.origin)))
            return [
                texts(
                    "story-moved", who=render.player(colour), roll=roll, piece=move.piece, to=to, arrow=arrow
                )
            ]
        case Passed(colour, roll):
            assert board
            obstacles = moves.options(render.table.setup.board, board.pieces, colour, roll).obstacles
            too_high = all(why is moves.Obstacle.OVERSHOOT for _, why in obstacles)
            return [
                texts("story-too-high" if too_high else "story-passed", who=render.player(colour), roll=roll)
            ]
        case Graded(colour, _, grade, move):
            return [
                texts(
                    "story-graded-stays" if move.origin == move.to else "story-graded-briefly",
                    who=render.player(colour),
                    grade=grade.grade,
                    piece=move.piece,
                    to=render.place(move.to),
                )
            ]
        case ActivityDrawn() | Dealt() | Rolled() | Won():
            return []
    return _narrate_table(render, event)


def is_stopped(effect: str, move: Move) -> bool:
    """Whether something in the way keeps a piece from going as far as its grade says."""
    return isinstance(move.to, int) and len(move.path) - 1 < abs(int(effect))


def _narrate_table(render: RenderContext, event: table_events.TableEvent) -> list[str]:
    texts, person = render.texts, render.person
    match event:
        case table_events.Started(seats, first, claims):
            order = " → ".join(map(person, seats.values()))
            notes = [order, texts("story-bot-rolls")] if render.table.setup.pace == "days" else [order]
            notes += [texts("story-by-itself")] * event.by_itself + [texts("deck-lost")] * event.deck_lost
            return [
                texts("story-started"),
                texts("story-first", who=person(first), claims=claims),
                *map(small, notes),
            ]
        case table_events.Performed(who, card, how):
            activity = plain(render.activity(card, render.colour_of(who) or ""), _ROOM_FOR_A_CARD)
            return [f"🎭 {activity}", texts(f"story-{how}", who=person(who))]
        case table_events.WentAway(who, reason):
            return [texts(f"story-away-{reason}", who=person(who), by=person(event.by) if event.by else "")]
        case table_events.Left(who, colour, by):
            key = "story-left" if by == who else "story-removed"
            return [texts(key, who=f"{EMOJI[colour]} **{render.text_name(who)}**", by=person(by))]
        case table_events.TookSeat(who, _, holder):
            return [texts("story-took-seat", who=person(who), holder=person(holder))]
        case table_events.Paused(reason, by):
            return [texts(f"story-paused-{reason}", by=person(by) if by else "")]
        case table_events.Resumed(by):
            return [texts("story-resumed", by=person(by)) if by else texts("story-goes-on")]
        case table_events.Ended(reason, winner, by):
            key = (
                "story-ended-lobby"
                if reason == "expired" and not render.table.game
                else f"story-ended-{reason}"
            )
            return [texts(key, who=render.player(winner) if winner else "", by=person(by) if by else "")]
        case (
            table_events.Swapped()
            | table_events.CameBack()
            | table_events.PassedOver()
            | table_events.NewHost()
            | table_events.Declined()
        ):
            return [texts(f"story-{event.kind}", who=person(event.who))]
        case (
            table_events.Commented()
            | table_events.CardReplaced()
            | table_events.Offered()
            | table_events.Revealed()
            | table_events.AutoMoved()
            | table_events.StoodIn()
        ):
            return []
    assert_never(event)
