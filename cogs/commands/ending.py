"""After the game: Rematch, Replay and `/spasmager stats`."""

from collections import Counter
from dataclasses import replace

import discord

from board_renderer.replay import draw_replay
from bot.client import Spasmager
from bot.engine.cards import GRADES
from bot.reports import recap
from bot.storage.game_store import RematchExists
from bot.storage.records import StoredGame
from bot.table import actions
from cogs.commands.deck_choice import rematch_deck
from cogs.commands.venues import venue_here
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.honours import format_average
from cogs.messages.layout import Upload, link_button, picture, row, say
from cogs.messages.results import replay_scenes
from cogs.messages.text import isolated, link, plain, small
from cogs.messages.tidying import can_be_edited, without


async def rematch(ctx: InteractionContext, game_id: int) -> None:
    """The first tap opens a lobby right here, where everyone is. Later taps join it."""

    async def point_to_lobby(joined: StoredGame) -> None:
        where = link(joined.guild_id, joined.channel_id, joined.lobby_message_id)
        await ctx.reply(
            say(ctx.texts("rematch-joined")) + row(link_button(ctx.texts("button-to-lobby"), where))
        )

    await ctx.acknowledge()
    stored = await ctx.load(game_id)
    await ctx.require(stored, "acts")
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
        await ctx.act(existing.game_id, actions.Join(), point_to_lobby)
    else:
        await ctx.services.sender.deliver(ctx.game_id)


async def replay(ctx: InteractionContext, game_id: int) -> None:
    await ctx.acknowledge()
    stored, replaying = await ctx.load(game_id), ctx.services.replaying
    if game_id in replaying:
        raise UserError("replay-under-way")
    replaying.add(game_id)
    try:
        scenes = replay_scenes(await ctx.render_context(stored), await ctx.stores.games.events(game_id))
        upload = Upload("replay.gif", await ctx.services.drawing_threads.slowly(draw_replay, scenes))
        # It is posted for everyone once, and its button goes. Where that cannot go, it is shown privately.
        tapped = ctx.interaction.message
        public = tapped is not None and can_be_edited(tapped) and (await ctx.rights(stored)).acts
        await ctx.reply(
            say(ctx.texts("replay-title")) + picture(upload, ctx.texts("alt-replay")), private=not public
        )
        if tapped and public:
            await ctx.edit(**without(tapped, "replay"))
    finally:
        replaying.discard(game_id)


async def stats(ctx: InteractionContext, player: discord.User | None = None) -> None:
    guild_id, texts, user = ctx.guild_id, ctx.texts, player or ctx.interaction.user
    await ctx.acknowledge(private=False)
    figures = recap.statistics(await ctx.stores.games.finished_with_user(guild_id, user.id))
    name = isolated(plain(user.display_name))
    lines = [texts("stats-title", name=name), texts("stats-games", games=figures.games, wins=figures.wins)]
    for key, marks in (("stats-received", figures.received), ("stats-given", figures.given)):
        if marks:
            counts = Counter(mark.grade for mark in marks)
            lines.append(texts(key, count=len(marks), average=format_average(texts, recap.average(marks))))
            lines.append(
                small(" · ".join(f"{counts[grade]} × **{grade}**" for grade in GRADES if counts[grade]))
            )
    await ctx.reply(say(*lines), private=False)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "stats", stats)
    add_taps(bot, rematch=rematch, replay=replay)
