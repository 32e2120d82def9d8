"""Loading what it takes to speak of a game."""

from collections.abc import Sequence

from bot.client import Spasmager
from bot.i18n import Words
from bot.storage.records import Record
from cogs.messages.voice import Voice


async def voice_of(bot: Spasmager, record: Record, posts: Sequence[int] = ()) -> Voice:
    cards = await bot.stores.decks.card_set(record.card_set)
    loaded = await bot.stores.games.posts(record.id, posts)
    return Voice(
        record, Words(record.table.setup.language), cards, bot.games.now(), loaded, record.table.holders
    )
