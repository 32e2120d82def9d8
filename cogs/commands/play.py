"""Taking a turn: rolling, moving, performing and judging; `/spasmager board` and `/spasmager hand`."""

import logging

from bot.client import DiscordFailure, Spasmager
from bot.storage.records import Post, Record
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from bot.table.turns import check_reply
from cogs.delivery.performances import posted_performance
from cogs.delivery.rendering import with_posted_picture
from cogs.interaction import answer_form, forms
from cogs.interaction.confirming import confirm
from cogs.interaction.context import Call, Mistake
from cogs.interaction.finding import find_game, games_meant, suggest_games
from cogs.interaction.routing import add_command, add_taps
from cogs.messages import hand as hands
from cogs.messages.layout import Message, component_id, row, say
from cogs.messages.rehearsal import rehearse_button
from cogs.messages.status import status
from cogs.messages.text import small

log = logging.getLogger(__name__)

MAX_COMMENT = 200
_MOST_HANDS_AT_ONCE = 5


async def roll(call: Call, game_id: int, prompt: int) -> None:
    await call.acknowledge()
    await call.tap(game_id, actions.Roll(prompt))


async def move(call: Call, game_id: int, prompt: int, piece: int) -> None:
    await call.acknowledge()
    await call.tap(game_id, actions.MovePiece(prompt, piece))


async def swap(call: Call, game_id: int, prompt: int) -> None:
    await call.acknowledge()
    await call.tap(game_id, actions.Swap(prompt))


async def skip(call: Call, game_id: int, prompt: int) -> None:
    await call.acknowledge()
    await _asked(call, game_id, prompt)
    await confirm(call, call.words("confirm-skip"), call.words("button-skip-it"), "skipped", game_id, prompt)


async def skipped(call: Call, game_id: int, prompt: int) -> None:
    await call.acknowledge()
    await call.act(
        game_id, actions.Perform(prompt, "skipped"), lambda _: call.rewrite(call.words("done-skip"))
    )


async def done(call: Call, game_id: int, prompt: int) -> None:
    """It counts whether or not anything was posted, and whether or not that can be found."""
    await call.acknowledge()
    record = await _asked(call, game_id, prompt)
    try:
        post = await posted_performance(call.stores, call.services.line, record)
    except DiscordFailure as error:
        log.warning("Game %s: could not look for a performance: %s", record.id, error)
        post = Post(channel_id=record.home_channel_id)
    await _offer_rehearsal(
        call, await call.tap(game_id, actions.Perform(prompt, "done"), post=post, loaded=record)
    )


async def answer(call: Call, game_id: int, prompt: int) -> None:
    record = await _asked(call, game_id, prompt)
    await call.require(record, "writes")
    game = record.table.game
    assert game
    activity = (await call.voice(record)).activity(game.activities[0], game.player)
    await answer_form.ask_for_answer(
        call, component_id("answered", game_id, prompt), "form-answer-title", activity
    )


async def answered(call: Call, game_id: int, prompt: int) -> None:
    post = await answer_form.receive_answer(call)
    # The answer's own message shows the card.
    record = await call.act(
        game_id,
        actions.Perform(prompt, "answered"),
        lambda _: call.remove_buttons(keep_card=False),
        uses_up_message=True,
        post=post,
    )
    await _offer_rehearsal(call, record)


async def comment(call: Call, game_id: int, prompt: int) -> None:
    record = await _asked(call, game_id, prompt)
    await call.require(record, "writes")
    earlier = (await call.stores.games.posts(game_id, [prompt])).get(prompt, Post()).text
    field = forms.text_field(call.words("form-comment-text"), MAX_COMMENT, required=False, filled=earlier)
    await forms.open_form(
        call, component_id("commented", game_id, prompt), call.words("form-comment-title"), field
    )


async def commented(call: Call, game_id: int, prompt: int) -> None:
    """An empty form takes the comment back."""
    text = forms.submitted_text(call)
    await call.acknowledge()
    record = await call.act(game_id, actions.Comment(prompt, take_back=not text), post=Post(text=text))
    await call.rewrite(await _hand(call, record, picture=False), keep_files=True)


async def grade(call: Call, game_id: int, prompt: int, card: str, shown: str = "") -> None:
    """Read out a grade card. `shown` is where the judge was told that it takes the piece."""

    async def show_card_drawn(record: Record) -> None:
        judge = record.number_of(call.person.user_id)
        assert judge
        await call.rewrite(hands.after_judging(await call.voice(record), judge))

    await call.acknowledge()
    try:
        await call.act(
            game_id, actions.Grade(prompt, card, shown or None), show_card_drawn, uses_up_message=True
        )
    except Refused as refused:
        if refused.reason is Refusal.BOARD_CHANGED:
            await call.rewrite(await _hand(call, await call.load(game_id), picture=False), keep_files=True)
        raise


async def my_hand(call: Call, game_id: int, prompt: int) -> None:
    await call.acknowledge()
    await call.reply(await _hand(call, await _asked(call, game_id, prompt)))


async def hand(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    records = await games_meant(call, game)
    if not records:
        raise Mistake("no-such-game" if game else "no-game-here")
    user_id = call.person.user_id
    held = [record for record in records if record.table.hand_of(record.number_of(user_id))]
    held.sort(key=lambda record: not record.table.is_judging(record.number_of(user_id)))
    for record in held[:_MOST_HANDS_AT_ONCE] or records[:1]:
        await call.require(call.about(record), "sees")
        await call.reply(await _hand(call, record))


async def board(call: Call, game: str | None = None) -> None:
    async def point_to_it(record: Record) -> None:
        voice = await call.voice(record)
        await call.reply(
            status(voice) if record.table.unreachable else call.words("board-posted", link=voice.link)
        )

    await call.acknowledge()
    await call.act((await find_game(call, game)).id, actions.Show(), point_to_it)


async def _asked(call: Call, game_id: int, prompt: int) -> Record:
    """The game, if it waits for the caller's answer to this prompt."""
    record = await call.load(game_id)
    check_reply(record.table, record.number_of(call.person.user_id), prompt)
    return record


async def _hand(call: Call, record: Record, *, picture: bool = True) -> Message:
    table, who = record.table, record.number_of(call.person.user_id)
    if table.ending:
        raise Refused(Refusal.OVER)
    if not (who and table.seat_of(who)):
        raise Refused(Refusal.NOT_SEATED)
    if not table.setup.variant.has_hands:
        raise Mistake("no-hands")
    if not table.game:
        raise Refused(Refusal.NOT_STARTED)
    voice = await call.voice(record, hands.posts_for_judge(table) if table.is_judging(who) else ())
    return hands.hand(await with_posted_picture(voice, call.services.line) if picture else voice, who)


async def _offer_rehearsal(call: Call, record: Record) -> None:
    if offer := rehearse_button(await call.voice(record), record.number_of(call.person.user_id)):
        await call.reply(say(small(call.words("rehearsal-offer"))) + row(*offer))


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
    add_taps(bot, hand=my_hand, comment=comment, commented=commented, grade=grade)
