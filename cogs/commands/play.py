"""Taking a turn: rolling, moving, performing and judging; `/spasmager board` and `/spasmager hand`."""

import logging

import discord

from bot.client import DiscordFailure, Spasmager
from bot.storage.records import Post, StoredGame
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from bot.table.turns import check_reply
from cogs.delivery.performances import posted_performance
from cogs.interaction import answer_form, forms
from cogs.interaction.acting import act
from cogs.interaction.confirming import confirm
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.finding import find_game, games_meant, suggest_games
from cogs.interaction.handling import which_game
from cogs.interaction.next_steps import next_step_for, offer_next_step
from cogs.interaction.rights import load_for_a_form, load_game, require
from cogs.interaction.routing import add_command, add_taps
from cogs.interaction.showing import for_a_form, rendered
from cogs.messages.layout import Message, button, component_id, row, say
from cogs.messages.play import hand as hands
from cogs.messages.play.prompt import answer_button
from cogs.messages.status import status

log = logging.getLogger(__name__)

MAX_COMMENT = 200
_MOST_HANDS_AT_ONCE = 5


async def roll(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.Roll(prompt))


async def move(ctx: InteractionContext, game_id: int, prompt: int, piece: int) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.MovePiece(prompt, piece))


async def swap(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.Swap(prompt))


async def more_time(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.TakeMoreTime(prompt))
    ctx.note = ctx.texts("done-more-time")


async def skip(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    _asked(ctx, await load_game(ctx, game_id), prompt)
    await confirm(ctx, ctx.texts("confirm-skip"), ctx.texts("button-skip-it"), "skipped", game_id, prompt)


async def skipped(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.Perform(prompt, "skipped"))
    ctx.note = ctx.texts("done-skip")


async def done(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    """Finish a performance. In a game over days it asks first, if nothing that was posted can be found."""
    await ctx.acknowledge()
    stored, posted = _asked(ctx, await load_game(ctx, game_id), prompt), None
    thread = ctx.interaction.channel
    newest_id = thread.last_message_id if isinstance(thread, discord.Thread) else None
    tapped = ctx.interaction.message
    is_at_home = ctx.interaction.channel_id == stored.home_channel_id
    card_id = tapped.id if tapped and is_at_home and not tapped.flags.ephemeral else None
    try:
        posted = await posted_performance(ctx.stores, ctx.services.api, stored, newest_id, card_id)
    except DiscordFailure as error:
        log.warning("Game %s: could not look for a performance: %s", stored.id, error)
    render = await ctx.names(stored)
    if posted or stored.table.setup.pace == "live":
        stored = await _finish(ctx, stored, prompt, posted)
        if posted and stored.table.setup.pace == "days":
            found = say(ctx.texts("done-found", link=render.link_to(posted)))
            await ctx.rewrite(found + await next_step_for(ctx, stored))
    else:
        aloud = button(ctx.texts("button-aloud"), "aloud", game_id, prompt)
        await ctx.rewrite(say(ctx.texts("done-nothing-found")) + row(answer_button(render), aloud))


async def done_aloud(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await offer_next_step(ctx, await _finish(ctx, await load_game(ctx, game_id), prompt, None))


async def _finish(
    ctx: InteractionContext, stored: StoredGame, prompt: int, posted: Post | None
) -> StoredGame:
    performance = posted or Post(channel_id=stored.home_channel_id)
    return await act(ctx, stored, actions.Perform(prompt, "done"), posts=[performance])


async def answer(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    stored = _asked(ctx, await load_for_a_form(ctx, game_id), prompt)
    game = stored.table.game
    assert game
    activity = (await for_a_form(ctx, stored)).activity(game.activities[0], game.player)
    await answer_form.ask_for_answer(
        ctx, component_id("answered", game_id, prompt), "form-answer-title", activity
    )


async def answered(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    answer = await answer_form.in_place_of(ctx, await answer_form.receive_answer(ctx), game_id, None)
    await offer_next_step(ctx, await act(ctx, game_id, actions.Perform(prompt, "answered"), posts=[answer]))


async def comment(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    stored = _asked(ctx, await load_for_a_form(ctx, game_id), prompt)
    earlier = (await for_a_form(ctx, stored)).posts.read(prompt)
    field = forms.text_field(
        ctx.texts("form-comment-text"), MAX_COMMENT, required=False, filled=earlier.text if earlier else None
    )
    await forms.open_form(
        ctx, component_id("commented", game_id, prompt), ctx.texts("form-comment-title"), field
    )


async def commented(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    """Save the judge's comment. An empty form takes it back."""
    text = forms.submitted_text(ctx)
    await ctx.acknowledge()
    await act(ctx, game_id, actions.Comment(prompt, take_back=not text), posts=[Post(text=text)])


async def grade(ctx: InteractionContext, game_id: int, prompt: int, card: str, shown: str = "") -> None:
    """Read out a grade card. `shown` is where the judge was told that it takes the piece."""
    await ctx.acknowledge()
    await act(ctx, game_id, actions.GiveGrade(prompt, card, shown or None))
    ctx.note = ctx.texts("hand-played-last")


async def my_hand(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await ctx.reply(await _hand(ctx, _asked(ctx, await load_game(ctx, game_id), prompt)))


async def hand(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    stored_games = await games_meant(ctx, game)
    if not stored_games:
        raise UserError("no-such-game" if game else "no-game-here")
    user_id = ctx.person.user_id
    held = [stored for stored in stored_games if stored.table.hand_of(stored.number_of(user_id))]
    held.sort(key=lambda stored: not stored.table.is_judging(stored.number_of(user_id)))
    for stored in held[:_MOST_HANDS_AT_ONCE] or stored_games[:1]:
        await require(ctx, ctx.about(stored), "sees")
        await ctx.reply(await _hand(ctx, stored))


async def board(ctx: InteractionContext, game: str | None = None) -> None:
    await ctx.acknowledge()
    stored = await ctx.load((await act(ctx, await find_game(ctx, game), actions.Show())).id)
    render = await ctx.names(stored)
    where = ctx.texts("board-delayed" if stored.owes_messages else "board-posted", link=render.link)
    await ctx.reply(say(status(render) if stored.table.unreachable else where) + await which_game(ctx))


def _asked(ctx: InteractionContext, stored: StoredGame, prompt: int) -> StoredGame:
    """The game, if it waits for the caller's answer to this prompt."""
    check_reply(stored.table, stored.number_of(ctx.person.user_id), prompt)
    return stored


async def _hand(ctx: InteractionContext, stored: StoredGame) -> Message:
    table, who = stored.table, stored.number_of(ctx.person.user_id)
    if table.ending:
        raise Refused(Refusal.OVER)
    if not (who and table.seat_of(who)):
        raise Refused(Refusal.NOT_SEATED)
    if not table.setup.variant.has_hands:
        raise UserError("no-hands")
    if not table.game:
        raise Refused(Refusal.NOT_STARTED)
    return await rendered(ctx, stored, lambda render: hands.hand(render, who))


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "board", board, game=suggest_games)
    add_command(bot.slash, "hand", hand, game=suggest_games)
    add_taps(
        bot,
        roll=roll,
        move=move,
        swap=swap,
        skip=skip,
        skipped=skipped,
        done=done,
        aloud=done_aloud,
        answer=answer,
        answered=answered,
    )
    add_taps(bot, hand=my_hand, comment=comment, commented=commented, grade=grade, moretime=more_time)
