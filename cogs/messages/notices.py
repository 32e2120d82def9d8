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
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, Style, button, link_button, row, say
from cogs.messages.lobby import lobby
from cogs.messages.notifications import headline, notification, notifications_for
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


def in_dm(render: RenderContext, notice: Notice, to: int, events: Sequence[Event] = ()) -> list[Message]:
    table, way_back = render.table, row(link_button(render.texts("button-to-game"), render.link))
    match notice:
        case HostNote():
            return [host_note(render, notice, to)]
        case Nudge():
            return [_nudge(render, in_dm=True)]
        case Digest(_, since):
            return [looking_back.digest(render, past_activities(events, since), to)]
        case Results():
            winner = table.ending and table.ending.winner
            return [
                notification(
                    render,
                    to,
                    results.ending_headline(render),
                    results.results(render, events, in_dm=True) if winner else Message(),
                )
            ]
        case Hand() if table.is_judging(to):
            # A judge's choice comes by its own DM.
            return []
        case Hand():
            # It is the news that the game has begun, unless they began it or are being called to play.
            message = hand.hand(render, to)
            return [replace(message, silent=message.silent or table.waits_for(to) or to == table.host)]
    reminder = isinstance(notice, Ask) and notice.occasion == "reminder"
    if table.is_judging(to):
        return [hand.hand(render, to, reminder=reminder)]
    choosing = table.game is not None and table.game.phase is Phase.MOVE
    picture = board.board_picture(render, table.position) if choosing else Message()
    return [prompt(render, "ping", reminder=reminder, in_dm=True) + picture + way_back]


def in_channel(
    render: RenderContext, notice: Notice, events: Sequence[Event], *, demo: bool
) -> list[Message]:
    """Some get a push for every message in a thread, so one that calls nobody is silent."""
    return [
        replace(message, silent=message.silent or not message.pinged)
        for message in _public(render, notice, events, demo)
    ]


def _public(render: RenderContext, notice: Notice, events: Sequence[Event], demo: bool) -> list[Message]:
    in_lobby = render.table.status == "lobby"
    match notice:
        case Lobby():
            return [lobby(render)] if in_lobby else []
        case Nudge():
            return [_nudge(render, in_dm=False)] if in_lobby else []
        case Story():
            return story.tell(render, notice)
        case Ask():
            return _ask(render, notice, demo)
        case Invitation(offer):
            return [_invitation(render, notice)] if render.table.offers.get(offer.who) == offer.colour else []
        case Results():
            return results.ending(render, events)
        case Announcement():
            return [results.announcement(render)]
        case Hand() | HostNote() | Digest() | RematchCall() | AddToThread() | Recount():
            # Delivery sends these elsewhere, or they are no messages.
            return []
    assert_never(notice)


def bare(render: RenderContext, notice: Notice) -> list[Message]:
    """In place of messages that cannot be made: no picture and nobody's text, but the live buttons."""
    table, message = render.table, Message()
    if isinstance(notice, Story | Ask) and table.asks(notice.prompt) and table.waiting_for:
        who = table.waiting_for.holder
        message = replace(controls(render), ping=render.stored.user_of(who), silent=render.is_asleep(who))
    elif isinstance(notice, Story | Ask) and table.status == "paused":
        message = pause_prompt(render)
    elif isinstance(notice, Lobby) and table.status == "lobby":
        message = lobby(render)
    elif isinstance(notice, Results) and table.position.winner:
        message = results.ending_buttons(render)
    return [stripped(render, message)]


def stripped(render: RenderContext, message: Message) -> Message:
    """A message that Discord refuses, with nothing left but its buttons and its pings."""
    mentions = " ".join(f"<@{user_id}>" for user_id in message.pinged)
    first = [headline(render, render.texts("news-lost", who=mentions))] if mentions else []
    rest = message.buttons_under("\n".join([*first, render.texts("message-lost")]))
    return replace(rest, classic=message.classic or bool(mentions), silent=message.silent or not mentions)


def host_note(render: RenderContext, notice: HostNote, to: int | None) -> Message:
    """For one player's DM; or with None, for the channel above the thread."""
    news = render.texts("news-closed" if render.table.ending else "news-no-channel", game=render.title())
    rest = say(status(render), small(f"{render.title(to or 0)} · {render.link}"))
    if to:
        return notification(render, to, news, rest, silent=notice.silent)
    return notification(
        render, render.table.host, f"{render.mention(render.table.host)} {news}", rest, silent=notice.silent
    )


def rematch_call(earlier: RenderContext, host_name: str, host_id: int | None) -> list[Message]:
    others = (seat.holder for seat in earlier.table.humans if earlier.stored.user_of(seat.holder) != host_id)
    return notifications_for(
        earlier, others, earlier.texts("news-rematch", who=host_name, game=earlier.title()), Message()
    )


def _nudge(render: RenderContext, *, in_dm: bool) -> Message:
    texts, stored, host = render.texts, render.stored, render.table.host
    who = render.short_name(host) if in_dm else render.mention(host)
    news = headline(
        render, texts("news-nudge", who=who, players=len(render.table.seats)), host if in_dm else None
    )
    where = link(stored.guild_id, stored.channel_id, stored.lobby_message_id)
    buttons = row(
        button(texts("button-start"), "start", stored.id, style=Style.primary),
        link_button(texts("button-to-lobby"), where),
    )
    return notification(render, host, news, buttons)


def _ask(render: RenderContext, ask: Ask, demo: bool) -> list[Message]:
    table, texts = render.table, render.texts
    if ask.occasion == "board" and table.status == "paused":
        return [_position(render), say(status(render)) + pause_prompt(render)]
    if ask.occasion == "board" and table.status == "playing":
        return [_position(render), prompt(render, "none")]
    if not (table.asks(ask.prompt) and table.game):
        return []
    lead = texts.get("lead-demo" if demo and ask.occasion == "turn" else f"lead-{ask.occasion}")
    alert: Alert = "none" if ask.occasion == "fresh" else "ping"
    position = _position(render) if table.game.phase is Phase.MOVE else Message()
    return [position, prompt(render, alert, lead=lead, reminder=ask.occasion == "reminder")]


def _position(render: RenderContext) -> Message:
    position = render.table.position
    return board.position_in_words(render, position) + board.board_picture(render, position)


def _invitation(render: RenderContext, notice: Invitation) -> Message:
    texts, offer, game_id = render.texts, notice.offer, render.stored.id
    news = texts(
        "news-invitation",
        who=render.mention(offer.who),
        by=render.short_name(offer.by),
        holder=render.short_name(offer.holder),
    )
    terms = render.table.offer_terms.get(offer.who)
    notes = [texts("offer-lapses", when=timestamp(terms.lapses_at))] if terms else []
    rest = say(small(" ".join([*notes, texts(f"lobby-dms-{render.table.setup.variant}")])))
    rest += row(
        button(texts("button-accept"), "accept", game_id, offer.colour, style=Style.success),
        button(texts("button-decline"), "decline", game_id, offer.colour),
        button(texts("button-unoffer"), "unoffer", game_id, offer.who, offer.colour),
    )
    return notification(render, offer.who, headline(render, news), rest, silent=notice.silent)
