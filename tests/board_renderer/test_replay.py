from io import BytesIO
from itertools import islice

import pytest
from PIL import Image, ImageChops, ImageSequence

from benchmarks.pictures import sample_turns
from board_renderer import replay
from board_renderer.replay import draw_replay
from tests.board_renderer.pictures import DUEL, LONG, picture

SCENES = list(islice(sample_turns(LONG, seed=2), 20))


def frames(gif):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]


def shows(frame, scene):
    """Whether the two differ by no more than the palette's rounding."""
    expected = picture(scene).resize(frame.size, Image.Resampling.HAMMING)
    return ImageChops.difference(frame, expected).convert("L").getextrema()[1] < 48


def test_a_replay_is_a_looping_gif_480_px_wide_that_holds_its_last_frame():
    gif = Image.open(BytesIO(draw_replay(SCENES)))
    assert (gif.format, gif.width, gif.info["loop"]) == ("GIF", 480, 0)
    *turns, last = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert last >= 3 * max(turns) > 0


def test_each_frame_shows_its_turn():
    shown = frames(draw_replay(SCENES))
    assert all(shows(frame, scene) for frame, scene in zip(shown, SCENES, strict=True))
    assert not shows(shown[5], SCENES[6])


@pytest.mark.parametrize(("limit", "value"), [("MOST_BYTES", 250_000), ("MOST_FRAMES", 8)])
def test_a_game_past_a_limit_skips_turns_but_keeps_its_first_and_last(monkeypatch, limit, value):
    monkeypatch.setattr(replay, limit, value)
    gif = draw_replay(SCENES)
    shown = frames(gif)
    assert len(gif) <= replay.MOST_BYTES <= 5_000_000
    assert 2 < len(shown) < len(SCENES)
    assert shows(shown[0], SCENES[0])
    assert shows(shown[-1], SCENES[-1])


@pytest.mark.parametrize("count", [1, 3])
def test_scenes_in_which_nothing_happens_still_make_a_replay(count):
    [frame] = frames(draw_replay([DUEL] * count))
    assert shows(frame, DUEL)


def test_no_scenes_is_an_error():
    with pytest.raises(ValueError, match="at least one scene"):
        draw_replay([])
