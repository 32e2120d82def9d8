"""After the game: Rematch, Replay and `/spasmager stats`."""

from collections import Counter
from dataclasses import replace

import discord

from board_renderer.replay import draw_replay
from bot.client import Spasmager
from bot.engine.cards import GRADES
from bot.reports import recap
from bot.storage.game_store import RematchExists
from bot.storage.records import Record
from bot.table import actions
from cogs.commands.deck_choice import rematch_deck
from cogs.commands.venues import venue_here
from cogs.interaction.context import Call, Mistake
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.honours import format_average
from cogs.messages.layout import Upload, link_button, picture, row, say
from cogs.messages.results import replay_scenes
from cogs.messages.text import isolated, link, plain, small
from cogs.messages.tidying import can_be_edited, without


async def rematch(call: Call, game_id: int) -> None:
    """The first tap opens a lobby right here, where everyone is. Later taps join it."""

    async def point_to_lobby(joined: Record) -> None:
        where = link(joined.guild_id, joined.channel_id, joined.lobby_message_id)
        await call.reply(
            say(call.words("rematch-joined")) + row(link_button(call.words("button-to-lobby"), where))
        )

    await call.acknowledge()
    record = await call.load(game_id)
    await call.require(record, "acts")
    table = record.table
    deck, card_set = await rematch_deck(call, record)
    computers = len(table.seats) - len(table.humans)
    try:
        call.game_id = await call.bot.games.create(
            venue_here(call),
            call.person,
            replace(table.setup, deck=deck),
            card_set,
            computers=computers,
            rematch_of=game_id,
        )
    except RematchExists as existing:
        await call.act(existing.game_id, actions.Join(), point_to_lobby)
    else:
        await call.services.sender.deliver(call.game_id)


async def replay(call: Call, game_id: int) -> None:
    await call.acknowledge()
    record, replaying = await call.load(game_id), call.services.replaying
    if game_id in replaying:
        raise Mistake("replay-under-way")
    replaying.add(game_id)
    try:
        scenes = replay_scenes(await call.voice(record), await call.stores.games.events(game_id))
        upload = Upload("replay.gif", await call.services.painter.slowly(draw_replay, scenes))
        # It is posted for everyone once, and its button goes. Where that cannot go, it is shown privately.
        tapped = call.interaction.message
        public = tapped is not None and can_be_edited(tapped) and (await call.rights(record)).acts
        await call.reply(
            say(call.words("replay-title")) + picture(upload, call.words("alt-replay")), private=not public
        )
        if tapped and public:
            await call.edit(**without(tapped, "replay"))
    finally:
        replaying.discard(game_id)


async def stats(call: Call, player: discord.User | None = None) -> None:
    guild_id, words, user = call.guild_id, call.words, player or call.interaction.user
    await call.acknowledge(private=False)
    figures = recap.statistics(await call.stores.games.finished_with_user(guild_id, user.id))
    name = isolated(plain(user.display_name))
    lines = [words("stats-title", name=name), words("stats-games", games=figures.games, wins=figures.wins)]
    for key, marks in (("stats-received", figures.received), ("stats-given", figures.given)):
        if marks:
            counts = Counter(mark.grade for mark in marks)
            lines.append(words(key, count=len(marks), average=format_average(words, recap.average(marks))))
            lines.append(
                small(" · ".join(f"{counts[grade]} × **{grade}**" for grade in GRADES if counts[grade]))
            )
    await call.reply(say(*lines), private=False)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "stats", stats)
    add_taps(bot, rematch=rematch, replay=replay)
