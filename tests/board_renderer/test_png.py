from io import BytesIO
from random import Random

import pytest
from PIL import Image

from board_renderer.png import encode_png


@pytest.mark.parametrize("size", [(1, 1), (33, 60), (17, 131)])
@pytest.mark.parametrize("mode", ["P", "RGB"])
def test_pillow_reads_back_every_pixel(size, mode):
    rng = Random(1)
    picture = Image.frombytes("P", size, rng.randbytes(size[0] * size[1]))
    picture.putpalette(rng.randbytes(3 * 256))
    picture = picture.convert(mode)
    Image.open(BytesIO(encode_png(picture))).verify()
    read = Image.open(BytesIO(encode_png(picture)))
    assert read.size == size and read.convert("RGB").tobytes() == picture.convert("RGB").tobytes()
