"""Words that leave a game: erased by their author or a moderator, hidden by a Delete, or handed back."""

from dataclasses import replace

from bot.table import people
from bot.table.actions import Forget, HandBack, Hide, Withdraw
from bot.table.draft import Draft
from bot.table.state import Activity


def withdraw(draft: Draft, action: Withdraw) -> None:
    """Erase these words. The rehearsal that someone else wrote for such a card goes back to them."""
    draft.dropped_posts += action.posts
    for post in action.posts:
        _take_out_of_play(draft, post)


def hide(draft: Draft, action: Hide) -> None:
    draft.hidden_posts += action.posts
    for post in action.posts:
        _take_out_of_play(draft, post)


def hand_back(draft: Draft, action: HandBack) -> None:
    for post, author in action.authors.items():
        draft.hand_back(post, author, action.reason)
        _take_out_of_play(draft, post)
        # Nobody has seen it, so its author may answer that card again.
        for activity in draft.table.activities:
            _remove_extra(draft, activity, post)


def forget(draft: Draft, action: Forget) -> None:
    withdraw(draft, Withdraw(action.posts))
    if not draft.table.ending:
        people.drop_out(draft, action.who)


def _take_out_of_play(draft: Draft, post: int) -> None:
    draft.retire_secrets(lambda secret: secret.post == post)
    for seat in draft.table.seats:
        if seat.rehearsal == post:
            draft.change_seat(seat.colour, rehearsal=None)
    if draft.table.commented == post:
        draft.table = replace(draft.table, commented=None)
    if activity := draft.table.open_activity:
        _remove_extra(draft, activity, post)


def _remove_extra(draft: Draft, activity: Activity, post: int) -> None:
    extras = tuple(extra for extra in activity.extras if extra.post != post)
    draft.change_activity(replace(activity, extras=extras))
