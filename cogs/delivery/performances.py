"""Finding what a performer has posted in the thread by themselves."""

from bot.engine.game import Phase
from bot.storage.records import Post, StoredGame
from bot.storage.stores import Stores
from bot.table.subjects import OlderMessage, Subject, Turns, Watch
from cogs.discord_api.api import DiscordApi, unless_refused


async def posted_performance(
    stores: Stores,
    api: DiscordApi,
    stored: StoredGame,
    newest_id: int | None = None,
    tapped_id: int | None = None,
) -> Post | None:
    """Find the waiting performer's latest message since their card was shown, if there is one.

    `newest_id` is the thread's last message, if that is known. When it is the card, no request is needed.
    `tapped_id` is a card in the thread that was tapped, which its sender may not have recorded yet.
    """
    table, channel_id = stored.table, stored.home_channel_id
    if not (table.game and table.game.phase is Phase.PERFORM and table.waiting_for):
        return None
    user_id = stored.user_of(table.waiting_for.holder)
    asked = [
        sent.ref.message_id
        for sent in await stores.messages.of_game(stored.id, Watch.EVERYTHING)
        if sent.ref.channel_id == channel_id and _prompt_of(sent.contents.subject) == table.prompt
    ] + ([tapped_id] if tapped_id else [])
    if not (asked and user_id) or newest_id == min(asked):
        return None
    with unless_refused():
        if message_id := await api.latest_by(user_id, channel_id, min(asked)):
            return Post(channel_id=channel_id, message_id=message_id)
    return None


def _prompt_of(subject: Subject) -> int | None:
    if isinstance(subject, Turns) and subject.prompt:
        return subject.prompt.number
    return subject.prompt if isinstance(subject, OlderMessage) else None
