"""Spares simcord work that no test needs."""

import asyncio
import pickle
from contextlib import ExitStack, contextmanager
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

from simcord import Env, _dpy_internals, _runtime, components, gateway
from simcord.backend import serializers
from simcord.http import router


def _copy(payload):
    """A payload is plain data, and this is several times as quick as `deepcopy`."""
    return pickle.loads(pickle.dumps(payload))


def _monotonic():
    """simcord's own has an import in it, and asyncio asks at every turn of its loop."""
    env = _runtime._selected_env(driver=False)
    return env._virtual_time if env else _dpy_internals._REAL_MONOTONIC()


@contextmanager
def quicker_simcord():
    with ExitStack() as stack:
        for module in (components, serializers):
            stack.enter_context(patch.object(module, "deepcopy", _copy))
        for module in (gateway, router):
            stack.enter_context(patch.object(module, "copy", SimpleNamespace(deepcopy=_copy)))
        stack.enter_context(patch.object(_dpy_internals, "_clock_monotonic", _monotonic))
        yield


def settle_sooner(env):
    """A subclass has its own way to settle."""
    if type(env) is Env:
        env._settle_internal = partial(_settle, env, env._settle_internal)


async def _settle(env, settle, **options):
    """The simulator inspects every task, again and again, to see that the bot is done. The bot knows."""
    # It follows tasks and timers, and need not also follow each step of a task. A restart undoes this.
    env._loop.call_soon = env._runtime.call_soon
    env._loop.call_soon_threadsafe = env._runtime.call_soon_threadsafe
    for _ in range(3):
        await asyncio.sleep(0)
    if work := env.bot._work:
        await asyncio.wait(work, timeout=0.5)
    # It sees that a sweep has ended only by polling, and its own 50 ms add up over a day.
    await settle(**{"idle": 0.01} | options)
