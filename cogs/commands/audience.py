"""What anyone who can see a game may do: laugh, and answer too."""

from dataclasses import replace

from bot.client import Spasmager
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.audience import activity_to_answer
from bot.table.refusals import Refusal, Refused
from bot.table.state import Activity
from cogs.interaction.acting import act, update_tapped
from cogs.interaction.answer_form import ask_for_answer, in_place_of, receive_answer
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import load_game, require
from cogs.interaction.routing import add_taps
from cogs.interaction.showing import rendered
from cogs.messages.layout import button, component_id, row, say


async def laugh(ctx: InteractionContext, game_id: int, number: int) -> None:
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    await require(ctx, stored, "acts")
    answer, user_id = (await ctx.stores.submissions.of_game(game_id)).get(number), ctx.person.user_id
    if answer and stored.user_of(answer.author) == user_id:
        take_back = button(ctx.texts("button-withdraw"), "withdraw", game_id, number)
        await ctx.reply(say(ctx.texts("own-laugh", count=answer.laughs)) + row(take_back))
        return
    stands = await ctx.stores.submissions.laugh(game_id, number, user_id, ctx.bot.games.now())
    counted = await update_tapped(ctx, replace(stored, changes=stored.changes + 1))
    if not (stands and counted):
        await ctx.reply(
            ctx.texts({True: "laugh-counted", False: "laugh-taken-back", None: "answer-gone"}[stands])
        )
    await ctx.services.updater.update(game_id, ctx.known_rights, paced=True)


async def metoo(ctx: InteractionContext, game_id: int, number: int) -> None:
    stored = await _open_to_caller(ctx, game_id)
    who = stored.number_of(ctx.person.user_id)
    activity = activity_to_answer(stored.table, number, who)
    if not activity.sealed:
        raise Refused(Refusal.ACTIVITY_CLOSED)
    card, earlier = await rendered(
        ctx,
        stored,
        lambda render: (
            render.activity(activity.card, activity.colour),
            render.submissions.read(_own(activity, who)),
        ),
    )
    await ask_for_answer(
        ctx, component_id("alsoanswered", game_id, number), "form-metoo-title", card, earlier
    )


async def also_answered(ctx: InteractionContext, game_id: int, number: int) -> None:
    answer = await receive_answer(ctx)
    stored = await _open_to_caller(ctx, game_id)
    who = stored.number_of(ctx.person.user_id)
    answer = await in_place_of(ctx, answer, game_id, _own(activity_to_answer(stored.table, number, who), who))
    action = actions.AnswerToo(number, len(answer.text), picture=answer.picture is not None)
    activity = (await act(ctx, stored, action, submissions=[answer])).table.open_activity
    await ctx.reply(ctx.texts("metoo-sealed" if activity and activity.number == number else "metoo-late"))


def _own(activity: Activity, who: int | None) -> int | None:
    """The answer that someone has given to a card already."""
    return next((extra.post for extra in activity.extras if extra.who == who), None)


async def _open_to_caller(ctx: InteractionContext, game_id: int) -> StoredGame:
    stored = await load_game(ctx, game_id)
    await require(ctx, stored, "writes")
    if not (stored.onlookers_answer or stored.table.seat_of(stored.number_of(ctx.person.user_id))):
        raise UserError("players-only")
    return stored


async def setup(bot: Spasmager) -> None:
    add_taps(bot, laugh=laugh, metoo=metoo, alsoanswered=also_answered)
