"""How fast and how large the pictures are: `python -m benchmarks.pictures`.

Every turn is a new position from games that take turns with each other, so the caches miss as they do
on a busy bot. The baseline is Pillow's default PNG save of the same finished picture in RGB.
Times are CPU time.
"""

from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import cycle, islice
from random import Random
from statistics import median
from time import thread_time
from zlib import Z_RLE

from PIL import Image

from board_renderer.board import compose, draw_board, warm_up
from board_renderer.geometry import SEATS, plan_of
from board_renderer.png import encode_png
from board_renderer.replay import draw_replay
from board_renderer.scene import Layout, Place, Route, Scene, Team

LAYOUTS = {
    "short": Layout(("..AA>",), "A.A", tuple((5 + 5 * n, 31 + 3 * n) for n in range(6))),
    "long": Layout(
        ("..AA.>", "..A>"),
        "A.A",
        (
            *((6 + 6 * n, 37 + (4 + 4 * n) % 24) for n in range(6)),
            *((40 + 4 * n, 61 + 3 * n) for n in range(6)),
        ),
    ),
}
_NAMES = ("Søren", "Åse", "Mette-Marie", "Bjørn", "Freja", "Kasper")
_GAMES = 20


def _walk(layout: Layout, colour: str, origin: Place, steps: int) -> tuple[Place, ...]:
    plan = plan_of(layout)
    following: dict[Place, Place] = {number: number + 1 for number in plan.fields}
    following |= {lane.fields[-1].number: "goal" for lane in plan.lanes}
    following |= {"start": plan.entry(colour).number}
    following |= dict(layout.arrows)
    path = [origin]
    while len(path) <= steps and path[-1] != "goal":
        path.append(following[path[-1]])
    return tuple(path)


def sample_turns(layout: Layout, seed: int, players: int = 6) -> Iterator[Scene]:
    """An endless game by loose rules, with a trail, a die and choices in its turns."""
    chance = Random(seed)
    places: dict[str, list[Place]] = {colour: ["start"] * 3 for colour in SEATS[:players]}
    trail: tuple[Route, ...] = ()
    for colour in cycle(places):
        if set(places[colour]) == {"goal"}:
            places[colour] = ["start"] * 3
        roll = chance.randint(1, 6)
        taken = {place for own in places.values() for place in own} - {"goal"}
        origins = {place: places[colour].index(place) + 1 for place in places[colour] if place != "goal"}
        routes = [
            Route(colour, piece, _walk(layout, colour, place, roll)) for place, piece in origins.items()
        ]
        choices = tuple(route for route in routes if route.path[-1] not in taken)
        teams = tuple(
            Team(seat, tuple(own), f"{name} {seed}", seat)
            for (seat, own), name in zip(places.items(), _NAMES, strict=False)
        )
        yield Scene(layout, teams, colour, roll, trail, choices)
        trail = (chance.choice(choices),) if choices else ()
        if trail and chance.random() < 1 / 3:
            grade = _walk(layout, colour, trail[0].path[-1], chance.randint(1, 3))
            if grade[-1] not in taken:
                trail += (Route(colour, trail[0].piece, grade),)
        for route in trail:
            places[colour][route.piece - 1] = route.path[-1]


def _measure_board(layout: Layout, turns: int) -> dict[str, float]:
    warm_up(layout)
    games = [islice(sample_turns(layout, seed), 3 * seed, None) for seed in range(_GAMES)]
    ours, baseline, sizes = [], [], []
    for game in islice(cycle(games), turns):
        scene = next(game)
        began = thread_time()
        png = draw_board(scene)
        ours.append(thread_time() - began)
        finished = Image.open(BytesIO(png)).convert("RGB")
        began = thread_time()
        finished.save(BytesIO(), format="PNG")
        baseline.append(thread_time() - began)
        sizes.append(len(png))
    return {
        "ratio": median(ours) / median(baseline),
        "ms": median(ours) * 1000,
        "baseline_ms": median(baseline) * 1000,
        "kB": median(sizes) / 1000,
        "largest_kB": max(sizes) / 1000,
    }


def _measure_replay(turns: int) -> dict[str, float]:
    scenes = list(islice(sample_turns(LAYOUTS["long"], 0), turns))
    began = thread_time()
    gif = draw_replay(scenes)
    return {"turns": turns, "seconds": thread_time() - began, "kB": len(gif) / 1000}


def _measure_writers(turns: int = 20) -> tuple[float, float]:
    """Milliseconds for our PNG writer and for Pillow's at its quickest, on the same palette pictures."""

    def milliseconds(write: Callable[[Image.Image], object], board: Image.Image) -> float:
        began = thread_time()
        write(board)
        return (thread_time() - began) * 1000

    def with_pillow(board: Image.Image) -> None:
        board.save(BytesIO(), "PNG", compress_level=1, compress_type=Z_RLE)

    boards = map(compose, islice(sample_turns(LAYOUTS["long"], 0), turns))
    times = [(milliseconds(encode_png, board), milliseconds(with_pillow, board)) for board in boards]
    return median(ours for ours, _ in times), median(pillows for _, pillows in times)


def measure(turns: int = 120, replay_turns: int = 100) -> dict[str, dict[str, float]]:
    """Figures for `short`, `long` and `replay`, with six players."""
    boards = {name: _measure_board(layout, turns) for name, layout in LAYOUTS.items()}
    return boards | {"replay": _measure_replay(replay_turns)}


def main() -> None:
    figures = measure()
    for name in LAYOUTS:
        board = figures[name]
        print(
            f"{name:6} ratio {board['ratio']:.2f} (at most 0.25): {board['ms']:.1f} ms against "
            f"{board['baseline_ms']:.1f} ms; {board['kB']:.0f} kB, largest {board['largest_kB']:.0f} kB"
        )
    ours, pillows = _measure_writers()
    print(f"writer {pillows / ours:.1f} times Pillow's speed (at least 1.5): {ours:.1f} and {pillows:.1f} ms")
    replay = figures["replay"]
    print(f"replay {replay['turns']:.0f} turns: {replay['kB']:.0f} kB in {replay['seconds']:.1f} s")


if __name__ == "__main__":
    main()
