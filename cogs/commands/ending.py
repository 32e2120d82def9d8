"""After the game: Rematch and Replay."""

from dataclasses import replace

from board_renderer.replay import draw_replay
from bot.client import Spasmager
from bot.storage.game_store import RematchExists
from bot.storage.records import StoredGame
from bot.table import actions
from cogs.commands.decks.choice import rematch_deck
from cogs.commands.lobby.venues import venue_here
from cogs.interaction.acting import act
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import load_game, require, rights_of
from cogs.interaction.routing import add_taps
from cogs.messages.afterwards.results import replay_scenes
from cogs.messages.layout import Upload, link_button, picture, row, say
from cogs.messages.text import link


async def rematch(ctx: InteractionContext, game_id: int) -> None:
    """Open a lobby right here, where everyone is; or join the one that an earlier tap opened."""
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    await require(ctx, stored, "acts")
    table = stored.table
    deck, card_set = await rematch_deck(ctx, stored)
    computers = len(table.seats) - len(table.humans)
    try:
        ctx.game_id = await ctx.bot.games.create(
            venue_here(ctx),
            ctx.person,
            replace(table.setup, deck=deck),
            card_set,
            computers=computers,
            rematch_of=game_id,
        )
    except RematchExists as existing:
        await _join_rematch(ctx, await load_game(ctx, existing.game_id))
    else:
        await ctx.services.publish(ctx.game_id)


async def _join_rematch(ctx: InteractionContext, stored: StoredGame) -> None:
    if stored.table.game:
        news, label, where = (
            "rematch-under-way",
            "button-to-game",
            link(stored.guild_id, stored.home_channel_id),
        )
    else:
        await act(ctx, stored, actions.Join())
        news, label = "rematch-joined", "button-to-lobby"
        where = link(stored.guild_id, stored.channel_id, stored.lobby_message_id)
    await ctx.reply(say(ctx.texts(news)) + row(link_button(ctx.texts(label), where)))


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
