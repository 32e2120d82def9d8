"""Acting on what has fallen due in a game, after asking Discord what no event has told of."""

from contextlib import suppress

from bot.client import Spasmager
from bot.storage.deck_choice import deck_as_it_is
from bot.storage.records import StoredGame
from bot.table.actions import Gone, HeldUp, LoseChannel, Start, Tick
from bot.table.lobby import starts_by_itself
from bot.table.refusals import Refused
from bot.table.subjects import Watch
from cogs.delivery import findings
from cogs.delivery.performances import posted_performance
from cogs.delivery.services import Services


async def take_what_is_due(bot: Spasmager, game_id: int) -> None:
    """Act on a game's deadline or reminder, and publish the result.

    If Discord cannot say whether the channel and the player are still there, this raises and waits.
    """
    stored = await bot.stores.games.load(game_id)
    if not stored.owes_messages:
        stored = await _act(bot, stored)
    await Services.of(bot).publish(game_id)
    if stored.table.due_at:
        bot.dispatch("work_due", stored.table.due_at)


async def _act(bot: Spasmager, stored: StoredGame) -> StoredGame:
    table, services = stored.table, Services.of(bot)
    expired = table.closes_at is not None and table.closes_at <= bot.games.now()
    if table.ending or table.pause or table.unreachable:
        return await bot.games.act(stored.id, Tick())
    if fault := await services.access.fault(stored.home_channel_id):
        return await bot.games.act(stored.id, LoseChannel(fault))
    needed = table.waiting_for.holder if table.waiting_for else table.host
    user_id = stored.user_of(needed)
    if not (expired or (user_id and (await services.access.rights(stored, user_id)).sees)):
        return await bot.games.act(stored.id, Gone(needed))
    if starts_by_itself(table):
        deck, card_set = await deck_as_it_is(bot.stores.decks, stored)
        with suppress(Refused):
            return await bot.games.act(stored.id, Start(deck), card_set=card_set)
    is_overdue = table.clock and table.clock.deadline and table.clock.deadline <= bot.games.now()
    if table.clock and await _buttons_were_deleted(bot, stored):
        return await bot.games.act(stored.id, HeldUp(table.clock.started))
    if is_overdue and (posted := await posted_performance(bot.stores, services.api, stored)):
        return await bot.games.act(stored.id, Tick(table.prompt), posts=[posted])
    return await bot.games.act(stored.id, Tick())


async def _buttons_were_deleted(bot: Spasmager, stored: StoredGame) -> bool:
    """Look whether the live buttons were deleted while the bot was not connected, and bring them back."""
    for sent in await bot.stores.messages.of_game(stored.id, Watch.EVERYTHING):
        if findings.is_waited_on(stored, sent) and await Services.of(bot).api.was_deleted_unheard(sent.ref):
            return True
    return False
