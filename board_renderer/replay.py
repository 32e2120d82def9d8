"""A whole game as an animated GIF."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from board_renderer.board import compose
from board_renderer.geometry import HEIGHT, WIDTH
from board_renderer.palette import indexed
from board_renderer.scene import Scene

REPLAY_SIZE = (480, HEIGHT * 480 // WIDTH)
MOST_BYTES = 5_000_000
MOST_FRAMES = 300
LAST_FRAME_MS = 5000

_AIMED_LENGTH_MS, _SHORTEST_FRAME_MS, _LONGEST_FRAME_MS = 45_000, 250, 900


def draw_replay(scenes: Sequence[Scene]) -> bytes:
    """One frame a scene. A game too long for the limits skips turns evenly, but never its first or last."""
    if not scenes:
        raise ValueError("A replay needs at least one scene")
    count = min(len(scenes), MOST_FRAMES)
    while len(gif := _encode(_spread(scenes, count))) > MOST_BYTES:
        count = count * 2 // 3
    return gif


def _spread(scenes: Sequence[Scene], count: int) -> list[Scene]:
    last = len(scenes) - 1
    return [*(scenes[round(index * last / (count - 1))] for index in range(count - 1)), scenes[last]]


def _encode(scenes: list[Scene]) -> bytes:
    pace = min(max(_AIMED_LENGTH_MS // len(scenes), _SHORTEST_FRAME_MS), _LONGEST_FRAME_MS)
    durations = [pace] * (len(scenes) - 1) + [LAST_FRAME_MS]
    frames, file = map(_frame, scenes), BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return file.getvalue()


def _frame(scene: Scene) -> Image.Image:
    return indexed(compose(scene).convert("RGB").resize(REPLAY_SIZE, Image.Resampling.HAMMING))
