"""What anyone who can see a game may do: laugh, answer too, and take their words back."""

import discord

from bot.client import Spasmager
from bot.storage.records import Post, Record
from bot.storage.submission_store import Answer
from bot.table import actions
from bot.table.audience import activity_to_answer
from bot.table.refusals import Refusal, Refused
from bot.table.secrets import post_of
from cogs.discord_api.access import Rights
from cogs.interaction.answer_form import ask_for_answer, receive_answer
from cogs.interaction.confirming import confirm
from cogs.interaction.context import Call, Mistake
from cogs.interaction.finding import games_meant
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import button, component_id, row, say
from cogs.messages.text import SECRET_MARK, clip, plain

# A channel that is not in the cache costs a request, and suggestions have three seconds.
_MOST_CHANNELS_LOOKED_AT = 6


async def laugh(call: Call, game_id: int, number: int) -> None:
    await call.acknowledge()
    record = await call.load(game_id)
    await call.require(record, "acts")
    post, user_id = await _post(call, record, number), call.person.user_id
    if record.user_of(post.author) == user_id:
        take_back = button(call.words("button-withdraw"), "withdraw", game_id, number)
        await call.reply(say(call.words("own-laugh", count=post.laughs)) + row(take_back))
        return
    stands = await call.stores.answers.laugh(game_id, number, user_id, call.bot.games.now())
    await call.services.refresher.refresh(game_id)
    if not stands:
        await call.reply(call.words("answer-gone" if stands is None else "laugh-taken-back"))


async def metoo(call: Call, game_id: int, number: int) -> None:
    record = await _open_to_caller(call, game_id)
    who = record.number_of(call.person.user_id)
    activity = activity_to_answer(record.table, number, who)
    if not activity.sealed:
        raise Refused(Refusal.ACTIVITY_CLOSED)
    own = [extra.post for extra in activity.extras if extra.who == who]
    voice = await call.voice(record, own)
    form, earlier = component_id("alsoanswered", game_id, number), voice.posts.get(own[0]) if own else None
    await ask_for_answer(
        call, form, "form-metoo-title", voice.activity(activity.card, activity.colour), earlier
    )


async def also_answered(call: Call, game_id: int, number: int) -> None:
    async def confirm_receipt(record: Record) -> None:
        activity = record.table.open_activity
        await call.reply(
            call.words("metoo-sealed" if activity and activity.number == number else "metoo-late")
        )

    post = await receive_answer(call)
    record = await _open_to_caller(call, game_id)
    action = actions.AnswerToo(number, len(post.text), picture=post.picture is not None)
    await call.act(game_id, action, confirm_receipt, post=post, loaded=record)


async def withdraw(call: Call, answer: str) -> None:
    await call.acknowledge()
    # Some clients send a suggestion's label instead of its value.
    found = [
        entry
        for entry in await _withdrawable(call)
        if answer in (_value(entry), clip(_label(call, entry), 100))
    ]
    if len(found) != 1:
        raise Mistake("which-answer")
    await _ask_to_withdraw(call, found[0].game_id, found[0].post)


async def withdraw_tapped(call: Call, game_id: int, number: int) -> None:
    await call.acknowledge()
    await _ask_to_withdraw(call, game_id, number)


async def withdrawn(call: Call, game_id: int, number: int) -> None:
    await call.acknowledge()
    await _to_withdraw(call, game_id, number)
    await call.stores.answers.withdraw(game_id, number, call.bot.games.now())
    await call.bot.games.act(game_id, actions.DropAnswer(number))
    await call.services.sender.deliver(game_id)
    await call.services.refresher.refresh(game_id, at_once=True)
    held_up = (await call.stores.answers.stale(game_id)).get(
        number, 0
    ) > call.bot.games.now().timestamp() + 60
    await call.rewrite(call.words("done-withdraw-later" if held_up else "done-withdraw"))


async def suggest_answers(call: Call, _: str) -> dict[str, str]:
    return {_value(entry): _label(call, entry) for entry in await _withdrawable(call)}


async def _withdrawable(call: Call) -> list[Answer]:
    member, own = call.interaction.user, await call.stores.answers.by_user(call.person.user_id)
    granted = call.interaction.permissions
    if not (isinstance(member, discord.Member) and Rights.of(member, granted, in_thread=False).moderates):
        return own
    return list(dict.fromkeys([*await _secret_on_the_table(call), *await _moderated(call, member), *own]))


async def _secret_on_the_table(call: Call) -> list[Answer]:
    found = []
    for record in await games_meant(call, None):
        activity = record.table.open_activity
        if activity and (secret := post_of(activity.card)) and (await call.rights(record)).moderates:
            text = (await call.voice(record)).activity(activity.card, activity.colour)
            found.append(Answer(record.id, record.number, secret, SECRET_MARK, text, None))
    return found


async def _moderated(call: Call, member: discord.Member) -> list[Answer]:
    """This channel's answers, and then the newest of the server's others."""
    shown = await call.stores.answers.shown_in_server(member.guild.id, first=call.interaction.channel_id)
    allowed = set()
    for channel_id in list(dict.fromkeys(answer.channel_id for answer in shown))[:_MOST_CHANNELS_LOOKED_AT]:
        rights = await call.services.access.rights_in(channel_id or 0, member)
        # A deleted thread's answers live on in its yearbook.
        if rights.moderates if rights else call.person.manager:
            allowed.add(channel_id)
    return [answer for answer in shown if answer.channel_id in allowed]


def _value(answer: Answer) -> str:
    return f"{answer.game_id}:{answer.post}"


def _label(call: Call, answer: Answer) -> str:
    text = " ".join(answer.text.split()) or call.words("answer-without-text")
    return f"{call.words('game-title', number=answer.game_number)} · {answer.name}: {text}"


async def _ask_to_withdraw(call: Call, game_id: int, number: int) -> None:
    record, post = await _to_withdraw(call, game_id, number)
    voice, text = await call.voice(record), plain(post.text, 600) or call.words("answer-without-text")
    # A moderator who plays must not learn who wrote a secret card.
    is_secret = any(secret.post == number for secret in record.table.secrets)
    question = call.words(
        "confirm-withdraw-secret" if is_secret else "confirm-withdraw",
        who=voice.person(post.author),
        game=voice.title(),
    )
    await confirm(call, f"{question}\n> {text}", call.words("button-withdraw"), "withdrawn", game_id, number)


async def _to_withdraw(call: Call, game_id: int, number: int) -> tuple[Record, Post]:
    """An author can take their words back even from a game that they can no longer see."""
    record = call.about(await call.stores.games.load(game_id))
    post = await _post(call, record, number)
    if record.user_of(post.author) != call.person.user_id and not (await call.rights(record)).moderates:
        raise Mistake("not-your-answer")
    return record, post


async def _post(call: Call, record: Record, number: int) -> Post:
    post = (await call.stores.games.posts(record.id, [number], pictures=False)).get(number)
    if post is None or post.withdrawn:
        raise Mistake("answer-gone")
    return post


async def _open_to_caller(call: Call, game_id: int) -> Record:
    record = await call.load(game_id)
    await call.require(record, "writes")
    if not (record.onlookers_answer or record.table.seat_of(record.number_of(call.person.user_id))):
        raise Mistake("players-only")
    return record


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "withdraw", withdraw, answer=suggest_answers)
    add_taps(bot, laugh=laugh, metoo=metoo, alsoanswered=also_answered)
    add_taps(bot, withdraw=withdraw_tapped, withdrawn=withdrawn)
