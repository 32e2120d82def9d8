"""Coming and going: my games, leaving, stepping away, handing over, pausing and stopping."""

from typing import Any

import discord

from bot.client import Spasmager
from bot.games import Person
from bot.storage.records import Record
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from cogs.common.call import Call, Mistake
from cogs.common.confirming import confirm
from cogs.common.finding import find_game, find_seat, suggest_games, suggest_seats
from cogs.common.routing import Handler, add_command, add_taps
from cogs.common.venues import venue_here
from cogs.messages.layout import button, pack, row, say
from cogs.messages.status import status
from cogs.messages.text import plain

_MOST_GAMES_LISTED = 30


async def games(call: Call) -> None:
    await call.acknowledge()
    user_id = call.person.user_id
    records = await call.stores.games.open_with_user(user_id)
    if not records:
        raise Mistake("no-games")
    records.sort(
        key=lambda record: (not record.table.waits_for(record.number_of(user_id)), bool(record.table.pause))
    )
    entries = [call.words("games-title", count=len(records))]
    for record in records[:_MOST_GAMES_LISTED]:
        voice, reader = await call.voice(record), record.number_of(user_id)
        seat = record.table.seat_of(reader)
        away = f" {call.words('games-away')}" if seat and seat.away else ""
        entries.append(f"{voice.link} · {plain(voice.names(), 120)}\n{status(voice, reader)}{away}")
    for message in pack([say(entry) for entry in entries]):
        await call.reply(message)


async def leave(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    record = await find_game(call, game)
    if not record.table.seat_of(record.number_of(call.person.user_id)):
        raise Refused(Refusal.NOT_SEATED)
    await _confirm(call, record, "quit")


async def stop(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    record = await find_game(call, game)
    if record.number_of(call.person.user_id) != record.table.host and not call.person.manager:
        raise Refused(Refusal.HOST_ONLY)
    await _confirm(call, record, "stop")


async def away(call: Call, game: str | None = None) -> None:
    async def offer_way_back(record: Record) -> None:
        await call.reply(
            say(call.words("done-away")) + row(button(call.words("button-back"), "back", record.id))
        )

    await call.acknowledge()
    await call.act((await find_game(call, game)).id, actions.GoAway(), offer_way_back)


async def pause(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    await _command(call, await find_game(call, game), actions.Pause(), "done-pause")


async def resume(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    record = await find_game(call, game, prefer=lambda record: record.table.pause or record.table.unreachable)
    venue = venue_here(call) if record.table.unreachable else None
    await _command(call, record, actions.Resume(), "done-resume", venue=venue)


async def remove(call: Call, player: str, game: str | None = None) -> None:
    await call.acknowledge()
    record = await find_game(call, game)
    await _command(call, record, actions.Remove(await find_seat(call, record, player)), "done-remove")


async def offer(call: Call, player: str, to: discord.User, game: str | None = None) -> None:
    await call.acknowledge()
    invitee = Person(to.id, to.display_name, call.guild_id)
    record = await find_game(call, game)
    if to.bot:
        raise Mistake("not-for-bots")
    action = actions.Offer(await find_seat(call, record, player))
    await _command(call, record, action, "done-offer", invitee=invitee)


async def back(call: Call, game_id: int) -> None:
    await call.acknowledge()
    # The message keeps its buttons: the rest of them may be someone else's live prompt.
    await call.act(game_id, actions.ComeBack())


def _button(action: actions.AnyAction) -> Handler:
    async def tap(call: Call, game_id: int) -> None:
        await call.acknowledge()
        await call.tap(game_id, action)

    return tap


def _confirmed(action: actions.AnyAction, done: str) -> Handler:
    async def tap(call: Call, game_id: int) -> None:
        await call.acknowledge()
        await call.act(game_id, action, lambda _: call.rewrite(call.words(done)))

    return tap


async def _confirm(call: Call, record: Record, action: str) -> None:
    voice = await call.voice(record)
    question = call.words(f"confirm-{action}", players=plain(voice.names(), 300), link=voice.link)
    await confirm(call, question, call.words(f"button-{action}"), action, record.id)


async def _command(call: Call, record: Record, action: actions.AnyAction, done: str, **details: Any) -> None:
    await call.act(record.id, action, lambda _: call.reply(call.words(done)), **details)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "games", games)
    for command in (away, leave, pause, resume, stop):
        add_command(bot.slash, command.__name__, command, game=suggest_games)
    add_command(bot.slash, "remove", remove, player=suggest_seats, game=suggest_games)
    add_command(bot.slash, "offer", offer, player=suggest_seats, game=suggest_games)
    add_taps(
        bot,
        back=back,
        resume=_button(actions.Resume()),
        accept=_button(actions.Accept()),
        decline=_button(actions.Decline()),
        quit=_confirmed(actions.Leave(), "done-quit"),
        stop=_confirmed(actions.Stop(), "done-stop"),
    )
