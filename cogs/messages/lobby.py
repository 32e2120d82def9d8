"""The lobby."""

from dataclasses import replace
from datetime import timedelta

import discord
from discord import ui

from bot.boards import typical_days, typical_taps
from bot.decks.builtin import BUILTIN_DECKS
from bot.engine.board import COLOURS
from bot.engine.game import MIN_PLAYERS
from bot.table.lobby import free_colours
from bot.table.state import LOBBY_PROMPT, Seat
from cogs.messages.context import EMOJI, GOLD, Voice
from cogs.messages.layout import Message, Style, button, card, component_id, row, say, while_waiting
from cogs.messages.text import plain, small


def lobby(voice: Voice) -> Message:
    table, words = voice.table, voice.words
    setup, players = table.setup, max(len(table.seats), MIN_PLAYERS)
    seats = sorted(table.seats, key=lambda seat: COLOURS.index(seat.colour))
    facts = [
        _choices(voice),
        words(f"lobby-other-variant-{setup.variant}"),
        words(f"lobby-dms-{setup.variant}"),
    ]
    if taps := typical_taps(setup.board.name, players, setup.variant, setup.pace):
        days = typical_days(setup.board.name, players, setup.variant) if setup.pace == "days" else 0
        facts.insert(0, words("lobby-taps", taps=taps, players=players, days=days))
    title = words("lobby-title-rematch" if voice.record.is_rematch else "lobby-title", game=voice.title())
    message = card(title, words("lobby-explanation"), words(f"lobby-variant-{setup.variant}"), colour=GOLD)
    message += say(*(_seat(voice, seat) for seat in seats), *map(small, facts))
    if table.ending:
        return message
    if not setup.variant.can_deal(len(voice.cards.grades), len(seats)):
        next_step = words("refusal-deck-too-small", cards=len(voice.cards.grades), players=len(seats))
    else:
        next_step = words("lobby-next", host=voice.person(table.host), players=len(seats))
    return replace(message + while_waiting(next_step) + _controls(voice), prompt=LOBBY_PROMPT)


def _seat(voice: Voice, seat: Seat) -> str:
    notes = [voice.colour(seat.colour)]
    if seat.holder == voice.table.host:
        notes.append(voice.words("lobby-host"))
    if seat.youngest:
        notes.append(voice.words("lobby-youngest"))
    return f"{voice.person(seat.holder)} · {' · '.join(notes)}"


def _choices(voice: Voice) -> str:
    setup, words = voice.table.setup, voice.words
    if setup.limit is None:
        limit = words("lobby-no-limit")
    elif setup.limit < timedelta(hours=1):
        limit = words("lobby-minutes", minutes=setup.limit // timedelta(minutes=1))
    else:
        limit = words("lobby-hours", hours=setup.limit // timedelta(hours=1))
    deck = words(f"deck-{setup.deck}") if setup.deck in BUILTIN_DECKS else plain(setup.deck)
    return words(
        "lobby-choices",
        variant=int(setup.variant),
        board=words.get(f"board-name-{setup.board.name}") or plain(setup.board.name),
        pace=setup.pace,
        limit=limit,
        deck=deck,
    )


def _controls(voice: Voice) -> Message:
    words, game_id, free = voice.words, voice.record.id, free_colours(voice.table)
    join = [button(words("button-join"), "join", game_id, style=Style.success)] if free else []
    everyone = row(
        *join,
        button(words("button-youngest"), "youngest", game_id),
        button(words("button-leave"), "leave", game_id),
    )
    if free:
        options = [
            discord.SelectOption(label=voice.colour(colour).capitalize(), value=colour, emoji=EMOJI[colour])
            for colour in COLOURS
            if colour in free
        ]
        menu = component_id("colour", game_id)
        everyone += row(ui.Select(custom_id=menu, placeholder=words("select-colour"), options=options))
    host = [button(words("button-start"), "start", game_id, style=Style.primary)]
    if free:
        host.append(button(words("button-add-computer"), "computer", game_id))
    if any(seat.computer for seat in voice.table.seats):
        host.append(button(words("button-remove-computer"), "uncomputer", game_id))
    allowed = voice.table.takes_secrets
    write = (
        [button(words("button-secrets", count=len(voice.table.secrets)), "secrets", game_id)]
        if allowed
        else []
    )
    switch = button(
        words("button-secrets-off" if allowed else "button-secrets-on"), "secrecy", game_id, int(not allowed)
    )
    return everyone + row(*write, switch) + row(*host)
