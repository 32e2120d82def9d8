"""Escaping and pacing, by themselves."""

import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogs.discord_api.pacing import Pacer
from cogs.messages.layout import pack, say
from cogs.messages.text import plain, size

awkward = st.text("\\*_~`|[]()<>#-+.:/@1a \n🎲")


@given(awkward)
def test_escaping_only_adds_backslashes_that_discord_removes(text):
    assert re.sub(r"\\(\W|_)", r"\1", plain(text)) == text


@given(awkward, st.integers(5, 30))
def test_cut_text_is_one_line_within_its_limit(text, limit):
    assert size(plain(text, limit)) <= limit and "\n" not in plain(text, limit)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Hi, you! 10:30 - ok?", "Hi, you! 10:30 - ok?"),
        ("-# x", "\\-# x"),
        ("1. a\n > b", "1\\. a\n \\> b"),
        (":cat:", "\\:cat:"),
    ],
)
def test_only_what_discord_would_read_as_markup_is_escaped(typed, sent):
    assert plain(typed) == sent


def test_packing_leaves_room_for_commands_to_become_links():
    messages = pack([say("x" * 70 + "`/spasmager resume`" * 2) for _ in range(39)])
    assert [message.body(10**18)["view"].content_length() <= 4000 for message in messages] == [True, True]


async def starts_of(pacer, requests, monkeypatch, oversleeping=()):
    """When each request starts, if all come at once, on a clock that only sleeping moves."""
    now, late, let_others_run = [0.0], iter(oversleeping), asyncio.sleep

    async def sleep(seconds):
        waking = now[0] + seconds + next(late, 0)
        await let_others_run(0)
        now[0] = max(now[0], waking)

    async def start():
        await pacer.wait()
        return now[0]

    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", sleep)
        patch.setattr(asyncio.get_running_loop(), "time", lambda: now[0])
        return await asyncio.gather(*(start() for _ in range(requests)))


async def test_the_pacer_lets_a_burst_through_and_holds_the_rest_a_second_at_a_time(monkeypatch):
    assert await starts_of(Pacer(3), 8, monkeypatch) == [0, 0, 0, 1, 1, 1, 2, 2]


async def test_a_request_that_wakes_late_counts_from_when_it_started(monkeypatch):
    assert await starts_of(Pacer(1), 3, monkeypatch, oversleeping=[0.5]) == [0, 1.5, 2.5]
