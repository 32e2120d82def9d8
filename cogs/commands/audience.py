"""What anyone who can see a game may do: laugh, answer too, and take their words back."""

import discord

from bot.client import Spasmager
from bot.storage.records import StoredGame, Submission
from bot.storage.submission_store import Answer
from bot.table import actions
from bot.table.audience import activity_to_answer
from bot.table.refusals import Refusal, Refused
from bot.table.secrets import post_of
from cogs.discord_api.access import Rights
from cogs.interaction.answer_form import ask_for_answer, receive_answer
from cogs.interaction.confirming import confirm
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.finding import games_meant
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import button, component_id, row, say
from cogs.messages.text import SECRET_MARK, clip, plain

# A channel that is not in the cache costs a request, and suggestions have three seconds.
_MOST_CHANNELS_LOOKED_AT = 6


async def laugh(ctx: InteractionContext, game_id: int, number: int) -> None:
    await ctx.acknowledge()
    stored = await ctx.load(game_id)
    await ctx.require(stored, "acts")
    post, user_id = await _post(ctx, stored, number), ctx.person.user_id
    if stored.user_of(post.author) == user_id:
        take_back = button(ctx.texts("button-withdraw"), "withdraw", game_id, number)
        await ctx.reply(say(ctx.texts("own-laugh", count=post.laughs)) + row(take_back))
        return
    stands = await ctx.stores.submissions.laugh(game_id, number, user_id, ctx.bot.games.now())
    await ctx.services.refresher.refresh(game_id)
    if not stands:
        await ctx.reply(ctx.texts("answer-gone" if stands is None else "laugh-taken-back"))


async def metoo(ctx: InteractionContext, game_id: int, number: int) -> None:
    stored = await _open_to_caller(ctx, game_id)
    who = stored.number_of(ctx.person.user_id)
    activity = activity_to_answer(stored.table, number, who)
    if not activity.sealed:
        raise Refused(Refusal.ACTIVITY_CLOSED)
    own = [extra.post for extra in activity.extras if extra.who == who]
    render = await ctx.render_context(stored, own)
    form, earlier = component_id("alsoanswered", game_id, number), render.posts.get(own[0]) if own else None
    await ask_for_answer(
        ctx, form, "form-metoo-title", render.activity(activity.card, activity.colour), earlier
    )


async def also_answered(ctx: InteractionContext, game_id: int, number: int) -> None:
    async def confirm_receipt(stored: StoredGame) -> None:
        activity = stored.table.open_activity
        await ctx.reply(ctx.texts("metoo-sealed" if activity and activity.number == number else "metoo-late"))

    post = await receive_answer(ctx)
    stored = await _open_to_caller(ctx, game_id)
    action = actions.AnswerToo(number, len(post.text), picture=post.picture is not None)
    await ctx.act(game_id, action, confirm_receipt, post=post, loaded=stored)


async def withdraw(ctx: InteractionContext, answer: str) -> None:
    await ctx.acknowledge()
    # Some clients send a suggestion's label instead of its value.
    found = [
        entry
        for entry in await _withdrawable(ctx)
        if answer in (_value(entry), clip(_label(ctx, entry), 100))
    ]
    if len(found) != 1:
        raise UserError("which-answer")
    await _ask_to_withdraw(ctx, found[0].game_id, found[0].post)


async def withdraw_tapped(ctx: InteractionContext, game_id: int, number: int) -> None:
    await ctx.acknowledge()
    await _ask_to_withdraw(ctx, game_id, number)


async def withdrawn(ctx: InteractionContext, game_id: int, number: int) -> None:
    await ctx.acknowledge()
    await _to_withdraw(ctx, game_id, number)
    await ctx.stores.submissions.withdraw(game_id, number, ctx.bot.games.now())
    await ctx.bot.games.act(game_id, actions.DropAnswer(number))
    await ctx.services.sender.deliver(game_id)
    await ctx.services.refresher.refresh(game_id, at_once=True)
    held_up = (await ctx.stores.submissions.stale(game_id)).get(
        number, 0
    ) > ctx.bot.games.now().timestamp() + 60
    await ctx.rewrite(ctx.texts("done-withdraw-later" if held_up else "done-withdraw"))


async def suggest_answers(ctx: InteractionContext, _: str) -> dict[str, str]:
    return {_value(entry): _label(ctx, entry) for entry in await _withdrawable(ctx)}


async def _withdrawable(ctx: InteractionContext) -> list[Answer]:
    member, own = ctx.interaction.user, await ctx.stores.submissions.by_user(ctx.person.user_id)
    granted = ctx.interaction.permissions
    if not (isinstance(member, discord.Member) and Rights.of(member, granted, in_thread=False).moderates):
        return own
    return list(dict.fromkeys([*await _secret_on_the_table(ctx), *await _moderated(ctx, member), *own]))


async def _secret_on_the_table(ctx: InteractionContext) -> list[Answer]:
    found = []
    for stored in await games_meant(ctx, None):
        activity = stored.table.open_activity
        if activity and (secret := post_of(activity.card)) and (await ctx.rights(stored)).moderates:
            text = (await ctx.render_context(stored)).activity(activity.card, activity.colour)
            found.append(Answer(stored.id, stored.number, secret, SECRET_MARK, text, None))
    return found


async def _moderated(ctx: InteractionContext, member: discord.Member) -> list[Answer]:
    """This channel's answers, and then the newest of the server's others."""
    shown = await ctx.stores.submissions.shown_in_server(member.guild.id, first=ctx.interaction.channel_id)
    allowed = set()
    for channel_id in list(dict.fromkeys(answer.channel_id for answer in shown))[:_MOST_CHANNELS_LOOKED_AT]:
        rights = await ctx.services.access.rights_in(channel_id or 0, member)
        # A deleted thread's answers live on in its yearbook.
        if rights.moderates if rights else ctx.person.manager:
            allowed.add(channel_id)
    return [answer for answer in shown if answer.channel_id in allowed]


def _value(answer: Answer) -> str:
    return f"{answer.game_id}:{answer.post}"


def _label(ctx: InteractionContext, answer: Answer) -> str:
    text = " ".join(answer.text.split()) or ctx.texts("answer-without-text")
    return f"{ctx.texts('game-title', number=answer.game_number)} · {answer.name}: {text}"


async def _ask_to_withdraw(ctx: InteractionContext, game_id: int, number: int) -> None:
    stored, post = await _to_withdraw(ctx, game_id, number)
    render, text = await ctx.render_context(stored), plain(post.text, 600) or ctx.texts("answer-without-text")
    # A moderator who plays must not learn who wrote a secret card.
    is_secret = any(secret.post == number for secret in stored.table.secrets)
    question = ctx.texts(
        "confirm-withdraw-secret" if is_secret else "confirm-withdraw",
        who=render.person(post.author),
        game=render.title(),
    )
    await confirm(ctx, f"{question}\n> {text}", ctx.texts("button-withdraw"), "withdrawn", game_id, number)


async def _to_withdraw(ctx: InteractionContext, game_id: int, number: int) -> tuple[StoredGame, Submission]:
    """An author can take their words back even from a game that they can no longer see."""
    stored = ctx.about(await ctx.stores.games.load(game_id))
    post = await _post(ctx, stored, number)
    if stored.user_of(post.author) != ctx.person.user_id and not (await ctx.rights(stored)).moderates:
        raise UserError("not-your-answer")
    return stored, post


async def _post(ctx: InteractionContext, stored: StoredGame, number: int) -> Submission:
    post = (await ctx.stores.games.posts(stored.id, [number], pictures=False)).get(number)
    if post is None or post.withdrawn:
        raise UserError("answer-gone")
    return post


async def _open_to_caller(ctx: InteractionContext, game_id: int) -> StoredGame:
    stored = await ctx.load(game_id)
    await ctx.require(stored, "writes")
    if not (stored.onlookers_answer or stored.table.seat_of(stored.number_of(ctx.person.user_id))):
        raise UserError("players-only")
    return stored


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "withdraw", withdraw, answer=suggest_answers)
    add_taps(bot, laugh=laugh, metoo=metoo, alsoanswered=also_answered)
    add_taps(bot, withdraw=withdraw_tapped, withdrawn=withdrawn)
