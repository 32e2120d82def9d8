"""The lobby."""

from dataclasses import replace
from datetime import timedelta

import discord
from discord import ui

from bot.boards.loading import typical_days, typical_minutes
from bot.decks.builtin import BUILTIN_DECKS
from bot.decks.deck import ENOUGH_ACTIVITIES
from bot.engine.board import COLOURS
from bot.table.lobby import COMPUTERS_TO_TRY_IT_WITH, free_colours, starts_by_itself
from bot.table.series import Series
from bot.table.state import Seat
from bot.table.subjects import Watch
from cogs.messages.buttons import follow_button, menu_button
from cogs.messages.context import EMOJI, GOLD, RenderContext
from cogs.messages.layout import Item, Message, Style, button, card, component_id, row, say, watching
from cogs.messages.series import series_lines
from cogs.messages.text import plain, small, timestamp


def lobby(render: RenderContext, series: Series | None) -> Message:
    table, texts = render.table, render.texts
    setup, seats = table.setup, sorted(table.seats, key=lambda seat: COLOURS.index(seat.colour))
    if render.stored.is_rematch:
        heading = [texts("lobby-title-rematch", game=render.title()), *series_lines(render, series)]
    else:
        heading = [
            texts("lobby-title", game=render.title()),
            texts("lobby-explanation"),
            texts(f"lobby-variant-{setup.variant}"),
        ]
    facts = " ".join([f"{_choices(render)}.", *_estimate(render), dm_consent(render)])
    message = card(*heading, colour=GOLD) + say(
        " · ".join(_seat(render, seat) for seat in seats), small(facts)
    )
    if table.status != "lobby":
        outcome = say(texts("lobby-started" if table.game else "status-over"))
        if not table.ending:
            outcome += row(follow_button(render), menu_button(render)) + watching(Watch.STATUS)
        return replace(message + outcome + watching(Watch.ERASURE), is_leftover=True)
    return message + say(*_next_step(render)) + _controls(render) + watching(Watch.EVERYTHING)


def own_seat(render: RenderContext, seat: Seat) -> Message:
    """What someone who has sat down is asked and offered, privately."""
    texts, game_id = render.texts, render.stored.id
    colour = f"{EMOJI[seat.colour]} **{render.colour(seat.colour)}**"
    question = say(texts("seat-youngest" if seat.youngest else "seat-question", colour=colour))
    youngest = texts("button-not-youngest" if seat.youngest else "button-youngest")
    question += row(
        button(youngest, "youngest", game_id, style=Style.secondary if seat.youngest else Style.primary),
        button(texts("button-leave"), "leave", game_id),
    )
    options = [
        discord.SelectOption(label=render.colour(colour).capitalize(), value=colour, emoji=EMOJI[colour])
        for colour in COLOURS
        if colour in free_colours(render.table)
    ]
    colours: Item = ui.Select(
        custom_id=component_id("colour", game_id), placeholder=texts("select-colour"), options=options
    )
    return question + row(colours) if options else question


def dm_consent(render: RenderContext) -> str:
    return render.texts("lobby-dms", hands=int(render.table.setup.variant.has_hands))


def _seat(render: RenderContext, seat: Seat) -> str:
    return render.person(seat.holder) + " 🍼" * seat.youngest


def _is_alone(render: RenderContext) -> bool:
    return len(render.table.seats) == 1 and not render.stored.is_rematch


def _estimate(render: RenderContext) -> list[str]:
    """How long the game tends to take: in minutes if it is live or has one person, and else in days."""
    setup, people = render.table.setup, len(render.table.humans)
    players = 1 + COMPUTERS_TO_TRY_IT_WITH if len(render.table.seats) == 1 else len(render.table.seats)
    if people > 1 and setup.pace == "days":
        length, unit = typical_days(setup.board.name, people, setup.variant), "days"
    else:
        length, unit = (
            typical_minutes(setup.board.name, players, people, setup.variant, setup.pace),
            "minutes",
        )
    return [render.texts(f"lobby-takes-{unit}", length=length, people=people)] if length else []


def _next_step(render: RenderContext) -> list[str]:
    table, texts, cards = render.table, render.texts, render.cards
    if not table.setup.variant.can_deal(len(cards.grades), len(table.seats)):
        return [texts("refusal-deck-too-small", cards=len(cards.grades), players=len(table.seats))]
    few = (
        [texts("lobby-few-cards", count=len(cards.activities))]
        if len(cards.activities) < ENOUGH_ACTIVITIES
        else []
    )
    if starts_by_itself(table) and table.nudge_at:
        return [
            *few,
            texts("lobby-starts-by-itself", when=timestamp(table.nudge_at), host=render.person(table.host)),
        ]
    return [*few, texts("lobby-next", host=render.person(table.host), alone=int(_is_alone(render)))]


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
        pace="together" if setup.together else setup.pace,
        limit=limit,
        deck=deck,
    )


def _controls(render: RenderContext) -> Message:
    """Join stays in a full lobby, and leads whoever finds no seat to a second table."""
    texts, table, game_id, is_full = (
        render.texts,
        render.table,
        render.stored.id,
        not free_colours(render.table),
    )
    join = button(texts("button-join"), "join", game_id, style=Style.secondary if is_full else Style.success)
    begin = "solo" if _is_alone(render) else "start"
    start = button(
        texts(f"button-{begin}"), begin, game_id, style=Style.success if is_full else Style.primary
    )
    secrets = button(texts("button-secrets", count=len(table.secrets)), "secrets", game_id)
    change = button(texts("button-change-game"), "setup", game_id)
    return row(join, start, follow_button(render)) + row(
        *[secrets] * table.takes_secrets, change, menu_button(render)
    )
