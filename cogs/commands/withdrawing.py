"""`/spasmager withdraw`: taking words back, one's own or as a moderator. And fetching those handed back."""

import re
from functools import partial

import discord

from bot.client import Spasmager
from bot.decks.names import loosely
from bot.storage.post_store import Listed
from bot.storage.records import Post, StoredGame
from cogs.delivery import erasing
from cogs.discord_api.access import Rights
from cogs.interaction.confirming import confirm
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import is_age_restricted, rights_of
from cogs.interaction.routing import add_command, add_taps
from cogs.interaction.showing import may_quote, rendered
from cogs.messages.notes import returned_words
from cogs.messages.text import SECRET_MARK, plain, without_direction_controls

# A channel that is not in the cache costs a request, and suggestions have three seconds.
_MOST_CHANNELS_LOOKED_AT = 6


async def withdraw(ctx: InteractionContext, answer: str) -> None:
    """Ask about a suggestion's value; or its label, which some clients send; or words that only one has."""
    await ctx.acknowledge()
    if value := re.fullmatch(r"(\d{1,18}):(-?\d{1,9})", answer):
        await _ask_to_withdraw(ctx, int(value[1]), int(value[2]))
        return
    found = [entry for entry in await _withdrawable(ctx, answer) if _has_words(_label(ctx, entry), answer)]
    if len(found) != 1:
        raise UserError("which-answer")
    await _ask_to_withdraw(ctx, found[0].game_id, found[0].post)


async def withdraw_tapped(ctx: InteractionContext, game_id: int, number: int) -> None:
    await ctx.acknowledge()
    await _ask_to_withdraw(ctx, game_id, number)


async def withdrawn(ctx: InteractionContext, game_id: int, number: int) -> None:
    await ctx.acknowledge()
    await _to_withdraw(ctx, game_id, number)
    await erasing.withdraw(ctx.bot, game_id, [number])
    await ctx.services.publish(game_id)
    held_up = any(number in sent.contents.words for sent in await ctx.stores.messages.of_game(game_id))
    await ctx.rewrite(ctx.texts("done-withdraw-later" if held_up else "done-withdraw"))


async def show_returned(ctx: InteractionContext, game_id: int) -> None:
    """Show the caller what was handed back to them while their DMs were closed."""
    await ctx.acknowledge()
    stored = await ctx.load(game_id)
    who, written = stored.number_of(ctx.person.user_id), await ctx.stores.posts.of_game(game_id)
    posts = [post for post, each in written.items() if each.returned and each.author == who]
    if not (who and posts):
        raise UserError("nothing-returned")
    for post in sorted(posts):
        await ctx.reply(await rendered(ctx, stored, partial(returned_words, post=post, author=who)))


async def suggest_answers(ctx: InteractionContext, typed: str) -> dict[str, str]:
    return {f"{entry.game_id}:{entry.post}": _label(ctx, entry) for entry in await _withdrawable(ctx, typed)}


async def _withdrawable(ctx: InteractionContext, typed: str) -> list[Listed]:
    # Of a whole label, which may have been cut, only what follows the name is stored.
    typed = typed.removesuffix("…")
    words = typed.partition(" · ")[2].partition(": ")[2].split() if " · " in typed else typed.split()
    words = [] if ctx.texts("answer-without-text") in typed else words
    member, own = ctx.interaction.user, await ctx.stores.posts.by_user(ctx.person.user_id, words)
    granted = ctx.interaction.permissions
    if not (isinstance(member, discord.Member) and Rights.of(member, granted, in_thread=False).moderates):
        return own
    return list(dict.fromkeys([*await _moderated(ctx, member, words), *own]))


async def _moderated(ctx: InteractionContext, member: discord.Member, words: list[str]) -> list[Listed]:
    """What was posted where the member moderates: in this channel, and then the newest of the others."""
    access = ctx.services.access
    posted = await ctx.stores.posts.posted_in_server(member.guild.id, words, ctx.interaction.channel_id)
    allowed = set()
    for channel_id in list(dict.fromkeys(entry.channel_id or 0 for entry in posted))[
        :_MOST_CHANNELS_LOOKED_AT
    ]:
        rights = await access.rights_in(channel_id, member)
        # A deleted thread's answers live on in its yearbook.
        moderates = rights.moderates if rights else ctx.person.manager
        if moderates and (is_age_restricted(ctx) or not await access.is_age_restricted(channel_id)):
            allowed.add(channel_id)
    return [entry for entry in posted if entry.channel_id in allowed]


def _has_words(label: str, typed: str) -> bool:
    return all(loosely(word) in loosely(label) for word in typed.removesuffix("…").split())


def _label(ctx: InteractionContext, entry: Listed) -> str:
    text = " ".join(entry.text.split()) or ctx.texts("answer-without-text")
    title = ctx.texts("game-title", number=entry.game_number)
    return without_direction_controls(f"{title} · {entry.name or SECRET_MARK}: {text}")


async def _ask_to_withdraw(ctx: InteractionContext, game_id: int, number: int) -> None:
    stored, written = await _to_withdraw(ctx, game_id, number)
    render, text = await ctx.names(stored), plain(written.text, 600) or ctx.texts("answer-without-text")
    if stored.user_of(written.author) != ctx.person.user_id and not await may_quote(
        ctx, stored, written.channel_id or 0
    ):
        text = ctx.texts("answer-withheld")
    # A moderator who plays must not learn who wrote a secret card.
    key = "confirm-withdraw-secret" if written.secret else "confirm-withdraw"
    question = ctx.texts(key, who=render.person(written.author), game=render.title())
    await confirm(ctx, f"{question}\n> {text}", ctx.texts("button-withdraw"), "withdrawn", game_id, number)


async def _to_withdraw(ctx: InteractionContext, game_id: int, number: int) -> tuple[StoredGame, Post]:
    """Load what the caller may withdraw: as its author, from anywhere, or as a moderator once posted."""
    stored, written = await ctx.load(game_id), (await ctx.stores.posts.of_game(game_id)).get(number)
    if written is None:
        raise UserError("answer-gone")
    is_own = stored.user_of(written.author) == ctx.person.user_id
    if not (is_own or (written.posted and (await rights_of(ctx, stored)).moderates)):
        raise UserError("not-your-answer")
    return stored, written


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "withdraw", withdraw, answer=suggest_answers)
    add_taps(bot, withdraw=withdraw_tapped, withdrawn=withdrawn, returned=show_returned)
