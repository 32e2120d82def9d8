"""Which game, and which of its players, a command means."""

from collections.abc import Callable

from bot.storage.records import Record
from bot.table.refusals import Refusal, Refused
from cogs.common.call import Call, Mistake
from cogs.messages.voice import EMOJI


async def games_in_reach(call: Call) -> list[Record]:
    if call.interaction.guild_id is None:
        return await call.stores.games.open_with_user(call.person.user_id)
    return await call.stores.games.open_in_server(call.interaction.guild_id)


def nearest(call: Call, records: list[Record]) -> list[Record]:
    """The caller's games in this channel; else any game in it; else the caller's games elsewhere."""
    here = call.interaction.channel_id
    mine = [record for record in records if record.table.seat_of(record.number_of(call.person.user_id))]
    candidates = (
        [record for record in mine if record.home_channel_id == here],
        [record for record in mine if record.channel_id == here],
        [record for record in records if record.home_channel_id == here],
        [record for record in records if record.channel_id == here],
        mine,
    )
    return next(filter(None, candidates), [])


async def find_game(
    call: Call, chosen: str | None, prefer: Callable[[Record], object] | None = None
) -> Record:
    records = await games_in_reach(call)
    if chosen:
        found = [record for record in records if str(record.id) == chosen]
    else:
        preferred = list(filter(prefer, records)) if prefer else []
        # A manager may rescue a game that they have no seat in, from wherever they are.
        found = (
            nearest(call, preferred) or (preferred if call.person.manager else []) or nearest(call, records)
        )
    if len(found) != 1:
        raise Mistake("which-game" if found else "no-game-here")
    return call.about(found[0])


async def suggest_games(call: Call, _: str) -> dict[str, str]:
    records = await games_in_reach(call)
    near = nearest(call, records)
    labels = {}
    for record in sorted(records, key=lambda record: record not in near):
        voice = await call.voice(record)
        labels[str(record.id)] = f"{call.words(f'game-{record.table.status}')} · {voice.names()}"
    return labels


async def find_seat(call: Call, record: Record, given: str) -> int:
    """A seat's holder: picked from the suggestions, or typed as a name, a colour or a mention."""
    voice, wanted = await call.voice(record), given.strip().casefold()
    holders = [
        seat.holder
        for seat in record.table.seats
        if wanted.removeprefix("@")
        in (voice.name(seat.holder).casefold(), seat.colour, voice.colour(seat.colour))
        or wanted in (f"#{seat.holder}", f"<@{record.user_of(seat.holder)}>")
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
    return {
        f"#{seat.holder}": f"{EMOJI[seat.colour]} {voice.name(seat.holder)}" for seat in voice.table.seats
    }
