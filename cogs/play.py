"""Taking a turn: rolling, moving, performing and judging; `/spasmager board` and `/spasmager hand`."""

import logging
from pathlib import PurePath
from typing import Any

from discord import ui

from bot.client import DiscordFailure, Spasmager
from bot.storage.records import Post, Record
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from bot.table.turns import check_reply
from cogs.common import forms
from cogs.common.call import Call, Mistake
from cogs.common.finding import find_game, games_in_reach, nearest, suggest_games
from cogs.common.routing import add_command, add_taps
from cogs.messages import hand as hands
from cogs.messages.layout import component_id
from cogs.messages.status import status
from cogs.messages.text import plain

log = logging.getLogger(__name__)

MAX_ANSWER, MAX_COMMENT = 1000, 200
MAX_PICTURE_BYTES = 8 * 1024 * 1024
_PICTURE_TYPES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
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
    await call.tap(game_id, actions.Perform(prompt, "skipped"))


async def done(call: Call, game_id: int, prompt: int) -> None:
    await call.acknowledge()
    await _finish_in_thread(call, await _asked(call, game_id, prompt))


async def answer(call: Call, game_id: int, prompt: int) -> None:
    record = await _asked(call, game_id, prompt)
    assert record.table.game
    activity = (await call.voice(record)).cards.texts[record.table.game.activities[0]]
    await forms.open_form(
        call,
        component_id("answered", game_id, prompt),
        call.words("form-answer-title"),
        ui.TextDisplay(plain(activity)),
        forms.text_field(call.words("form-answer-text"), MAX_ANSWER, required=False),
        forms.picture_field(call.words("form-answer-picture")),
    )


async def answered(call: Call, game_id: int, prompt: int) -> None:
    text, file = forms.submitted_text(call), forms.submitted_file(call)
    await call.acknowledge()
    record = await _asked(call, game_id, prompt)
    if not text and not file:
        raise Mistake("empty-answer")
    filename, picture = await _download(call, file) if file else (None, None)
    post = Post(text=text, filename=filename, picture=picture)
    await call.tap(game_id, actions.Perform(prompt, "answered"), post=post, loaded=record)


async def comment(call: Call, game_id: int, prompt: int) -> None:
    await _asked(call, game_id, prompt)
    field = forms.text_field(call.words("form-comment-text"), MAX_COMMENT)
    await forms.open_form(
        call, component_id("commented", game_id, prompt), call.words("form-comment-title"), field
    )


async def commented(call: Call, game_id: int, prompt: int) -> None:
    text = forms.submitted_text(call)
    await call.acknowledge()
    if not text:
        raise Mistake("empty-comment")
    await call.act(game_id, actions.Comment(prompt), post=Post(text=text))
    await call.reply(call.words("comment-saved"))


async def grade(call: Call, game_id: int, prompt: int, card: str) -> None:
    async def show_card_drawn(record: Record) -> None:
        judge = record.number_of(call.person.user_id)
        assert judge
        await call.rewrite(hands.after_judging(await call.voice(record), judge))

    await call.acknowledge()
    await call.act(game_id, actions.Grade(prompt, card), show_card_drawn)


async def my_hand(call: Call, game_id: int, prompt: int) -> None:
    await call.acknowledge()
    await _show_hand(call, await _asked(call, game_id, prompt))


async def hand(call: Call, game: str | None = None) -> None:
    await call.acknowledge()
    records = [await find_game(call, game)] if game else nearest(call, await games_in_reach(call))
    if not records:
        raise Mistake("no-game-here")
    user_id = call.person.user_id
    held = [record for record in records if record.table.hand_of(record.number_of(user_id))]
    held.sort(key=lambda record: not record.table.is_judging(record.number_of(user_id)))
    for record in held[:_MOST_HANDS_AT_ONCE] or records[:1]:
        await _show_hand(call, call.about(record))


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


async def _show_hand(call: Call, record: Record) -> None:
    table, who = record.table, record.number_of(call.person.user_id)
    if not (who and table.seat_of(who)):
        raise Refused(Refusal.NOT_SEATED)
    if not table.setup.variant.has_hands:
        raise Mistake("no-hands")
    if not table.game:
        raise Refused(Refusal.NOT_STARTED)
    await call.reply(hands.hand(await call.voice(record, hands.posts_for_judge(table)), who))


async def _finish_in_thread(call: Call, record: Record) -> None:
    """Done counts whether or not anything was posted, and whether or not it can be found."""
    channel_id, prompt = record.home_channel_id, record.table.prompt
    copies = await call.stores.outbox.copies(record.id)
    asked = [copy.message_id for copy in copies if (copy.channel_id, copy.prompt) == (channel_id, prompt)]
    message_id = None
    try:
        if asked:
            message_id = await call.services.line.latest_by(call.person.user_id, channel_id, min(asked))
    except DiscordFailure as error:
        log.warning("Game %s: could not look for a performance: %s", record.id, error)
    post = Post(channel_id=channel_id, message_id=message_id)
    await call.tap(record.id, actions.Perform(prompt, "done"), post=post, loaded=record)


async def _download(call: Call, file: dict[str, Any]) -> tuple[str, bytes]:
    suffix = PurePath(file["filename"]).suffix.lower()
    if suffix not in _PICTURE_TYPES:
        raise Mistake("not-a-picture")
    if file["size"] > MAX_PICTURE_BYTES:
        raise Mistake("picture-too-large")
    return f"answer{suffix}", await forms.download(call, file)


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "board", board, game=suggest_games)
    add_command(bot.slash, "hand", hand, game=suggest_games)
    add_taps(bot, roll=roll, move=move, swap=swap, skip=skip, done=done, answer=answer, answered=answered)
    add_taps(bot, hand=my_hand, comment=comment, commented=commented, grade=grade)
