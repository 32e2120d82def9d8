"""What anyone who can see a game may do: laugh, and answer too."""

from dataclasses import replace

from bot.client import Spasmager
from bot.storage.records import StoredGame
from bot.table import actions
from bot.table.state import Activity
from bot.table.writing.audience import activity_to_answer
from cogs.interaction.acting import act, update_tapped
from cogs.interaction.answer_form import ask_for_answer, in_place_of, receive_answer
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.next_steps import next_step_for
from cogs.interaction.rights import load_for_a_form, load_game, require
from cogs.interaction.routing import add_taps
from cogs.interaction.showing import for_a_form, rendered, require_let_in
from cogs.messages.buttons import follow_button
from cogs.messages.layout import button, component_id, row, say
from cogs.messages.play.extra_answers import page_of_extras, page_of_the_encore


async def laugh(ctx: InteractionContext, game_id: int, number: int) -> None:
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    await require(ctx, stored, "acts")
    answer, user_id = (await ctx.stores.posts.of_game(game_id)).get(number), ctx.person.user_id
    if answer and stored.user_of(answer.author) == user_id:
        take_back = button(ctx.texts("button-withdraw"), "withdraw", game_id, number)
        await ctx.reply(say(ctx.texts("own-laugh", count=answer.laughs)) + row(take_back))
        return
    stands = await ctx.stores.posts.laugh(game_id, number, user_id, ctx.bot.games.now())
    counted = await update_tapped(ctx, replace(stored, changes=stored.changes + 1))
    if not (stands and counted):
        await ctx.reply(
            ctx.texts({True: "laugh-counted", False: "laugh-taken-back", None: "answer-gone"}[stands])
        )
    await ctx.services.updater.update(game_id, ctx.known_rights, paced=True)


async def metoo(ctx: InteractionContext, game_id: int, number: int) -> None:
    stored = await load_for_a_form(ctx, game_id)
    _require_open_to_caller(ctx, stored)
    who, render = stored.number_of(ctx.person.user_id), await for_a_form(ctx, stored)
    activity = activity_to_answer(stored.table, number, who)
    card, earlier = render.activity(activity.card, activity.colour), render.posts.read(_own(activity, who))
    await ask_for_answer(
        ctx, component_id("alsoanswered", game_id, number), "form-metoo-title", card, earlier
    )


async def also_answered(ctx: InteractionContext, game_id: int, number: int) -> None:
    answer = await receive_answer(ctx)
    stored = await load_game(ctx, game_id)
    _require_open_to_caller(ctx, stored)
    await require_let_in(ctx, stored)
    if stored.table.ending and (fault := await ctx.services.access.fault(stored.home_channel_id)):
        raise UserError("metoo-nowhere", why=ctx.texts(f"fault-{fault}"))
    who = stored.number_of(ctx.person.user_id)
    answer = await in_place_of(ctx, answer, game_id, _own(activity_to_answer(stored.table, number, who), who))
    action = actions.AnswerToo(number, len(answer.text), picture=answer.picture is not None)
    stored = await act(ctx, stored, action, posts=[answer])
    is_sealed = stored.table.open_activity and stored.table.open_activity.number == number
    message = say(ctx.texts("metoo-sealed" if is_sealed else "metoo-late")) + await next_step_for(ctx, stored)
    has_seat = stored.table.seat_of(stored.number_of(ctx.person.user_id))
    if not (
        has_seat or stored.table.ending or await ctx.stores.subscriptions.follows(game_id, ctx.person.user_id)
    ):
        message += row(follow_button(await ctx.names(stored)))
    await ctx.rewrite(message)


async def more_answers(ctx: InteractionContext, game_id: int, number: int, page: int = 0) -> None:
    """Show the first page of a card's extra answers, or turn to the `page` that one of its buttons names."""
    await ctx.acknowledge()
    stored, reader_id = await load_game(ctx, game_id), ctx.person.user_id
    message = await rendered(
        ctx, stored, lambda render: page_of_extras(render, number, page, reader_id), looks_back=True
    )
    await (ctx.rewrite if page else ctx.reply)(message)


async def encore(ctx: InteractionContext, game_id: int, page: int = 0) -> None:
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    message = await rendered(ctx, stored, lambda render: page_of_the_encore(render, page), looks_back=True)
    await (ctx.rewrite if page else ctx.reply)(message)


def _own(activity: Activity, who: int | None) -> int | None:
    """The answer that someone has given to a card already."""
    return next((extra.post for extra in activity.extras if extra.who == who), None)


def _require_open_to_caller(ctx: InteractionContext, stored: StoredGame) -> None:
    if not (stored.onlookers_answer or stored.table.seat_of(stored.number_of(ctx.person.user_id))):
        raise UserError("players-only")


async def setup(bot: Spasmager) -> None:
    add_taps(bot, laugh=laugh, metoo=metoo, alsoanswered=also_answered, extras=more_answers, encore=encore)
