"""A run of turns in one message: each turn's line beside its board, and last the prompt that they led to."""

from dataclasses import replace

from bot.engine.events import Moved, Passed
from bot.table.events import AutoMoved, CardReplaced, StoodIn
from bot.table.state import Table
from bot.table.subjects import Prompt, Step, Turns, Watch
from cogs.messages.buttons import judges_buttons, menu_button, metoo_button
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, card, card_with_picture, classic, leftover, row, say, watching
from cogs.messages.notifications import notification
from cogs.messages.play import board
from cogs.messages.play.narration import narrate
from cogs.messages.play.prompt import call, pause_note, task, what_became_of
from cogs.messages.text import plain, small


def turns(render: RenderContext, subject: Turns) -> Message:
    """The turns' message. Only the present position is large, and a prompt that is over leaves nothing."""
    table, prompt = render.table, subject.prompt
    # Someone may have left since, and a seat may have changed hands.
    then = replace(
        render, holders={**{colour: who for who, colour in table.former.items()}, **subject.holders}
    )
    live = prompt is not None and is_live(table, prompt)
    message = Message(classic=True)
    for number, step in enumerate(subject.steps, 1):
        is_present = step is subject.steps[-1] and (live or bool(step.board and step.board.winner))
        message += _step(then, step, f"board-{number}.png", is_present)
    if prompt and table.prompt == prompt.number:
        # Even one that another has taken over from marks where the card was first shown.
        message += watching(Watch.EVERYTHING)
    if prompt and live:
        return _with_prompt(render, subject, prompt, message)
    if prompt and not message.items:
        message += leftover(what_became_of(render, prompt.number, in_thread=True))
    return message


def is_live(table: Table, prompt: Prompt) -> bool:
    latest = table.dm_copy if prompt.instead_of_dm else table.thread_copy
    return not table.ending and (table.prompt, latest) == (prompt.number, prompt.copy)


def _step(render: RenderContext, step: Step, name: str, is_present: bool) -> Message:
    lines = _lines(render, step)
    if not step.board or (not is_present and (step.repeats or not lines)):
        return card(*lines) if lines else Message()
    # Those who cannot see the picture need more than its alt text to choose by.
    if is_present and (step.board.choices or not lines):
        lines.append(board.position_in_words(render, step.board))
    return card_with_picture("\n".join(lines), board.board_upload(render, step.board, name), large=is_present)


def _lines(render: RenderContext, step: Step) -> list[str]:
    """A step's events in words. A move that its player did not choose says so on its own line."""
    lines: list[str] = []
    for previous, event in zip((None, *step.events), step.events, strict=False):
        if isinstance(event, Passed) and isinstance(previous, StoodIn):
            lines.append(
                render.texts("story-stand-in-passed", who=render.player(event.player), roll=event.roll)
            )
        else:
            lines += narrate(render, event, step.board)
        if isinstance(event, Moved) and isinstance(previous, AutoMoved | StoodIn):
            lines[-1] += f" · {render.texts('by-auto' if isinstance(previous, AutoMoved) else 'by-stand-in')}"
    return lines


def _with_prompt(render: RenderContext, subject: Turns, prompt: Prompt, steps: Message) -> Message:
    seat = render.table.waiting_for
    if not seat:
        return steps + (
            leftover(what_became_of(render, prompt.number)) if prompt.instead_of_dm else pause_note(render)
        )
    if prompt.judge_by_dm:
        note = card(render.texts("judge-is-choosing", judge=render.person(seat.holder)))
        return steps + note + row(*judges_buttons(render)) + row(*metoo_button(render), menu_button(render))
    lead = render.texts.get(f"lead-{prompt.occasion}")
    rest = steps + task(render, *_news(render, subject, prompt), lead=lead)
    if prompt.alert == "none":
        return classic(say(call(render, prompt)) + rest)
    silent = prompt.alert == "silent" or (render.table.is_watched and prompt.occasion != "reminder")
    return notification(render, seat.holder, call(render, prompt), rest, silent=silent)


def _news(render: RenderContext, subject: Turns, prompt: Prompt) -> list[str]:
    """What has just happened to the player who is called, since it has scrolled off a phone's screen."""
    news, events = [], [event for step in subject.steps for event in step.events]
    if grade := prompt.grade:
        graded, comment = grade.graded, render.posts.read(grade.comment)
        effect = render.effect(graded.card.effect, graded.move)
        news.append(render.texts("prompt-graded", grade=graded.card.grade, effect=effect))
        news += [f"💬 {plain(comment.text, 220)}"] if comment else []
    if any(isinstance(event, CardReplaced) for event in events[-2:]):
        news.append(small(render.texts("secret-replaced")))
    return news
