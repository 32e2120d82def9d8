"""Playing one seed, on a bot and a simulator of its own."""

import hashlib
import json
from contextlib import asynccontextmanager, contextmanager, nullcontext
from unittest.mock import patch

import simcord
from simcord.http import router

from tests.support.party import party_in, quick_bot
from tests.support.soak.run import Soak
from tests.support.soak.schedule import Schedule, ScheduledEnv


async def play_seed(seed, games, *, repeatable):
    """Returns the counts of what happened, and a hash of the requests. Only SQLite can be `repeatable`."""
    schedule = Schedule(seed) if repeatable else None
    with schedule.in_charge() if schedule else nullcontext():
        env = ScheduledEnv(quick_bot(), schedule) if schedule else simcord.Env(quick_bot())
        async with _running(env), party_in(env, seed) as party:
            soak = Soak(party, seed, schedule)
            with soak.watching(), _hashing_requests() as requests:
                return await soak.run(games), requests.hexdigest()[:16]


@asynccontextmanager
async def _running(env):
    await env.start()
    try:
        with env.time_context():
            yield
    finally:
        await env.shutdown()
        await env.bot.stores.database.close()
    env.raise_errors()


@contextmanager
def _hashing_requests():
    """In the order in which they reach Discord, those that fail too. Of a file, the name is what counts."""
    serve, requests = router.dispatch, hashlib.sha256()

    def hash_and_serve(backend, method, path, **request):
        files = [file.filename for file in request.get("files") or ()]
        sent = [method, path, request.get("params"), request.get("json"), files]
        requests.update(json.dumps(sent, sort_keys=True).encode())
        return serve(backend, method, path, **request)

    with patch.object(router, "dispatch", hash_and_serve):
        yield requests
