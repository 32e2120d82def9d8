"""Measure the real process over loopback, and exit with 1 if a target is missed. Linux only."""

import argparse
import asyncio
import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import (
    cost,
    followers,
    latency,
    memory,
    people,
    pictures,
    queries,
    scale,
    scores,
    throughput,
    uploads,
)
from benchmarks.figures import Figure


async def _pictures(_: Path, quick: bool) -> list[Figure]:
    measured = pictures.measure(30, 20) if quick else pictures.measure()
    figures = []
    for name in pictures.LAYOUTS:
        board = measured[name]
        times = f"{board['ms']:.1f} ms against {board['baseline_ms']:.1f} for Pillow's default save"
        figures += [
            Figure(f"a turn on the {name} board", board["ratio"], "×", times, ("≤", 0.25)),
            Figure("  largest file", board["largest_kB"], "kB", f"median {board['kB']:.0f}", ("≤", 200)),
        ]
    replay = measured["replay"]
    took = f"in {replay['seconds']:.1f} s"
    return [
        *figures,
        Figure(f"a replay of {replay['turns']} turns", replay["kB"] / 1000, "MB", took, ("≤", 5)),
    ]


SECTIONS = {
    "pictures": _pictures,
    "cost": cost.measure,
    "throughput": throughput.measure,
    "latency": latency.measure,
    "followers": followers.measure,
    "scale": scale.measure,
    "queries": queries.measure,
    "scores": scores.measure,
    "memory": memory.measure,
    "uploads": uploads.measure,
    "people": people.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; default: all")
    parser.add_argument("--quick", action="store_true", help="small sizes, to try the benchmark itself")
    parser.add_argument("--folder", type=Path, help="where its databases lie meanwhile, a few GB at most")
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"no section is called {unknown[0]!r}; there are {', '.join(SECTIONS)}")
    if options.folder and not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    cores, size = len(os.sched_getaffinity(0)), "quick" if options.quick else "full"
    print(f"Python {platform.python_version()}, {platform.machine()}, {cores} cores, SQLite, {size} size")
    began, missed = perf_counter(), 0
    for name in options.sections or SECTIONS:
        print(f"\n{name}", flush=True)
        section_began = perf_counter()
        with TemporaryDirectory(prefix="spasmager-benchmark-", dir=options.folder) as folder:
            figures = asyncio.run(SECTIONS[name](Path(folder).resolve(), options.quick))
        print(*figures, f"  ({perf_counter() - section_began:.0f} s)", sep="\n", flush=True)
        missed += sum(figure.missed for figure in figures)
    print(f"\nTargets missed: {missed}. The run took {perf_counter() - began:.0f} s.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
