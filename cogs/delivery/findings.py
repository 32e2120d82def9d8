"""What delivery finds out about a game, made into actions. Nothing else in delivery changes a game."""

from collections.abc import Collection, Mapping

from bot.client import Spasmager
from bot.engine.events import ActivityDrawn
from bot.storage.records import OutboxRow, SentMessage, StoredGame
from bot.table.actions import Gone, HandBack, HeldUp, LoseChannel
from bot.table.clock import SHORTEST_STOP
from bot.table.events import Revealed
from bot.table.notices import Ask, ReturnReason, Story
from bot.table.state import ChannelFault
from bot.table.subjects import Authorship, Extras, Performance
from bot.table.writing.secrets import post_of
from cogs.delivery.erasing import withdraw
from cogs.delivery.renderer import Renderer


async def report_late_prompt(bot: Spasmager, stored: StoredGame, row: OutboxRow) -> StoredGame:
    """Take the time that a prompt has waited in the outbox off its player's clock."""
    is_prompt = isinstance(row.notice, Story | Ask) and stored.table.asks(row.notice.prompt)
    if is_prompt and bot.games.now() - row.queued_at > SHORTEST_STOP:
        return await bot.games.act(stored.id, HeldUp(row.queued_at))
    return stored


async def replace_barred_card(renderer: Renderer, row: OutboxRow) -> bool:
    """If a story is about to ask for a secret card whose author may not post, have another drawn."""
    story = row.notice
    if not (isinstance(story, Story) and renderer.stored.table.asks(story.prompt)):
        return False
    drawn = story.events[-1]
    return isinstance(drawn, ActivityDrawn) and await hand_back_if_barred(renderer, drawn.card)


async def hand_back_if_barred(renderer: Renderer, card: str) -> bool:
    """Take a secret card out of the game if its author may not post now. Returns whether it was."""
    post = post_of(card)
    written = renderer.posts.get(post or 0)
    if not (post and written) or await renderer.author_may_write(written):
        return False
    await renderer.bot.games.act(renderer.stored.id, HandBack({post: written.author}, "barred"))
    return True


async def hand_back(renderer: Renderer, left_out: Mapping[int, ReturnReason]) -> None:
    """Return to their authors the words that a message had to go without, unless they were posted before."""
    for reason in sorted(set(left_out.values())):
        found = {post: renderer.posts[post] for post in left_out if left_out[post] == reason}
        if authors := {
            post: each.author for post, each in found.items() if not (each.posted or each.returned)
        }:
            await renderer.bot.games.act(renderer.stored.id, HandBack(authors, reason))


async def hand_back_late_answers(bot: Spasmager, game_id: int, row: OutboxRow) -> None:
    """Return the late answers of a story that will never be told, as its finished game has no channel."""
    events = row.notice.events if isinstance(row.notice, Story) else ()
    extras = (extra for event in events if isinstance(event, Revealed) for extra in event.extras)
    if authors := {extra.post: extra.who for extra in extras if extra.late}:
        await bot.games.act(game_id, HandBack(authors, "refused"))


async def report_gone(bot: Spasmager, game_id: int, participants: Collection[int]) -> None:
    for who in participants:
        await bot.games.act(game_id, Gone(who))


async def report_lost_channel(bot: Spasmager, game_id: int, fault: ChannelFault) -> None:
    await bot.games.act(game_id, LoseChannel(fault))


async def report_deleted(bot: Spasmager, message_id: int) -> set[int]:
    """Withdraw what a deleted message was there to show. Returns the games that this has changed."""
    posts = await bot.stores.posts.posted_in(message_id)
    for game_id, sent in await bot.stores.messages.anywhere(message_id):
        posts += [(game_id, post) for post in _purpose_of(sent) if post in sent.contents.words]
        if isinstance(subject := sent.contents.subject, Extras):
            # Whoever deleted it may never have seen the answers behind its button.
            posts = [(game, post) for game, post in posts if post not in subject.others]
    changed = {game_id for game_id, _ in posts}
    for game_id in changed:
        await withdraw(bot, game_id, {post for game, post in posts if game == game_id})
    return changed


def _purpose_of(sent: SentMessage) -> list[int]:
    """The posts that a message is about, where another message showed them first."""
    match sent.contents.subject:
        case Performance(performed):
            return [performed.post, post_of(performed.card) or 0]
        case Authorship(card):
            return [post_of(card) or 0]
    return []
