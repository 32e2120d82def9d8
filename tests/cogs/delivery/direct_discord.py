"""The loopback server's routes, called without a socket: a request costs a fraction of a millisecond."""

import json
from dataclasses import dataclass
from fnmatch import fnmatchcase
from types import SimpleNamespace

import discord

from tests.support.loopback.rest import Rest
from tests.support.loopback.traffic import API
from tests.support.loopback.world import Refusal

OUTAGE, REFUSED, LOCKED, ARCHIVED = (503, 0), (400, 200000), (403, 160005), (400, 50083)
NO_ACCESS, UNKNOWN_MESSAGE = (403, 50001), (404, 10008)
_LONGEST_NONCE = 25
_NO_GATEWAY = SimpleNamespace(dispatch=lambda *_: None, tell_of=lambda *_: None)


@dataclass
class Request:
    line: str
    body: dict
    files: list
    urgent: bool


@dataclass
class AnswerLost:
    """Discord does as it is asked, after `before` if that is given, but the bot sees an outage."""

    before: object = None


@dataclass
class _Rule:
    pattern: str
    outcome: object
    times: int
    holding: str


class DirectDiscord:
    def __init__(self, world):
        self.rest = Rest(world, _NO_GATEWAY, True, 0)
        self.requests, self.urgent = [], None
        # By channel id: fields that the loopback server always leaves at their defaults.
        self.channel_fields = {}
        self._rules = []

    def on(self, pattern, outcome, *, times=1, holding=""):
        """For requests like "POST /channels/*" whose body or file names hold a text; -1 times is for good.

        The outcome is a status and a code to fail with, a dict to answer with, or a function to await first.
        `AnswerLost` has the request carried out, and then fail.
        """
        self._rules.append(_Rule(pattern, outcome, times, holding))

    def heal(self):
        self._rules.clear()

    def asked(self, pattern="*"):
        return [request for request in self.requests if fnmatchcase(request.line, pattern)]

    async def request(self, route, *, files=None, form=None, params=None, **more):
        path = route.url.partition(API)[2]
        body = json.loads(form[0]["value"]) if form else more.get("json") or {}
        uploads = [(file.filename, len(file.fp.read())) for file in files or ()]
        request = Request(f"{route.method} {path}", body, uploads, self.urgent)
        self.requests.append(request)
        assert len(body.get("nonce", "")) <= _LONGEST_NONCE
        try:
            outcome = await self._follow_rules(request)
            if isinstance(outcome, dict):
                return outcome
            answer = self.rest.answer(route.method, path, params or {}, body, uploads)
            if outcome:
                raise Refusal(*OUTAGE, "Injected loss")
        except Refusal as refusal:
            response = SimpleNamespace(status=refusal.status, reason="")
            raise discord.HTTPException(response, refusal.body) from None
        if isinstance(answer, dict):
            answer |= self.channel_fields.get(int(answer.get("id", 0)), {})
        return json.loads(json.dumps(answer))

    async def download(self, _):
        return b"posted"

    async def _follow_rules(self, request):
        for rule in self._rules:
            if rule.times and fnmatchcase(request.line, rule.pattern) and rule.holding in repr(request):
                rule.times -= 1
                if isinstance(rule.outcome, tuple):
                    raise Refusal(*rule.outcome, "Injected fault")
                if isinstance(rule.outcome, dict):
                    return rule.outcome
                if isinstance(rule.outcome, AnswerLost):
                    if rule.outcome.before:
                        await rule.outcome.before()
                    return rule.outcome
                await rule.outcome()
        return None
