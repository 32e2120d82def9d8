"""Where each notice goes, and where it goes instead if it cannot go there."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from bot.engine.game import Phase
from bot.reports.history import past_activities
from bot.table import notices
from bot.table.events import Revealed
from bot.table.notices import Ask, Notice, Story
from bot.table.state import Table
from bot.table.subjects import (
    DirectPrompt,
    Ending,
    LateAnswers,
    Personal,
    Prompt,
    Rematch,
    Step,
    Subject,
    Turns,
    Victory,
)
from cogs.messages.afterwards.honours import answer_of_the_game, most_laughed
from cogs.messages.context import RenderContext
from cogs.messages.stories import story_subjects

# dm: each subject to its own reader. game: the game's channel, whose refusal pauses the game.
# thread: the same, if it is a thread. lost: the same, though it has been lost. above: the channel above it.
Place = Literal["dm", "game", "thread", "lost", "above"]


@dataclass(frozen=True)
class Destination:
    """A place, and the messages to send there. None holds the place of one that is not needed."""

    place: Place
    subjects: Sequence[Subject | None]
    # The message that is to be edited into the subject, in place of a new one.
    into: int | None = None


def destinations(render: RenderContext, notice: Notice) -> list[Destination]:
    """The places to try, in order, until one takes the notice.

    A retry skips the messages that were sent by their number, so that must depend on the notice alone.
    """
    table = render.table
    match notice:
        case notices.Lobby():
            return [Destination("game", [replace(notice, series=render.series)])]
        case notices.Invitation():
            return [Destination("game", [notice])]
        case notices.AddToThread():
            return [Destination("thread", [notice])]
        case Story(events=(Revealed() as revealed,)) if notice.has_late_answer:
            return [_with_the_other_late_answers(render, revealed)]
        case Story():
            return [Destination("game", story_subjects(notice))]
        case Ask():
            return [*_asked_by_dm(render, notice), Destination("game", [_asked_in_channel(render, notice)])]
        case notices.Hand(to):
            # A judge's choice comes by its own DM.
            is_needed = table.hand_of(to) and not table.is_judging(to)
            return [Destination("dm", [Personal(notice, to)])] if is_needed else []
        case notices.Nudge():
            return _personal(render, Personal(notice, table.host))
        case notices.Told(to):
            return _personal(render, Personal(notice, to))
        case notices.Returned(to):
            both = _personal(render, Personal(notice, to))
            return both if any(map(render.posts.is_returned, notice.posts)) else both[:1]
        case notices.HostNote():
            host_first = sorted(table.humans, key=lambda seat: seat.holder != table.host)
            by_dm = [Destination("dm", [Personal(notice, seat.holder)]) for seat in host_first]
            above = Destination("above", [Personal(notice, table.host, in_dm=False)])
            return [*by_dm, above] if table.unreachable else []
        case notices.Results():
            return _results(render)
        case notices.Announcement():
            endings = (
                sent.ref.message_id for sent in render.sent if isinstance(sent.contents.subject, Ending)
            )
            return [Destination("above", [Victory(min(endings, default=None))])]
        case notices.RematchCall():
            ahead, rest = _by_sleep(
                render, (seat.holder for seat in table.regulars if not table.seat_of(seat.holder))
            )
            calls = Rematch(table.host, ahead) if ahead else None, Rematch(table.host, rest)
            return [Destination("game", calls)] if rest else []
    assert_never(notice)


def needs_the_channel(table: Table, notice: Notice) -> bool:
    """Whether a notice waits while its game's channel is lost. If the game is over, it is dropped."""
    if isinstance(notice, notices.Results | notices.Returned):
        return not table.ending
    return not isinstance(notice, notices.Hand | notices.HostNote | notices.Told)


def just_the_prompt(render: RenderContext, notice: Notice) -> list[Destination]:
    """What goes out if a bug keeps a notice from being planned, so that the game can go on."""
    if not isinstance(notice, Story | Ask):
        return []
    prompt = Prompt(
        notice.prompt, notice.copy, "ping", instead_of_dm=isinstance(notice, Ask) and notice.by_dm
    )
    return [Destination("game", [Turns((), render.holders, prompt)])]


def _by_sleep(render: RenderContext, people: Iterable[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Those who are mentioned by a silent line that goes ahead, and those in the message itself."""
    known = [who for who in people if render.stored.user_of(who)]
    asleep = tuple(filter(render.is_asleep, known))
    awake = tuple(who for who in known if who not in asleep)
    return (asleep, awake) if awake else ((), asleep)


def called_by_the_ending(render: RenderContext, laughs: Mapping[int, int]) -> list[int]:
    """Everyone at the table but whoever stopped the game, and after a win those whom it honours."""
    acted = render.table.ending.by if render.table.ending else None
    told = [seat.holder for seat in render.table.humans]
    if render.table.position.winner:
        activities = past_activities(render.events)
        told += [who for who, _ in most_laughed(activities, laughs)]
        told += [quoted.who] if (quoted := answer_of_the_game(render, activities, laughs)) else []
    return [who for who in dict.fromkeys(told) if who != acted]


def _personal(render: RenderContext, subject: Personal) -> list[Destination]:
    if not render.stored.user_of(subject.to):
        return []
    is_lost_for_good = render.table.ending and render.table.unreachable
    in_channel = Destination("above" if is_lost_for_good else "game", [replace(subject, in_dm=False)])
    return [Destination("dm", [subject]), in_channel]


def _with_the_other_late_answers(render: RenderContext, revealed: Revealed) -> Destination:
    for sent in render.sent:
        earlier = sent.contents.subject
        is_here = sent.ref.channel_id == render.stored.home_channel_id
        if is_here and isinstance(earlier, LateAnswers) and earlier.activity == revealed.activity:
            extras = tuple(dict.fromkeys((*earlier.extras, *revealed.extras)))
            return Destination("game", [replace(earlier, extras=extras)], into=sent.ref.message_id)
    return Destination(
        "game", [LateAnswers(revealed.activity, revealed.card, revealed.colour, revealed.extras)]
    )


def _results(render: RenderContext) -> list[Destination]:
    whole = Ending(render.now, render.posts.laughs_so_far(), series=render.series)
    ahead, rest = _by_sleep(render, called_by_the_ending(render, whole.laughs))
    subjects = (
        Ending(render.now, mentions=ahead, whole=False) if ahead else None,
        replace(whole, part="diploma") if render.table.position.winner else None,
        replace(whole, part="rest", mentions=rest),
    )
    if not render.table.unreachable:
        return [Destination("game", subjects)]
    by_dm = [replace(whole, to=seat.holder) for seat in render.table.humans]
    return [Destination("lost", subjects), Destination("above", subjects), Destination("dm", by_dm)]


def _asked_by_dm(render: RenderContext, ask: Ask) -> list[Destination]:
    table = render.table
    # The first release did not note who was asked.
    if ask.by_dm and not ask.to and table.asks(ask.prompt) and (seat := table.waiting_for):
        ask = replace(ask, to=seat.holder, judging=table.is_judging(seat.holder))
    subject = DirectPrompt(ask.to, ask.prompt, ask.copy, ask.occasion == "reminder", ask.judging)
    return [Destination("dm", [subject])] if ask.to else []


def _asked_in_channel(render: RenderContext, ask: Ask) -> Turns:
    table = render.table
    alert: notices.Alert = "none" if ask.occasion == "board" else "ping"
    prompt = Prompt(ask.prompt, ask.copy, alert, ask.occasion, instead_of_dm=ask.by_dm)
    # One that takes over from the thread's prompt also takes over its large board.
    needs_board = not ask.by_dm or (table.game is not None and table.game.phase is Phase.MOVE)
    return Turns((Step((), table.position, repeats=True),) if needs_board else (), table.holders, prompt)
