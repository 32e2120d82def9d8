"""Past activities retold: the recap, the digest, the yearbook and the server's best answers."""

from collections.abc import Sequence

from bot.reports.history import PastActivity
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Message, button, card, link_button, pack, row, say
from cogs.messages.notifications import headline, notification
from cogs.messages.status import standings_in_words, status
from cogs.messages.text import link, plain, quote, size, small

_RECAPPED, _IN_A_DIGEST = 8, 4


def recap(render: RenderContext, activities: Sequence[PastActivity], reader: int | None) -> list[Message]:
    texts = render.texts
    told = [part for activity in activities[-_RECAPPED:] for part in _activity(render, activity)]
    parts = [
        say(
            texts(
                "recap-title"
                if render.table.seat_of(reader) and len(activities) <= _RECAPPED
                else "recap-title-lately",
                game=render.title(),
            )
        ),
        *(told or [say(texts("recap-nothing"))]),
    ]
    standings = say(texts("recap-standings"), standings_in_words(render), status(render, reader))
    return pack([*parts, standings + row(link_button(texts("button-to-game"), render.link))])


def digest(render: RenderContext, activities: Sequence[PastActivity], reader: int) -> Message:
    """Empty unless someone else has given an answer that can be shown."""
    texts = render.texts
    found = [
        (activity, who, post)
        for activity, who, post in answers_by_laughs(render, activities)
        if who != reader and not _was_judged_by(render, activity, post, reader)
    ]
    if not found:
        return Message()
    (_, author, best), paragraphs = found[0], []
    told = None
    for activity, who, post in sorted(found[:_IN_A_DIGEST], key=lambda answer: answer[0].number):
        graded = activity.performance and activity.performance.post == post and activity.graded
        lines = [
            *([] if activity is told else [_card_line(render, activity, 200)]),
            answer_lines(render, who, post, 400),
        ]
        told = activity
        paragraphs.append("\n".join([*lines, *([_grade_line(render, activity)] if graded else [])]))
    rest = say(f"> {plain(render.posts[best].text, 100)}") if render.posts[best].text else Message()
    rest += card("\n\n".join([*paragraphs, small(standings_in_words(render))]), colour=GOLD)
    rest += row(
        link_button(texts("button-go-laugh"), where_to_laugh(render, best)),
        button(texts("button-digest-off"), "digest", "off"),
    )
    return notification(
        render, reader, headline(render, texts("news-digest", who=render.short_name(author)), reader), rest
    )


def yearbook_pages(render: RenderContext, activities: Sequence[PastActivity]) -> list[Message]:
    """An activity a page, or more if it needs them: the most laughs first, then the best grade."""

    def merit(activity: PastActivity) -> tuple[int, bool, int]:
        laughs = sum(render.posts[post].laughs for _, post in activity.answers if post in render.posts)
        return laughs, bool(activity.answers), int(activity.graded.card.grade) if activity.graded else -4

    pages = []
    for activity in sorted(activities, key=merit, reverse=True):
        # Room is left on each page for its heading and its buttons.
        frame = say(" " * 200) + row(*(button("_", "_", n) for n in range(2)))
        page = Message()
        for part in _activity(render, activity):
            if not (frame + page + part).fits():
                pages.append(page)
                page = Message()
            page += part
        pages.append(page)
    return pages


def best_answer(render: RenderContext, activity: PastActivity, who: int, post: int) -> Message:
    return card(_card_line(render, activity, 120), answer_lines(render, who, post, 400), colour=GOLD)


def answers_by_laughs(
    render: RenderContext, activities: Sequence[PastActivity]
) -> list[tuple[PastActivity, int, int]]:
    """Those with something to see, each with its author and post. Of equals, the newest first."""
    found = [
        (activity, who, post)
        for activity in reversed(activities)
        for who, post in activity.answers
        if post in render.posts and (render.posts[post].has_words or render.post_link(post))
    ]
    return sorted(found, key=lambda answer: -render.posts[answer[2]].laughs)


def answer_lines(render: RenderContext, who: int, number: int, room: int = 2500) -> str:
    """An answer that needs more than `room` is put on one line, and cut to fit."""
    post, facts = render.posts[number], [render.person(who)]
    if post.laughs:
        facts.append(f"😂 {post.laughs}")
    if post.shown_in or post.message_id:
        key = "link-to-answer" if post.text and not post.filename else "judge-see"
        facts.append(render.texts(key, link=render.post_link(number) or where_to_laugh(render, number)))
    lines = [" · ".join(facts)]
    if post.text:
        whole = quote(post.text)
        lines.append(whole if size(whole) <= room else f"> {plain(post.text, room)}")
    return "\n".join(lines)


def where_to_laugh(render: RenderContext, number: int) -> str:
    post = render.posts[number]
    return link(
        render.stored.guild_id,
        post.channel_id or render.stored.home_channel_id,
        post.shown_in or post.message_id,
    )


def _activity(render: RenderContext, activity: PastActivity) -> list[Message]:
    parts, performance = (
        [say(f"### 🎭 {plain(render.activity(activity.card, activity.colour), 1100)}")],
        activity.performance,
    )
    shown = [
        (who, post)
        for who, post in activity.answers
        if post in render.posts and not render.posts[post].withdrawn
    ]
    if performance and not performance.by_person:
        parts.append(say(render.texts(f"story-{performance.how}", who=render.person(performance.who))))
    own = [answer for answer in shown if performance and answer[1] == performance.post]
    parts += [say(answer_lines(render, *answer)) for answer in own]
    if activity.graded:
        parts.append(say(_grade_line(render, activity)))
    others = sorted(
        (answer for answer in shown if answer not in own), key=lambda answer: -render.posts[answer[1]].laughs
    )
    return parts + [say(f"🙋 {answer_lines(render, *answer)}") for answer in others]


def _was_judged_by(render: RenderContext, activity: PastActivity, post: int, reader: int) -> bool:
    is_performance = activity.performance is not None and activity.performance.post == post
    return is_performance and activity.judge == reader and _was_chosen(render, activity)


def _was_chosen(render: RenderContext, activity: PastActivity) -> bool:
    return render.table.setup.variant.has_hands and not activity.stood_in


def _card_line(render: RenderContext, activity: PastActivity, room: int) -> str:
    return small(f"🎭 {plain(render.activity(activity.card, activity.colour), room)}")


def _grade_line(render: RenderContext, activity: PastActivity) -> str:
    assert activity.graded and activity.judge
    line = render.texts(
        "past-grade" if _was_chosen(render, activity) else "past-grade-drawn",
        grade=activity.graded.card.grade,
        judge=render.person(activity.judge),
    )
    comment = render.posts.get(activity.comment or 0)
    return f"{line} 💬 {plain(comment.text, 400)}" if comment and comment.text else line
