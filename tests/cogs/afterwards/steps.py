"""Short ways to a win, to the next game of a series and to another day."""

from bot.engine.board import GOAL
from bot.engine.game import Phase


async def win(party, member):
    """A player moves their last piece into the goal. Returns the ending."""
    stored = await party.stored()
    game, colour = stored.table.game, stored.table.seat_of(stored.number_of(member.id)).colour
    last = next(number for number, field in game.board.fields.items() if field.ahead == GOAL)
    await party.arrange(
        pieces=game.pieces | {colour: (last, GOAL, GOAL)}, player=colour, phase=Phase.MOVE, roll=1
    )
    await party.slash(member, "board", party.channel(stored.home_channel_id))
    await party.step()
    return next(
        m for m in reversed(party.said(party.channel(stored.home_channel_id))) if "rematch" in m.actions
    )


async def rematch(party, ending, host, *guests):
    """Each taps Rematch. Returns the lobby."""
    for member in (host, *guests):
        await party.click(member, ending, "rematch")
    await sweep(party)
    lobby = party.with_button("setup")
    party.game_id = int(lobby.id_of("setup").split(":")[2])
    return lobby


async def next_game(party, ending, host, *guests, rolls=()):
    lobby = await rematch(party, ending, host, *guests)
    party.dice.rolls = list(rolls)
    await party.click(host, lobby, "start")


async def sweep(party):
    """The sweep that comes every minute outside tests."""
    party.bot.dispatch("work_due", party.env.now())
    await party.wait(seconds=1)


async def skip_to(party, moment):
    """The bot is off until then, which spares the simulator its sweeps."""
    await party.restart(seconds=(moment - party.env.now()).total_seconds())
