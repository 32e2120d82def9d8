"""Coming and going: my games, leaving, stepping away, handing over, pausing and stopping."""

from typing import Any, Literal

import discord

from bot.client import Spasmager
from bot.games import Person
from bot.storage.records import Record
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from cogs.commands.venues import venue_here
from cogs.commands.zone_offer import offer_zone
from cogs.interaction.confirming import confirm
from cogs.interaction.context import Call, Mistake
from cogs.interaction.finding import find_game, find_seat, suggest_games, suggest_seats
from cogs.interaction.routing import Handler, add_command, add_taps
from cogs.messages.layout import button, pack, row, say
from cogs.messages.status import status
from cogs.messages.text import plain

_MOST_GAMES_LISTED = 30
_Final = Literal["quit", "remove", "stop"]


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
        now = (
            f"{status(voice, reader)}{away}"
            if (await call.rights(record)).sees
            else call.words("may-not-see")
        )
        entries.append(f"**{voice.title()}** · {plain(voice.names(), 120)} · {voice.link}\n{now}")
    for message in pack([say(entry) for entry in entries]):
        await call.reply(message)


async def leave(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    await _ask(call, await find_game(call, game), "quit")


async def stop(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    await _ask(call, await find_game(call, game), "stop")


async def away(call: Call, game: str | None = None) -> None:
    async def offer_way_back(record: Record) -> None:
        await call.reply(
            say(call.words("done-away-paused" if record.table.pause else "done-away"))
            + row(button(call.words("button-back"), "back", record.id))
        )

    await call.acknowledge()
    await call.act((await find_game(call, game)).id, actions.GoAway(), offer_way_back)


async def pause(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    await _command(call, await find_game(call, game), actions.Pause(), "done-pause")


async def resume(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    record = await find_game(call, game, prefer=lambda record: record.table.pause or record.table.unreachable)
    await call.require(record, "acts")
    access, venue = call.services.access, None
    fault = (
        None
        if record.table.ending
        else record.table.unreachable or await access.fault(record.home_channel_id)
    )
    if fault:
        venue = venue_here(call)
        if here := await access.fault(venue.channel_id):
            raise Mistake("not-here-either", why=call.words(f"fault-{here}"))
        seat = record.table.seat_of(record.number_of(call.person.user_id))
        can_resume = seat or (call.person.manager and not all(human.away for human in record.table.humans))
        await call.bot.games.act(record.id, actions.LoseChannel(fault, tell=not can_resume))
        if not can_resume:
            await call.services.sender.deliver(record.id)
    await _command(call, record, actions.Resume(), "done-resume", venue=venue)


async def remove(call: Call, player: str, game: str | None = None) -> None:
    await call.acknowledge()
    record = await find_game(call, game)
    await _ask(call, record, "remove", await find_seat(call, record, player))


async def offer(call: Call, player: str, to: discord.User, game: str | None = None) -> None:
    await call.acknowledge()
    invitee = Person(to.id, to.display_name, call.guild_id)
    record = await find_game(call, game)
    if to.bot:
        raise Mistake("not-for-bots")
    if not (await call.services.access.rights(record, to.id)).sees:
        raise Mistake("cannot-see-the-game")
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


async def accept(call: Call, game_id: int, colour: str = "") -> None:
    await call.acknowledge()
    await offer_zone(call, await call.tap(game_id, actions.Accept(colour)))


async def decline(call: Call, game_id: int, colour: str = "") -> None:
    await call.acknowledge()
    await call.tap(game_id, actions.Decline(colour))


async def unoffer(call: Call, game_id: int, to: int, colour: str) -> None:
    await call.acknowledge()
    action = actions.WithdrawOffer(to, colour)
    await call.act(game_id, action, lambda _: call.rewrite(call.words("offer-withdrawn")))


def _standing(record: Record) -> str:
    """What the consequences of leaving, removing or stopping depend on."""
    return f"{int(record.table.game is not None)}{len(record.table.seats)}{len(record.table.humans)}"


async def _ask(call: Call, record: Record, what: _Final, holder: int = 0) -> None:
    """Before what cannot be undone: name it, and say what follows."""
    record = record if what == "quit" else await call.with_host_present(record)
    table, caller = record.table, record.number_of(call.person.user_id)
    if table.ending:
        raise Refused(Refusal.OVER)
    if what != "quit":
        await call.require(record, "acts")
        if caller != table.host and not call.person.manager:
            raise Refused(Refusal.HOST_ONLY)
    going = table.seat_of(caller if what == "quit" else holder)
    if what != "stop" and not going:
        raise Refused(Refusal.NOT_SEATED if what == "quit" else Refusal.NO_SUCH_PLAYER)
    voice = await call.voice(record)
    names = {"game": voice.title(), "players": plain(voice.names(), 300), "link": voice.link}
    lines = [
        call.words(
            f"confirm-{what}",
            who=voice.person(going.holder) if going else "",
            started=int(bool(table.game)),
            **names,
        )
    ]
    rest = [seat for seat in table.seats if seat != going]
    if what != "stop" and all(seat.computer for seat in rest):
        lines.append(call.words("confirm-closes"))
    elif what != "stop" and table.game and len(rest) == 1:
        lines.append(call.words("confirm-walkover", who=voice.person(rest[0].holder)))
    await confirm(
        call, "\n".join(lines), call.words(f"button-{what}"), what, record.id, _standing(record), holder
    )


def _confirmed(what: _Final) -> Handler:
    async def tap(call: Call, game_id: int, shown: str = "", holder: int = 0) -> None:
        await call.acknowledge()
        call.game_id = game_id
        record = call.about(await call.stores.games.load(game_id))
        if shown and shown != _standing(record) and not record.table.ending:
            await call.rewrite(call.words("changed-meanwhile"))
            await _ask(call, record, what, holder)
            return
        action = (
            actions.Leave()
            if what == "quit"
            else actions.Stop()
            if what == "stop"
            else actions.Remove(holder)
        )
        name = (await call.voice(record)).person(holder) if holder else ""
        await call.act(
            game_id, action, lambda _: call.rewrite(call.words(f"done-{what}", who=name)), loaded=record
        )

    return tap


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
        accept=accept,
        unoffer=unoffer,
        decline=decline,
        quit=_confirmed("quit"),
        remove=_confirmed("remove"),
        stop=_confirmed("stop"),
    )
