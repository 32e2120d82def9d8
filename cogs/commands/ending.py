"""After the game: Rematch and Replay."""

from dataclasses import replace

from board_renderer.replay import draw_replay
from bot.client import Spasmager
from bot.decks.builtin import BUILTIN_DECKS
from bot.storage.deck_choice import (
    deck_as_it_is,
)
from bot.storage.game_store import RematchExists
from bot.storage.records import StoredGame
from bot.table import actions
from cogs.commands.lobby.opening import show_own_seat
from cogs.commands.lobby.venues import venue_here
from cogs.interaction.acting import act
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import load_game, require, rights_of
from cogs.interaction.routing import add_taps
from cogs.messages.afterwards.results import replay_scenes
from cogs.messages.buttons import to_the_game
from cogs.messages.layout import Upload, picture, row, say


async def rematch(ctx: InteractionContext, game_id: int) -> None:
    """Go on from the latest game of a series: open a lobby right here, or join the one that is open."""
    await ctx.acknowledge()
    stored, games = await load_game(ctx, game_id), ctx.stores.games
    await require(ctx, stored, "acts")
    latest = await games.latest_of_series(stored.series) or stored
    while latest.table.ending and not latest.table.game:
        latest = await games.latest_of_series(stored.series, before=latest.number) or stored
    await require(ctx, ctx.about(latest), "acts")
    if not latest.table.ending:
        await _join_rematch(ctx, latest)
        return
    deck, card_set = await deck_as_it_is(ctx.stores.decks, latest)
    try:
        setup = replace(latest.table.setup, deck=deck)
        ctx.game_id = await ctx.bot.games.create(
            venue_here(ctx), ctx.person, setup, card_set, rematch_of=latest
        )
    except RematchExists as existing:
        await _join_rematch(ctx, await load_game(ctx, existing.game_id))
        return
    await ctx.services.publish(ctx.game_id)
    if deck in BUILTIN_DECKS and deck != latest.table.setup.deck:
        ctx.note = ctx.texts("deck-lost")
    await show_own_seat(ctx, await ctx.load(ctx.game_id))


async def _join_rematch(ctx: InteractionContext, stored: StoredGame) -> None:
    if stored.table.game:
        await ctx.reply(say(ctx.texts("rematch-under-way")) + row(to_the_game(await ctx.names(stored))))
        return
    stored, ctx.note = await act(ctx, stored, actions.Join()), ctx.texts("rematch-joined")
    await show_own_seat(ctx, stored)


async def replay(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    stored, replaying = await load_game(ctx, game_id), ctx.services.replaying
    if game_id in replaying:
        raise UserError("replay-under-way")
    replaying.add(game_id)
    try:
        events = await ctx.stores.games.events(game_id, stored.version)
        scenes = replay_scenes(await ctx.names(stored), events)
        film = await ctx.services.drawing_threads.slowly(draw_replay, scenes)
        # It is posted for everyone once, and then its button goes.
        public = not stored.table.replayed and (await rights_of(ctx, stored)).acts
        upload = Upload("replay.gif", film, ctx.texts("alt-replay"))
        await ctx.reply(say(ctx.texts("replay-title")) + picture(upload), private=not public)
        if public and ctx.interaction.guild_id:
            await ctx.bot.games.act(game_id, actions.UseReplay())
            await ctx.services.publish(game_id)
    finally:
        replaying.discard(game_id)


async def setup(bot: Spasmager) -> None:
    add_taps(bot, rematch=rematch, replay=replay)
