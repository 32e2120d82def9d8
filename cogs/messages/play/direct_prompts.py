"""A prompt by DM: the judge's cards, or a reminder."""

from bot.engine.game import Phase
from bot.table.subjects import DirectPrompt, Watch
from cogs.messages.buttons import menu_button, to_the_game
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, button, classic, leftover, picture, row, say, watching
from cogs.messages.notifications import headline, notification
from cogs.messages.play import board
from cogs.messages.play.hand import after_judging, hand, way_on
from cogs.messages.play.prompt import task, what_became_of
from cogs.messages.text import plain, small


def direct_prompt(render: RenderContext, subject: DirectPrompt) -> Message:
    """What its reader is asked. It follows their turn for as long as the game goes on waiting for them."""
    table, to = render.table, subject.to
    way_back = row(to_the_game(render), menu_button(render))
    is_latest = table.dm_copy == subject.copy and subject.number >= table.waited_since
    was_graded = subject.judging and table.prompt != subject.number and subject.number not in table.unanswered
    if is_latest and table.waits_for(to):
        is_reminder = subject.reminder and table.prompt == subject.number
        if table.is_judging(to):
            asked = hand(render, to, reminder=is_reminder)
        else:
            asked = _asked(render, to, is_reminder=is_reminder, has_graded=was_graded) + way_back
        # It is news only for the prompt that it was sent for.
        return asked + watching(Watch.EVERYTHING) + Message(is_leftover=table.prompt != subject.number)
    over = (
        classic(after_judging(render, to)) + Message(is_leftover=True)
        if was_graded
        else leftover(f"{render.title()} · {what_became_of(render, subject.number)}") + way_on(render)
    )
    # After a pause it may be live again.
    return over + watching(Watch.EVERYTHING) if is_latest and table.pause else over


def _asked(render: RenderContext, to: int, *, is_reminder: bool, has_graded: bool) -> Message:
    texts, table, game = render.texts, render.table, render.table.game
    assert game
    ask = texts(f"ask-{game.phase}", performer="")
    news = texts("news-reminder" if is_reminder else "news-asked", who=render.short_name(to), ask=ask)
    rest, choose_for_me = say(small(texts("hand-played-last"))) if has_graded else Message(), Message()
    if game.phase is Phase.MOVE:
        # Named after the prompt, since an edit keeps a file of the same name.
        rest += picture(board.board_upload(render, table.position, f"board-{table.prompt}.png"))
        choose_for_me = (
            row(button(texts("button-automove"), "automove", "auto")) if is_reminder else Message()
        )
    elif game.phase is Phase.PERFORM and is_reminder:
        rest += say(small(f"🎭 {plain(render.activity(game.activities[0], game.player), 60)}"))
    return notification(
        render, to, headline(render, news, to), rest + task(render, in_dm=True) + choose_for_me
    )
