"""The loopback launcher, with what a benchmark needs from inside the bot's process."""

import asyncio
import json
import os
import signal
import threading
from pathlib import Path
from time import perf_counter

from sqlalchemy import Engine, event

from tests.support.loopback import launch

_SECONDS_A_TICK = 0.002


def _name_threads(*_: object) -> None:
    """The system counts each thread's time, but only Python knows their names."""
    names = {thread.native_id: thread.name for thread in threading.enumerate()}
    Path("threads.part").write_text(json.dumps(names))
    Path("threads.part").replace("threads.json")


def _log_stalls(*_: object) -> None:
    """For as long as the log exists, write the seconds whenever the event loop keeps work waiting."""
    loop, log = asyncio.get_running_loop(), Path("stalls.log")

    def tick(due: float) -> None:
        if not log.exists():
            return
        if (late := perf_counter() - due) > _SECONDS_A_TICK:
            with log.open("a") as file:
                print(late, file=file)
        loop.call_later(_SECONDS_A_TICK, tick, perf_counter() + _SECONDS_A_TICK)

    loop.call_soon_threadsafe(tick, perf_counter())


def _log_queries(file: Path) -> None:
    """Write a line for each statement that goes to the database."""

    @event.listens_for(Engine, "before_cursor_execute", named=True)
    def write(statement: str, **_: object) -> None:
        with file.open("a") as log:
            print(*statement.split(), file=log)


if __name__ == "__main__":
    # Before any thread starts, so that they all inherit it.
    os.sched_setaffinity(0, json.loads(os.environ["BENCHMARK_CORES"]))
    signal.signal(signal.SIGUSR1, _name_threads)
    signal.signal(signal.SIGUSR2, _log_stalls)
    if query_log := os.environ.get("BENCHMARK_QUERY_LOG"):
        _log_queries(Path(query_log))
    launch.main()
