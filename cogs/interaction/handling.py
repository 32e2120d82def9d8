"""The one handler around every command, button and form. It tells a user's mistake from our bug."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.client import DiscordFailure, Spasmager
from bot.storage.codec import UnknownFormat
from bot.storage.engines import DatabaseError
from bot.table.refusals import Refusal, Refused
from cogs.interaction.context import Call, Mistake
from cogs.messages.layout import Message, link_button, row, say
from cogs.messages.status import status
from cogs.messages.text import plain

log = logging.getLogger(__name__)

# After these, what the caller needs to know is who or what the game is waiting for.
_WITH_STATUS = {
    Refusal.STALE,
    Refusal.NOT_YOUR_TURN,
    Refusal.NOT_SEATED,
    Refusal.ILLEGAL,
    Refusal.STARTED,
    Refusal.NOT_STARTED,
    Refusal.PAUSED,
    Refusal.NOT_PAUSED,
    Refusal.NOT_AWAY,
    Refusal.NO_OFFER,
    Refusal.HOST_STARTS,
    Refusal.OVER,
}


async def handle(
    interaction: discord.Interaction[Spasmager], work: Callable[[Call], Awaitable[None]]
) -> None:
    call = Call(interaction)
    with call.bot.working():
        try:
            await _explaining(call, work)
        except DiscordFailure as error:
            log.warning("Game %s: an interaction failed: %s", call.game_id, error)
            await _apologise(call, "try-again")
        except DatabaseError as error:
            log.warning("Game %s: the database failed an interaction: %s", call.game_id, error)
            await _apologise(call, "database-away")
        except UnknownFormat as error:
            log.error("Game %s: %s", call.game_id, error)
            await _apologise(call, "newer-format")
        except Exception:
            log.exception("Game %s: an interaction hit a bug", call.game_id)
            await _apologise(call, "apology")


async def _explaining(call: Call, work: Callable[[Call], Awaitable[None]]) -> None:
    try:
        if call.bot.stopping:
            raise Mistake("restarting")
        await work(call)
    except Mistake as mistake:
        await call.reply(say(call.words(mistake.key, **mistake.arguments)) + _handed_back(call))
    except Refused as refused:
        await call.reply(await _refusal(call, refused) + _handed_back(call))


async def _refusal(call: Call, refused: Refused) -> Message:
    exists = call.game_id and refused.reason is not Refusal.NO_GAME
    record = call.about(await call.stores.games.load(call.game_id)) if call.game_id and exists else None
    text = call.words(f"refusal-{refused.reason}", **refused.details)
    if record is None or refused.reason not in _WITH_STATUS or not (await call.rights(record)).sees:
        return say(text)
    voice, reader = await call.voice(record), record.number_of(call.person.user_id)
    lines, seat = [text, status(voice, reader)], record.table.seat_of(reader)
    if record.table.waits_for(reader) or (seat and seat.away and not record.table.ending):
        lines.append(call.words("find-buttons"))
    elsewhere = call.interaction.channel_id != record.home_channel_id and not record.table.unreachable
    return say(*lines) + row(*([link_button(call.words("button-to-game"), voice.link)] if elsewhere else []))


def _handed_back(call: Call) -> Message:
    return say(call.words("your-text"), plain(call.typed)) if call.typed else Message()


async def _apologise(call: Call, key: str) -> None:
    try:
        await call.reply(say(call.words(key)) + _handed_back(call))
    except (DiscordFailure, discord.InteractionResponded) as error:
        log.warning("Game %s: the apology failed too: %s", call.game_id, error)
