"""How often Discord lets a bot rename a thread, edit old messages and open DMs. simcord has no limits."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from simcord.backend.errors import BackendError


class Limit(NamedTuple):
    what: str
    times: int
    period: timedelta
    status: int
    code: int


class OverLimit(BackendError):
    pass


OLD = timedelta(hours=1)
RENAMES = Limit("renames of a thread", 2, timedelta(minutes=10), 429, 0)
OLD_EDITS = Limit("edits of a channel's old messages", 3, timedelta(seconds=6), 429, 30046)
# Discord does not publish this one. A bot has been quarantined after about 29.
NEW_DMS = Limit("new DMs", 25, timedelta(minutes=1), 400, 40003)


class Limits:
    def __init__(self, clock):
        self._clock = clock
        self._counted = defaultdict(list)

    def forget(self):
        self._counted.clear()

    def count(self, limit, channel_id=None):
        """Count a request, or raise `OverLimit`."""
        now = self._clock.now()
        recent = [at for at in self._counted[limit, channel_id] if at > now - limit.period]
        if len(recent) >= limit.times:
            raise OverLimit(limit.status, limit.code, f"over {limit.times} {limit.what} in {limit.period}")
        self._counted[limit, channel_id] = [*recent, now]
