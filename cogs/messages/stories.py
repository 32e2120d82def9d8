"""Dividing a story into messages, as their subjects."""

from dataclasses import replace

from bot.engine.events import Graded
from bot.table.events import Commented, Event, Extra, Performed, Revealed
from bot.table.notices import Story
from bot.table.position import walk
from bot.table.subjects import (
    Authorship,
    Extras,
    Grade,
    Performance,
    Prompt,
    Step,
    Subject,
    Turns,
)
from cogs.messages.play.extra_answers import IN_THE_THREAD

# A message holds ten cards, and the prompt needs one.
_STEPS_IN_A_MESSAGE = 8
# Escaping can double an answer, and a name and the heading come on top.
_ROOM_FOR_EXTRAS, _ROOM_FOR_A_NAME = 3500, 100


def story_subjects(story: Story) -> list[Subject]:
    parts = _parts(story)
    prompt: Prompt | None = Prompt(story.prompt, story.copy, story.alert, judge_by_dm=story.judge_by_dm)
    last = story.events[-1]
    # A lobby and an ending have messages of their own, and an answer's message names its judge.
    if not story.after.turn or (story.judge_by_dm and isinstance(last, Performed) and last.has_post):
        prompt = None
    _show_position(parts, story, asks=prompt is not None)
    newest_grades = {part.who: part for part in parts if isinstance(part, Grade)}
    # Whoever is both graded and called hears of both at once.
    if prompt and story.alert == "ping" and story.after.turn:
        prompt = replace(prompt, grade=newest_grades.pop(story.holders[story.after.turn], None))
    planned: list[Subject] = []
    for part in parts:
        if not isinstance(part, Step):
            pings = isinstance(part, Grade) and newest_grades.get(part.who) is part
            planned.append(replace(part, pings=True) if isinstance(part, Grade) and pings else part)
        elif planned and isinstance(run := planned[-1], Turns) and len(run.steps) < _STEPS_IN_A_MESSAGE:
            planned[-1] = replace(run, steps=(*run.steps, part))
        else:
            planned.append(Turns((part,), story.holders))
    if prompt:
        run = planned.pop() if planned and isinstance(planned[-1], Turns) else Turns((), story.holders)
        assert isinstance(run, Turns)
        planned.append(replace(run, prompt=prompt))
    return planned


def _parts(story: Story) -> list[Step | Subject]:
    """A story in order: its steps, and between them what has a message of its own."""
    parts: list[Step | Subject] = []
    pending: list[Event] = []
    previous: Event | None = None
    shown = story.before.pieces
    after_the_grade: list[Subject] = []
    for index, (event, position, ends_turn) in enumerate(walk(story.before, story.events)):
        apart: list[Subject] = []
        if isinstance(event, Performed) and event.has_post:
            apart = [Performance(event, position.turn or "")]
        elif isinstance(event, Revealed):
            # They come after the grade, so that card, answer and grade stand together.
            following = next(
                (each for each in story.events[index + 1 :] if not isinstance(each, Commented)), None
            )
            if isinstance(following, Graded):
                after_the_grade = _extras(event, with_card=False)
            else:
                apart = _extras(event, with_card=True)
        elif isinstance(event, Graded):
            who, judge = story.holders[event.player], story.holders[event.judge]
            comment = previous.post if isinstance(previous, Commented) else None
            apart = [Grade(event, who, judge, comment)] if max(who, judge) > 0 else []
            apart += [Authorship(event.secret, event.player)] if event.secret else []
            apart, after_the_grade = apart + after_the_grade, []
        if apart:
            landed = position.pieces != shown and not isinstance(event, Graded)
            parts += [Step(tuple(pending), position if landed else None)] if pending else []
            parts += apart
            pending, shown = [], position.pieces if landed else shown
        if not (apart and isinstance(event, Performed)) and not isinstance(event, Revealed | Commented):
            pending.append(event)
        if ends_turn:
            parts.append(Step(tuple(pending), position))
            pending, shown = [], position.pieces
        previous = event
    return [*parts, Step(tuple(pending))] if pending else parts


def _show_position(parts: list[Step | Subject], story: Story, *, asks: bool) -> None:
    """Make the last board the position as it stands, with the die and the choices on offer."""
    if not (story.after.pieces and (asks or story.after.winner != story.before.winner)):
        return
    rest = parts.pop() if parts and isinstance(parts[-1], Step) and not parts[-1].board else Step(())
    assert isinstance(rest, Step)
    last = parts[-1] if parts else None
    if isinstance(last, Step) and last.board and last.board.pieces == story.after.pieces:
        parts[-1] = Step((*last.events, *rest.events), story.after)
    else:
        parts.append(replace(rest, board=story.after, repeats=story.after.pieces == story.before.pieces))


def _extras(revealed: Revealed, *, with_card: bool) -> list[Subject]:
    """The first few: those in words together as far as they fit, and then each picture by itself."""
    shown, others = revealed.extras[:IN_THE_THREAD], revealed.extras[IN_THE_THREAD:]
    groups: list[tuple[Extra, ...]] = []
    for extra in (extra for extra in shown if not extra.picture):
        together = (*groups[-1], extra) if groups else ()
        if together and sum(2 * other.length + _ROOM_FOR_A_NAME for other in together) <= _ROOM_FOR_EXTRAS:
            groups[-1] = together
        else:
            groups.append((extra,))
    groups += [(extra,) for extra in shown if extra.picture]
    *first, last = (
        Extras(revealed.card, revealed.colour, group, with_card, revealed.activity) for group in groups
    )
    return [*first, replace(last, others=tuple(extra.post for extra in others))]
