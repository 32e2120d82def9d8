"""The digest: a screenful to laugh at and to answer, for one person or for a channel."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from bot.reports.history import past_activities
from bot.table.state import Activity, Table
from bot.table.subjects import Digest, Watch
from cogs.messages.afterwards.looking_back import Answer, answer_in_brief, card_line
from cogs.messages.afterwards.results import ending_headline
from cogs.messages.buttons import (
    answer_too_button,
    follow_button,
    go_on_button,
    laugh_at_buttons,
    leaderboard_button,
    menu_button,
    next_step_button,
    to_the_game,
    unfollow_button,
    yearbook_button,
)
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.digest_contents import LONGEST_ANSWER, LONGEST_CARD
from cogs.messages.layout import Item, Message, Style, button, card, classic, leftover, row, say, watching
from cogs.messages.notifications import headline, notification
from cogs.messages.status import can_go_on_without, race_in_a_line
from cogs.messages.text import plain, small

_ROOM_FOR_THE_PLAYERS = 30


def digest(render: RenderContext, subject: Digest) -> Message:
    if subject.news == "rematch":
        news = render.texts("news-rematch-follower", game=render.title())
        return _notify(render, subject, news, row(to_the_game(render), unfollow_button(render)))
    if subject.news == "end":
        looking_back = [yearbook_button(render), to_the_game(render)] if render.table.game else []
        return _notify(render, subject, ending_headline(render), row(*looking_back, unfollow_button(render)))
    return _day(render, subject)


def with_what_is_done(subject: Digest, table: Table, who: int | None, laughed: Collection[int]) -> Digest:
    """Note in a digest which of its buttons its reader has used."""
    extras = (extra for each in table.activities if each.number == subject.activity for extra in each.extras)
    return replace(
        subject,
        laughed=tuple(post for post in subject.posts if post in laughed),
        answered=any(extra.who == who for extra in extras),
    )


def _day(render: RenderContext, subject: Digest) -> Message:
    """A day's digest. What comes first is plain text, so that a lock screen shows its start."""
    texts, table = render.texts, render.table
    cards = (each for each in table.activities if each.number == subject.activity)
    activity = next((each for each in cards if render.can_show_card(each.card)), None)
    answers = _in_order(render, subject)
    waits_for = (
        table.waiting_for
        if subject.overdue == table.prompt and can_go_on_without(render, subject.to)
        else None
    )
    # Until that prompt is over, a pause or a resume changes whether the wait can be ended.
    watch = watching(Watch.EVERYTHING if subject.overdue == table.prompt else Watch.ERASURE)
    if not (answers or activity or waits_for or subject.news == "first"):
        return leftover(texts("quote-withdrawn")) + watch
    if subject.news == "first":
        news = texts("news-following")
    elif subject.news == "channel":
        news = texts("news-digest-channel", players=plain(render.names(), _ROOM_FOR_THE_PLAYERS))
    elif answers:
        news = texts("news-digest", count=len(answers))
    else:
        news = (
            texts("news-digest-waiting", who=render.short_name(waits_for.holder))
            if waits_for
            else texts("news-digest-card")
        )
    lines = []
    for past, here in groupby(answers, lambda answer: answer.activity):
        lines.append(card_line(render, past.card, past.colour, LONGEST_CARD))
        lines += [answer_in_brief(render, answer.post, LONGEST_ANSWER) for answer in here]
    race = [small(race_in_a_line(render, subject.race))] if subject.race else []
    rest = _offer(render, activity, answers, lines, race)
    laughs = laugh_at_buttons(
        render, [answer.post for answer in answers], subject.laughed, with_counts=subject.news == "channel"
    )
    rest += row(*laughs) + _controls(render, subject, activity, can_go_on=waits_for is not None) + watch
    return _notify(render, subject, headline(render, news), rest)


def _in_order(render: RenderContext, subject: Digest) -> list[Answer]:
    """The answers that can be shown, in the order of the game, but last those to the offered card."""
    answers = (
        Answer(activity, who, post)
        for activity in past_activities(render.events)
        for who, post in activity.answers
        if post in subject.posts and render.posts.read(post)
    )
    return sorted(answers, key=lambda answer: answer.activity.number == subject.activity)


def _offer(
    render: RenderContext,
    activity: Activity | None,
    answers: Sequence[Answer],
    lines: list[str],
    race: list[str],
) -> Message:
    """The answers' lines, the card to try, and the race."""
    if activity and answers and answers[-1].activity.number == activity.number:
        cards = len({answer.activity.number for answer in answers})
        return say(*lines, render.texts("digest-same-card", cards=cards), *race)
    if activity and answers:
        text = plain(render.activity(activity.card, activity.colour), LONGEST_CARD)
        return say(*lines) + card(render.texts("digest-open-card", card=text), *race, colour=GOLD)
    if activity:
        lines = [card_line(render, activity.card, activity.colour, LONGEST_CARD)]
    return say(*lines, *race) if lines or race else Message()


def _controls(
    render: RenderContext, subject: Digest, activity: Activity | None, *, can_go_on: bool
) -> Message:
    table, controls = render.table, list[Item]()
    if activity and subject.answered:
        controls.append(
            button(
                render.texts("button-answered"),
                "metoo",
                render.stored.id,
                activity.number,
                style=Style.success,
            )
        )
    elif activity:
        controls.append(answer_too_button(render, activity.number))
    if subject.news == "channel":
        controls += [] if table.ending else [follow_button(render)]
        return (
            row(*controls)
            + row(to_the_game(render), leaderboard_button(render.texts))
            + watching(Watch.STATUS)
        )
    controls += [next_step_button(render)] if subject.offers_rehearsal else []
    controls += [go_on_button(render)] if can_go_on else []
    return row(*controls) + row(
        to_the_game(render), unfollow_button(render) if subject.following else menu_button(render)
    )


def _notify(render: RenderContext, subject: Digest, news: str, rest: Message) -> Message:
    """Only the day's DM and the news of the end make a sound."""
    message = notification(render, subject.to, news, rest) if subject.to else classic(say(news) + rest)
    return message + Message(silent=subject.news not in ("day", "end"))
