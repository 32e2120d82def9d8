"""Each event in words."""

from typing import assert_never

from bot.engine import moves
from bot.engine.events import ActivityDrawn, Dealt, Graded, Moved, Passed, Rolled, Won
from bot.table import events as table_events
from bot.table.events import Event
from bot.table.position import Position
from cogs.messages.layout import Message, card
from cogs.messages.prompt import reasons
from cogs.messages.text import plain, quote, small
from cogs.messages.voice import EMOJI, GOLD, Voice


def narrate(voice: Voice, event: Event, before: Position) -> list[str]:
    words = voice.words
    match event:
        case Moved(colour, move):
            roll = len(move.path) - 1
            options = moves.options(voice.table.setup.board, before.pieces, colour, roll)
            line = words(
                "story-moved", who=voice.player(colour), roll=roll, piece=move.piece, way=voice.way(move)
            )
            # A player who had a choice has seen the reasons with it.
            return [line, *map(small, reasons(voice, options) if len(options.moves) == 1 else ())]
        case Passed(colour, roll):
            options = moves.options(voice.table.setup.board, before.pieces, colour, roll)
            return [
                words("story-passed", who=voice.player(colour), roll=roll),
                *map(small, reasons(voice, options)),
            ]
        case ActivityDrawn(colour, activity):
            return [
                words("activity-heading", who=voice.player(colour)),
                quote(voice.cards.texts[activity]),
                "",
            ]
        case Graded(_, _, grade, move):
            return [voice.effect(grade.effect, move)]
        case Dealt() | Rolled() | Won():
            return []
    return _narrate_table(voice, event)


def grade_card(voice: Voice, graded: Graded, previous: Event | None) -> Message:
    """The card as it is read out, with the judge's comment. What it does is left to `narrate`."""
    words, key = voice.words, f"story-graded-{voice.table.setup.variant}"
    lines = [
        words(key, judge=voice.player(graded.judge), who=voice.player(graded.player)),
        f"## {words('grade-heading', grade=graded.card.grade)}",
        plain(voice.cards.texts[graded.card.id]),
    ]
    if isinstance(previous, table_events.Commented) and previous.post in voice.posts:
        lines += ["", words("story-comment"), quote(voice.posts[previous.post].text)]
    return card(*lines, colour=GOLD)


def _narrate_table(voice: Voice, event: table_events.TableEvent) -> list[str]:
    words, person = voice.words, voice.person
    match event:
        case table_events.Started(seats, first, claims):
            order = " → ".join(map(person, seats.values()))
            notes = [order, words("story-bot-rolls")] if voice.table.setup.pace == "days" else [order]
            return [
                words("story-started"),
                words("story-first", who=person(first), claims=claims),
                *map(small, notes),
            ]
        case table_events.Performed(who, _, how, post):
            where = voice.post_link(post) if how == "done" else None
            return [
                words("story-done-link", who=person(who), link=where)
                if where
                else words(f"story-{how}", who=person(who))
            ]
        case table_events.StoodIn(who, at_deadline):
            line = words("story-stood-in-deadline" if at_deadline else "story-stood-in", who=person(who))
            return [line if at_deadline else small(line)]
        case table_events.WentAway(who, reason):
            return [words(f"story-away-{reason}", who=person(who))]
        case table_events.Left(who, colour, by):
            key = "story-left" if by == who else "story-removed"
            return [words(key, who=f"{EMOJI[colour]} {person(who)}", by=person(by))]
        case table_events.TookSeat(who, _, holder):
            return [words("story-took-seat", who=person(who), holder=person(holder))]
        case table_events.Paused(reason, by):
            return [words(f"story-paused-{reason}", by=person(by) if by else "")]
        case table_events.Resumed(by):
            return [words("story-resumed", by=person(by))]
        case table_events.Ended(reason, winner, by):
            key = (
                "story-ended-lobby"
                if reason == "expired" and not voice.table.game
                else f"story-ended-{reason}"
            )
            return [words(key, who=voice.player(winner) if winner else "", by=person(by) if by else "")]
        case (
            table_events.Swapped()
            | table_events.CameBack()
            | table_events.NewHost()
            | table_events.Declined()
        ):
            return [words(f"story-{event.kind}", who=person(event.who))]
        case table_events.Commented() | table_events.Offered():
            return []
    assert_never(event)
