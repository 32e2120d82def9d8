"""The lobby."""

from dataclasses import replace
from datetime import timedelta

import discord
from discord import ui

from bot.boards.loading import typical_days, typical_taps
from bot.decks.builtin import BUILTIN_DECKS
from bot.engine.board import COLOURS
from bot.engine.game import MIN_PLAYERS
from bot.table.lobby import free_colours
from bot.table.state import Seat
from bot.table.subjects import Watch
from cogs.messages.buttons import follow_button, menu_button, new_game_button
from cogs.messages.context import EMOJI, GOLD, RenderContext
from cogs.messages.layout import Message, Style, button, card, component_id, row, say, watching
from cogs.messages.text import plain, small


def lobby(render: RenderContext) -> Message:
    table, texts = render.table, render.texts
    setup, players = table.setup, max(len(table.seats), MIN_PLAYERS)
    seats = sorted(table.seats, key=lambda seat: COLOURS.index(seat.colour))
    facts = [_choices(render), dm_consent(render)]
    if taps := typical_taps(setup.board.name, players, setup.variant, setup.pace):
        days = typical_days(setup.board.name, players, setup.variant) if setup.pace == "days" else 0
        facts.insert(0, texts("lobby-taps", taps=taps, players=players, days=days))
    title = texts("lobby-title-rematch" if render.stored.is_rematch else "lobby-title", game=render.title())
    message = card(title, texts("lobby-explanation"), texts(f"lobby-variant-{setup.variant}"), colour=GOLD)
    message += say(*(_seat(render, seat) for seat in seats), *map(small, facts))
    if table.status != "lobby":
        outcome = say(texts("lobby-started" if table.game else "status-over"))
        if not table.ending:
            outcome += row(follow_button(render), menu_button(render)) + watching(Watch.STATUS)
        return replace(message + outcome, is_leftover=True)
    if not setup.variant.can_deal(len(render.cards.grades), len(seats)):
        next_step = texts("refusal-deck-too-small", cards=len(render.cards.grades), players=len(seats))
    else:
        next_step = texts("lobby-next", host=render.person(table.host), players=len(seats))
    return message + say(next_step) + _controls(render) + watching(Watch.EVERYTHING)


def dm_consent(render: RenderContext) -> str:
    return render.texts("lobby-dms", hands=int(render.table.setup.variant.has_hands))


def _seat(render: RenderContext, seat: Seat) -> str:
    notes = [render.colour(seat.colour)]
    if seat.holder == render.table.host:
        notes.append(render.texts("lobby-host"))
    if seat.youngest:
        notes.append(render.texts("lobby-youngest"))
    return f"{render.person(seat.holder)} · {' · '.join(notes)}"


def _choices(render: RenderContext) -> str:
    setup, texts = render.table.setup, render.texts
    if setup.limit is None:
        limit = texts("lobby-no-limit")
    elif setup.limit < timedelta(hours=1):
        limit = texts("lobby-minutes", minutes=setup.limit // timedelta(minutes=1))
    else:
        limit = texts("lobby-hours", hours=setup.limit // timedelta(hours=1))
    deck = texts(f"deck-{setup.deck}") if setup.deck in BUILTIN_DECKS else plain(setup.deck)
    return texts(
        "lobby-choices",
        variant=int(setup.variant),
        board=texts.get(f"board-name-{setup.board.name}") or plain(setup.board.name),
        pace=setup.pace,
        limit=limit,
        deck=deck,
    )


def _controls(render: RenderContext) -> Message:
    """The buttons for those who want a seat, then for everyone, and last the host's and the menu."""
    texts, table, game_id, free = render.texts, render.table, render.stored.id, free_colours(render.table)
    join = [button(texts("button-join"), "join", game_id, style=Style.success)] if free else []
    seats = row(
        *join,
        button(texts("button-youngest"), "youngest", game_id),
        button(texts("button-leave"), "leave", game_id),
    )
    if free:
        options = [
            discord.SelectOption(label=render.colour(colour).capitalize(), value=colour, emoji=EMOJI[colour])
            for colour in COLOURS
            if colour in free
        ]
        menu = component_id("colour", game_id)
        seats += row(ui.Select(custom_id=menu, placeholder=texts("select-colour"), options=options))
    everyone = [follow_button(render), *([] if free else [new_game_button(texts, "button-second-table")])]
    if table.takes_secrets:
        everyone.append(button(texts("button-secrets", count=len(table.secrets)), "secrets", game_id))
    host = [
        button(texts("button-start"), "start", game_id, style=Style.primary),
        button(texts("button-change-game"), "setup", game_id),
        menu_button(render),
    ]
    if free:
        host.append(button(texts("button-add-computer"), "computer", game_id))
    if any(seat.computer for seat in table.seats):
        host.append(button(texts("button-remove-computer"), "uncomputer", game_id))
    return seats + row(*everyone) + row(*host)
