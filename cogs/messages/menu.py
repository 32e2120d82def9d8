"""The menu: where a game stands, and all that one person can do in it now, the likeliest first."""

from collections.abc import Iterator
from dataclasses import dataclass

import discord
from discord import ui

from bot.engine.game import Phase
from cogs.messages.buttons import (
    back_button,
    follow_button,
    go_on_button,
    more_time_button,
    unfollow_button,
    yearbook_button,
)
from cogs.messages.context import RenderContext
from cogs.messages.layout import Item, Message, Style, button, component_id, row, say
from cogs.messages.lobby import own_seat
from cogs.messages.next_step import card_to_answer
from cogs.messages.play.prompt import controls, task
from cogs.messages.status import can_end_the_wait, can_go_on_without, race_in_a_line, status
from cogs.messages.text import small

_BUTTONS, _IN_A_ROW = 6, 2


@dataclass(frozen=True)
class Caller:
    """Who has opened the menu. `who` is their number in the game, if they have one."""

    who: int | None
    manages: bool
    follows: bool
    in_server: bool


def menu(render: RenderContext, reader: Caller) -> Message:
    """What is likely stands as buttons, and the rest in a list under them."""
    table, seat = render.table, render.table.seat_of(reader.who)
    lines = [f"### [{render.title()}]({render.link})", status(render, reader.who)]
    lines += [render.texts("games-away")] if seat and seat.away and not table.ending else []
    lines += [small(race_in_a_line(render))] if table.game else []
    likely = list(_likely(render, reader))
    asked = _asked(render, reader)
    room = _IN_A_ROW if asked.items else _BUTTONS
    buttons, rest = likely[:room], [*likely[room:], *_seldom(render, reader)]
    rows = (row(*buttons[n : n + _IN_A_ROW]) for n in range(0, len(buttons), _IN_A_ROW))
    options = [
        discord.SelectOption(label=entry.label or "", value=entry.custom_id or "")
        for entry in rest
        if isinstance(entry, ui.Button)
    ]
    more: Item = ui.Select(
        custom_id=component_id("more", render.stored.id),
        placeholder=render.texts("menu-more"),
        options=options,
    )
    return sum(rows, say(*lines) + asked) + row(more)


def _entry(render: RenderContext, command: str, style: Style = Style.secondary) -> Item:
    """A button that runs one of the slash commands on this game."""
    return button(render.texts(f"menu-{command}"), "do", render.stored.id, command, style=style)


def _likely(render: RenderContext, reader: Caller) -> Iterator[Item]:
    texts, table, game, game_id = render.texts, render.table, render.table.game, render.stored.id
    seat = table.seat_of(reader.who)
    if table.ending:
        yield from [yearbook_button(render)] if game else []
        yield from [unfollow_button(render)] if reader.follows else []
        return
    if seat and seat.away:
        yield back_button(render)
    elif (table.unreachable or (table.pause and table.has_company)) and (seat or reader.manages):
        yield _entry(render, "resume", Style.primary)
    if table.is_performing(reader.who):
        here = game_id, table.prompt
        # In a live game, more time has its place beside the card.
        yield from (
            [button(texts("button-swap"), "swap", *here)]
            if more_time_button(render) and not table.swapped
            else []
        )
        yield button(texts("button-skip"), "skip", *here)
    if can_go_on_without(render, reader.who):
        yield go_on_button(render)
    if can_end_the_wait(render, reader.who):
        yield from _ways_to_end(render, reader)
    if not (seat or reader.follows):
        yield follow_button(render)
    if activity := card_to_answer(render, reader.who):
        yield button(texts("button-metoo", count=0), "metoo", game_id, activity.number)
    if (
        game
        and seat
        and table.setup.pace == "days"
        and not (table.is_performing(reader.who) or table.is_solo)
    ):
        yield button(texts("menu-rehearsal" if seat.rehearsal else "button-rehearse"), "rehearse", game_id)
    if game:
        yield _entry(render, "recap")
    if table.hand_of(reader.who) and not table.is_judging(reader.who):
        yield _entry(render, "hand")
    if not game and (reader.who == table.host or reader.manages):
        yield button(texts("button-change-game"), "setup", game_id)
    yield button(texts("menu-rule"), "rule", "pick")
    if reader.follows:
        yield unfollow_button(render)


def _asked(render: RenderContext, reader: Caller) -> Message:
    """What the game wants of the reader, with its buttons, so that they can answer right here."""
    table, seat = render.table, render.table.seat_of(reader.who)
    if seat and table.status == "lobby":
        return own_seat(render, seat)
    if table.game and table.waits_for(reader.who):
        needs_words = table.game.phase in (Phase.MOVE, Phase.PERFORM)
        return task(render, in_dm=True, with_deadline=False) if needs_words else controls(render, in_dm=True)
    return Message()


def _seldom(render: RenderContext, reader: Caller) -> Iterator[Item]:
    texts, table, seat = render.texts, render.table, render.table.seat_of(reader.who)
    yield button(texts("menu-notifications"), "notifications", "me")
    if table.ending:
        return
    if seat and table.game:
        is_auto = render.stored.participants[seat.holder].preferences.moves == "auto"
        yield button(
            texts("menu-moves-ask" if is_auto else "menu-moves-auto"),
            "automove",
            "ask" if is_auto else "auto",
        )
        yield from [] if seat.away else [_entry(render, "away")]
    if table.status == "playing" and (seat or reader.manages):
        yield _entry(render, "pause")
    yield _entry(render, "board")
    if seat and table.game:
        yield _entry(render, "leave")
    if reader.who == table.host or reader.manages:
        if table.setup.pace == "days":
            wanted = int(not table.setup.channel_digest)
            yield button(
                texts("menu-channel-digest", wanted=wanted), "channeldigest", render.stored.id, wanted
            )
        yield button(texts("menu-remove"), "whose", render.stored.id, "remove")
        yield from [] if can_end_the_wait(render, reader.who) else _ways_to_end(render, reader)


def _ways_to_end(render: RenderContext, reader: Caller) -> Iterator[Item]:
    if render.table.game and reader.in_server:
        yield button(render.texts("menu-offer"), "whose", render.stored.id, "offer")
    yield _entry(render, "stop")
