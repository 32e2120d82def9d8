"""A prompt by DM: the judge's cards, or a reminder."""

from bot.engine.game import Phase
from bot.table.subjects import DirectPrompt, Watch
from cogs.messages.buttons import menu_button, to_the_game
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, classic, leftover, picture, row, say, watching
from cogs.messages.notifications import headline, notification
from cogs.messages.play import board
from cogs.messages.play.hand import after_judging, hand
from cogs.messages.play.prompt import task, what_became_of
from cogs.messages.text import plain, small


def direct_prompt(render: RenderContext, subject: DirectPrompt) -> Message:
    table, to = render.table, subject.to
    way_back = row(to_the_game(render), menu_button(render))
    is_latest = (table.prompt, table.dm_copy) == (subject.number, subject.copy)
    if is_latest and table.waits_for(to):
        asked = (
            hand(render, to, reminder=subject.reminder)
            if subject.judging
            else _reminder(render, to) + way_back
        )
        return asked + watching(Watch.EVERYTHING)
    if subject.judging and table.prompt != subject.number and subject.number not in table.unanswered:
        return classic(after_judging(render, to)) + Message(is_leftover=True)
    over = leftover(f"{render.title()} · {what_became_of(render, subject.number)}") + way_back
    # After a pause it may be live again.
    return over + watching(Watch.EVERYTHING) if is_latest else over


def _reminder(render: RenderContext, to: int) -> Message:
    texts, game = render.texts, render.table.game
    assert game
    news = texts("news-reminder", who=render.short_name(to), ask=texts(f"ask-{game.phase}", performer=""))
    rest = Message()
    if game.phase is Phase.MOVE:
        rest = picture(board.board_upload(render, render.table.position))
    elif game.phase is Phase.PERFORM:
        rest = say(small(f"🎭 {plain(render.activity(game.activities[0], game.player), 60)}"))
    return notification(render, to, headline(render, news, to), rest + task(render, in_dm=True))
