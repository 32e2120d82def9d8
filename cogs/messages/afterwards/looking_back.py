"""Past activities retold: the recap, the yearbook and the server's best answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.reports.history import PastActivity, past_activities
from bot.storage.records import Post
from cogs.messages.buttons import to_the_game, yearbook_button
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Message, button, card, pack, row, say
from cogs.messages.play.answers import missing
from cogs.messages.status import standings_in_words, status
from cogs.messages.text import plain, quote, size, small

_RECAPPED, _ANSWERS_IN_A_RECAP = 8, 4


class Answer(NamedTuple):
    activity: PastActivity
    who: int
    post: int


def recap(render: RenderContext, since: int, reader: int | None) -> list[Message]:
    texts, activities = render.texts, past_activities(render.events, since)
    told = [part for activity in activities[-_RECAPPED:] for part in _activity(render, activity, brief=True)]
    is_all = render.table.seat_of(reader) and len(activities) <= _RECAPPED
    title = say(texts("recap-title" if is_all else "recap-title-lately", game=render.title()))
    standings = say(texts("recap-standings"), standings_in_words(render), status(render, reader))
    yearbook = [yearbook_button(render)] if told else []
    controls = row(to_the_game(render), *yearbook)
    return pack([title, *(told or [say(texts("recap-nothing"))]), standings + controls])


def yearbook_page(render: RenderContext, wanted: int) -> tuple[Message, int, int]:
    """A page, its number, and how many there are. An activity has one, or more if it needs them.

    The most laughs come first, then the best grade, and the encore last.
    """
    laughs, measured = render.posts.laughs_so_far(), replace(render, posts=render.posts.unnoted())

    def merit(activity: PastActivity) -> tuple[bool, int, bool, int]:
        in_all, grade = sum(laughs.get(post, 0) for _, post in activity.answers), activity.graded
        return not activity.encore, in_all, bool(activity.answers), int(grade.card.grade) if grade else -4

    frame = say(" " * 200) + row(*(button("_", "_", n) for n in range(2)))
    activities = sorted(past_activities(render.events), key=merit, reverse=True)
    pages = [
        (each, part) for each in activities for part in range(len(pack(_activity(measured, each), frame)))
    ]
    if not pages:
        return Message(), 0, 0
    number = min(wanted, len(pages))
    activity, part = pages[number - 1]
    return pack(_activity(render, activity), frame)[part], number, len(pages)


def best_answer(render: RenderContext, post: int) -> Message:
    """One answer under its card, or nothing if it may not be shown."""
    for activity in past_activities(render.events):
        if any(post == number for _, number in activity.answers) and (answer := render.posts.read(post)):
            lines = answer_lines(render, answer, answer.laughs, 400)
            return card(card_line(render, activity.card, activity.colour, 120), lines, colour=GOLD)
    return Message()


def best_answers(
    render: RenderContext, activities: Sequence[PastActivity], laughs: Mapping[int, int]
) -> list[Answer]:
    """The answers with something to see, by their `laughs`. Of equals, the newest comes first."""
    found = [
        Answer(activity, who, post)
        for activity in activities
        for who, post in activity.answers
        if render.posts.has_something_to_see(post)
    ]
    return sorted(
        found,
        key=lambda answer: (-laughs.get(answer.post, 0), -render.posts.message_of(answer.post), answer.post),
    )


def answer_lines(render: RenderContext, answer: Post, laughs: int, room: int = 2500) -> str:
    """Who answered, and what. An answer that needs more than `room` is put on one line, and cut to fit."""
    facts = [render.person(answer.author), *([f"😂 {laughs}"] if laughs else [])]
    if where := render.link_to(answer):
        facts.append(
            render.texts("link-to-answer" if answer.text and not answer.filename else "judge-see", link=where)
        )
    lines = [" · ".join(facts)]
    if answer.text:
        whole = quote(answer.text)
        lines.append(whole if size(whole) <= room else f"> {plain(answer.text, room)}")
    return "\n".join(lines)


def answer_in_brief(render: RenderContext, post: int, room: int) -> str:
    """An answer in one paragraph, with a link if there is more to see. Empty if it may not be shown."""
    if not (answer := render.posts.read(post)):
        return ""
    words, where = plain(answer.text, room), render.link_to(answer)
    is_all = answer.text and not answer.filename and size(plain(answer.text)) <= room
    see = render.texts("judge-see", link=where) if where and not is_all else ""
    return f"{render.person(answer.author)}: {words} {see}".rstrip()


def _activity(render: RenderContext, activity: PastActivity, *, brief: bool = False) -> list[Message]:
    """A card, its answer and its grade, and then the others' answers, the best first."""
    laughs, performed, room = render.posts.laughs_so_far(), activity.performance, 400 if brief else 2500
    parts = [say(f"### 🎭 {plain(render.activity(activity.card, activity.colour), 300 if brief else 1100)}")]
    if activity.encore:
        if not render.posts.has_something_to_see(activity.extras[0].post):
            return []
        parts.append(say(small(render.texts("encore-title"))))
    if performed and not performed.has_post:
        parts.append(say(render.texts(f"story-{performed.how}", who=render.person(performed.who))))
    elif performed and (answer := render.posts.read(performed.post)):
        parts.append(say(answer_lines(render, answer, answer.laughs, room)))
    elif performed:
        parts.append(say(f"{render.person(performed.who)} · {missing(render, performed.post)}"))
    if activity.graded:
        parts.append(say(_grade_line(render, activity)))
    others = [extra.post for extra in activity.extras if render.posts.has_something_to_see(extra.post)]
    others.sort(key=lambda post: -laughs.get(post, 0))
    told = others[: _ANSWERS_IN_A_RECAP - 1] if brief else others
    for answer in filter(None, map(render.posts.read, told)):
        parts.append(say(f"🙋 {answer_lines(render, answer, answer.laughs, room)}"))
    if len(told) < len(others):
        parts.append(say(small(render.texts("more-answers", count=len(others) - len(told)))))
    return parts


def judge_of(render: RenderContext, answer: Answer) -> int | None:
    """Who has read a performance in order to grade it."""
    activity = answer.activity
    is_performance = activity.performance is not None and activity.performance.post == answer.post
    return activity.judge if is_performance and _was_chosen(render, activity) else None


def _was_chosen(render: RenderContext, activity: PastActivity) -> bool:
    return render.table.setup.variant.has_hands and not activity.stood_in


def card_line(render: RenderContext, card_id: str, colour: str, room: int) -> str:
    return f"🎭 **{plain(render.activity(card_id, colour), room)}**"


def _grade_line(render: RenderContext, activity: PastActivity) -> str:
    assert activity.graded and activity.judge
    key = "past-grade" if _was_chosen(render, activity) else "past-grade-drawn"
    line = render.texts(key, grade=activity.graded.card.grade, judge=render.person(activity.judge))
    comment = render.posts.read(activity.comment)
    return f"{line} 💬 {plain(comment.text, 400)}" if comment else line
