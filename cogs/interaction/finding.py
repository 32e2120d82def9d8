"""Which game, and which of its players, a command means."""

import re
from collections.abc import Callable

import discord

from bot.storage.records import Record
from bot.table.refusals import Refusal, Refused
from cogs.interaction.context import Call, Mistake
from cogs.messages.context import EMOJI, Voice


async def games_in_reach(call: Call) -> list[Record]:
    """The open games in which the caller has a seat, and on a server also those that they can see."""
    if call.interaction.guild_id is None:
        return await call.stores.games.open_with_user(call.person.user_id)
    records = await call.stores.games.open_in_server(call.interaction.guild_id)
    return [record for record in records if _has_seat(call, record) or (await call.rights(record)).sees]


def nearest(call: Call, records: list[Record]) -> list[Record]:
    """The games played in this channel; else those opened in it; else the caller's. Theirs come first."""
    here = call.interaction.channel_id
    mine = [record for record in records if _has_seat(call, record)]
    candidates = (
        [record for record in mine if record.home_channel_id == here],
        [record for record in mine if record.channel_id == here],
        [record for record in records if record.home_channel_id == here],
        [record for record in records if record.channel_id == here],
        mine,
    )
    return next(filter(None, candidates), [])


async def games_meant(
    call: Call, chosen: str | None, prefer: Callable[[Record], object] | None = None
) -> list[Record]:
    """In a game's thread a command means that game, even if it is over, unless it names another."""
    records, here = await games_in_reach(call), call.interaction.channel
    if chosen:
        # Some clients send a suggestion's label, which begins with the game's number, instead of its value.
        number = re.match(r"\D*(\d{1,9})\b", chosen)
        by_id = [record for record in records if str(record.id) == chosen]
        return by_id or [record for record in records if number and record.number == int(number[1])]
    if isinstance(here, discord.Thread):
        if in_thread := [record for record in records if record.home_channel_id == here.id]:
            records = in_thread
        elif finished := await call.stores.games.latest_at(here.id):
            return [finished]
    preferred = list(filter(prefer, records)) if prefer else []
    # A manager may rescue a game that they have no seat in, from wherever they are.
    return nearest(call, preferred) or (preferred if call.person.manager else []) or nearest(call, records)


async def find_game(
    call: Call, chosen: str | None, prefer: Callable[[Record], object] | None = None
) -> Record:
    found = await games_meant(call, chosen, prefer)
    if len(found) != 1:
        raise Mistake("which-game" if found else "no-such-game" if chosen else "no-game-here")
    return call.about(found[0])


async def suggest_games(call: Call, _: str) -> dict[str, str]:
    records = await games_in_reach(call)
    near = nearest(call, records)
    labels = {}
    for record in sorted(records, key=lambda record: record not in near):
        voice = await call.voice(record)
        labels[str(record.id)] = (
            f"{voice.title()} · {call.words(f'game-{record.table.status}')} · {voice.names()}"
        )
    return labels


def _has_seat(call: Call, record: Record) -> bool:
    return record.table.seat_of(record.number_of(call.interaction.user.id)) is not None


def _seat_label(voice: Voice, colour: str) -> str:
    return f"{EMOJI[colour]} {voice.name(voice.holders[colour])}"


async def find_seat(call: Call, record: Record, given: str) -> int:
    """A seat's holder: picked from the suggestions, or typed as a name, a colour or a mention."""
    voice, wanted = await call.voice(record), given.strip().casefold()
    holders = [
        seat.holder
        for seat in record.table.seats
        if wanted.removeprefix("@")
        in (voice.name(seat.holder).casefold(), seat.colour, voice.colour(seat.colour))
        or wanted
        in (
            f"#{seat.holder}",
            _seat_label(voice, seat.colour).casefold(),
            f"<@{record.user_of(seat.holder)}>",
        )
    ]
    if len(holders) != 1:
        raise Refused(Refusal.NO_SUCH_PLAYER)
    return holders[0]


async def suggest_seats(call: Call, _: str) -> dict[str, str]:
    """Seats rather than Discord's list of members, which lacks computers and those who have left."""
    chosen = call.interaction.namespace.game
    try:
        voice = await call.voice(await find_game(call, chosen))
    except Mistake:
        return {}
    return {f"#{seat.holder}": _seat_label(voice, seat.colour) for seat in voice.table.seats}
