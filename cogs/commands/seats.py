"""Coming and going: my games, leaving, stepping away, handing over, pausing and stopping."""

from typing import Literal, Unpack

import discord

from bot.client import Spasmager
from bot.games import Details, Person
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from cogs.commands.lobby.venues import venue_here
from cogs.commands.looking_back import show_recap
from cogs.commands.settings.zone_offer import offer_zone
from cogs.delivery.performances import posted_performance
from cogs.interaction.acting import act, with_host_present
from cogs.interaction.confirming import confirm
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.finding import find_game, find_seat, suggest_games, suggest_seats
from cogs.interaction.rights import load_game, require, rights_of
from cogs.interaction.routing import Handler, add_command, add_taps
from cogs.interaction.showing import may_quote
from cogs.messages.buttons import back_button
from cogs.messages.layout import pack, row, say
from cogs.messages.status import can_end_the_wait, status
from cogs.messages.text import plain

_MOST_GAMES_LISTED = 30
_Final = Literal["quit", "remove", "stop"]


async def games(ctx: InteractionContext) -> None:
    await ctx.acknowledge()
    user_id = ctx.person.user_id
    stored_games = await ctx.stores.games.open_with_user(user_id)
    if not stored_games:
        raise UserError("no-games")
    stored_games.sort(
        key=lambda stored: (not stored.table.waits_for(stored.number_of(user_id)), bool(stored.table.pause))
    )
    entries = [ctx.texts("games-title", count=len(stored_games))]
    for stored in stored_games[:_MOST_GAMES_LISTED]:
        render, reader = await ctx.names(stored), stored.number_of(user_id)
        seat = stored.table.seat_of(reader)
        away = f" {ctx.texts('games-away')}" if seat and seat.away else ""
        now = (
            f"{status(render, reader)}{away}"
            if (await rights_of(ctx, stored)).sees
            else ctx.texts("may-not-see")
        )
        entries.append(f"**{render.title()}** · {plain(render.names(), 120)} · {render.link}\n{now}")
    for message in pack([say(entry) for entry in entries]):
        await ctx.reply(message)


async def leave(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    await _ask(ctx, await find_game(ctx, game), "quit")


async def stop(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    await _ask(ctx, await find_game(ctx, game), "stop")


async def away(ctx: InteractionContext, game: str | None = None) -> None:
    """Let a stand-in play. What the caller has posted as their performance counts first."""
    await ctx.acknowledge()
    stored = await find_game(ctx, game)
    is_waited_for = stored.table.waits_for(stored.number_of(ctx.person.user_id))
    if is_waited_for and (posted := await posted_performance(ctx.stores, ctx.services.api, stored)):
        stored = await act(ctx, stored, actions.GoAway(stored.table.prompt), posts=[posted])
    else:
        stored = await act(ctx, stored, actions.GoAway())
    done = await _done(ctx, stored, "away-paused" if stored.table.pause else "away")
    await ctx.rewrite(say(done) + row(back_button(await ctx.names(stored))))


async def pause(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    await _command(ctx, await find_game(ctx, game), actions.Pause(), "pause")


async def resume(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    stored = await find_game(ctx, game, prefer=lambda stored: stored.table.pause or stored.table.unreachable)
    await require(ctx, stored, "acts")
    table, access = stored.table, ctx.services.access
    fault = None if table.ending else table.unreachable or await access.fault(stored.home_channel_id)
    if not fault:
        await _command(ctx, stored, actions.Resume(), "resume")
        return
    venue = venue_here(ctx)
    if here := await access.fault(venue.channel_id):
        raise UserError("not-here-either", why=ctx.texts(f"fault-{here}"))
    if not await may_quote(ctx, stored, stored.channel_id):
        raise UserError("resume-age-restricted")
    seat = table.seat_of(stored.number_of(ctx.person.user_id))
    can_resume = seat or ctx.person.manager
    stored = await ctx.bot.games.act(stored.id, actions.LoseChannel(fault, tell=not can_resume))
    if not can_resume:
        await ctx.services.publish(stored.id)
    await _command(ctx, stored, actions.Resume(), "resume", venue=venue)


async def remove(ctx: InteractionContext, player: str, game: str | None = None) -> None:
    await ctx.acknowledge()
    stored = await find_game(ctx, game)
    await _ask(ctx, stored, "remove", await find_seat(ctx, stored, player))


async def offer(ctx: InteractionContext, player: str, to: discord.User, game: str | None = None) -> None:
    await ctx.acknowledge()
    await offer_seat(ctx, player, to, game)


async def offer_seat(
    ctx: InteractionContext, player: str, to: discord.User | discord.Member, game: str | None
) -> None:
    invitee = Person(to.id, to.display_name, ctx.guild_id)
    stored = await find_game(ctx, game)
    if to.bot:
        raise UserError("not-for-bots")
    if not (await ctx.services.access.rights(stored, to.id)).sees:
        raise UserError("cannot-see-the-game")
    action = actions.Offer(await find_seat(ctx, stored, player))
    await _command(ctx, stored, action, "offer", invitee=invitee)


async def back(ctx: InteractionContext, game_id: int) -> None:
    """Take one's seat again, and be told what one has missed."""
    await ctx.acknowledge()
    stored = await act(ctx, game_id, actions.ComeBack())
    await show_recap(ctx, stored)


async def go_on_without(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    """Stop waiting for a player. What they have posted as their performance counts instead."""
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    posted = await posted_performance(ctx.stores, ctx.services.api, stored)
    action = actions.GoOnWithout(prompt, stored.table.prompt if posted else None)
    await _command(ctx, stored, action, "go-on", posts=[posted] if posted else [])


def _button(action: actions.AnyAction) -> Handler:
    async def tap(ctx: InteractionContext, game_id: int) -> None:
        await ctx.acknowledge()
        await act(ctx, game_id, action)

    return tap


async def accept(ctx: InteractionContext, game_id: int, colour: str = "") -> None:
    await ctx.acknowledge()
    await offer_zone(ctx, await act(ctx, game_id, actions.Accept(colour)))


async def decline(ctx: InteractionContext, game_id: int, colour: str = "") -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.Decline(colour))


async def unoffer(ctx: InteractionContext, game_id: int, to: int, colour: str) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.WithdrawOffer(to, colour))


def _standing(stored: StoredGame) -> str:
    """What the consequences of leaving, removing or stopping depend on."""
    return f"{int(stored.table.game is not None)}{len(stored.table.seats)}{len(stored.table.humans)}"


async def _ask(ctx: InteractionContext, stored: StoredGame, what: _Final, holder: int = 0) -> None:
    """Ask before what cannot be undone: name it, and say what follows."""
    stored = stored if what == "quit" else await with_host_present(ctx, stored)
    table, caller = stored.table, stored.number_of(ctx.person.user_id)
    if table.ending:
        raise Refused(Refusal.OVER)
    render = await ctx.names(stored)
    if what != "quit":
        await require(ctx, stored, "acts")
        if not (
            caller == table.host
            or ctx.person.manager
            or (what == "stop" and can_end_the_wait(render, caller))
        ):
            raise Refused(Refusal.HOST_ONLY)
    going = table.seat_of(caller if what == "quit" else holder)
    if what != "stop" and not going:
        raise Refused(Refusal.NOT_SEATED if what == "quit" else Refusal.NO_SUCH_PLAYER)
    names = {"game": render.title(), "players": plain(render.names(), 300), "link": render.link}
    lines = [
        ctx.texts(
            f"confirm-{what}",
            who=render.person(going.holder) if going else "",
            started=int(bool(table.game)),
            **names,
        )
    ]
    rest = [seat for seat in table.seats if seat != going]
    if what != "stop" and all(seat.computer for seat in rest):
        lines.append(ctx.texts("confirm-closes"))
    elif what != "stop" and table.game and len(rest) == 1:
        lines.append(ctx.texts("confirm-walkover", who=render.person(rest[0].holder)))
    await confirm(
        ctx, "\n".join(lines), ctx.texts(f"button-{what}"), what, stored.id, _standing(stored), holder
    )


def _confirmed(what: _Final) -> Handler:
    async def tap(ctx: InteractionContext, game_id: int, shown: str = "", holder: int = 0) -> None:
        await ctx.acknowledge()
        stored = await ctx.load(game_id)
        if shown and shown != _standing(stored) and not stored.table.ending:
            await ctx.rewrite(ctx.texts("changed-meanwhile"))
            await _ask(ctx, stored, what, holder)
            return
        action = (
            actions.Leave()
            if what == "quit"
            else actions.Stop()
            if what == "stop"
            else actions.Remove(holder)
        )
        await ctx.rewrite(await _done(ctx, await act(ctx, stored, action), what, holder))

    return tap


async def _command(
    ctx: InteractionContext,
    stored: StoredGame,
    action: actions.AnyAction,
    done: str,
    **details: Unpack[Details],
) -> None:
    stored = await act(ctx, stored, action, **details)
    ctx.note = await _done(ctx, stored, "waits" if done == "resume" and stored.table.pause else done)


async def _done(ctx: InteractionContext, stored: StoredGame, what: str, who: int = 0) -> str:
    """Say what was done, and to which game, since the caller may be far from its thread."""
    render = await ctx.names(stored)
    return ctx.texts(f"done-{what}", game=render.title(), who=render.person(who) if who else "")


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "games", games)
    for command in (away, leave, pause, resume, stop):
        add_command(bot.slash, command.__name__, command, game=suggest_games)
    add_command(bot.slash, "remove", remove, player=suggest_seats, game=suggest_games)
    add_command(bot.slash, "offer", offer, player=suggest_seats, game=suggest_games)
    add_taps(
        bot,
        back=back,
        without=go_on_without,
        resume=_button(actions.Resume()),
        accept=accept,
        unoffer=unoffer,
        decline=decline,
        quit=_confirmed("quit"),
        remove=_confirmed("remove"),
        stop=_confirmed("stop"),
    )
