"""A run of events as messages: answers, grades and turns as they came, and last the prompt."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.engine.events import ActivityDrawn, Graded, Moved
from bot.engine.game import Phase
from bot.reports.history import PastActivity
from bot.table.events import AutoMoved, Commented, Event, Performed, Revealed, StoodIn, Swapped
from bot.table.notices import Story
from bot.table.position import walk
from bot.table.secrets import secret_posts
from cogs.messages import answers, secret_cards, turns
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, classic, say
from cogs.messages.narration import comment_before, grade_card, narrate
from cogs.messages.notifications import headline, notification
from cogs.messages.prompt import back_button, pause_prompt, prompt
from cogs.messages.text import plain, small
from cogs.messages.turns import Run


@dataclass(frozen=True)
class _Grade:
    graded: Graded
    previous: Event | None
    # What led up to it, such as a stand-in stepping in.
    notes: list[str]


def posts_in(story: Story) -> list[int]:
    posts = []
    for event in story.events:
        if isinstance(event, Commented) or (isinstance(event, Performed) and event.by_person):
            posts.append(event.post)
        elif isinstance(event, Revealed):
            posts += [extra.post for extra in event.extras]
        if isinstance(event, ActivityDrawn | Performed | Revealed):
            posts += secret_posts([event.card])
        elif isinstance(event, Graded):
            posts += secret_posts([event.secret])
    return posts


def tell(render: RenderContext, story: Story) -> list[Message]:
    # Someone may have left since, and a seat may have changed hands.
    render = replace(
        render, holders={**{colour: who for who, colour in render.table.former.items()}, **story.holders}
    )
    parts = _parts(render, story)
    newest_grades = {part.graded.player: part for part in parts if isinstance(part, _Grade)}
    # Whoever is both graded and called hears of both at once.
    waiting = render.table.waiting_for if render.table.asks(story.prompt) and story.alert == "ping" else None
    with_prompt = newest_grades.pop(waiting.colour, None) if waiting else None
    messages = []
    for part in parts:
        if isinstance(part, Run):
            messages += turns.messages(render, part)
        elif isinstance(part, _Grade):
            messages.append(
                _sparing(
                    part, partial(_grade, render, story, pings=newest_grades.get(part.graded.player) is part)
                )
            )
        else:
            messages.append(part)
    ending = (
        _sparing(with_prompt, partial(_ending, render, story))
        if with_prompt
        else _ending(render, story, None)
    )
    # A pause's buttons go under the line that tells of it, unless a picture there rules out tidying.
    if (
        messages
        and not (ending.classic or messages[-1].classic or messages[-1].uploads)
        and (messages[-1] + ending).fits()
    ):
        ending = messages.pop() + ending
    return [*messages, ending]


def _sparing(grade: _Grade, make: Callable[[_Grade], Message]) -> Message:
    """If Discord refuses the judge's comment, the rest goes out without it."""
    if not isinstance(grade.previous, Commented):
        return make(grade)
    return replace(make(grade), if_refused=[make(replace(grade, previous=None))])


def without_comment(render: RenderContext, activity: PastActivity) -> Message:
    """A grade's message, once the judge's comment has been withdrawn."""
    assert activity.graded and activity.judge and activity.performance
    return _read_out(
        render, activity.judge, activity.performance.who, grade_card(render, activity.graded, None)
    )


def _read_out(render: RenderContext, judge: int, who: int, card: Message) -> Message:
    heading = render.texts(
        f"story-graded-{render.table.setup.variant}", judge=render.person(judge), who=render.person(who)
    )
    return classic(say(heading) + card)


def _parts(render: RenderContext, story: Story) -> list[Run | _Grade | Message]:
    run, newest, before = Run(), None, story.before
    parts: list[Run | _Grade | Message] = [run]
    events: list[Event | None] = [None, *story.events, None]
    for (event, position, ends_turn), previous, following in zip(
        walk(before, story.events), events, events[2:], strict=False
    ):
        apart: list[_Grade | Message] = []
        if isinstance(event, Performed) and event.by_person:
            apart = [answers.performance(render, event, position.turn or "")]
        elif isinstance(event, Revealed):
            apart = [*answers.extras(render, event)]
        elif isinstance(event, Graded) and max(render.holders[event.player], render.holders[event.judge]) > 0:
            apart = [_Grade(event, previous, [] if run.boards or run is newest else run.lines)]
            run.lines = run.lines if run.boards or run is newest else []
        elif not _is_told_elsewhere(render, story, event, following):
            run.lines += _lines(render, event, previous, narrate(render, event, before))
        if isinstance(event, Graded) and event.secret:
            apart.append(secret_cards.authorship(render, event.secret, event.player, unless_shown=True))
        if apart:
            run = Run()
            parts += [*apart, run]
        if ends_turn:
            run.boards.append(position)
        if ends_turn or position.pieces != before.pieces:
            newest = run
        before = position
    if story.after.pieces and (newest or story.after != story.before):
        _show_position(newest or run, story)
    return parts


def _is_told_elsewhere(render: RenderContext, story: Story, event: Event, following: Event | None) -> bool:
    if isinstance(event, ActivityDrawn):
        rehearsed = isinstance(following, Performed) and following.by_person
        return rehearsed or (following is None and render.table.asks(story.prompt))
    return isinstance(event, StoodIn) and not event.at_deadline and isinstance(following, Moved)


def _lines(render: RenderContext, event: Event, previous: Event | None, lines: list[str]) -> list[str]:
    """A move that its player did not choose says so on its own line."""
    if isinstance(event, Moved) and isinstance(previous, AutoMoved):
        return [f"{lines[0]} · {render.texts('by-auto')}"]
    if isinstance(event, Moved) and isinstance(previous, StoodIn) and not previous.at_deadline:
        return [f"{lines[0]} · {render.texts('by-stand-in')}"]
    return lines


def _show_position(run: Run, story: Story) -> None:
    """The newest picture is the position as it stands, with the die and the choices on offer."""
    if run.boards and run.boards[-1].pieces == story.after.pieces:
        run.boards.pop()
    run.boards.append(story.after)
    run.is_newest = True


def _grade(render: RenderContext, story: Story, grade: _Grade, *, pings: bool) -> Message:
    texts, graded, variant = render.texts, grade.graded, render.table.setup.variant
    who, judge = render.holders[graded.player], render.holders[graded.judge]
    rest = grade_card(render, graded, grade.previous)
    rest += say(*(small(note.removeprefix("-# ")) for note in grade.notes)) if grade.notes else Message()
    if not (pings and render.stored.user_of(who)):
        return _read_out(render, judge, who, rest)
    news = texts(
        f"news-graded-{variant}",
        who=render.mention(who),
        judge=render.short_name(judge),
        grade=graded.card.grade,
    )
    seat = render.table.seat_of(who)
    # If it ended the game, the ending is the news.
    return notification(
        render, who, headline(render, news), rest, silent=bool(story.after.winner) or not seat or seat.away
    )


def _ending(render: RenderContext, story: Story, grade: _Grade | None) -> Message:
    """A prompt that has been answered in the meantime is left out."""
    table = render.table
    if table.status == "paused" and table.prompt == story.prompt:
        return pause_prompt(render)
    if not table.asks(story.prompt):
        return Message()
    last = story.events[-1]
    if story.judge_by_dm and isinstance(last, Performed) and last.by_person and not back_button(render):
        # The answer's own message names the judge.
        return Message()
    news, graded = _news(render, story, grade), grade.graded if grade else None
    asked = prompt(render, story.alert, hand_button=not story.judge_by_dm, news=news, graded=graded)
    comment = (grade.previous.post,) if grade and isinstance(grade.previous, Commented) else ()
    return asked + Message(quotes=comment)


def _news(render: RenderContext, story: Story, grade: _Grade | None) -> list[str]:
    """What has just happened to the player who is called, since it may have scrolled off a phone."""
    news, game = [], render.table.game
    if grade:
        if comment := comment_before(render, grade.previous):
            news.append(f"💬 {plain(comment, 220)}")
        news.append(small(render.effect(grade.graded.card.effect, grade.graded.move)))
    landed = [event.move for event in story.events[-2:] if isinstance(event, Moved)]
    if game and game.phase is Phase.PERFORM and landed:
        news.append(
            small(
                render.texts("prompt-landed", roll=game.roll, piece=game.piece, to=render.place(landed[0].to))
            )
        )
    # No move has led to this card, and nobody has asked for another.
    if isinstance(story.events[-1], ActivityDrawn) and not any(
        isinstance(event, Moved | Swapped) for event in story.events
    ):
        news.append(small(render.texts("secret-replaced")))
    return news
