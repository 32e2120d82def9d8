"""The digest: a screenful to laugh at and to answer, for someone with nothing else to do."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from bot.reports.digest_times import A_DAY
from bot.reports.history import past_activities
from bot.table.subjects import Digest, Watch
from cogs.messages.afterwards.looking_back import Answer, answer_in_brief, card_line
from cogs.messages.afterwards.results import ending_headline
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
from cogs.messages.next_step import can_rehearse, card_to_answer, to_laugh_at
from cogs.messages.notifications import headline, notification
from cogs.messages.play.prompt import what_became_of
from cogs.messages.status import can_go_on_without, race_in_a_line, race_of
from cogs.messages.text import plain, small

# What a phone's screen holds, in characters. A name takes room too, and so does the end of its line.
_ROOM, _ROOM_FOR_A_NAME, _ROOM_FOR_THE_CARD, _LONGEST_ANSWER, _MOST_ANSWERS = 440, 30, 130, 180, 3


def todays_digest(
    render: RenderContext,
    digest: Digest,
    laughed: Collection[int],
    last_message: int = 0,
    last_activity: int = 0,
) -> Digest | None:
    """Fill in a digest with what is new to its reader since that message and card. None if nothing is."""
    who, activity = digest.to, card_to_answer(render, digest.to)
    posts, cards, room = dict[int, int](), {activity.number} if activity else set(), _ROOM
    for past, author, post in to_laugh_at(render, who, laughed, last_message):
        # The laugh buttons are told apart by name.
        if author in posts or not (answer := render.posts.read(post)):
            continue
        cards.add(past.number)
        room -= min(len(answer.text), _LONGEST_ANSWER) + _ROOM_FOR_A_NAME
        if posts and (room < len(cards) * _ROOM_FOR_THE_CARD or len(posts) == _MOST_ANSWERS):
            break
        posts[author] = post
    is_overdue = can_go_on_without(render, who)
    # With no time limit, nothing else ends the wait, so the chance to end it is news in itself.
    is_stuck = (
        is_overdue
        and not render.table.setup.limit
        and not can_go_on_without(replace(render, now=render.now - A_DAY), who)
    )
    if not (posts or is_stuck or (activity and activity.number > last_activity)):
        return None
    return replace(
        digest,
        posts=tuple(posts.values()),
        activity=activity.number if activity else None,
        offers_rehearsal=can_rehearse(render, who),
        overdue=render.table.prompt if is_overdue else None,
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
    """A day's digest. What comes first is plain text, so that a lock screen shows its start."""
    texts, table = render.texts, render.table
    activity = next((each for each in table.activities if each.number == subject.activity), None)
    answers = _in_order(render, subject.posts)
    waits_for = table.waiting_for if subject.overdue == table.prompt else None
    if not (answers or activity or waits_for):
        had_words = subject.posts or subject.activity
        gone = texts("answer-withdrawn") if had_words else what_became_of(render, subject.overdue or 0)
        return leftover(gone) + watching(
            Watch.EVERYTHING if subject.overdue == table.prompt else Watch.NOTHING
        )
    rest, controls = _answers(render, answers), list[Item]()
    offer, race = list[str](), small(race_in_a_line(render, subject.race))
    if activity:
        text = plain(render.activity(activity.card, activity.colour), _ROOM_FOR_THE_CARD)
        is_above = answers and answers[-1].activity.number == activity.number
        cards = len({answer.activity.number for answer in answers})
        line = texts("digest-same-card", cards=cards) if is_above else texts("digest-open-card", card=text)
        if answers or waits_for:
            offer.append(line)
        else:
            rest = say(f"**{text}**")
        controls.append(answer_too_button(render, activity.number))
    rest += card(*offer, race, colour=GOLD) if offer else say(race)
    if subject.offers_rehearsal and not table.ending and table.seat_of(subject.to):
        controls.append(rehearse_button(render))
        rest += watching(Watch.STATUS)
    if subject.overdue == table.prompt:
        controls += [go_on_button(render)] if waits_for else []
        rest += watching(Watch.EVERYTHING)
    stop = unfollow_button(render) if subject.following else menu_button(render)
    if answers:
        news = texts("news-digest", count=len(answers))
    elif waits_for:
        news = texts("news-digest-waiting", who=render.short_name(waits_for.holder))
    else:
        news = texts("news-digest-card")
    return _notify(
        render, subject, headline(render, news), rest + row(*controls) + row(to_the_game(render), stop)
    )


def _in_order(render: RenderContext, posts: Sequence[int]) -> list[Answer]:
    """Those of the answers that can be shown, in the order of the game."""
    return [
        Answer(activity, who, post)
        for activity in past_activities(render.events)
        for who, post in activity.answers
        if post in posts and render.posts.read(post)
    ]


def _answers(render: RenderContext, answers: Sequence[Answer]) -> Message:
    """Each card once with its answers under it, and a laugh button for each answer."""
    lines = []
    for activity, here in groupby(answers, lambda answer: answer.activity):
        lines.append(card_line(render, activity.card, activity.colour, _ROOM_FOR_THE_CARD))
        lines += [answer_in_brief(render, answer.post, _LONGEST_ANSWER) for answer in here]
    laughs = row(*(laugh_at_button(render, answer.post, answer.who) for answer in answers))
    return say(*lines) + laughs if lines else Message()


def _notify(render: RenderContext, subject: Digest, news: str, rest: Message) -> Message:
    return (
        notification(render, subject.to, news, rest)
        if subject.to
        else replace(say(news) + rest, classic=True)
    )
