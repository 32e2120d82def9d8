"""A DM for the player who has heard nothing from a running game for a day."""

from collections.abc import Collection
from datetime import timedelta

from bot.table.clock import DIGEST_AFTER, after_waking
from bot.table.draft import Draft
from bot.table.notices import Digest


def put_off(draft: Draft, have_heard: Collection[int]) -> None:
    """A new day of silence begins for these, and for anyone whose first has yet to."""
    tomorrow = draft.context.now + DIGEST_AFTER
    for seat in draft.table.humans:
        if seat.holder in have_heard or seat.digest_at is None or seat.digest_at > tomorrow + DIGEST_AFTER:
            draft.change_seat(seat.colour, digest_at=tomorrow)


def send_due(draft: Draft) -> None:
    table, now = draft.table, draft.context.now
    for seat in table.humans:
        if seat.digest_at is None or seat.digest_at > now:
            continue
        preferences = draft.preferences_of(seat.holder)
        morning = after_waking(now, timedelta(0), preferences.quiet_hours(table.setup))
        if morning > now:
            draft.change_seat(seat.colour, digest_at=morning)
            continue
        draft.change_seat(seat.colour, digest_at=now + DIGEST_AFTER)
        since = max(seat.acted, seat.digested)
        if (
            since < table.prompt
            and preferences.digest != "off"
            and not (seat.away or table.waits_for(seat.holder))
        ):
            draft.change_seat(seat.colour, digested=table.prompt)
            draft.notices.append(Digest(seat.holder, since))
