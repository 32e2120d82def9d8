"""Past activities retold: the recap, the digest, the yearbook and the server's best answers."""

from collections.abc import Sequence

from bot.reports.history import PastActivity
from cogs.messages.context import GOLD, Voice
from cogs.messages.layout import Message, button, card, link_button, pack, row, say
from cogs.messages.notifications import calling, headline
from cogs.messages.status import standings_in_words, status
from cogs.messages.text import link, plain, quote, size, small

_RECAPPED, _IN_A_DIGEST = 8, 4


def recap(voice: Voice, activities: Sequence[PastActivity], reader: int | None) -> list[Message]:
    words = voice.words
    told = [part for activity in activities[-_RECAPPED:] for part in _activity(voice, activity)]
    parts = [
        say(
            words(
                "recap-title"
                if voice.table.seat_of(reader) and len(activities) <= _RECAPPED
                else "recap-title-lately",
                game=voice.title(),
            )
        ),
        *(told or [say(words("recap-nothing"))]),
    ]
    standings = say(words("recap-standings"), standings_in_words(voice), status(voice, reader))
    return pack([*parts, standings + row(link_button(words("button-to-game"), voice.link))])


def digest(voice: Voice, activities: Sequence[PastActivity], reader: int) -> Message:
    """Empty unless someone else has given an answer that can be shown."""
    words = voice.words
    found = [
        (activity, who, post)
        for activity, who, post in answers_by_laughs(voice, activities)
        if who != reader and not _was_judged_by(voice, activity, post, reader)
    ]
    if not found:
        return Message()
    (_, author, best), paragraphs = found[0], []
    told = None
    for activity, who, post in sorted(found[:_IN_A_DIGEST], key=lambda answer: answer[0].number):
        graded = activity.performance and activity.performance.post == post and activity.graded
        lines = [
            *([] if activity is told else [_card_line(voice, activity, 200)]),
            answer_lines(voice, who, post, 400),
        ]
        told = activity
        paragraphs.append("\n".join([*lines, *([_grade_line(voice, activity)] if graded else [])]))
    rest = say(f"> {plain(voice.posts[best].text, 100)}") if voice.posts[best].text else Message()
    rest += card("\n\n".join([*paragraphs, small(standings_in_words(voice))]), colour=GOLD)
    rest += row(
        link_button(words("button-go-laugh"), where_to_laugh(voice, best)),
        button(words("button-digest-off"), "digest", "off"),
    )
    return calling(
        voice, reader, headline(voice, words("news-digest", who=voice.short_name(author)), reader), rest
    )


def yearbook_pages(voice: Voice, activities: Sequence[PastActivity]) -> list[Message]:
    """An activity a page, or more if it needs them: the most laughs first, then the best grade."""

    def merit(activity: PastActivity) -> tuple[int, bool, int]:
        laughs = sum(voice.posts[post].laughs for _, post in activity.answers if post in voice.posts)
        return laughs, bool(activity.answers), int(activity.graded.card.grade) if activity.graded else -4

    pages = []
    for activity in sorted(activities, key=merit, reverse=True):
        # Room is left on each page for its heading and its buttons.
        frame = say(" " * 200) + row(*(button("_", "_", n) for n in range(2)))
        page = Message()
        for part in _activity(voice, activity):
            if not (frame + page + part).fits():
                pages.append(page)
                page = Message()
            page += part
        pages.append(page)
    return pages


def best_answer(voice: Voice, activity: PastActivity, who: int, post: int) -> Message:
    return card(_card_line(voice, activity, 120), answer_lines(voice, who, post, 400), colour=GOLD)


def answers_by_laughs(
    voice: Voice, activities: Sequence[PastActivity]
) -> list[tuple[PastActivity, int, int]]:
    """Those with something to see, each with its author and post. Of equals, the newest first."""
    found = [
        (activity, who, post)
        for activity in reversed(activities)
        for who, post in activity.answers
        if post in voice.posts and (voice.posts[post].has_words or voice.post_link(post))
    ]
    return sorted(found, key=lambda answer: -voice.posts[answer[2]].laughs)


def answer_lines(voice: Voice, who: int, number: int, room: int = 2500) -> str:
    """An answer that needs more than `room` is put on one line, and cut to fit."""
    post, facts = voice.posts[number], [voice.person(who)]
    if post.laughs:
        facts.append(f"😂 {post.laughs}")
    if post.shown_in or post.message_id:
        key = "link-to-answer" if post.text and not post.filename else "judge-see"
        facts.append(voice.words(key, link=voice.post_link(number) or where_to_laugh(voice, number)))
    lines = [" · ".join(facts)]
    if post.text:
        whole = quote(post.text)
        lines.append(whole if size(whole) <= room else f"> {plain(post.text, room)}")
    return "\n".join(lines)


def where_to_laugh(voice: Voice, number: int) -> str:
    post = voice.posts[number]
    return link(
        voice.record.guild_id,
        post.channel_id or voice.record.home_channel_id,
        post.shown_in or post.message_id,
    )


def _activity(voice: Voice, activity: PastActivity) -> list[Message]:
    parts, performance = (
        [say(f"### 🎭 {plain(voice.activity(activity.card, activity.colour), 1100)}")],
        activity.performance,
    )
    shown = [
        (who, post)
        for who, post in activity.answers
        if post in voice.posts and not voice.posts[post].withdrawn
    ]
    if performance and not performance.by_person:
        parts.append(say(voice.words(f"story-{performance.how}", who=voice.person(performance.who))))
    own = [answer for answer in shown if performance and answer[1] == performance.post]
    parts += [say(answer_lines(voice, *answer)) for answer in own]
    if activity.graded:
        parts.append(say(_grade_line(voice, activity)))
    others = sorted(
        (answer for answer in shown if answer not in own), key=lambda answer: -voice.posts[answer[1]].laughs
    )
    return parts + [say(f"🙋 {answer_lines(voice, *answer)}") for answer in others]


def _was_judged_by(voice: Voice, activity: PastActivity, post: int, reader: int) -> bool:
    is_performance = activity.performance is not None and activity.performance.post == post
    return is_performance and activity.judge == reader and _was_chosen(voice, activity)


def _was_chosen(voice: Voice, activity: PastActivity) -> bool:
    return voice.table.setup.variant.has_hands and not activity.stood_in


def _card_line(voice: Voice, activity: PastActivity, room: int) -> str:
    return small(f"🎭 {plain(voice.activity(activity.card, activity.colour), room)}")


def _grade_line(voice: Voice, activity: PastActivity) -> str:
    assert activity.graded and activity.judge
    line = voice.words(
        "past-grade" if _was_chosen(voice, activity) else "past-grade-drawn",
        grade=activity.graded.card.grade,
        judge=voice.person(activity.judge),
    )
    comment = voice.posts.get(activity.comment or 0)
    return f"{line} 💬 {plain(comment.text, 400)}" if comment and comment.text else line
