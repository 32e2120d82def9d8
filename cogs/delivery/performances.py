"""Finding what a performer has posted in the thread by themselves."""

from bot.storage.records import StoredGame, Submission
from bot.storage.stores import Stores
from cogs.discord_api.api import DiscordApi


async def posted_performance(stores: Stores, api: DiscordApi, stored: StoredGame) -> Submission:
    """With the waiting player's latest message since their card was shown, if they have posted any."""
    channel_id, seat = stored.home_channel_id, stored.table.waiting_for
    asked = [copy.message_id for copy in await stores.outbox.copies_of_live_prompt(stored, channel_id)]
    user_id = stored.user_of(seat.holder) if seat else None
    message_id = await api.latest_by(user_id, channel_id, min(asked)) if asked and user_id else None
    return Submission(channel_id=channel_id, message_id=message_id)
