"""From a notice in the outbox to its messages."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from bot.engine.game import Phase
from bot.table.events import Event, Offered
from bot.table.notices import Alert, Ask, Hand, HostNote, Invitation, Lobby, Notice, Results, Story
from bot.table.state import Table
from cogs.messages import board, hand, results, story
from cogs.messages.layout import Message, Style, button, link_button, pack, row, say
from cogs.messages.lobby import lobby
from cogs.messages.prompt import controls, pause_prompt, prompt
from cogs.messages.status import status
from cogs.messages.text import plain
from cogs.messages.voice import Voice


def dm_recipient(table: Table, notice: Notice) -> int | None:
    match notice:
        case Hand(to) if table.hand_of(to):
            return to
        case HostNote() if table.unreachable:
            return table.host
        case Ask(number, by_dm=True) if table.asks(number) and table.waiting_for:
            return table.waiting_for.holder
    return None


def posts_needed(table: Table, notice: Notice, events: Sequence[Event]) -> list[int]:
    match notice:
        case Story():
            return story.posts_in(notice)
        case Results():
            return results.posts_for_results(events)
        case Hand() | Ask(by_dm=True):
            return hand.posts_for_judge(table)
    return []


def in_dm(voice: Voice, notice: Notice, to: int) -> list[Message]:
    words = voice.words
    if isinstance(notice, HostNote):
        parts = [say(words("host-note", players=plain(voice.names(), 300), link=voice.link), status(voice))]
    elif isinstance(notice, Hand):
        # A judge's choice comes by its own DM.
        parts = [] if voice.table.is_judging(to) else [hand.hand(voice, to)]
    else:
        reminder = isinstance(notice, Ask) and notice.occasion == "reminder"
        parts = [say(words("lead-reminder")) if reminder else Message()]
        if voice.table.is_judging(to):
            parts.append(hand.hand(voice, to))
        else:
            parts += [
                _position(voice),
                prompt(voice, "none") + row(link_button(words("button-to-game"), voice.link)),
            ]
    return [replace(message, silent=voice.is_asleep(to)) for message in pack(parts)]


def in_channel(voice: Voice, notice: Notice, events: Sequence[Event], *, demo: bool) -> list[Message]:
    """Some get a push for every message, so one that calls nobody is silent while any player sleeps."""
    night = voice.table.game is not None and any(voice.is_asleep(seat.holder) for seat in voice.table.humans)
    messages = _public(voice, notice, events, demo)
    return [replace(message, silent=True) if night and not message.ping else message for message in messages]


def _public(voice: Voice, notice: Notice, events: Sequence[Event], demo: bool) -> list[Message]:
    match notice:
        case Lobby() if voice.table.status == "lobby":
            return [lobby(voice)]
        case Story():
            return story.tell(voice, notice)
        case Ask():
            return pack(_ask(voice, notice, demo))
        case Invitation(offer) if offer.who in voice.table.offers:
            return [_invitation(voice, offer)]
        case Results():
            return [results.results(voice, events)]
        case Lobby() | Invitation() | Hand() | HostNote():
            return []
    assert_never(notice)


def bare(voice: Voice, notice: Notice) -> list[Message]:
    """In place of a message that cannot be made or sent: no picture and nobody's text, but the buttons."""
    table, message = voice.table, say(voice.words("message-lost"))
    if isinstance(notice, Story | Ask) and table.asks(notice.prompt) and table.waiting_for:
        user_id = voice.record.user_of(table.waiting_for.holder)
        message += say(f"<@{user_id}>") + controls(voice)
        return [replace(message, ping=user_id, silent=voice.is_asleep(table.waiting_for.holder))]
    return [message]


def _ask(voice: Voice, ask: Ask, demo: bool) -> list[Message]:
    table, words = voice.table, voice.words
    if ask.occasion == "board" and table.status == "paused":
        return [_position(voice), say(status(voice)) + pause_prompt(voice)]
    if ask.occasion == "board" and table.status == "playing":
        return [_position(voice), prompt(voice, "none")]
    if not (table.asks(ask.prompt) and table.game):
        return []
    lead = words("lead-demo" if demo and ask.occasion == "turn" else f"lead-{ask.occasion}")
    alert: Alert = "none" if ask.occasion == "fresh" else "ping"
    position = _position(voice) if table.game.phase is Phase.MOVE else Message()
    message = position + prompt(voice, alert, lead=lead)
    return [replace(message, silent=message.silent or ask.occasion == "fresh")]


def _position(voice: Voice) -> Message:
    return board.board_picture(voice, voice.table.position) + board.position_in_words(
        voice, voice.table.position
    )


def _invitation(voice: Voice, offer: Offered) -> Message:
    words, user_id = voice.words, voice.record.user_of(offer.who)
    who = f"<@{user_id}>" if user_id else voice.person(offer.who)
    lines = [words("invitation", who=who, by=voice.person(offer.by), holder=voice.person(offer.holder))]
    if voice.table.setup.variant.has_hands:
        lines.append(f"-# {words('lobby-dms-2')}")
    accept = button(words("button-accept"), "accept", voice.record.id, style=Style.success)
    message = say(*lines) + row(accept, button(words("button-decline"), "decline", voice.record.id))
    return replace(message, ping=user_id, silent=voice.is_asleep(offer.who))
