"""Start, watch and stop a real bot process that talks to a loopback server."""

import asyncio
import contextlib
import os
import sys
import tempfile
from pathlib import Path

from tests.support.loopback import forking

_ROOT = Path(__file__).parents[3]
_LAUNCHER = "tests.support.loopback.launch"


class BotProcess:
    def __init__(self, server, process, log):
        self.pid = process.pid
        self._server = server
        self._process = process
        self._log = log

    @property
    def output(self):
        """Everything written to stdout and stderr so far."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def returncode(self):
        return self._process.returncode

    @property
    def memory(self):
        """Resident bytes. Linux only."""
        pages = Path(f"/proc/{self.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    @property
    def cpu_seconds(self):
        """User and system time of all threads. Linux only."""
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def ready(self, shards=None, within=60):
        """Wait for the shards (by default all). If the process ends instead, fail with its output."""
        connected = asyncio.create_task(self._server.gateway.ready(shards, within=None))
        ended = asyncio.create_task(self._process.wait())
        try:
            await asyncio.wait([connected, ended], timeout=within, return_when=asyncio.FIRST_COMPLETED)
            if not connected.done():
                raise AssertionError(f"The bot did not connect (exit code {self.returncode}):\n{self.output}")
        finally:
            connected.cancel()
            ended.cancel()

    async def exited(self, within=30):
        """Wait for the process to end, and return its exit code."""
        return await asyncio.wait_for(self._process.wait(), within)

    async def terminate(self, within=30):
        """Send SIGTERM, and return the exit code."""
        self._process.terminate()
        return await self.exited(within)

    async def kill(self):
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()


@contextlib.asynccontextmanager
async def spawn(server, folder, *args, env=None, module=_LAUNCHER, warm=False):
    """Run `spasmager *args` in `folder`, and kill it on the way out if it still runs.

    The token is the server's, and the database a SQLite file in the folder, unless `env` says otherwise;
    None there unsets a variable. The developer's own settings, .env and database are never used.
    A `warm` process is forked from one that has imported everything, and its pictures are blank.
    """
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SPASMAGER_")}
    settings = inherited | {
        "DISCORD_TOKEN": server.token,
        "SPASMAGER_DATABASE_URL": f"sqlite+aiosqlite:///{Path(folder, 'spasmager.db')}",
        "PYTHONPATH": str(_ROOT),
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
        **(env or {}),
    }
    settings = {name: str(value) for name, value in settings.items() if value is not None}
    command = [module, str(server.port), *map(str, args)]
    # A file, since a pipe that nobody reads would stall the bot.
    with tempfile.NamedTemporaryFile(dir=folder, prefix="bot-", suffix=".log", delete=False) as log:
        if warm and sys.platform == "linux":
            process = await forking.start(command, folder, settings, log.name)
        else:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", *command),
                cwd=folder,
                env=settings,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
    bot = BotProcess(server, process, Path(log.name))
    try:
        yield bot
    except Exception as error:
        error.add_note(f"The bot's last output:\n{bot.output[-4000:]}")
        raise
    finally:
        await bot.kill()
