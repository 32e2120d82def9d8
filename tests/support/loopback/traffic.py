"""HTTP between the bot and the routes: the token, the rate limit, injected faults and the log."""

import asyncio
import fnmatch
import json
import re
import time
from collections import deque
from dataclasses import dataclass

from aiohttp import ClientPayloadError, web

from tests.support.loopback.world import Changes, Refusal

API = "/api/v10"
HANG, DROP, GLOBAL_LIMIT = "hang", "drop", "global limit"

_HEADERS = {
    "Content-Type": "application/json",  # discord.py reads no JSON if a charset follows
    "Via": "1.1 loopback",  # without it, discord.py takes a 429 for a ban
    # Without these, discord.py sends only one request at a time to each route.
    "X-RateLimit-Limit": "1000",
    "X-RateLimit-Remaining": "999",
    "X-RateLimit-Reset-After": "1",
}
_FILE_NAME = re.compile(rb'filename="([^"]*)"')


@dataclass(slots=True)
class Request:
    method: str
    path: str
    counted: bool  # toward the global limit, from which interaction replies are exempt
    at: float
    size: int
    status: int | None = None  # None: no answer, or none yet


@dataclass
class Fault:
    method: str
    path_pattern: str
    kind: int | tuple | str
    times: int | None
    after: bool
    retry_after: float
    hits: int = 0

    def matches(self, request):
        return (
            self.hits != self.times
            and self.method in (request.method, "*")
            and fnmatch.fnmatchcase(request.path, self.path_pattern)
        )

    def refusal(self):
        if self.kind == GLOBAL_LIMIT:
            return _rate_limited(self.retry_after)
        status, code = self.kind if isinstance(self.kind, tuple) else (self.kind, 0)
        return Refusal(status, code, "Injected fault", retry_after=self.retry_after)


class Traffic:
    def __init__(self, rest, token, global_limit, latency):
        self.global_limit = global_limit
        self.latency = latency
        self.requests = []
        self.changes = Changes()
        self._rest = rest
        self._authorization = f"Bot {token}"
        self._faults = []
        self._healed = asyncio.Event()
        self._last_second = deque()

    def fail(self, method, path_pattern, fault, times=1, after=False, retry_after=0.1):
        """Fail the next `times` matching requests, or with None all of them until `heal`.

        The method may be "*", and the pattern is a glob whose * also spans slashes. The fault is a status,
        a (status, code) pair, GLOBAL_LIMIT, DROP or HANG. With `after`, the work is done and only the
        answer is lost.
        """
        self._faults.append(Fault(method, path_pattern, fault, times, after, retry_after))
        return self._faults[-1]

    def heal(self):
        """Remove every fault, and drop the requests that hang."""
        self._faults.clear()
        self._healed.set()
        self._healed = asyncio.Event()

    async def serve(self, http):
        try:
            raw = await http.content.read()
        except (ConnectionError, ClientPayloadError):
            return web.Response(status=400)  # the bot died in mid-request, so nothing was asked
        path = http.path.removeprefix(API)
        counted = not path.startswith(("/interactions/", "/webhooks/"))
        request = Request(http.method, path, counted, time.perf_counter(), len(raw))
        self.requests.append(request)
        try:
            status, body = await self._answer(request, http, raw)
        except Refusal as refusal:
            status, body = refusal.status, refusal.body
        if self.latency:
            await asyncio.sleep(self.latency)
        request.status = status
        self.changes.notify()
        if status is None and http.transport:
            http.transport.abort()
        if body is None:
            return web.Response(status=204)
        return web.Response(status=status, body=json.dumps(body).encode(), headers=_HEADERS)

    async def _answer(self, request, http, raw):
        if request.counted:
            if http.headers.get("Authorization") != self._authorization:
                raise Refusal(401, 0, "401: Unauthorized")
            self._count(request.at)
        fault = next((fault for fault in self._faults if fault.matches(request)), None)
        if fault is None or fault.after:
            body = self._rest.answer(request.method, request.path, http.query, *_parse(http, raw))
        if fault is None:
            return (204 if body is None else 200), body
        fault.hits += 1
        if fault.kind not in (HANG, DROP):
            raise fault.refusal()
        if fault.kind == HANG:
            self.changes.notify()
            await self._healed.wait()
        return None, None

    def _count(self, now):
        """A sliding second: a bot that keeps within it keeps within any way of counting."""
        if self.global_limit is None:
            return
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if len(self._last_second) >= self.global_limit:
            raise _rate_limited(round(self._last_second[0] + 1.001 - now, 3))
        self._last_second.append(now)


def _rate_limited(retry_after):
    return Refusal(429, 0, "You are being rate limited.", retry_after=retry_after, **{"global": True})


def _parse(http, raw):
    """The JSON body, and each file's name and size. Splitting costs far less than aiohttp's reader."""
    if not http.content_type.startswith("multipart/"):
        return (json.loads(raw) if raw else {}), []
    boundary = http.headers["Content-Type"].partition("boundary=")[2].strip('"')
    body, files = {}, []
    for part in raw.split(f"--{boundary}".encode())[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        if name := _FILE_NAME.search(headers):
            files.append((name[1].decode(), len(content) - len(b"\r\n")))
        else:
            body = json.loads(content)
    return body, files
