"""Taps a second on one core with Discord's limit lifted, and what a tap's time goes on."""

from collections import Counter
from io import BytesIO
from itertools import islice
from pathlib import Path
from statistics import mean
from time import perf_counter, thread_time

from PIL import Image

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure
from benchmarks.pictures import LAYOUTS, sample_turns
from benchmarks.rig import DISCORD_LIMIT, REQUESTS_A_TAP, UNPACED, cpu_by_thread, running_bot, thread_jobs
from board_renderer.board import draw_board
from board_renderer.scene import Scene
from tests.support.loopback.server import loopback_discord

_TABLES, _AT_ONCE = 40, 16
_TAPS_A_ROUND, _SAVES_A_ROUND = 200, 5
_MOST_OF_A_PLAIN_SAVE = 0.5


async def measure(folder: Path, quick: bool) -> list[Figure]:
    rounds = 3 if quick else 12
    taps, seconds, saves = rounds * _TAPS_A_ROUND, 0.0, []
    scenes = sample_turns(LAYOUTS["short"], 0)
    async with (
        loopback_discord(_TABLES, users=PLAYERS) as server,
        running_bot(server, folder, UNPACED, one_core=True) as bot,
    ):
        crowd = Crowd(server)
        await crowd.seat(_TABLES)
        await crowd.rush(_TAPS_A_ROUND, _AT_ONCE)
        before, earlier = cpu_by_thread(bot), len(server.world.messages)
        # In turns, so that the taps and their baseline meet the machine at the same speeds.
        for _ in range(rounds):
            began = perf_counter()
            await crowd.rush(_TAPS_A_ROUND, _AT_ONCE)
            seconds += perf_counter() - began
            saves += map(_plain_save_seconds, islice(scenes, _SAVES_A_ROUND))
        spent = cpu_by_thread(bot) - before
        jobs = await thread_jobs(bot, folder)
    drawn = sum(len(message.files) for message in list(server.world.messages.values())[earlier:])
    by_job: Counter[str] = Counter()
    for thread, nanoseconds in spent.items():
        by_job[jobs.get(thread, "other threads")] += nanoseconds
    allowed, total = DISCORD_LIMIT / REQUESTS_A_TAP, by_job.total()
    busy = f"{total / 1e9 / seconds:.0%} of the core in use, {drawn / taps:.2f} pictures a tap"
    tap_ms, save_ms = total / 1e6 / taps, mean(saves) * 1000
    against = f"{tap_ms:.1f} ms against {save_ms:.1f} for Pillow's default save of a board"
    return [
        Figure("taps on one core", taps / seconds, "/s", f"the limit allows {allowed:.1f}"),
        Figure(
            "CPU a tap, to a plain PNG save", tap_ms / save_ms, "×", against, ("≤", _MOST_OF_A_PLAIN_SAVE)
        ),
        Figure("CPU a tap", tap_ms, "ms", busy),
        *(
            Figure(f"  {job}", nanoseconds / 1e6 / taps, "ms", f"{nanoseconds / total:.0%}")
            for job, nanoseconds in by_job.most_common()
        ),
    ]


def _plain_save_seconds(scene: Scene) -> float:
    """The baseline of the pictures, on the board that is played here. In CPU time, as the taps are."""
    picture = Image.open(BytesIO(draw_board(scene))).convert("RGB")
    began = thread_time()
    picture.save(BytesIO(), format="PNG")
    return thread_time() - began
