"""From a notice in the outbox to its messages."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from bot.engine.game import Phase
from bot.reports.history import past_activities, posts_of
from bot.table.events import Event
from bot.table.notices import (
    AddToThread,
    Alert,
    Announcement,
    Ask,
    Digest,
    Hand,
    HostNote,
    Invitation,
    Lobby,
    Notice,
    Nudge,
    Recount,
    RematchCall,
    Results,
    Story,
)
from bot.table.secrets import secret_posts
from bot.table.state import Table
from cogs.messages import board, hand, looking_back, results, story
from cogs.messages.context import Voice
from cogs.messages.layout import Message, Style, button, link_button, row, say
from cogs.messages.lobby import lobby
from cogs.messages.notifications import calling, calling_all, headline
from cogs.messages.prompt import controls, pause_prompt, prompt
from cogs.messages.status import status
from cogs.messages.text import link, small, timestamp


def dm_recipient(table: Table, notice: Notice) -> int | None:
    match notice:
        case Hand(to) if table.hand_of(to):
            return to
        case Digest(to) if table.status == "playing":
            return to
        case HostNote() if table.unreachable:
            return table.host
        case Nudge() if table.status == "lobby":
            return table.host
        case Ask(number, by_dm=True) if table.asks(number) and table.waiting_for:
            return table.waiting_for.holder
    return None


def needs_events(notice: Notice) -> bool:
    return isinstance(notice, Results | Digest)


def posts_needed(table: Table, notice: Notice, events: Sequence[Event]) -> list[int]:
    match notice:
        case Story():
            return story.posts_in(notice) + secret_on_the_table(table)
        case Results():
            return results.posts_for_results(events)
        case Digest(_, since):
            return posts_of(past_activities(events, since))
        case Ask(by_dm=True):
            return hand.posts_for_judge(table) + secret_on_the_table(table)
        case Ask():
            return secret_on_the_table(table)
    return []


def secret_on_the_table(table: Table) -> list[int]:
    return secret_posts([table.open_activity.card] if table.open_activity else [])


def in_dm(voice: Voice, notice: Notice, to: int, events: Sequence[Event] = ()) -> list[Message]:
    table, way_back = voice.table, row(link_button(voice.words("button-to-game"), voice.link))
    match notice:
        case HostNote():
            return [host_note(voice, notice, to)]
        case Nudge():
            return [_nudge(voice, in_dm=True)]
        case Digest(_, since):
            return [looking_back.digest(voice, past_activities(events, since), to)]
        case Results():
            winner = table.ending and table.ending.winner
            return [
                calling(
                    voice,
                    to,
                    results.ending_headline(voice),
                    results.results(voice, events, in_dm=True) if winner else Message(),
                )
            ]
        case Hand() if table.is_judging(to):
            # A judge's choice comes by its own DM.
            return []
        case Hand():
            # It is the news that the game has begun, unless they began it or are being called to play.
            message = hand.hand(voice, to)
            return [replace(message, silent=message.silent or table.waits_for(to) or to == table.host)]
    reminder = isinstance(notice, Ask) and notice.occasion == "reminder"
    if table.is_judging(to):
        return [hand.hand(voice, to, reminder=reminder)]
    choosing = table.game is not None and table.game.phase is Phase.MOVE
    picture = board.board_picture(voice, table.position) if choosing else Message()
    return [prompt(voice, "ping", reminder=reminder, in_dm=True) + picture + way_back]


def in_channel(voice: Voice, notice: Notice, events: Sequence[Event], *, demo: bool) -> list[Message]:
    """Some get a push for every message in a thread, so one that calls nobody is silent."""
    return [
        replace(message, silent=message.silent or not message.pinged)
        for message in _public(voice, notice, events, demo)
    ]


def _public(voice: Voice, notice: Notice, events: Sequence[Event], demo: bool) -> list[Message]:
    in_lobby = voice.table.status == "lobby"
    match notice:
        case Lobby():
            return [lobby(voice)] if in_lobby else []
        case Nudge():
            return [_nudge(voice, in_dm=False)] if in_lobby else []
        case Story():
            return story.tell(voice, notice)
        case Ask():
            return _ask(voice, notice, demo)
        case Invitation(offer):
            return [_invitation(voice, notice)] if voice.table.offers.get(offer.who) == offer.colour else []
        case Results():
            return results.ending(voice, events)
        case Announcement():
            return [results.announcement(voice)]
        case Hand() | HostNote() | Digest() | RematchCall() | AddToThread() | Recount():
            # Delivery sends these elsewhere, or they are no messages.
            return []
    assert_never(notice)


def bare(voice: Voice, notice: Notice) -> list[Message]:
    """In place of messages that cannot be made: no picture and nobody's text, but the live buttons."""
    table, message = voice.table, Message()
    if isinstance(notice, Story | Ask) and table.asks(notice.prompt) and table.waiting_for:
        who = table.waiting_for.holder
        message = replace(controls(voice), ping=voice.record.user_of(who), silent=voice.is_asleep(who))
    elif isinstance(notice, Story | Ask) and table.status == "paused":
        message = pause_prompt(voice)
    elif isinstance(notice, Lobby) and table.status == "lobby":
        message = lobby(voice)
    elif isinstance(notice, Results) and table.position.winner:
        message = results.ending_buttons(voice)
    return [stripped(voice, message)]


def stripped(voice: Voice, message: Message) -> Message:
    """A message that Discord refuses, with nothing left but its buttons and its pings."""
    mentions = " ".join(f"<@{user_id}>" for user_id in message.pinged)
    first = [headline(voice, voice.words("news-lost", who=mentions))] if mentions else []
    rest = message.buttons_under("\n".join([*first, voice.words("message-lost")]))
    return replace(rest, ordinary=message.ordinary or bool(mentions), silent=message.silent or not mentions)


def host_note(voice: Voice, notice: HostNote, to: int | None) -> Message:
    """For one player's DM; or with None, for the channel above the thread."""
    news = voice.words("news-closed" if voice.table.ending else "news-no-channel", game=voice.title())
    rest = say(status(voice), small(f"{voice.title(to or 0)} · {voice.link}"))
    if to:
        return calling(voice, to, news, rest, silent=notice.silent)
    return calling(
        voice, voice.table.host, f"{voice.mention(voice.table.host)} {news}", rest, silent=notice.silent
    )


def rematch_call(earlier: Voice, host_name: str, host_id: int | None) -> list[Message]:
    others = (seat.holder for seat in earlier.table.humans if earlier.record.user_of(seat.holder) != host_id)
    return calling_all(
        earlier, others, earlier.words("news-rematch", who=host_name, game=earlier.title()), Message()
    )


def _nudge(voice: Voice, *, in_dm: bool) -> Message:
    words, record, host = voice.words, voice.record, voice.table.host
    who = voice.short_name(host) if in_dm else voice.mention(host)
    news = headline(
        voice, words("news-nudge", who=who, players=len(voice.table.seats)), host if in_dm else None
    )
    where = link(record.guild_id, record.channel_id, record.lobby_message_id)
    buttons = row(
        button(words("button-start"), "start", record.id, style=Style.primary),
        link_button(words("button-to-lobby"), where),
    )
    return calling(voice, host, news, buttons)


def _ask(voice: Voice, ask: Ask, demo: bool) -> list[Message]:
    table, words = voice.table, voice.words
    if ask.occasion == "board" and table.status == "paused":
        return [_position(voice), say(status(voice)) + pause_prompt(voice)]
    if ask.occasion == "board" and table.status == "playing":
        return [_position(voice), prompt(voice, "none")]
    if not (table.asks(ask.prompt) and table.game):
        return []
    lead = words.get("lead-demo" if demo and ask.occasion == "turn" else f"lead-{ask.occasion}")
    alert: Alert = "none" if ask.occasion == "fresh" else "ping"
    position = _position(voice) if table.game.phase is Phase.MOVE else Message()
    return [position, prompt(voice, alert, lead=lead, reminder=ask.occasion == "reminder")]


def _position(voice: Voice) -> Message:
    position = voice.table.position
    return board.position_in_words(voice, position) + board.board_picture(voice, position)


def _invitation(voice: Voice, notice: Invitation) -> Message:
    words, offer, game_id = voice.words, notice.offer, voice.record.id
    news = words(
        "news-invitation",
        who=voice.mention(offer.who),
        by=voice.short_name(offer.by),
        holder=voice.short_name(offer.holder),
    )
    terms = voice.table.offer_terms.get(offer.who)
    notes = [words("offer-lapses", when=timestamp(terms.lapses_at))] if terms else []
    rest = say(small(" ".join([*notes, words(f"lobby-dms-{voice.table.setup.variant}")])))
    rest += row(
        button(words("button-accept"), "accept", game_id, offer.colour, style=Style.success),
        button(words("button-decline"), "decline", game_id, offer.colour),
        button(words("button-unoffer"), "unoffer", game_id, offer.who, offer.colour),
    )
    return calling(voice, offer.who, headline(voice, news), rest, silent=notice.silent)
