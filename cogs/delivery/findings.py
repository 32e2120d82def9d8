"""What sending and editing find out about a game, made into actions. They change a game in no other way."""

from collections.abc import Collection, Mapping

from bot.client import Spasmager
from bot.engine.game import Phase
from bot.storage.records import OutboxRow, SentMessage, StoredGame
from bot.table.actions import ButtonsDeleted, Gone, HandBack, HeldUp, Hide, LoseChannel, Show
from bot.table.clock import SHORTEST_STOP
from bot.table.notices import Ask, Lobby, ReturnReason, Story
from bot.table.state import ChannelFault
from bot.table.subjects import Ending, Extras, LateAnswers, OlderMessage, Turns
from bot.table.writing.secrets import post_of
from cogs.delivery.renderer import Renderer
from cogs.delivery.viewers import Viewer
from cogs.messages.play.turns import is_live


async def report_late_prompt(bot: Spasmager, stored: StoredGame, row: OutboxRow) -> StoredGame:
    """Take the time that a prompt has waited in the outbox off its player's clock."""
    is_prompt = isinstance(row.notice, Story | Ask) and stored.table.asks(row.notice.prompt)
    if is_prompt and bot.games.now() - row.queued_at > SHORTEST_STOP:
        return await bot.games.act(stored.id, HeldUp(row.queued_at))
    return stored


async def replace_barred_card(renderer: Renderer, row: OutboxRow) -> bool:
    """If a story is about to ask for a secret card that may not be shown, have another drawn."""
    table = renderer.stored.table
    is_asked = isinstance(row.notice, Story) and table.asks(row.notice.prompt)
    if not (is_asked and table.game and table.game.phase is Phase.PERFORM):
        return False
    return await hand_back_if_barred(renderer, table.game.activities[0])


async def hand_back_if_barred(renderer: Renderer, card: str) -> bool:
    """Take a secret card out of the game if its channel may not be shown it now. Returns whether it was."""
    post, stored = post_of(card), renderer.stored
    written = renderer.posts.get(post or 0)
    if not (post and written) or await renderer.may_show(written, Viewer(stored.home_channel_id)):
        return False
    await renderer.bot.games.act(stored.id, HandBack({post: written.author}, "barred"))
    return True


async def hand_back(renderer: Renderer, left_out: Mapping[int, ReturnReason]) -> None:
    """Return to their authors the words that a message had to go without, unless they were posted before."""
    for reason in sorted(set(left_out.values())):
        found = {post: renderer.posts[post] for post in left_out if left_out[post] == reason}
        if authors := {
            post: each.author for post, each in found.items() if not (each.posted or each.returned)
        }:
            await renderer.bot.games.act(renderer.stored.id, HandBack(authors, reason))


async def hand_back_unposted(bot: Spasmager, game_id: int) -> None:
    """Return all the words that will never be posted, since their finished game has no channel."""
    written = (await bot.stores.posts.of_game(game_id)).items()
    if authors := {
        post: each.author
        for post, each in written
        if each.author > 0 and each.has_words and not (each.posted or each.returned)
    }:
        await bot.games.act(game_id, HandBack(authors, "unused"))


async def report_gone(bot: Spasmager, game_id: int, participants: Collection[int]) -> None:
    for who in participants:
        await bot.games.act(game_id, Gone(who))


async def report_lost_channel(bot: Spasmager, game_id: int, fault: ChannelFault) -> None:
    await bot.games.act(game_id, LoseChannel(fault))


async def ask_again(bot: Spasmager, game_id: int) -> None:
    await bot.games.act(game_id, Show())


async def report_deleted(bot: Spasmager, message_id: int) -> set[int]:
    """Hide the words that a deleted message was the first to show, and bring back buttons that are waited on.

    Returns the games that this may have changed.
    """
    recorded = await bot.stores.messages.anywhere(message_id)
    for game_id, sent in recorded:
        if isinstance(sent.contents.subject, Extras | LateAnswers | Ending):
            # Whoever deleted it may never have seen the answers behind its button.
            unseen = set(sent.contents.words) - set(sent.counts)
            await bot.stores.posts.detach(game_id, message_id, unseen, bot.games.now())
    posts = await bot.stores.posts.posted_in(message_id)
    for game_id in sorted({game for game, _ in posts}):
        await bot.games.act(game_id, Hide(tuple(post for game, post in posts if game == game_id)))
    for game_id, sent in recorded:
        if is_waited_on(await bot.stores.games.load(game_id), sent):
            await bot.games.act(game_id, ButtonsDeleted())
        await bot.stores.messages.forget(game_id, message_id)
    return {game_id for game_id, _ in (*posts, *recorded)}


def is_waited_on(stored: StoredGame, sent: SentMessage) -> bool:
    """Whether a message in the game's channel has the buttons that the game waits on."""
    table = stored.table
    if table.ending or table.unreachable:
        return False
    match sent.contents.subject:
        case Lobby():
            return table.game is None and sent.ref.message_id == stored.lobby_message_id
        case Turns(prompt=prompt) if prompt:
            return is_live(table, prompt) and not prompt.judge_by_dm
        case OlderMessage(number):
            return table.asks(number)
    return False
