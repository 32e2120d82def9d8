"""Taps a second on one core with Discord's limit lifted, and what a tap's time goes on."""

from collections import Counter
from pathlib import Path
from time import perf_counter

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure
from benchmarks.rig import DISCORD_LIMIT, REQUESTS_A_TAP, UNPACED, cpu_by_thread, running_bot, thread_jobs
from tests.support.loopback.server import loopback_discord

_TABLES, _AT_ONCE = 40, 16


async def measure(folder: Path, quick: bool) -> list[Figure]:
    taps = 300 if quick else 3000
    async with (
        loopback_discord(_TABLES, users=PLAYERS) as server,
        running_bot(server, folder, UNPACED, one_core=True) as bot,
    ):
        crowd = Crowd(server)
        await crowd.seat(_TABLES)
        await crowd.rush(taps // 10, _AT_ONCE)
        began, before, earlier = perf_counter(), cpu_by_thread(bot), len(server.world.messages)
        await crowd.rush(taps, _AT_ONCE)
        seconds, spent = perf_counter() - began, cpu_by_thread(bot) - before
        jobs = await thread_jobs(bot, folder)
    pictures = sum(len(message.files) for message in list(server.world.messages.values())[earlier:])
    by_job: Counter[str] = Counter()
    for thread, nanoseconds in spent.items():
        by_job[jobs.get(thread, "other threads")] += nanoseconds
    allowed, total = DISCORD_LIMIT / REQUESTS_A_TAP, by_job.total()
    busy = f"{total / 1e9 / seconds:.0%} of the core in use, {pictures / taps:.2f} pictures a tap"
    return [
        Figure(
            "taps on one core", taps / seconds, "/s", f"the limit allows {allowed:.1f}", ("≥", 2 * allowed)
        ),
        Figure("CPU a tap", total / 1e6 / taps, "ms", busy),
        *(
            Figure(f"  {job}", nanoseconds / 1e6 / taps, "ms", f"{nanoseconds / total:.0%}")
            for job, nanoseconds in by_job.most_common()
        ),
    ]
