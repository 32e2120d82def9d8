"""A whole game as an animated GIF, written frame by frame so that memory does not grow with its length."""

from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from board_renderer.board import compose
from board_renderer.geometry import HEIGHT, WIDTH
from board_renderer.palette import TRANSPARENT, indexed
from board_renderer.scene import Scene

REPLAY_SIZE = (480, HEIGHT * 480 // WIDTH)
MOST_BYTES = 5_000_000
MOST_FRAMES = 300
LAST_FRAME_MS = 5000

_AIMED_LENGTH_MS, _SHORTEST_FRAME_MS, _LONGEST_FRAME_MS = 45_000, 250, 900
# 32 pixels of the board are exactly 15 of the replay.
_CELL, _SMALL_CELL = 32, 15
_STRIP = 2 * _CELL
_FILTER_REACH = 4
_LEAVE_IN_PLACE = 1
_TRAILER = b";"
_UNCHANGED = [255] + [0] * 255


def draw_replay(scenes: Sequence[Scene]) -> bytes:
    """One frame a scene. A game too long for the limits skips turns evenly, but never its first or last."""
    if not scenes:
        raise ValueError("A replay needs at least one scene")
    count = min(len(scenes), MOST_FRAMES)
    while (gif := _encode(_spread(scenes, count))) is None:
        count = count * 2 // 3
    return gif


def _spread(scenes: Sequence[Scene], count: int) -> list[Scene]:
    last = len(scenes) - 1
    return [*(scenes[round(index * last / (count - 1))] for index in range(count - 1)), scenes[last]]


def _encode(scenes: list[Scene]) -> bytes | None:
    """The GIF, or None as soon as it is too large."""
    pace = min(max(_AIMED_LENGTH_MS // len(scenes), _SHORTEST_FRAME_MS), _LONGEST_FRAME_MS)
    parts: list[bytes] = []
    previous = None
    for number, frame in enumerate(_frames(scenes), start=1):
        if previous is None:
            parts.append(_header(frame))
        parts.append(_block(_changes(previous, frame), LAST_FRAME_MS if number == len(scenes) else pace))
        if sum(map(len, parts)) + len(_TRAILER) > MOST_BYTES:
            return None
        previous = frame
    return b"".join([*parts, _TRAILER])


def _block(frame: Image.Image, duration: int) -> bytes:
    """One encoded frame. `Image.save(save_all=True)` would keep every frame in memory."""
    chunks = GifImagePlugin.getdata(
        frame, duration=duration, transparency=TRANSPARENT, disposal=_LEAVE_IN_PLACE
    )
    return b"".join(chunks)


def _header(frame: Image.Image) -> bytes:
    sample = frame.copy()
    # The colour table must reach the transparent index.
    sample.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
    return b"".join(GifImagePlugin.getheader(sample, info={"loop": 0})[0])


def _changes(previous: Image.Image | None, frame: Image.Image) -> Image.Image:
    """The frame, transparent wherever the one before it already shows the right colour."""
    if previous is None:
        return frame
    difference = ImageChops.difference(previous, frame)
    unchanged = Image.frombytes("L", frame.size, difference.tobytes()).point(_UNCHANGED)
    changes = frame.copy()
    changes.paste(TRANSPARENT, mask=unchanged)
    return changes


def _frames(scenes: list[Scene]) -> Iterator[Image.Image]:
    """The scenes scaled down. Only the strips that changed are scaled again, which saves time and memory."""
    frame = indexed(Image.new("RGB", REPLAY_SIZE))
    previous = None
    for scene in scenes:
        board = compose(scene)
        frame = frame.copy()
        for top in range(0, HEIGHT, _STRIP):
            if changed := _changed_cells(previous, board, top):
                first, last = changed
                strip = _scaled(board, (first * _CELL, top, (last + 1) * _CELL, top + _STRIP))
                frame.paste(strip, (first * _SMALL_CELL, top // _CELL * _SMALL_CELL))
        previous = board
        yield frame


def _changed_cells(previous: Image.Image | None, board: Image.Image, top: int) -> tuple[int, int] | None:
    """The first and last cell of a strip that must be scaled again, if any."""
    box = (0, top - _FILTER_REACH, WIDTH, top + _STRIP + _FILTER_REACH)
    changed = ImageChops.difference(previous.crop(box), board.crop(box)).getbbox() if previous else box
    if changed is None:
        return None
    return max(changed[0] - _FILTER_REACH, 0) // _CELL, min(changed[2] + _FILTER_REACH, WIDTH - 1) // _CELL


def _scaled(board: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    """A part of the board at the replay's scale. The filter reads a little beyond it, so no seams show."""
    left, top, right, bottom = box
    x, y = max(left - _FILTER_REACH, 0), max(top - _FILTER_REACH, 0)
    part = board.crop((x, y, min(right + _FILTER_REACH, WIDTH), min(bottom + _FILTER_REACH, HEIGHT))).convert(
        "RGB"
    )
    size = ((right - left) // _CELL * _SMALL_CELL, (bottom - top) // _CELL * _SMALL_CELL)
    return indexed(part.resize(size, Image.Resampling.HAMMING, (left - x, top - y, right - x, bottom - y)))
