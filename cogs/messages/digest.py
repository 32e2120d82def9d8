"""The daily invitation: a screenful to laugh at and to answer, for someone with nothing else to do."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.reports.history import past_activities
from bot.table.subjects import Digest, Watch
from cogs.messages.buttons import (
    answer_too_button,
    follow_button,
    go_on_button,
    laugh_at_button,
    menu_button,
    rehearse_button,
    to_the_game,
    unfollow_button,
    yearbook_button,
)
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.layout import Item, Message, card, leftover, row, say, watching
from cogs.messages.looking_back import answer_in_brief, card_line
from cogs.messages.next_step import can_rehearse, card_to_answer, to_laugh_at
from cogs.messages.notifications import headline, notification
from cogs.messages.results import ending_headline
from cogs.messages.status import can_go_on_without, race_in_a_line, race_of
from cogs.messages.text import plain, small

# What a phone's screen holds, in characters. A card and a name come on top of each answer.
_ROOM_FOR_ANSWERS, _ROOM_AROUND_AN_ANSWER, _ROOM_FOR_THE_CARD, _MOST_ANSWERS = 360, 90, 140, 3


def todays_digest(
    render: RenderContext,
    digest: Digest,
    laughed: Collection[int],
    last_message: int = 0,
    last_activity: int = 0,
) -> Digest | None:
    """Fill in a digest with what is new to its reader since that message and card. None if nothing is."""
    who, activity = digest.to, card_to_answer(render, digest.to)
    posts, room = list[int](), _ROOM_FOR_ANSWERS + (0 if activity else _ROOM_AROUND_AN_ANSWER)
    for _, _, post in to_laugh_at(render, who, laughed, last_message):
        room -= render.submissions.length_of(post) + _ROOM_AROUND_AN_ANSWER
        if posts and (room < 0 or len(posts) == _MOST_ANSWERS):
            break
        posts.append(post)
    if not (posts or (activity and activity.number > last_activity)):
        return None
    return replace(
        digest,
        posts=tuple(posts),
        activity=activity.number if activity else None,
        offers_rehearsal=can_rehearse(render, who),
        overdue=render.table.prompt if can_go_on_without(render, who) else None,
        race=race_of(render),
    )


def digest(render: RenderContext, subject: Digest) -> Message:
    if subject.news == "day":
        return _day(render, subject)
    if subject.news == "rematch":
        news = render.texts("news-rematch-follower", game=render.title())
        follow = [] if render.table.ending else [follow_button(render)]
        return _notify(render, subject, news, row(*follow, to_the_game(render)) + watching(Watch.STATUS))
    rest = row(yearbook_button(render), to_the_game(render))
    return _notify(render, subject, ending_headline(render), rest if render.table.game else Message())


def _day(render: RenderContext, subject: Digest) -> Message:
    texts, table = render.texts, render.table
    answers = {post: answer for post in subject.posts if (answer := render.submissions.read(post))}
    activity = next((each for each in table.activities if each.number == subject.activity), None)
    if not (answers or activity):
        return leftover(texts("answer-withdrawn"))
    lines, controls = _answers(render, list(answers)), list[Item]()
    rest = card(*lines, colour=GOLD) if lines else Message()
    rest += row(*(laugh_at_button(render, post, answer.author) for post, answer in answers.items()))
    race = small(race_in_a_line(render, subject.race))
    if activity:
        text = plain(render.activity(activity.card, activity.colour), _ROOM_FOR_THE_CARD)
        rest += card(texts("digest-open-card", card=text), race)
        controls.append(answer_too_button(render, activity.number))
    else:
        rest += card(race)
    if subject.offers_rehearsal and not table.ending and table.seat_of(subject.to):
        controls.append(rehearse_button(render))
        rest += watching(Watch.STATUS)
    if subject.overdue == table.prompt:
        controls += [go_on_button(render)] if table.waiting_for else []
        rest += watching(Watch.EVERYTHING)
    stop = unfollow_button(render) if subject.following else menu_button(render)
    best = next(iter(answers.values()), None)
    news = texts("news-digest", who=render.short_name(best.author)) if best else texts("news-digest-card")
    return _notify(
        render, subject, headline(render, news), rest + row(*controls) + row(to_the_game(render), stop)
    )


def _answers(render: RenderContext, posts: Sequence[int]) -> list[str]:
    """Each card that these answer, once, with its answers under it."""
    lines = []
    for activity in past_activities(render.events):
        if here := [post for _, post in activity.answers if post in posts]:
            lines.append(card_line(render, activity.card, activity.colour, 80))
            lines += [
                answer_in_brief(render, post, _ROOM_FOR_ANSWERS - _ROOM_AROUND_AN_ANSWER) for post in here
            ]
    return lines


def _notify(render: RenderContext, subject: Digest, news: str, rest: Message) -> Message:
    return (
        notification(render, subject.to, news, rest)
        if subject.to
        else replace(say(news) + rest, classic=True)
    )
