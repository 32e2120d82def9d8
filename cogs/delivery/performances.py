"""Finding what a performer has posted in the thread by themselves."""

from bot.storage.records import Post, Record
from bot.storage.stores import Stores
from cogs.discord_api.api import Line


async def posted_performance(stores: Stores, line: Line, record: Record) -> Post:
    """With the waiting player's latest message since their card was shown, if they have posted any."""
    channel_id, seat = record.home_channel_id, record.table.waiting_for
    asked = [copy.message_id for copy in await stores.outbox.copies_of_live_prompt(record, channel_id)]
    user_id = record.user_of(seat.holder) if seat else None
    message_id = await line.latest_by(user_id, channel_id, min(asked)) if asked and user_id else None
    return Post(channel_id=channel_id, message_id=message_id)
