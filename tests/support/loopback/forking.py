"""Real processes that start at once, forked from a parent that has done the imports.

Importing takes a new bot seconds, which is more than most tests then ask of it.
"""

import asyncio
import atexit
import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[3]


class ForkedProcess:
    """What the tests use of `asyncio.subprocess.Process`."""

    def __init__(self, pid, reader, writer):
        self.pid, self.returncode = pid, None
        self._ended = asyncio.create_task(self._read_exit_code(reader, writer))

    async def wait(self):
        await asyncio.shield(self._ended)
        return self.returncode

    def terminate(self):
        self._send(signal.SIGTERM)

    def kill(self):
        self._send(signal.SIGKILL)

    def _send(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    async def _read_exit_code(self, reader, writer):
        with contextlib.closing(writer):
            self.returncode = int(await reader.readline())


async def start(command, folder, env, log):
    """As `python -m *command` in a folder, with its output in the file `log`."""
    reader, writer = await asyncio.open_unix_connection(_parent())
    writer.write(json.dumps([command, str(folder), env, log]).encode() + b"\n")
    return ForkedProcess(int(await reader.readline()), reader, writer)


@cache
def _parent():
    """Its address. It ends when its input does, so also if the tests are killed."""
    folder = tempfile.TemporaryDirectory(prefix="forking-")
    address = str(Path(folder.name, "socket"))
    parent = subprocess.Popen(
        [sys.executable, "-u", "-X", "utf8", "-m", "tests.support.loopback.fork_parent", address],
        cwd=_ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    atexit.register(folder.cleanup)
    atexit.register(parent.communicate)
    assert parent.stdout.readline() == b"ready\n"
    return address
