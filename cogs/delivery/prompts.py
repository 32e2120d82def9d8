"""Finding the posted copies of the live prompt, to edit them."""

from bot.storage.records import Copy, Record
from bot.storage.stores import Stores
from cogs.delivery.line import Line, unless_refused


async def editable_prompts(stores: Stores, line: Line, record: Record) -> list[Copy]:
    """In the game's channel. A V2 message with the prompt's number is another's, such as a pause's."""
    found = []
    for copy in await stores.outbox.copies_of_live_prompt(record, record.home_channel_id):
        with unless_refused():
            if not await line.is_v2(copy):
                found.append(copy)
    return found
