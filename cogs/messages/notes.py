"""The shorter messages around a game: invitations, nudges, calls for help, and words that are handed back."""

from dataclasses import replace

from bot.table.notices import Hand, HostNote, Invitation, Nudge, Returned, Told
from bot.table.state import Seat, Table
from bot.table.subjects import OlderMessage, Personal, Rematch, Watch
from cogs.messages.buttons import back_button, go_on_button, menu_button, resume_button, to_the_game
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import (
    Item,
    Message,
    Style,
    button,
    card,
    classic,
    leftover,
    link_button,
    row,
    say,
    watching,
)
from cogs.messages.lobby import dm_consent
from cogs.messages.notifications import headline, notification, notification_for_all
from cogs.messages.play.answers import answer_picture
from cogs.messages.play.hand import hand
from cogs.messages.play.prompt import controls, what_became_of
from cogs.messages.status import can_go_on_without, status
from cogs.messages.text import link, plain, small, timestamp


def personal(render: RenderContext, subject: Personal) -> Message:
    match subject.notice:
        case Hand():
            # It is the news that the game has begun, unless they know that or are being called to play.
            message, table = hand(render, subject.to), render.table
            is_there = table.waits_for(subject.to) or subject.to == table.host or table.is_watched
            return message + Message(silent=is_there or render.stored.is_rematch)
        case HostNote() as note:
            return _host_note(render, subject, note)
        case Nudge():
            return _nudge(render, subject)
        case Told() as told:
            return _told(render, subject, told)
        case Returned() as notice if subject.in_dm:
            return _returned(render, notice)
        case Returned():
            news = headline(render, render.texts("returned-in-thread", who=render.mention(subject.to)))
            show = row(button(render.texts("button-returned"), "returned", render.stored.id))
            return notification(render, subject.to, news, show, silent=True)


def at_the_table(render: RenderContext) -> Message:
    """Mention every player, which adds them to the thread with no line from Discord and no push."""
    user_ids = tuple(filter(None, (render.stored.user_of(seat.holder) for seat in render.table.humans)))
    text = render.texts("at-the-table", players=" ".join(f"<@{user_id}>" for user_id in user_ids))
    return replace(classic(say(small(text)) + watching(Watch.STATUS)), pings=user_ids, silent=True)


def invitation(render: RenderContext, notice: Invitation) -> Message:
    texts, table, offer, game_id = render.texts, render.table, notice.offer, render.stored.id
    if table.offers.get(offer.who) != offer.colour:
        taken = table.holders.get(offer.colour) == offer.who
        return leftover(texts("offer-taken" if taken else "offer-withdrawn", who=render.person(offer.who)))
    by, holder = render.short_name(offer.by), render.short_name(offer.holder)
    news = texts("news-invitation", who=render.mention(offer.who), by=by, holder=holder)
    terms = table.offer_terms.get(offer.who)
    notes = [texts("offer-lapses", when=timestamp(terms.lapses_at))] if terms else []
    rest = say(small(" ".join([*notes, dm_consent(render)])))
    rest += row(
        button(texts("button-accept"), "accept", game_id, offer.colour, style=Style.success),
        button(texts("button-decline"), "decline", game_id, offer.colour),
        button(texts("button-unoffer"), "unoffer", game_id, offer.who, offer.colour),
    )
    rest += watching(Watch.EVERYTHING)
    return notification(render, offer.who, headline(render, news), rest, silent=notice.silent)


def rematch(render: RenderContext, subject: Rematch) -> Message:
    news = render.texts("news-rematch", who=render.short_name(subject.by), game=render.title())
    join = button(render.texts("button-join"), "join", render.stored.id, style=Style.success)
    is_open = render.table.status == "lobby"
    return notification_for_all(
        render,
        subject.mentions,
        news,
        row(*[join] * is_open) + watching(Watch.STATUS if is_open else Watch.ERASURE),
    )


def older_message(render: RenderContext, subject: OlderMessage) -> Message:
    """What takes the place of an earlier release's message. It is empty while that can stay as it is."""
    is_live = render.table.prompt == subject.prompt
    watch = watching(Watch.EVERYTHING if is_live else Watch.NOTHING)
    quoted = [render.posts.read(post) for post in subject.posts]
    if not all(quoted):
        return (
            leftover(render.texts("quote-withdrawn")) + (controls(render) if is_live else Message()) + watch
        )
    return watch if is_live or subject.prompt is None else leftover(what_became_of(render, subject.prompt))


def returned_words(render: RenderContext, post: int, author: int) -> Message:
    """One post that has been handed back, for its author to copy."""
    if not (written := render.posts.read_returned(post, author)):
        return Message()
    words = card(plain(written.text), colour=GOLD) if written.text else Message()
    return words + answer_picture(render, post, written)


def _returned(render: RenderContext, notice: Returned) -> Message:
    words = sum((returned_words(render, post, notice.to) for post in notice.posts), Message())
    if not words.items:
        return leftover(render.texts("answer-withdrawn"))
    news = headline(render, render.texts("news-returned"))
    rest = say(render.texts(f"returned-{notice.reason}")) + words
    return notification(render, notice.to, news, rest, silent=notice.reason == "unused")


def _told(render: RenderContext, subject: Personal, told: Told) -> Message:
    """Tell someone of a change that concerns them, with the buttons that it calls for while it lasts."""
    texts, table, to = render.texts, render.table, subject.to
    seat, news = table.seat_of(to), str(told.news)
    if told.news == "removed":
        rest = Message()
    elif table.ending or not seat:
        return leftover(f"{render.title()} · {status(render) if table.ending else texts('outcome-left')}")
    elif not _still_holds(table, seat, told):
        return leftover(texts(f"no-longer-{told.news}", who=render.person(to), game=render.title()))
    else:
        news += "-waits" if told.news == "away" and not table.has_company else ""
        rest = say(status(render) if told.news == "paused" else texts(f"told-{news}", status=status(render)))
        rest += row(*_answers_to(render, told)) + row(
            *([to_the_game(render)] * subject.in_dm), menu_button(render)
        )
        rest += watching(Watch.EVERYTHING if told.news == "stuck" else Watch.STATUS)
    first_line = texts(f"news-{news}", who=render.short_name(to) if subject.in_dm else render.mention(to))
    return notification(render, to, headline(render, first_line), rest, silent=told.silent)


def _still_holds(table: Table, seat: Seat, told: Told) -> bool:
    match told.news:
        case "away":
            return seat.away
        case "host":
            return table.host == seat.holder
        case "stuck" if table.clock:
            return table.prompt == told.prompt and not table.setup.limit
    return table.pause is not None if told.news == "paused" else not table.has_company


def _answers_to(render: RenderContext, told: Told) -> list[Item]:
    table, game_id = render.table, render.stored.id
    match told.news:
        case "away":
            return [back_button(render)]
        case "paused" if table.has_company and not table.unreachable:
            return [resume_button(render)]
        case "host" if not table.game:
            return [button(render.texts("button-start"), "start", game_id, style=Style.primary)]
        case "stuck":
            go_on = [go_on_button(render)] if can_go_on_without(render, told.to) else []
            return [*go_on, button(render.texts("menu-stop"), "do", game_id, "stop")]
    return []


def _host_note(render: RenderContext, subject: Personal, note: HostNote) -> Message:
    texts, to = render.texts, subject.to
    where = small(f"{render.title(to if subject.in_dm else None)} · {render.link}")
    if not render.table.unreachable:
        return leftover(texts("channel-is-back", game=render.title())) + say(where)
    news = texts("news-closed" if render.table.ending else "news-no-channel", game=render.title())
    if subject.in_dm or render.table.ending:
        rest = say(status(render), where)
    else:
        rest = say(texts("resume-here", why=texts(f"fault-{render.table.unreachable}")), where)
        rest += row(
            button(texts("button-resume-here"), "do", render.stored.id, "resume", style=Style.primary)
        )
    rest += watching(Watch.STATUS)
    return notification(
        render, to, news if subject.in_dm else f"{render.mention(to)} {news}", rest, silent=note.silent
    )


def _nudge(render: RenderContext, subject: Personal) -> Message:
    texts, stored, table, host = render.texts, render.stored, render.table, subject.to
    if table.status != "lobby" or table.host != host or len(table.seats) < 2:
        outcome = texts("lobby-started") if table.game and not table.ending else status(render)
        return leftover(f"{render.title()} · {outcome}") + watching(
            Watch.STATUS if table.status == "lobby" else Watch.NOTHING
        )
    who = render.short_name(host) if subject.in_dm else render.mention(host)
    news = texts("news-nudge", who=who, players=len(table.seats))
    buttons = row(
        button(texts("button-start"), "start", stored.id, style=Style.primary),
        link_button(
            texts("button-to-lobby"), link(stored.guild_id, stored.channel_id, stored.lobby_message_id)
        ),
        menu_button(render),
    )
    first_line = headline(render, news, host if subject.in_dm else None)
    return notification(render, host, first_line, buttons + watching(Watch.EVERYTHING))
