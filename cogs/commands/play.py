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
from cogs.interaction.acting import act, update_tapped
from cogs.interaction.confirming import confirm
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.finding import find_game, games_meant, suggest_games
from cogs.interaction.handling import which_game
from cogs.interaction.next_steps import offer_next_step
from cogs.interaction.rights import load_game, require
from cogs.interaction.routing import add_command, add_taps
from cogs.interaction.showing import rendered, rendered_with_picture
from cogs.messages.layout import Message, component_id, say
from cogs.messages.play import hand as hands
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
    if not ctx.answered:
        await ctx.rewrite(ctx.texts("done-swap"))


async def more_time(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.TakeMoreTime(prompt))
    if not ctx.answered:
        await ctx.reply(ctx.texts("done-more-time"))


async def skip(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await _asked(ctx, game_id, prompt)
    await confirm(ctx, ctx.texts("confirm-skip"), ctx.texts("button-skip-it"), "skipped", game_id, prompt)


async def skipped(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await act(ctx, game_id, actions.Perform(prompt, "skipped"))
    await ctx.rewrite(ctx.texts("done-skip"))


async def done(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    """Finish a performance. It counts whether or not anything was posted, or can be found."""
    await ctx.acknowledge()
    stored, posted = await _asked(ctx, game_id, prompt), None
    thread = ctx.interaction.channel
    newest_id = thread.last_message_id if isinstance(thread, discord.Thread) else None
    try:
        posted = await posted_performance(ctx.stores, ctx.services.api, stored, newest_id)
    except DiscordFailure as error:
        log.warning("Game %s: could not look for a performance: %s", stored.id, error)
    performance = posted or Post(channel_id=stored.home_channel_id)
    await offer_next_step(ctx, await act(ctx, stored, actions.Perform(prompt, "done"), posts=[performance]))


async def answer(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    stored = await _asked(ctx, game_id, prompt)
    await require(ctx, stored, "writes")
    game = stored.table.game
    assert game
    activity = await rendered(ctx, stored, lambda render: render.activity(game.activities[0], game.player))
    await answer_form.ask_for_answer(
        ctx, component_id("answered", game_id, prompt), "form-answer-title", activity
    )


async def answered(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    answer = await answer_form.in_place_of(ctx, await answer_form.receive_answer(ctx), game_id, None)
    await offer_next_step(ctx, await act(ctx, game_id, actions.Perform(prompt, "answered"), posts=[answer]))


async def comment(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    stored = await _asked(ctx, game_id, prompt)
    await require(ctx, stored, "writes")
    earlier = await rendered(ctx, stored, lambda render: render.posts.read(prompt))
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
    stored = await act(ctx, game_id, actions.Comment(prompt, take_back=not text), posts=[Post(text=text)])
    await _show_hand_again(ctx, stored)


async def grade(ctx: InteractionContext, game_id: int, prompt: int, card: str, shown: str = "") -> None:
    """Read out a grade card. `shown` is where the judge was told that it takes the piece."""
    await ctx.acknowledge()
    try:
        stored = await act(ctx, game_id, actions.GiveGrade(prompt, card, shown or None))
    except Refused as refused:
        if refused.reason is Refusal.BOARD_CHANGED:
            await update_tapped(ctx, stored := await ctx.load(game_id))
            await _show_hand_again(ctx, stored)
        raise
    if not ctx.answered and (judge := stored.number_of(ctx.person.user_id)):
        await ctx.rewrite(hands.after_judging(await ctx.names(stored), judge))


async def my_hand(ctx: InteractionContext, game_id: int, prompt: int) -> None:
    await ctx.acknowledge()
    await ctx.reply(await _hand(ctx, await _asked(ctx, game_id, prompt)))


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


async def _asked(ctx: InteractionContext, game_id: int, prompt: int) -> StoredGame:
    """The game, if it waits for the caller's answer to this prompt."""
    stored = await load_game(ctx, game_id)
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
    return await rendered_with_picture(ctx, stored, lambda render: hands.hand(render, who))


async def _show_hand_again(ctx: InteractionContext, stored: StoredGame) -> None:
    """Bring a private copy of the judge's cards up to date. One in a DM has been already."""
    if not ctx.answered:
        await ctx.rewrite(await _hand(ctx, stored))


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
        answer=answer,
        answered=answered,
    )
    add_taps(bot, hand=my_hand, comment=comment, commented=commented, grade=grade, moretime=more_time)
