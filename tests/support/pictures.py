"""For tests that look at no picture."""

from functools import cache
from io import BytesIO
from unittest.mock import patch

from PIL import Image

from cogs.discord_api import drawing


@cache
def blank_png():
    file = BytesIO()
    Image.new("1", (1024, 1024)).save(file, "PNG")
    return file.getvalue()


def blank_pictures():
    """A context in which delivery draws nothing."""
    return patch.multiple(
        drawing, **dict.fromkeys(("draw_board", "draw_diploma", "warm_up"), lambda _: blank_png())
    )
